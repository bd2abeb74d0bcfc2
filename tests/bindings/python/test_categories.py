# SPDX-License-Identifier: LGPL-2.1-or-later

"""Categories through the plain calls, and on classes that Python defines."""

import gc
import unittest

import gi
from support import Case, Gassoc, Gio, GLib, GObject, fresh_class, record

Error, Policy, ParamFlags = Gassoc.Error, Gassoc.Policy, GObject.ParamFlags

needs_pspecs = unittest.skipIf(gi.version_info < (3, 50), "this PyGObject cannot pass a ParamSpec")


class Plain(Case):
    def setUp(self):
        self.target = fresh_class()
        self.instance = self.target()
        self.category = Gassoc.Category.new("app", self.target)

    def test_stored_property(self):
        key = self.category.add("app_size", GObject.TYPE_INT64, 2**40, Policy.ASSIGN)
        self.assert_refused("not installed", Gassoc.get_value, self.instance, key)
        self.category.install()
        notifications = record(self.instance, "notify::app-size")

        self.assertEqual(Gassoc.get_value(self.instance, key), (False, 2**40))
        Gassoc.set_value(self.instance, key, 2**41)
        self.assertEqual((self.instance.props.app_size, len(notifications)), (2**41, 1))
        self.assertEqual(Gassoc.find_key(self.target, "app-size"), key)
        for function in [Gassoc.get_value, Gassoc.has, Gassoc.remove]:
            self.assert_refused("the owner is a GObject", function, GObject.Object(), key)
        self.assert_refused("a property's", Gassoc.type_get_value, self.target, key)

    def test_template(self):
        template = fresh_class(app_level=GObject.Property(type=int, minimum=1, default=2))
        key = self.category.add_from_template(template, "app-level", Policy.ASSIGN)
        self.category.install()
        self.assertEqual(self.instance.props.app_level, 2)
        self.assert_refused("out of range", Gassoc.set_value, self.instance, key, 0)

    def test_static_strings_are_copied(self):
        name, nick, blurb = ("".join(["app-", word]) for word in ["static", "nick", "blurb"])
        self.category.add_full(name, nick, blurb, int, None, 9, None,
                               ParamFlags.READWRITE | ParamFlags.STATIC_NAME
                               | ParamFlags.STATIC_NICK | ParamFlags.STATIC_BLURB, Policy.ASSIGN)
        del name, nick, blurb
        self.category.install()
        pspec = self.target.find_property("app-static")
        self.assertEqual((pspec.nick, pspec.blurb, pspec.maximum), ("app-nick", "app-blurb", 9))

    @needs_pspecs
    def test_pspec(self):
        self.category.add_property(
            GObject.param_spec_int("app-made", None, None, 0, 9, 4, ParamFlags.READWRITE))
        self.category.install()
        gc.collect()
        self.assertEqual(self.instance.props.app_made, 4)

    def test_pspec_with_static_strings_is_refused(self):
        with self.assertRaisesRegex(ValueError, "static strings"):
            self.category.add_property(Gio.SimpleAction.find_property("enabled"))

    def test_computed_property_keeps_a_boxed_value(self):
        kept = []
        self.category.add_getter_closure("app-bytes", GLib.Bytes, lambda _: kept[0])
        self.category.add_setter_closure("app-bytes", lambda _, value: kept.append(value))
        self.category.install()
        self.instance.props.app_bytes = GLib.Bytes(b"kept")
        self.assertEqual(self.instance.props.app_bytes.get_data(), b"kept")

    def test_method_returns_a_boxed_value(self):
        selector = Gassoc.Selector.intern("app-load", GLib.Bytes, [])
        self.category.add_method_closure(selector, lambda _: GLib.Bytes(b"made"))
        self.category.install()
        self.assertEqual(Gassoc.invoke_method(self.instance, None, selector)[1].get_data(), b"made")

    def test_signal(self):
        self.category.add_signal("app-ask", GObject.SignalFlags.RUN_LAST, str, [int])
        self.category.set_default_handler("app-ask", lambda _, number: f"default{number}")
        self.category.set_accumulator_closures("app-ask",
                                               lambda total, part, *_: f"{total or ''}<{part}>")
        self.category.install()
        self.instance.connect("app-ask", lambda *_: "handler")
        self.assertEqual(self.instance.emit("app-ask", 1), "<handler><default1>")

    def test_methods(self):
        selector = Gassoc.Selector.intern("app-join", str, [GObject.TYPE_INT64, str, object])
        self.category.add_method_closure(selector, lambda _, *args: repr(args))
        self.category.add_class_method_closure(selector, lambda gtype, *_: gtype.name)
        self.category.install()

        args = [2**40, None, [1]]
        self.assertEqual(Gassoc.invoke_method(self.instance, None, selector, args),
                         (True, repr(tuple(args))))
        self.assertEqual(Gassoc.invoke_class_method(self.target, None, selector, args),
                         (True, self.target.__gtype__.name))
        invoke = Gassoc.invoke_method
        self.assert_refused("3 arguments, not 4", invoke, self.instance, None, selector, args + [1])
        self.assert_refused("Argument 1", invoke, self.instance, None, selector, ["", "", 1])
        self.assert_fails(Error.NO_METHOD, "app-join", invoke, GObject.Object(), None, selector,
                          args)
        self.assert_refused("another signature", Gassoc.Selector.intern, "app-join", str, [])

    def test_reflection(self):
        self.category.add("app-seen", bool)
        self.category.install()
        self.assertIn(self.category, Gassoc.list_categories(fresh_class(self.target)))
        self.assertEqual(self.category.list_members(Gassoc.MemberKind.PROPERTY), ["app-seen"])
        self.assertEqual(self.category.get_target(), self.target.__gtype__)
        self.assert_fails(Error.INSTALLED, "installed already", self.category.install)

    def test_adding_too_late_raises(self):
        key = self.category.add("app-early", int)
        self.category.install()
        self.assert_refused("uninstall its category", Gassoc.remove_everywhere, key)
        for _ in "installed", "uninstalled":
            for method, *args in [("add", "app-late", int), ("allow_bare_names",),
                                  ("add_signal", "app-late", 0, None, []), ("on_dispose", print),
                                  ("set_listed", "app-early"), ("add_dependency", "a", "b")]:
                self.assert_fails(Error.INSTALLED, "cannot change", getattr(self.category, method),
                                  *args)
            if self.category.is_installed():
                self.category.uninstall()

    def test_bad_ranges(self):
        for gtype, low, high, default, text in [
            (int, 2, 1, None, "above its maximum"), (int, 1, 2, 3, "in that range"),
            (str, "a", None, None, "no range"), (GObject.TYPE_UINT, -1, None, None, "does not fit"),
        ]:
            category = Gassoc.Category.new("app", self.target)
            category.add_full("app-bad", None, None, gtype, low, high, default,
                              ParamFlags.READWRITE, Policy.RETAIN)
            self.assert_fails(Error.INVALID_MEMBER, text, category.install)

    def test_any_property_by_name(self):
        action = Gio.SimpleAction(name="go")
        Gassoc.try_set_property(action, "enabled", False)
        self.assertFalse(action.props.enabled)
        for name, value, text in [("nothing", 1, "no such"), ("name", "a", "not writable"),
                                  ("enabled", None, "null"), ("enabled", "a", "does not fit")]:
            self.assert_refused(text, Gassoc.try_set_property, action, name, value)
        self.assert_refused("no readable", Gassoc.fetch_property, action, "nothing",
                            GObject.Value())

    def test_no_method_hides_one_of_gobject(self):
        names = {info.get_name() for info in Gassoc.Category.__info__.get_methods()}
        self.assertIn("install", names)
        self.assertEqual(names & set(dir(GObject.Object)), set())


