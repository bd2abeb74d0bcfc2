# SPDX-License-Identifier: LGPL-2.1-or-later

"""The Gassoc.category decorator."""

from typing import Optional

from support import Case, Gassoc, Gio, GLib, GObject, fresh_class, record

Error, Policy = Gassoc.Error, Gassoc.Policy


class Properties(Case):
    def test_on_a_c_class(self):
        info = Gio.FileInfo()

        @Gassoc.category("app", Gio.FileInfo)
        class App:
            app_starred = GObject.Property(type=bool, default=False)

            @GObject.Property(type=str)
            def app_title(self):
                return self.get_display_name()

        notifications = record(info, "notify::app-starred")
        info.set_display_name("Notes")
        info.app_starred = True
        info.app_starred = True
        self.assertEqual((info.get_property("app-starred"), info.app_starred), (True, True))
        self.assertEqual(len(notifications), 1)
        self.assertEqual((info.app_title, info.props.app_title), ("Notes", "Notes"))
        self.assertRaises(AttributeError, setattr, info, "app_title", "read-only")
        del info.app_starred
        self.assertFalse(info.app_starred)

    def test_on_gobject_and_on_an_interface(self):
        @Gassoc.category("any", GObject.Object)
        class Any:
            any_tag = GObject.Property()

        @Gassoc.category("model", Gio.ListModel)
        class Model:
            model_title = GObject.Property(type=str, default="untitled")

        store, tag = Gio.ListStore(), object()
        store.any_tag = tag
        self.assertIs(store.any_tag, tag)
        self.assertEqual(store.model_title, "untitled")

    def test_ranges_policies_and_descriptions(self):
        target = fresh_class()

        @Gassoc.category("app", target)
        class App:
            app_rating = GObject.Property(type=int, minimum=1, maximum=5, default=3, nick="Rating")
            app_menu = Gassoc.Property(type=Gio.Menu, policy=Policy.WEAK)
            app_kind = GObject.Property(type=Gio.FileType, default=Gio.FileType.REGULAR)
            app_tags = GObject.Property(type=GObject.TYPE_STRV)
            app_ratio = GObject.Property(type=float)
            app_fixed = GObject.Property(type=int, default=1, flags=GObject.ParamFlags.READABLE)

        instance, menu = target(app_rating=4), Gio.Menu()
        self.assert_refused("out of range", setattr, instance, "app_rating", 6)
        self.assertEqual(instance.app_rating, 4)
        self.assertEqual(target.find_property("app-rating").nick, "Rating")
        self.assertRaises(AttributeError, setattr, instance, "app_fixed", 2)

        instance.app_menu, instance.app_tags, instance.app_ratio = menu, ["a"], 2
        self.assertEqual((instance.app_menu, instance.app_tags), (menu, ["a"]))
        self.assertEqual((instance.app_kind, instance.app_ratio), (Gio.FileType.REGULAR, 2.0))
        del menu
        self.assertIsNone(instance.app_menu)

    def test_setters_and_dependencies(self):
        target = fresh_class()

        @Gassoc.category("app", target)
        class App:
            app_half = GObject.Property(type=int)

            @Gassoc.Property(type=int, maximum=100, depends_on="app_half")
            def app_whole(self):
                return 2 * self.app_half

            @app_whole.setter
            def set_whole(self, value):
                if value % 2:
                    raise ValueError("odd")
                self.app_half = value // 2

        instance = target()
        notifications = record(instance, "notify::app-whole")
        instance.app_half = 2
        self.assertEqual((instance.app_whole, len(notifications)), (4, 1))
        instance.app_whole = 10
        self.assertRaisesRegex(ValueError, "odd", setattr, instance, "app_whole", 3)
        self.assert_refused("out of range", setattr, instance, "app_whole", 102)
        self.assertEqual((instance.app_half, instance.props.app_whole), (5, 10))


