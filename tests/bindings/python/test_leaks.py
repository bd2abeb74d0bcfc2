# SPDX-License-Identifier: LGPL-2.1-or-later

"""100,000 of each operation must not grow the heap, which holds Python's objects too."""

import gc

from support import Case, Gassoc, Gio, GLib, GObject, Peer

OPERATIONS = 100_000

# A quarter of what the smallest allocation would add up to.
ALLOWED_BYTES = 8 * OPERATIONS


@Gassoc.category("leak", Gio.Menu, adapters={Gio.ListModel: lambda _: Gio.ListStore()})
class Leak:
    leak_text = GObject.Property(type=str)

    @GObject.Property(type=str)
    def leak_echo(self):
        return self.leak_text

    @leak_echo.setter
    def leak_echo(self, value):
        self.leak_text = value

    @GObject.Signal(accumulator=lambda hint, total, part, data: (True, part))
    def leak_ask(self, text: str) -> str:
        return text

    def leak_pair(self, text: str, value):
        return [text, value]


def leaks(operation):
    """A leak grows the heap in every round, but caches and tables of addresses fill up and stop."""
    for _ in range(5):
        before = Peer.heap_in_use()
        for i in range(OPERATIONS):
            operation(i)
        gc.collect()
        if Peer.heap_in_use() - before < ALLOWED_BYTES:
            return False
    return True


class Leaks(Case):
    def check(self, operation):
        self.assertFalse(leaks(operation))

    def test_a_leak_would_show(self):
        kept = []
        self.assertTrue(leaks(lambda i: kept.append(object())))

    def test_values(self):
        for gtype, make in [(str, str), (object, lambda i: [i]), (Gio.Menu, lambda i: Gio.Menu()),
                            (GObject.TYPE_INT64, lambda i: i << 32),
                            (GLib.Bytes, lambda i: GLib.Bytes.new(b"bytes")),
                            (GObject.TYPE_VARIANT, GLib.Variant.new_int32)]:
            key = Gassoc.Key.new("leak", gtype)

            def operation(i):
                owner = GObject.Object()
                Gassoc.set_value(owner, key, make(i))
                Gassoc.get_value(owner, key)

            with self.subTest(gtype=gtype):
                self.check(operation)

    def test_refusals(self):
        owner, key = GObject.Object(), Gassoc.Key.new("leak", int)
        self.check(lambda i: self.assertRaises(GLib.Error, Gassoc.set_value, owner, key, str(i)))

    def test_members(self):
        menu = Gio.Menu()

        def operation(i):
            menu.leak_echo = str(i)
            menu.leak_pair(menu.emit("leak-ask", menu.props.leak_echo), [i])
            Gassoc.adapt(menu, Gio.ListModel)

        self.check(operation)
