// SPDX-License-Identifier: LGPL-2.1-or-later

// A value that refers to its owner is collected, and lasts while C holds the owner.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';
import Peer from 'gi://Peer?version=1.0';
import {collect, equal, freshClass, run} from './support.js';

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
