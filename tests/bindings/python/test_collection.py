# SPDX-License-Identifier: LGPL-2.1-or-later

"""A value that refers to its owner is collected, and lasts while C holds the owner."""

import gc
import os
import subprocess
import sys
import threading
import weakref

from support import Case, Gassoc, Gio, GObject, Peer, fresh_class, record

Node = type("Node", (GObject.Object,), {})
NONATOMIC = Gassoc.Policy.RETAIN_NONATOMIC

Peer.install(Gio.Menu)


@Gassoc.category("app", Gio.Menu)
class App:
    app_any = GObject.Property()
    app_object = GObject.Property(type=GObject.Object)
    app_nonatomic = Gassoc.Property(type=GObject.Object, policy=NONATOMIC)
    app_acting = Gassoc.Property(changed=lambda *_: None)
    app_made = Gassoc.Property(default_factory=list)

    def app_method(self):
        pass


ANY, OBJECT = Gassoc.Key.new("any", object), Gassoc.Key.new("object", GObject.Object)


class Box:
    pass


def after(write):
    def make(value):
        owner = Gio.Menu()
        write(owner, value)
        return owner

    return make


def by_property(name):
    def with_binding(value):
        source, owner = Gio.Menu(), Gio.Menu()
        binding = source.bind_property(name, owner, name)
        source.set_property(name, value)
        binding.unbind()
        return owner

    # Only a property of Python's has an attribute.
    by_attribute = [after(lambda owner, value: setattr(owner, name, value))]
    return [(make, lambda owner: owner.get_property(name)) for make in [
        *(by_attribute if hasattr(Gio.Menu, name) else []),
        after(lambda owner, value: setattr(owner.props, name, value)),
        after(lambda owner, value: owner.set_property(name, value)),
        after(lambda owner, value: [owner.set_property(name, value) for _ in range(2)]),
        lambda value: Gio.Menu(**{name: value}),
        with_binding,
    ]]


def by_key(key):
    return [(make, key.__getitem__) for make in [
        after(key.__setitem__),
        after(lambda owner, value: Gassoc.set_value(owner, key, value)),
        after(lambda owner, value: Gassoc.set_value(owner, key, value, NONATOMIC)),
        after(lambda owner, value: key.ensure(owner, lambda: value)),
    ]]


def list_routes():
    """Yields a class of values, a function that makes an owner of one, and one that reads it."""
    for make, read in [*by_key(ANY), *by_property("app_any"), *by_property("app_acting"),
                       *by_property("app_made")]:
        yield Box, make, read
    for kind in Node, Gio.SimpleActionGroup:
        for make, read in by_key(OBJECT):
            yield kind, make, read
        for name in "app_object", "app_nonatomic", "peer_object", "peer_nonatomic":
            for make, read in by_property(name):
                yield kind, make, read


class Cycles(Case):
    def setUp(self):
        gc.collect()
        self.assertEqual(Peer.count_watched(), 0)

    def assert_all_go(self):
        gc.collect()
        self.assertEqual(Peer.count_watched(), 0)

    def test_by_every_route(self):
        for number, (kind, make, read) in enumerate(list_routes()):
            with self.subTest(number):
                store, value = Gio.ListStore(), kind()
                value.owner = make(value)
                Peer.watch(value.owner)
                store.append(value.owner)
                del value

                gc.collect()
                self.assertIs(read(store[0]).owner, store[0])
                store.remove_all()
                self.assert_all_go()

    def test_the_owner_itself_a_method_and_a_copy(self):
        for write in [lambda o: ANY.__setitem__(o, o), lambda o: ANY.__setitem__(o, o.app_method),
                      lambda o: ANY.__setitem__(o, lambda: o),
                      lambda o: (ANY.__setitem__(o, 1), ANY.__setitem__(o, (o,))),
                      lambda o: Gassoc.set_value(o, ANY, [o], Gassoc.Policy.COPY)]:
            owner = Gio.Menu()
            Peer.watch(owner)
            write(owner)
        del owner
        self.assert_all_go()

    def test_a_ring_of_objects_and_a_handler(self):
        ring = [GObject.Object() for _ in range(3)]
        for i, each in enumerate(ring):
            Peer.watch(each)
            OBJECT[each] = ring[i - 1]
        owner, value = Gio.Menu(), Gio.Menu()
        Peer.watch(owner)
        OBJECT[owner] = value
        value.connect("items-changed", lambda *_, owner=owner: None)
        del ring, each, owner, value
        self.assert_all_go()

    def test_an_inherited_value(self):
        Tree, log = fresh_class(parent=staticmethod(lambda: None), children=()), []

        @Gassoc.category("app", Tree, tree=(None, lambda o: o.parent(), lambda o: o.children))
        class Context:
            app_context = Gassoc.Property(
                inherited=True, changed=lambda o, old, new: log.append(new is None))

        def make(child):
            root = Tree()
            Peer.watch(root)
            root.children, child.parent = [child], root.weak_ref()
            Gassoc.reparented(child)
            root.app_context = [root]
            return root

        self.addCleanup(Gassoc.uninstall, Context)
        child = Tree()
        root = make(child)
        gc.collect()
        self.assertEqual((root.app_context, log), ([root], [False, False]))

        # A descendant that lives on is told that the value has gone.
        del root
        self.assert_all_go()
        self.assertEqual(log[2:], [True, True])

    def test_a_young_collection_is_enough_for_a_python_value(self):
        gc.disable()
        self.addCleanup(gc.enable)
        owner = Gio.Menu()
        Peer.watch(owner)
        ANY[owner] = [owner]
        del owner
        gc.collect(0)
        self.assertEqual(Peer.count_watched(), 0)


