# SPDX-License-Identifier: LGPL-2.1-or-later

"""C and Python share keys, categories and methods in one process."""

from support import Case, Gassoc, GObject, Peer, fresh_class, record


class Sharing(Case):
    def test_key(self):
        owner, key = GObject.Object(), Gassoc.Key.intern("peer_note", str)
        Peer.set_note(owner, "from C")
        self.assertEqual(Gassoc.get_value(owner, key), (True, "from C"))
        Gassoc.set_value(owner, key, "from Python", Gassoc.Policy.COPY)
        self.assertEqual(Peer.dup_note(owner), "from Python")

    def test_a_racing_read_gives_only_what_was_stored(self):
        owner = GObject.Object()
        Peer.start_flicker(owner)
        self.addCleanup(Peer.stop_flicker)
        for name, type in ("peer-flicker-int", int), ("peer-flicker-double", float):
            key = Gassoc.Key.intern(name, type)
            self.assertLessEqual({Gassoc.get_value(owner, key) for _ in range(100_000)},
                                 {(True, 1), (False, 0)})

    def test_category_of_c_on_a_python_class(self):
        target = fresh_class()
        Peer.install(target)
        instance = target()
        self.assertEqual(instance.props.peer_count, 7)
        instance.props.peer_count = 8
        self.assertEqual(Peer.get_int(instance, "peer-count"), 8)
        self.assertEqual(Gassoc.invoke_method(instance, None, Gassoc.selector_find("peer-twice"),
                                              [21]), (True, 42))

    def test_category_of_python_overrides_that_of_c(self):
        parent = fresh_class()
        child = fresh_class(parent)
        Peer.install(parent)

        @Gassoc.category("peer", child)
        class FromPython:
            peer_bonus = GObject.Property(type=int)

            def peer_twice(self, number):
                selector = Gassoc.selector_find("peer-twice")
                return Gassoc.invoke_method(self, parent, selector, [number])[1] + self.peer_bonus

        instance = child()
        notifications = record(instance, "notify::peer-bonus")
        Peer.set_int(instance, "peer-bonus", 1)
        self.assertEqual((instance.peer_bonus, len(notifications)), (1, 1))
        self.assertEqual(Peer.call(instance, "peer-twice", 10), 21)
        self.assertEqual(Peer.call(parent(), "peer-twice", 10), 20)
