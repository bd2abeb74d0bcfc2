// SPDX-License-Identifier: LGPL-2.1-or-later

// The plain calls.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import Peer from 'gi://Peer?version=1.0';
import System from 'system';
import {equal, freshClass, run, throws} from './support.js';

const {ASSIGN, COPY, RETAIN, WEAK} = Gassoc.Policy;
const {TYPE_INT, TYPE_NONE, TYPE_STRING} = GObject;

function install(target, addMembers) {
    const category = Gassoc.Category.new('app', target);
    addMembers(category);
    category.install();
    return category;
}

run({
    'values come back'() {
        const owner = new GObject.Object();
        for (const [type, value] of [
            [GObject.TYPE_BOOLEAN, false], [TYPE_INT, 0], [GObject.TYPE_UINT, 2 ** 32 - 1],
            [GObject.TYPE_INT64, 2 ** 40], [GObject.TYPE_DOUBLE, 2], [GObject.TYPE_DOUBLE, 0.1],
            [TYPE_STRING, 'é'], [Gio.FileType, Gio.FileType.DIRECTORY],
            [Gio.File, Gio.File.new_for_path('/')],
        ]) {
            const key = Gassoc.Key.new('value', type);
            equal(Gassoc.get_value(owner, key)[0], false);
            Gassoc.set_value(owner, key, value, RETAIN);
            equal(Gassoc.get_value(owner, key), [true, value]);
            Gassoc.set_value(owner, key, null, RETAIN);
            equal(Gassoc.has(owner, key), false);
        }
    },

    'boxed values and arrays outlive a collection'() {
        const owner = new GObject.Object();
        const bytes = Gassoc.Key.new('bytes', GLib.Bytes);
        const words = Gassoc.Key.new('words', GObject.type_from_name('GStrv'));
        Gassoc.set_value(owner, bytes, new GLib.Bytes([1, 2, 3]), RETAIN);
        Gassoc.set_value(owner, words, imports.gassoc.pack(['a', 'b']), RETAIN);
        System.gc();
        equal(Gassoc.get_value(owner, bytes)[1].get_size(), 3);
        equal(Gassoc.get_value(owner, words)[1], ['a', 'b']);
        throws('nothing but strings', () => imports.gassoc.pack([1]));
    },

    'a GParamSpec stays its wrapper\'s too'() {
        const {READWRITE} = GObject.ParamFlags;
        const Owner = freshClass();
        const key = Gassoc.Key.new('pspec', GObject.TYPE_PARAM);

        install(Owner, category => category.add('app-pspec', GObject.TYPE_PARAM, null, RETAIN));
        for (const [write, read] of [
            [(owner, pspec) => key.set(owner, pspec), owner => key.get(owner)],
            [(owner, pspec) => (owner.appPspec = pspec), owner => owner.appPspec],
            [(owner, pspec) => owner.set_property('app-pspec', pspec), owner => owner.appPspec],
        ]) {
            const owner = new Owner();
            const pspec = GObject.ParamSpec.string('a', '', '', READWRITE, '');
            const references = Peer.count_references(pspec);

            write(owner, pspec);
            equal(Peer.count_references(pspec), references + 1);
            equal(read(owner).name, 'a');
        }
    },

    'refusals are exceptions'() {
        const owner = new GObject.Object();
        const key = Gassoc.Key.intern('small', TYPE_INT);
        const error = throws('does not fit', () => Gassoc.set_value(owner, key, 2 ** 40, RETAIN));
        equal(error.matches(Gassoc.Error, Gassoc.Error.REFUSED), true);
        throws('does not fit', () => Gassoc.set_value(owner, key, 0.5, RETAIN));
        throws('interned with', () => Gassoc.Key.intern('small', TYPE_STRING));
        throws('dangle',
            () => Gassoc.set_value(owner, Gassoc.Key.new('text', TYPE_STRING), 'a', ASSIGN));
        throws('must start with', () => install(freshClass(),
            category => category.add('bare', TYPE_INT, null, RETAIN)));
    },

    'bytes, undefined and JavaScript objects'() {
        const [owner, key] = [new GObject.Object(), Gassoc.Key.new('bytes', GLib.Bytes)];
        key.set(owner, new Uint8Array([1, 2]));
        equal([...key.get(owner).toArray()], [1, 2]);
        throws('use null', () => key.set(owner, undefined));
        for (const value of [{}, new Map(), () => {}, Symbol('s'), Object.create(null)])
            throws('TYPE_JSOBJECT', () => key.set(owner, value));
        throws('Expected a Gassoc.Key', () => Gassoc.get_value(owner, 'bytes'));

        const type = Gassoc.Key.new('type', GObject.type_from_name('GType'));
        equal(type.set(owner, TYPE_INT).get(owner), TYPE_INT);
    },

    'a key is like a WeakMap'() {
        const owner = new GObject.Object();
        for (const [type, value] of [[GObject.TYPE_JSOBJECT, {}], [GObject.TYPE_JSOBJECT, 0],
            [TYPE_INT, 0], [TYPE_STRING, ''], [Gio.Menu, new Gio.Menu()]]) {
            const key = Gassoc.Key.new('mapped', type);
            equal([key.get(owner), key.has(owner), key.delete(owner)], [undefined, false, false]);
            equal(key.set(owner, value), key);
            equal([key.get(owner), key.has(owner), key.delete(owner)], [value, true, true]);
            equal(key.has(owner), false);
        }
        equal(Reflect.ownKeys(owner), []);
    },

    'JavaScript values go by the plain calls too'() {
        const [owner, value] = [new GObject.Object(), {}];
        const key = Gassoc.Key.intern('script-value', GObject.TYPE_JSOBJECT);
        Gassoc.set_value(owner, Gassoc.Key.intern('script_value', GObject.TYPE_JSOBJECT), value);
        equal(Gassoc.get_value(owner, key), [true, value]);
        equal(Gassoc.list_keys(owner), [key]);

        for (const remove of [() => Gassoc.remove(owner, key), () => Gassoc.remove_all(owner),
            () => Gassoc.remove_everywhere(key), () => Gassoc.set_value(owner, key, null)]) {
            key.set(owner, value);
            remove();
            equal(Gassoc.has(owner, key), false);
        }
        throws('interned with', () => Gassoc.Key.intern('script-value', TYPE_INT));
        throws('only be retained', () => Gassoc.set_value(owner, key, value, WEAK));
        throws('as the owner', () => key.set({}, value));
        throws('a type cannot', () => Gassoc.type_set_value(Gio.Menu, key, value));
    },

    'scalar accessors and late members throw'() {
        const [owner, key] = [new GObject.Object(), Gassoc.Key.new('scalar', TYPE_INT)];
        Gassoc.set_int(owner, key, 3);
        equal(Gassoc.get_int(owner, key), 3);
        throws('accessor is for', () => Gassoc.get_double(owner, key));
        throws('accessor is for', () => Gassoc.set_uint(owner, key, 1));

        const category = install(freshClass(), () => {});
        throws('cannot change', () => category.add('app-late', TYPE_INT, 0, RETAIN));
        throws('cannot change', () => category.add_signal('app-late', 0, TYPE_NONE, []));
        throws('cannot change', () => category.on_dispose(() => {}));
    },

    'exceptions of methods and setters reach the caller'() {
        const Target = freshClass();
        const selector = Gassoc.Selector.intern('app-fail', TYPE_INT, []);
        const fail = () => {
            throw new RangeError('on purpose');
        };
        install(Target, category => {
            category.add_method_closure(selector, fail);
            category.add_class_method_by_type_name(selector, fail);
            category.add_getter_closure('app-odd', TYPE_INT, fail);
            category.add_setter_closure('app-odd', fail);
        });
        const instance = new Target();
        for (const action of [() => Gassoc.invoke_method(instance, TYPE_NONE, selector, []),
            () => Gassoc.invoke_class_method(Target, TYPE_NONE, selector, []),
            () => (instance.appOdd = 1), () => instance.appOdd])
            equal(throws('on purpose', action) instanceof RangeError, true);
        equal(selector.get_param_types(), []);
    },

    'a retained object keeps its fields'() {
        const owner = new GObject.Object();
        const key = Gassoc.Key.new('carrier', GObject.Object);
        Gassoc.set_value(owner, key, Object.assign(new GObject.Object(), {list: [1]}), RETAIN);
        System.gc();
        equal(Gassoc.get_value(owner, key)[1].list, [1]);
    },

    'weak and copy'() {
        const [owner, info] = [new GObject.Object(), new Gio.FileInfo()];
        const key = Gassoc.Key.new('info', Gio.FileInfo);
        Gassoc.register_copier_closure(Gio.FileInfo, original => original.dup());
        info.set_size(1);
        Gassoc.set_value(owner, key, info, COPY);
        info.set_size(2);
        equal(Gassoc.get_value(owner, key)[1].get_size(), 1);

        Gassoc.set_value(owner, key, info, WEAK);
        equal(Gassoc.get_value(owner, key), [true, info]);
        info.run_dispose();
        equal(Gassoc.get_value(owner, key), [false, null]);
    },

    'class values'() {
        const [parent, key] = [freshClass(), Gassoc.Key.new('of-class', TYPE_STRING)];
        Gassoc.type_set_value(parent, key, 'inherited', RETAIN);
        equal(Gassoc.type_get_value(freshClass(parent), key), [true, 'inherited']);
    },

    'a pspec survives the call and a collection'() {
        const Target = freshClass();
        let key;
        install(Target, category => {
            key = category.add_property(GObject.ParamSpec.int('app-made', 'Made', '',
                GObject.ParamFlags.READWRITE, 0, 9, 4), ASSIGN);
        });
        System.gc();
        equal(Gassoc.get_value(new Target(), key), [false, 4]);
        equal(GObject.Object.find_property.call(Target, 'app-made').nick, 'Made');
    },

    'signals'() {
        const Target = freshClass();
        install(Target, category => {
            category.add_signal('app-sum', GObject.SignalFlags.RUN_LAST, TYPE_INT, [TYPE_INT]);
            category.set_default_handler('app-sum', () => 100);
            category.set_accumulator_closures('app-sum', (total, part) => total + part,
                total => total < 10);
        });
        const instance = new Target();
        instance.connect('app-sum', (_, number) => number);
        equal([instance.emit('app-sum', 1), instance.emit('app-sum', 10)], [101, 10]);
    },

    'methods chain up to C'() {
        const Parent = freshClass();
        const Child = freshClass(Parent);
        Peer.install(Parent);
        const selector = Gassoc.selector_find('peer-twice');
        const category = Gassoc.Category.new('peer', Child);
        category.add_method_closure(selector,
            (self, number) => Gassoc.invoke_method(self, Parent, selector, [number])[1] + 1);
        category.install();
        equal(Peer.call(new Child(), 'peer-twice', 10), 21);
        equal(Gassoc.invoke_method(new Child(), TYPE_NONE, selector, [1]), [true, 3]);
        throws('no method',
            () => Gassoc.invoke_method(new GObject.Object(), TYPE_NONE, selector, [1]));
    },

    'class methods'() {
        const Parent = freshClass();
        const Child = freshClass(Parent);
        const selector = Gassoc.Selector.intern('app-label', TYPE_STRING, [TYPE_STRING]);
        install(Parent, category => category.add_class_method_by_type_name(selector,
            (name, suffix) => name + suffix));
        equal(Gassoc.invoke_class_method(Child, TYPE_NONE, selector, ['!']),
            [true, `${Child.$gtype.name}!`]);
    },

    'adapters, reflection and diagnostics'() {
        const Target = freshClass();
        const category = install(Target,
            made => made.add_adapter(Gio.ListModel, () => new Gio.ListStore()));
        const instance = new Target();
        const adapter = Gassoc.adapt(instance, Gio.ListModel);
        equal(adapter instanceof Gio.ListStore, true);
        equal(Gassoc.adapt(instance, Gio.ListModel), adapter);
        equal(Gassoc.list_categories(Target), [category]);
        equal(category.list_members(Gassoc.MemberKind.ADAPTER), ['GListModel']);

        Peer.set_note(instance, 'from C');
        equal(Gassoc.list_keys(instance).map(key => key.get_name()), ['peer-note']);
        equal(Gassoc.debug_describe(instance).includes('from C'), true);
    },
});
