// SPDX-License-Identifier: LGPL-2.1-or-later

// A value that refers to its owner is collected, and lasts while C holds the owner.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';
import Peer from 'gi://Peer?version=1.0';
import {collect, equal, freshClass, run, throws} from './support.js';

const {READWRITE} = GObject.ParamFlags;
const script = Gassoc.Key.new('script', GObject.TYPE_JSOBJECT);
const object = Gassoc.Key.new('object', GObject.Object);

Gassoc.category('app', Gio.Menu, {
    Properties: {
        'app-script': GObject.ParamSpec.jsobject('app-script', '', '', READWRITE),
        'app-object': GObject.ParamSpec.object('app-object', '', '', READWRITE, GObject.Object),
        'app-acting': GObject.ParamSpec.object('app-acting', '', '', READWRITE, GObject.Object),
    },
    Options: {'app-acting': {changed() {}, coerce: (_, value) => value}},
});

// No category of JavaScript's is on this class.
Peer.install(Gio.SimpleActionGroup);

const after = (write, Owner = Gio.Menu) => value => {
    const owner = new Owner();
    write(owner, value);
    return owner;
};

const byKey = key => [
    after((owner, value) => key.set(owner, value)),
    after((owner, value) => Gassoc.set_value(owner, key, value, Gassoc.Policy.RETAIN)),
    after((owner, value) => Gassoc.set_value(owner, key, value, Gassoc.Policy.RETAIN_NONATOMIC)),
].map(make => [make, owner => key.get(owner)]);

const byProperty = (name, Owner = Gio.Menu) => [
    after((owner, value) => (owner[name] = value), Owner),
    after((owner, value) => [new Gio.Menu(), value].forEach(each => (owner[name] = each)), Owner),
    after((owner, value) => owner.set_property(name, value), Owner),
    after((owner, value) => [1, 2].forEach(() => owner.set_property(name, value)), Owner),
    value => new Owner({[name]: value}),
].map(make => [make, owner => owner[name]]);

function check(routes, makeValue) {
    for (const [make, read] of routes) {
        const store = new Gio.ListStore();

        (value => {
            value.owner = make(value);
            Peer.watch(value.owner);
            store.append(value.owner);
        })(makeValue());
        collect();
        (owner => equal(read(owner).owner, owner))(store.get_item(0));

        store.remove_all();
        collect();
        equal(Peer.count_watched(), 0);
    }
}

function storeWatched(owner) {
    object.set(owner, new GObject.Object());
    Peer.watch(object.get(owner));
}