class PythonClasses(Case):
    def install(self, target, name):
        category = Gassoc.Category.new("app", target)
        category.add(name, int, 3)
        category.install()

    def check(self, instance, name):
        self.assertEqual(instance.get_property(name), 3)
        instance.set_property(name, 4)
        self.assertEqual(getattr(instance.props, name), 4)

    def test_own_properties_work_beside_injected_ones(self):
        target = fresh_class(own=GObject.Property(type=str, default="own"))
        self.install(target, "app_beside")
        instance = fresh_class(target, more=GObject.Property(type=int))(own="set", more=1)
        self.check(instance, "app_beside")
        self.assertEqual((instance.own, instance.props.own, instance.props.more), ("set", "set", 1))

    def test_class_with_its_own_do_get_property(self):
        target = fresh_class(do_get_property=lambda *_: -1, __gproperties__={
            "own": (int, "", "", -1, 1, 0, ParamFlags.READABLE)})
        self.install(target, "app_manual")
        self.check(target(), "app_manual")
        self.assertEqual(target().props.own, -1)

    def test_implementors_of_an_interface(self):
        earlier = fresh_class(GObject.Object, Gio.Seekable)
        self.install(Gio.Seekable, "app_implemented")
        self.check(earlier(), "app_implemented")
        self.check(fresh_class(GObject.Object, Gio.Seekable)(), "app_implemented")
