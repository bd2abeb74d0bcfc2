# SPDX-License-Identifier: LGPL-2.1-or-later

"""Keys, policies and class values, through the plain calls."""

import enum
import gc
import threading
import weakref

from support import Case, Gassoc, Gio, GLib, GObject, fresh_class

Policy = Gassoc.Policy


class Payload:
    pass


def round_trip(gtype, value):
    owner, key = GObject.Object(), Gassoc.Key.new("round-trip", gtype)
    Gassoc.set_value(owner, key, value, Policy.RETAIN)
    gc.collect()
    return Gassoc.get_value(owner, key)


class Values(Case):
    def test_typed_values_come_back(self):
        for gtype, value in [
            (bool, False), (bool, True), (int, 0), (int, -2**31), (float, 0.5),
            (str, ""), (str, "é"),
            (GObject.TYPE_UINT, 2**32 - 1), (GObject.TYPE_INT64, 2**40),
            (GObject.TYPE_INT64, -2**63), (GObject.TYPE_UINT64, 2**64 - 1), (float, 2**70),
            (float, -2**70), (Gio.FileType, Gio.FileType.DIRECTORY), (Gio.FileType, 2),
            (Gio.FileCopyFlags, Gio.FileCopyFlags.BACKUP | Gio.FileCopyFlags.OVERWRITE),
            (GObject.TYPE_STRV, ["a", "b"]), (GObject.TYPE_GTYPE, Gio.File.__gtype__),
            (GObject.TYPE_VARIANT, GLib.Variant("i", 4)), (Gio.File, Gio.File.new_for_path("/")),
            (int, enum.IntEnum("Number", "ONE").ONE), (str, type("Text", (str,), {})("text")),
        ]:
            with self.subTest(gtype=gtype, value=value):
                self.assertEqual(round_trip(gtype, value), (True, value))

    def test_boxed_value_outlives_its_owner(self):
        self.assertEqual(round_trip(GLib.Bytes, GLib.Bytes(b"abc"))[1].get_data(), b"abc")

    def test_any_python_object_comes_back_identical(self):
        for value in [Payload(), [], {}, (1,), 2**100, 1000, 1.5, "a\0b", b"", False, len, int,
                      Policy.COPY, GObject.Object(), GObject.Value(int, 1), GLib.Variant("i", 1)]:
            with self.subTest(value=value):
                found, back = round_trip(object, value)
                self.assertTrue(found)
                self.assertIs(back, value)

    def test_absent_value_is_the_zero_of_its_type(self):
        for gtype, zero in [(int, 0), (str, None), (object, None), (Gio.File, None),
                            (GLib.String, None), (GObject.Value, None), (GObject.TYPE_PARAM, None)]:
            with self.subTest(gtype=gtype):
                key = Gassoc.Key.new("absent", gtype)
                self.assertEqual(Gassoc.get_value(GObject.Object(), key), (False, zero))
                self.assertEqual(Gassoc.type_get_value(Gio.Menu, key), (False, zero))

    def test_none_removes(self):
        for gtype, value in [(int, 1), (str, "a"), (object, [])]:
            owner, key = GObject.Object(), Gassoc.Key.new("removed", gtype)
            Gassoc.set_value(owner, key, value)
            self.assertTrue(Gassoc.has(owner, key))
            Gassoc.set_value(owner, key, None)
            self.assertFalse(Gassoc.has(owner, key))

    def test_misfit_is_refused_and_changes_nothing(self):
        owner, key = GObject.Object(), Gassoc.Key.new("small", int)
        Gassoc.set_value(owner, key, 5)
        for value in [2**40, -2**40, 2**70, -2**70, 1.5, "5", [5], GObject.Object()]:
            with self.subTest(value=value):
                self.assert_refused("'small'", Gassoc.set_value, owner, key, value)
        self.assert_refused("objects only", Gassoc.set_value, owner, key, 1, Policy.WEAK)
        self.assertRaisesRegex(TypeError, "Gassoc.Key", Gassoc.set_value, owner, "small", 1)
        self.assertRaisesRegex(TypeError, "Gassoc.Key", Gassoc.get_value, owner, "small")
        self.assert_refused("does not fit", round_trip, GObject.TYPE_INT64, -2**63 - 1)
        self.assertEqual(Gassoc.get_value(owner, key), (True, 5))

    def test_keys(self):
        key = Gassoc.Key.intern("my_key", int)
        self.assertEqual(key, Gassoc.Key.intern("my-key", int))
        self.assertNotEqual(key, Gassoc.Key.new("my-key", int))
        self.assert_refused("interned with the type gint", Gassoc.Key.intern, "my-key", str)
        self.assert_refused("no values", Gassoc.Key.new, "void", GObject.TYPE_NONE)

        owner = GObject.Object()
        Gassoc.set_value(owner, key, 1)
        self.assertEqual(Gassoc.list_keys(owner), [key])
        self.assertTrue(Gassoc.remove(owner, Gassoc.list_keys(owner)[0]))
        self.assertEqual(Gassoc.list_keys(owner), [])

    def test_threads_do_not_mix_their_objects_up(self):
        key, wrong = Gassoc.Key.new("threads", object), []

        def work():
            owner = GObject.Object()
            for _ in range(2000):
                value = Payload()
                Gassoc.set_value(owner, key, value)
                wrong.append(Gassoc.get_value(owner, key)[1] is not value)

        threads = [threading.Thread(target=work) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(wrong, [False] * 8000)

    def test_class_values(self):
        parent, key, value = fresh_class(), Gassoc.Key.new("of-class", object), 2**40
        Gassoc.type_set_value(parent, key, value, Policy.RETAIN)
        self.assertIs(Gassoc.type_get_value(fresh_class(parent), key)[1], value)
        self.assertFalse(Gassoc.type_get_value(GObject.Object, key)[0])


class Mappings(Case):
    def test_every_operation(self):
        for gtype, value in [(list, [1]), (list[int], [1]), (int, 0), (str, ""), (bool, False),
                             (float, 0.5), (Gio.Menu, Gio.Menu())]:
            owner, key = GObject.Object(), Gassoc.Key.new("mapped", gtype)
            with self.subTest(gtype=gtype):
                for operation in key.__getitem__, key.__delitem__, key.pop:
                    self.assertRaises(KeyError, operation, owner)
                self.assertEqual((owner in key, key.get(owner), key.get(owner, 5)),
                                 (False, None, 5))
                self.assertEqual(key.pop(owner, 6), 6)
                for _ in range(2):
                    key[owner] = value
                self.assertEqual((owner in key, key[owner], key.get(owner, 5)),
                                 (True, value, value))
                del key[owner]
                self.assertEqual(key.ensure(owner, lambda: value), value)
                self.assertEqual(key.ensure(owner, self.fail), value)
                self.assertEqual((key.pop(owner), Gassoc.has(owner, key)), (value, False))

    def test_any_wrapper_of_a_key_is_a_mapping(self):
        owner = GObject.Object()
        Gassoc.Key.intern("listed", dict)[owner] = {1: 2}
        self.assertEqual(Gassoc.list_keys(owner)[0][owner], {1: 2})

    def test_bad_input(self):
        key = Gassoc.Key.new("mapped", int)
        for owner in "owner", None, (1, 2):
            self.assertRaisesRegex(TypeError, "as the owner", key.__getitem__, owner)
            self.assertRaisesRegex(TypeError, "as the owner", key.__setitem__, owner, 1)
        self.assert_refused("does not fit", key.__setitem__, GObject.Object(), "1")
        self.assertRaisesRegex(TypeError, "Expected a type", Gassoc.Key.new, "mapped", 42)

    def test_remove_everywhere(self):
        owners, key = [GObject.Object(), Gio.Menu()], Gassoc.Key.new("everywhere", object)
        for owner in owners:
            key[owner] = Payload()
        Gassoc.remove_everywhere(key)
        self.assertEqual([owner in key for owner in owners], [False, False])

    def test_scalar_accessors_raise(self):
        owner, key = GObject.Object(), Gassoc.Key.new("scalar", int)
        Gassoc.set_int(owner, key, 3)
        self.assertEqual(Gassoc.get_int(owner, key), 3)
        self.assert_refused("accessor is for the type gdouble", Gassoc.get_double, owner, key)
        self.assert_refused("accessor is for the type guint", Gassoc.set_uint, owner, key, 1)
        self.assert_refused("does not fit", Gassoc.set_int, owner, key, 2**40)


class Policies(Case):
    def test_nothing_can_be_left_dangling(self):
        owner = GObject.Object()
        for gtype, value in [(str, "a"), (object, []), (GObject.Object, GObject.Object()),
                             (GObject.TYPE_STRV, ["a"]), (GObject.TYPE_POINTER, None)]:
            key = Gassoc.Key.new("bare", gtype)
            self.assert_refused("dangle", Gassoc.set_value, owner, key, value, Policy.ASSIGN)
            self.assert_refused("dangle", Gassoc.type_set_value, Gio.Menu, key, value,
                                Policy.ASSIGN)
        for name in ["set", "get", "take", "steal", "ensure", "type_set", "lookup_method"]:
            self.assertFalse(hasattr(Gassoc, name), name)

    def test_owner_cannot_retain_itself(self):
        owner, key = GObject.Object(), Gassoc.Key.new("self", GObject.Object)
        self.assert_refused("itself", Gassoc.set_value, owner, key, owner)

    def test_value_dies_with_its_owner(self):
        owner, value = GObject.Object(), Payload()
        Gassoc.set_value(owner, Gassoc.Key.new("held", object), value, Policy.RETAIN)
        value = weakref.ref(value)
        self.assertIsNotNone(value())
        del owner
        self.assertIsNone(value())

    def test_weak(self):
        owner, key, value = GObject.Object(), Gassoc.Key.new("weak", Gio.Menu), Gio.Menu()
        Gassoc.set_value(owner, key, value, Policy.WEAK)
        self.assertIs(Gassoc.get_value(owner, key)[1], value)
        del value
        self.assertEqual(Gassoc.get_value(owner, key), (False, None))

    def test_copy_uses_a_python_copier(self):
        owner, key, info = GObject.Object(), Gassoc.Key.new("copy", Gio.FileInfo), Gio.FileInfo()
        self.assert_refused("copier", Gassoc.set_value, owner, key, info, Policy.COPY)
        self.assert_refused("gint", Gassoc.register_copier_closure, int, abs)

        Gassoc.register_copier_closure(Gio.FileInfo, lambda original: original.dup())
        info.set_size(1)
        Gassoc.set_value(owner, key, info, Policy.COPY)
        info.set_size(2)
        self.assertEqual(Gassoc.get_value(owner, key)[1].get_size(), 1)

    def test_weak_link_back_makes_no_cycle(self):
        owner, child = GObject.Object(), GObject.Object()
        key = Gassoc.Key.new("link", GObject.Object)
        Gassoc.set_value(owner, key, child, Policy.RETAIN)
        Gassoc.set_value(child, key, owner, Policy.WEAK)
        alive = child.weak_ref()
        del owner, child
        self.assertIsNone(alive())

    def test_copy_of_a_python_object(self):
        owner, key, value = GObject.Object(), Gassoc.Key.new("copy", object), [1]
        Gassoc.set_value(owner, key, value, Policy.COPY)
        value.append(2)
        self.assertEqual(key[owner], [1])
        self.assertRaisesRegex(TypeError, "pickle", Gassoc.set_value, owner, key, threading.Lock(),
                               Policy.COPY)
        self.assertEqual(key[owner], [1])


class Diagnostics(Case):
    def test_describe_cycles_and_graph(self):
        one, other = GObject.Object(), GObject.Object()
        key = Gassoc.Key.new("partner", GObject.Object)
        Gassoc.set_value(one, key, other)
        Gassoc.set_value(other, key, one)
        self.assertIn("partner", Gassoc.debug_describe(one))
        self.assertIn("partner", Gassoc.debug_to_dot())
        self.assertIn("partner", "".join(Gassoc.debug_find_cycles()))
        Gassoc.remove_all(one)
        self.assertNotIn("partner", "".join(Gassoc.debug_find_cycles()))