class WeakChildren(Case):
    """In these trees an object keeps its parent alive, but not its children."""

    def setUp(self):
        self.Tree, self.changed = fresh_class(), []
        self.before_each_child = iter(())

        def list_children(parent):
            for each in parent.children:
                next(self.before_each_child, lambda: None)()
                if each() is not None:
                    yield each()

        @Gassoc.category("app", self.Tree, tree=(None, lambda o: o.parent, list_children))
        class Context:
            app_context = Gassoc.Property(
                inherited=True, changed=lambda o, old, new: self.changed.append(o.name))

        self.addCleanup(Gassoc.uninstall, Context)
        gc.collect()
        gc.disable()
        self.addCleanup(gc.enable)

    def make(self, name, parent=None):
        node = self.Tree()
        node.name, node.parent, node.children = name, parent, []
        if parent is not None:
            parent.children.append(weakref.ref(node))
        return node

    def test_a_child_is_garbage(self):
        root = self.make("root")
        garbage = self.make("garbage", root)
        garbage.itself = garbage
        child = self.make("child", root)
        del garbage

        self.before_each_child = iter([lambda: None, gc.collect])
        root.app_context = 1
        self.assertEqual(self.changed[-1], child.name)

    def test_another_tree_is_collected_during_a_change(self):
        garbage, root = self.make("garbage"), self.make("root")
        garbage.app_context = [garbage]
        children = [self.make(i, root) for i in range(3)]
        del garbage

        self.before_each_child = iter([lambda: None, gc.collect])
        root.app_context = 1
        self.assertEqual(self.changed[-3:], [child.name for child in children])

    def test_a_value_that_refers_to_a_child(self):
        root = self.make("root")
        child = self.make("child", root)
        Peer.watch(child)
        root.app_context = [child]
        del root, child
        gc.collect()
        self.assertEqual(Peer.count_watched(), 0)


class Survivors(Case):
    def test_a_collection_changes_nothing(self):
        owner = Gio.Menu(app_object=Node(), app_any=[1])
        notifications = record(owner, "notify")
        OBJECT[owner] = Node()
        before = Gassoc.debug_describe(owner)
        gc.collect()
        self.assertEqual((Gassoc.debug_describe(owner), notifications), (before, []))
        self.assertEqual(owner.app_any, [1])

    def test_a_value_that_c_holds_keeps_its_owner(self):
        store, owner, value = Gio.ListStore(), Gio.Menu(), Node()
        OBJECT[owner], ANY[owner], value.owner = value, [1], owner
        store.append(value)
        del owner, value
        gc.collect()
        self.assertEqual((OBJECT[store[0].owner], ANY[store[0].owner]), (store[0], [1]))

    def test_c_releases_a_value_at_once(self):
        for release in Peer.remove_all, GObject.Object.run_dispose:
            owner = Gio.Menu()
            ANY[owner], OBJECT[owner] = Box(), Node()
            values = weakref.ref(ANY[owner]), OBJECT[owner].weak_ref()
            gc.collect()
            release(owner)
            self.assertEqual([value() for value in values], [None, None])

    def test_dispose_finds_no_wrecked_value(self):
        seen = []

        @Gassoc.category("app", Gio.SimpleActionGroup)
        class Hook:
            def do_dispose(self):
                seen.append(ANY.get(self))

        self.addCleanup(Gassoc.uninstall, Hook)
        gc.collect()
        seen.clear()
        owner = Gio.SimpleActionGroup()
        ANY[owner] = lambda owner=owner: None
        del owner
        gc.collect()
        self.assertEqual(seen, [None])

    def test_an_owner_whose_finalize_does_not_chain_up(self):
        forgetful = Peer.register_forgetful()
        owners = [GObject.new(forgetful) for _ in range(50)]
        for owner in owners:
            ANY[owner], OBJECT[owner] = Box(), Node()
        values = [weakref.ref(ANY[owner]) for owner in owners]
        del owner, owners
        gc.collect()
        self.assertEqual([value() for value in values], [None] * 50)

    def test_a_window_closes_quietly_at_exit(self):
        program = ("from support import *; owner = Gio.Menu(); "
                   "Gassoc.Key.new('late', object)[owner] = [owner]")
        result = subprocess.run([sys.executable, "-c", program], cwd=os.path.dirname(__file__),
                                capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_threads_write_while_another_collects(self):
        wrong = []

        def work():
            owner = Gio.Menu()
            for i in range(1500):
                OBJECT[owner] = Node()
                OBJECT[owner].number = i
                owner.app_any = [i, owner]
                owner.props.peer_nonatomic = Node()
                owner.props.peer_nonatomic.number = i
                wrong.append((OBJECT[owner].number, owner.app_any[0],
                              owner.props.peer_nonatomic.number) != (i, i, i))

        threads = [threading.Thread(target=work) for _ in range(3)]
        for thread in threads:
            thread.start()
        while any(thread.is_alive() for thread in threads):
            gc.collect()
        self.assertEqual(wrong, [False] * 4500)