class Behaviour(Case):
    def test_signals(self):
        target, calls = fresh_class(), []

        @Gassoc.category("app", target)
        class App:
            app_moved = GObject.Signal(arg_types=(int, object))

            @GObject.Signal(flags=GObject.SignalFlags.RUN_LAST,
                            accumulator=GObject.signal_accumulator_true_handled)
            def app_close(self, reason: "str") -> bool:
                calls.append(reason)
                return False

        instance = target()
        moves = record(instance, "app-moved")
        instance.app_moved.emit(1, calls)
        self.assertIs(moves[0][1], calls)

        self.assertFalse(instance.emit("app-close", "first"))
        instance.app_close.connect(lambda *_: True)
        self.assertTrue(instance.emit("app-close", "handled"))
        self.assertEqual(calls, ["first"])

    def test_methods_chain_up(self):
        parent = fresh_class()
        child = fresh_class(parent)

        @Gassoc.category("app", parent)
        class OnParent:
            def app_greet(self, name: Optional[str], times: int = 1) -> str:
                return f"{name}" * times

            @classmethod
            def app_lineage(cls):
                return [cls]

        @Gassoc.category("app", child)
        class OnChild:
            def app_greet(self, name, times=2):
                return f"({parent.app_greet(self, name, times)}{super(child, self).app_greet('!')})"

            @classmethod
            def app_lineage(cls):
                return ["child", *super(child, cls).app_lineage()]

        self.assertEqual(parent().app_greet(None), "None")
        self.assertEqual(parent().app_greet(times=3, name="a"), "aaa")
        self.assertEqual(child().app_greet("a"), "(aa!)")
        self.assertEqual((parent.app_lineage(), child().app_lineage()),
                         ([parent], ["child", child]))

    def test_method_errors_reach_the_caller(self):
        target = fresh_class()

        @Gassoc.category("app", target)
        class App:
            def app_divide(self, by: int) -> float:
                return 1 / by

            def app_outer(self) -> None:
                self.app_divide(0)

            def app_liar(self) -> int:
                return "text"

        self.assertEqual(target().app_divide(2), 0.5)
        self.assertRaises(ZeroDivisionError, target().app_outer)
        self.assertRaises(TypeError, target().app_liar)
        self.assertRaises(TypeError, target().app_divide)
        self.assert_refused("Argument 1", target().app_divide, "2")

    def test_adapters(self):
        target = fresh_class()

        @Gassoc.category("app", target, adapters={Gio.ListModel: lambda _: Gio.ListStore()})
        class App:
            pass

        instance = target()
        adapter = Gassoc.adapt(instance, Gio.ListModel)
        self.assertIsInstance(adapter, Gio.ListStore)
        self.assertIs(Gassoc.adapt(instance, Gio.ListModel), adapter)
        self.assertIsNone(Gassoc.adapt(instance, Gio.File))
        self.assert_refused("not an interface", Gassoc.adapt, instance, Gio.Menu)


class Mistakes(Case):
    def install(self, target, bare_names=False, **members):
        members = {"app_fine": GObject.Property(type=int), **members}
        Gassoc.category("app", target, bare_names=bare_names)(type("App", (), members))

    def test_nothing_is_half_done(self):
        target = fresh_class(app_taken=1)
        for kind, text, members in [
            (GLib.Error, "must start with 'app-'", {"bare": GObject.Property(type=int)}),
            (GLib.Error, "dangling", {"app_a": Gassoc.Property(type=str, policy=Policy.ASSIGN)}),
            (GLib.Error, "app-none", {"app_a": Gassoc.Property(abs, depends_on=["app-none"])}),
            (TypeError, "cannot have a policy", {"app_a": Gassoc.Property(abs, policy=1)}),
            (TypeError, "would hide", {"app_taken": GObject.Property(type=int)}),
            (TypeError, "staticmethod", {"app_a": staticmethod(abs)}),
            (TypeError, "fixed list", {"app_a": lambda self, *args: None}),
        ]:
            with self.subTest(text):
                self.assertRaisesRegex(kind, text, self.install, target, **members)
                self.assertFalse(hasattr(target, "app_fine"))
                self.assertIsNone(target.find_property("app-fine"))

        self.install(target, bare_names=True, bare=GObject.Property(type=int, default=2))
        self.assertEqual(target().bare, 2)
        rival = type("Rival", (), {"app_fine": GObject.Property(type=int)})
        self.assert_fails(Error.CLASH, "app-fine", Gassoc.category("app", target), rival)

    def test_target_must_be_a_class(self):
        self.assertRaisesRegex(TypeError, "target", Gassoc.category, "app", dict)
        self.assert_fails(Error.INVALID_TARGET, "GBytes", self.install, GLib.Bytes)
