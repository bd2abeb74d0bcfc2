# SPDX-License-Identifier: LGPL-2.1-or-later

"""What a category's class body may hold, and how subclasses override it."""

import inspect
from typing import ClassVar

from support import Case, Gassoc, Gio, GLib, GObject, Peer, fresh_class, record


def install(target, **members):
    return Gassoc.category("app", target)(type("App", (), members))


class Bodies(Case):
    def test_helpers_constants_and_fields(self):
        target = fresh_class()

        @Gassoc.category("app", target)
        class App:
            LIMIT: int = 3
            unit: ClassVar[str] = "m"
            app_count: int = 2
            app_flag: bool
            app_note: "str | None" = None

            def _clamp(self, number):
                return min(number, self.LIMIT)

            def app_show(self) -> str:
                return f"{self._clamp(self.app_count)}{self.unit}"

        instance = target(app_count=9)
        self.assertEqual((instance.app_show(), target().props.app_count), ("3m", 2))
        self.assertEqual((instance.props.app_flag, instance.props.app_note), (False, None))
        self.assertRaisesRegex(TypeError, "'_clamp' would hide", install, target, _clamp=1)
        Gassoc.uninstall(App)
        self.assertEqual({"LIMIT", "unit", "_clamp", "app_count"} & set(dir(target)), set())

    def test_what_cannot_work_raises(self):
        async def later(self):
            pass

        for text, members in [
            ("async", {"app_later": later}), ("async", {"app_later": classmethod(later)}),
            ("async", {"app_later": GObject.Property(later)}), ("async", {"do_dispose": later}),
            ("async", {"app_later": GObject.Signal(later)}),
            ("async", {"app_later": Gassoc.Property(changed=later)}),
            ("would hide", {"__init__": lambda self: None}), ("__gsignals__", {"__gsignals__": {}}),
            ("default_factory", {"__annotations__": {"app_tags": list}, "app_tags": []}),
        ]:
            with self.subTest(members):
                self.assertRaisesRegex(TypeError, text, install, fresh_class(), **members)

    def test_a_corrected_class_installs(self):
        target = fresh_class()

        def as_int(self, value: int) -> int:
            return value

        def as_str(self, value: str) -> str:
            return value

        for corrected in as_str, lambda self, value: value:
            self.assertRaises(GLib.Error, install, target, app_retry=as_int, bare=as_int)
            body = install(target, app_retry=corrected)
            self.assertEqual(target().app_retry("text"), "text")
            Gassoc.uninstall(body)

    def test_conversions_are_those_of_a_native_property(self):
        native = fresh_class(flag=GObject.Property(type=bool, default=False),
                             count=GObject.Property(type=int))()
        target, written = fresh_class(), []
        install(target, app_flag=Gassoc.Property(type=bool), app_count=Gassoc.Property(type=int),
                app_set=Gassoc.Property(None, lambda _, value: written.append(value), bool))
        instance = target()
        for name, value in ("flag", 1), ("flag", []), ("count", 2.5), ("count", True):
            setattr(native, name, value)
            setattr(instance, "app_" + name, value)
            self.assertEqual(repr(getattr(instance, "app_" + name)), repr(getattr(native, name)))
        instance.app_set = 1
        self.assertIs(written[0], True)
        self.assert_refused("does not fit", setattr, instance, "app_count", "1")

    def test_defaults(self):
        target = fresh_class()
        install(target, app_tags=GObject.Property(type=GObject.TYPE_STRV, default=["a", "b"]),
                app_pair=Gassoc.Property(type=tuple, default=(1, 2)),
                app_list=Gassoc.Property(type=list[int], default_factory=list))
        one, other = target(), target()
        notifications = record(one, "notify::app-list")

        self.assertEqual((one.app_tags, one.props.app_tags, one.app_pair),
                         (["a", "b"], ["a", "b"], (1, 2)))
        one.app_tags = []
        self.assertEqual((one.app_tags, other.app_tags), ([], ["a", "b"]))

        one.props.app_list.append(1)
        self.assertEqual((one.app_list, other.app_list, notifications), ([1], [], []))
        del one.app_list
        self.assertEqual((one.app_list, len(notifications)), ([], 1))


class Methods(Case):
    def test_any_argument_arrives_as_it_is(self):
        target = fresh_class()
        install(target, app_same=lambda self, value: value)
        for value in GObject.Value(int, 1), GObject.Value(), GLib.Bytes(b"a"), Gio.Menu():
            self.assertIs(target().app_same(value), value)

    def test_name_docstring_and_equality(self):
        target = fresh_class()

        @Gassoc.category("app", target)
        class App:
            def app_named(self, times: int = 1) -> None:
                """Does nothing."""

        instance = target()
        method = instance.app_named
        self.assertEqual((method.__name__, method.__doc__), ("app_named", "Does nothing."))
        self.assertEqual(str(inspect.signature(method)), "(times: int = 1) -> None")
        self.assertEqual(len({method, instance.app_named, target().app_named}), 2)
        self.assertEqual(target.app_named, target.app_named)

    def test_c_calls_the_method_of_a_subclass(self):
        target = fresh_class()

        @Gassoc.category("app", target)
        class App:
            def app_grow(self, number: int) -> int:
                return number + 1

            @classmethod
            def app_kind(cls) -> str:
                return "base"

        class BySuper(target):
            def app_grow(self, number):
                return 10 * super().app_grow(number)

            @classmethod
            def app_kind(cls):
                return "sub" + super().app_kind()

        class ByName(target):
            def app_grow(self, number):
                return 100 * target.app_grow(self, number)

        for cls, result in (target, 2), (BySuper, 20), (ByName, 200):
            self.assertEqual((Peer.call(cls(), "app-grow", 1), cls().app_grow(1)), (result, result))
        selector = Gassoc.selector_find("app-kind")
        self.assertEqual(Gassoc.invoke_class_method(BySuper, None, selector), (True, "subbase"))

    def test_a_subclass_has_its_own_default_handler(self):
        target, last = fresh_class(), GObject.SignalFlags.RUN_LAST

        @Gassoc.category("app", target)
        class App:
            app_ask = GObject.Signal(flags=last, return_type=int)
            app_tell = GObject.Signal(flags=last, return_type=str)

            def do_app_tell(self):
                return "base"

        class Answering(target):
            def do_app_ask(self):
                return 2

            def do_app_tell(self):
                return "sub" + super().do_app_tell()

        for instance, results in (target(), (1, "base")), (Answering(), (2, "subbase")):
            instance.connect("app-ask", lambda _: 1)
            self.assertEqual((instance.emit("app-ask"), instance.emit("app-tell")), results)