run({
    'a frozen owner keeps its objects'() {
        const [early, late] = [Object.freeze(new Gio.Menu()), new Gio.Menu()];

        late.appObject = new Gio.ThemedIcon({name: 'first'});
        Object.freeze(late);
        for (const owner of [early, late])
            owner.appObject = new Gio.ThemedIcon({name: 'kept'});
        collect();
        equal([early, late].map(owner => owner.appObject.get_names()[0]), ['kept', 'kept']);
    },

    'JavaScript values'() {
        check([...byKey(script), ...byProperty('app-script')], () => ({}));
    },

    'objects'() {
        check([...byKey(object), ...byProperty('app-object'), ...byProperty('app-acting')],
            () => new GObject.Object());
    },

    'objects in the properties of C\'s category'() {
        for (const Owner of [Gio.SimpleActionGroup, freshClass(Gio.SimpleActionGroup)]) {
            check([...byProperty('peer-object', Owner), ...byProperty('peer-nonatomic', Owner)],
                () => new GObject.Object());
        }
    },

    'an object that only C has seen goes at once'() {
        const owner = new Gio.SimpleActionGroup();

        Peer.set_new_object(owner, 'peer-object');
        equal(Peer.count_watched(), 1);
        Peer.remove_all(owner);
        equal(Peer.count_watched(), 0);
    },

    'an object goes when any language removes it'() {
        const owner = new Gio.Menu();
        for (const remove of [() => object.delete(owner), () => Peer.remove_all(owner),
            () => object.set(owner, null), () => Gassoc.remove_everywhere(object)]) {
            storeWatched(owner);
            collect();
            equal(Peer.count_watched(), 1);
            remove();
            collect();
            equal(Peer.count_watched(), 0);
        }
    },

    'an object is kept by its owner\'s wrapper until another takes its place'() {
        const {internal_is_anchored: isAnchored, internal_set_object: set} = Gassoc;
        const [owner, value] = [new Gio.SimpleActionGroup(), new GObject.Object()];
        const key = Gassoc.find_key(Gio.SimpleActionGroup, 'peer-object');
        let notifications = 0;

        owner.connect('notify', () => notifications++);
        equal(isAnchored(owner, key), false);
        equal([set(owner, key, value), set(owner, key, value), isAnchored(owner, key)],
            [true, true, true]);
        equal([Gassoc.fetch_object(owner, key), notifications], [value, 1]);

        throws('cannot retain itself', () => set(owner, key, owner));
        equal([isAnchored(owner, key), Gassoc.fetch_object(owner, key)], [true, value]);
        Peer.remove_all(owner);
        equal([isAnchored(owner, key), notifications], [false, 2]);

        Gassoc.set_value(owner, object, value, Gassoc.Policy.WEAK);
        equal([isAnchored(owner, object), object.get(owner)], [false, value]);
    },

    'writing the stored object again still coerces and copies'() {
        const [Owner, Value] = [freshClass(), freshClass()];
        const pspec = name => GObject.ParamSpec.object(name, '', '', READWRITE, Value);
        const fresh = () => new Value();

        Gassoc.register_copier_closure(Value, fresh);
        Gassoc.category('app', Owner, {
            Properties: {'app-coerced': pspec('app-coerced'), 'app-copied': pspec('app-copied')},
            Options: {'app-coerced': {coerce: fresh}, 'app-copied': {policy: Gassoc.Policy.COPY}},
        });

        const owner = new Owner();
        for (const name of ['appCoerced', 'appCopied']) {
            owner[name] = fresh();
            const stored = owner[name];
            owner[name] = stored;
            collect();
            equal([owner[name] instanceof Value, owner[name] === stored], [true, false]);
        }
    },

    'an owner that gjs has let go of keeps its object'() {
        const store = new Gio.ListStore();

        store.append(new Gio.SimpleActionGroup());
        (value => {
            Peer.watch(value);
            Peer.dispose_and_set(store.get_item(0), 'peer-object', value);
        })(new GObject.Object());
        collect();
        equal(Peer.count_watched(), 1);
        store.remove_all();
        collect();
        equal(Peer.count_watched(), 0);
    },

    'a dispose is as for any retained object'() {
        const [owner, value] = [new Gio.Menu(), new GObject.Object()];

        object.set(owner, value);
        value.run_dispose();
        equal(object.has(owner), true);
        object.delete(owner);
    },

    'a weak property notifies after its value is collected'() {
        const category = Gassoc.Category.new('app', Gio.FileInfo);
        category.add('app-weak', GObject.Object, null, Gassoc.Policy.WEAK);
        category.install();

        const [info, seen] = [new Gio.FileInfo(), []];
        (() => (info.appWeak = new GObject.Object()))();
        info.connect('notify::app-weak', () => seen.push(info.appWeak));
        collect();
        category.uninstall();
        equal(seen, [null]);
    },

    'diagnostics show an object as retained'() {
        const owner = new Gio.Menu();
        object.set(owner, new GObject.Object());
        equal(Gassoc.debug_describe(owner).includes('object (GObject, retain)'), true);
        equal(Gassoc.debug_to_dot().includes('object (retain)'), true);
    },

    'callbacks wait for the collector and for the main thread'() {
        const log = [];
        const category = Gassoc.category('app', Gio.FileInfo, {
            Properties: {
                'app-weak': GObject.ParamSpec.object('app-weak', '', '', READWRITE, GObject.Object),
            },
            Options: {
                'app-weak': {
                    policy: Gassoc.Policy.WEAK,
                    changed: (_, old, now) => log.push(now === null ? 'died' : 'set'),
                },
            },
        }, class {
            vfunc_constructed() {
                log.push('made');
            }

            vfunc_dispose() {
                log.push('disposed');
            }
        });

        const info = Peer.make_in_thread(Gio.FileInfo);
        equal(log, []);
        collect();
        (() => (info.appWeak = new GObject.Object()))();
        (() => new Gio.FileInfo())();
        collect();
        equal(log, ['made', 'set', 'made', 'died']);
        equal(info.appWeak, null);

        const late = Peer.make_in_thread(Gio.FileInfo);
        category.uninstall();
        collect();
        equal([log.length, late.appWeak], [4, undefined]);
    },
});
