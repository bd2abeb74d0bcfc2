# SPDX-License-Identifier: LGPL-2.1-or-later

"""With the typelib alone, a read raises and says which path to set."""

import unittest

from support import Case, Gassoc, GLib, GObject


@unittest.skipIf(hasattr(Gassoc, "category"), "the overrides are installed on this system")
class WithoutOverrides(Case):
    def test_reads_raise(self):
        owner, key = GObject.Object(), Gassoc.Key.new("plain", GLib.Bytes)
        selector = Gassoc.Selector.intern("plain-call", GLib.Bytes, [])
        Gassoc.set_value(owner, key, GLib.Bytes(b"abc"), Gassoc.Policy.RETAIN)
        for read in [(Gassoc.get_value, owner, key), (Gassoc.type_get_value, GObject.Object, key),
                     (Gassoc.invoke_method, owner, GObject.TYPE_NONE, selector, []),
                     (Gassoc.invoke_class_method, GObject.Object, GObject.TYPE_NONE, selector, [])]:
            self.assert_fails(Gassoc.Error.UNSUPPORTED, "set PYTHONPATH", *read)


unittest.main()
