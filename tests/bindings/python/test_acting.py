# SPDX-License-Identifier: LGPL-2.1-or-later

"""Listing, uninstalling, hooks, change callbacks, coercion and inheritance."""

import gc
import weakref

from support import Case, Gassoc, Gio, GObject, Peer, fresh_class, record

Error = Gassoc.Error


class Node(GObject.Object):
    parent = GObject.Property(type=GObject.Object)

    def __init__(self, parent=None):
        super().__init__()
        self.children = []
        if parent is not None:
            parent.children.append(self)
            self.parent = parent


class Acting(Case):
    def test_listed(self):
        target = fresh_class()

        @Gassoc.category("app", target)
        class App:
            app_shown = Gassoc.Property(type=int, listed=True)
            app_hidden = Gassoc.Property(type=int)

        self.assertEqual([pspec.name for pspec in target.list_properties()], ["app-shown"])

    def test_changed_coerced_and_inherited(self):
        changes = []

        def coerce(node, level):
            if level < 0:
                raise ValueError("negative")
            return min(level, 9)

        @Gassoc.category("app", Node, tree=("parent", lambda node: node.parent,
                                            lambda node: node.children))
        class App:
            app_level = Gassoc.Property(type=int, default=1, inherited=True, coerce=coerce,
                                        changed=lambda *args: changes.append(args))

        root = Node()
        leaf = Node(root)
        root.set_property("app-level", 50)
        late = Node(leaf)
        self.assertEqual(changes, [(root, 1, 9), (leaf, 1, 9), (late, 1, 9)])

        self.assertRaisesRegex(ValueError, "negative", setattr, leaf, "app_level", -1)
        del root.app_level
        self.assertEqual((leaf.app_level, late.app_level), (1, 1))

    def test_hooks_see_the_wrapper_that_the_constructor_returns(self):
        log = []

        @Gassoc.category("app", Gio.Menu)
        class App:
            app_size = Gassoc.Property(type=int,
                                       changed=lambda menu, _, new: setattr(menu, "size", new))

            def do_constructed(self):
                self.made = True

            def do_dispose(self):
                log.append(self.app_size)

        menu = Gio.Menu(app_size=4)
        self.assertEqual((menu.made, menu.size, Gio.Menu.new().made), (True, 4, True))
        self.assertTrue(Peer.make_in_thread(Gio.Menu).made)
        del menu
        Gassoc.uninstall(App)
        self.assertFalse(hasattr(Gio.Menu(), "made"))
        self.assertEqual(log, [0, 0, 4])
        self.assertNotIn("__call__", vars(type(Gio.Menu)))


class Leaving(Case):
    def test_uninstall_leaves_nothing(self):
        target = fresh_class()
        before, instance = set(vars(target)), target()

        @Gassoc.category("app", target)
        class App:
            app_held = GObject.Property()
            app_made = Gassoc.Property(default_factory=set)
            app_rung = GObject.Signal()

            def app_leave(self) -> None:
                pass

        instance.app_held = set()
        gone = [weakref.ref(each) for each in (instance.app_held, instance.app_made, App,
                                               App.app_leave)]
        Gassoc.uninstall(App)
        self.assertRaisesRegex(ValueError, "uninstalled", Gassoc.uninstall, App)
        del App
        gc.collect()
        self.assertEqual([each() for each in gone], [None] * 4)
        self.assertEqual((set(vars(target)), Gassoc.list_categories(target)), (before, []))
        self.assertIsNone(target.find_property("app-held"))

    def test_a_handle_from_reflection_will_do(self):
        target = fresh_class()
        Gassoc.category("app", target)(type("App", (), {"app_size": GObject.Property(type=int)}))
        gc.collect()
        Gassoc.list_categories(target)[0].uninstall()
        self.assertFalse(hasattr(target, "app_size"))

    def test_decorating_again_replaces(self):
        target = fresh_class()

        def load(kind, **more):
            def app_echo(self, value: kind) -> kind:
                return value

            Gassoc.category("app", target)(type("App", (), {
                "app_value": GObject.Property(type=kind), "app_echo": app_echo, **more}))

        load(int, app_old=GObject.Property())
        load(str)
        self.assert_fails(Error.INVALID_NAME, "bare", lambda: load(int, bare=GObject.Property()))
        instance = target(app_value="text")
        self.assertEqual((instance.app_echo(instance.app_value), hasattr(target, "app_old")),
                         ("text", False))

    def test_a_refused_uninstall_changes_nothing(self):
        target = fresh_class()

        @Gassoc.category("app", target)
        class Source:
            app_source = GObject.Property(type=int)

        @Gassoc.category("app", target)
        class User:
            app_user = Gassoc.Property(lambda _: 1, type=int, depends_on="app-source")

        self.assert_fails(Error.IN_USE, "app-source", Gassoc.uninstall, Source)
        instance = target()
        notifications = record(instance, "notify::app-user")
        instance.app_source = 2
        self.assertEqual(len(notifications), 1)
