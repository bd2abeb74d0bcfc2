// SPDX-License-Identifier: LGPL-2.1-or-later

// A key of scalars behaves alike before and after an owner is used enough to get a view.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import Peer from 'gi://Peer?version=1.0';
import System from 'system';
import {collect, equal, run, throws} from './support.js';

// With this argument, gjs is made to copy the memory of a GLib.Bytes.
const copies = System.programArgs.includes('copying');
if (copies) {
    const {toArray} = GLib.Bytes.prototype;
    GLib.Bytes.prototype.toArray = function () {
        return toArray.call(this).slice();
    };
}

let calls = 0;
for (const name of ['internal_get_number', 'internal_set_number']) {
    const call = Gassoc[name];
    Gassoc[name] = (...args) => {
        calls++;
        return call(...args);
    };
}

// What C reads, with no help from the overrides.
function readInC(owner, key) {
    return Gassoc.fetch_value(owner, GObject.TYPE_NONE, key, new GObject.Value());
}

function newAndBusy(key, value, uses = 1000) {
    const owners = [new GObject.Object(), new GObject.Object()];

    for (let i = 0; i < uses; i++)
        key.set(owners[1], value);
    key.delete(owners[1]);
    return owners;
}

const TYPES = [
    [GObject.TYPE_INT, [5, -(2 ** 31), 0, 2 ** 31 - 1], [2 ** 31, 0.5, NaN, '1']],
    [GObject.TYPE_UINT, [5, 0, 2 ** 32 - 1], [-1, 2 ** 32]],
    [GObject.TYPE_INT64, [5, 0, -(2 ** 40)], [0.5]],
    [GObject.TYPE_BOOLEAN, [true, false, true], ['true']],
    [GObject.TYPE_FLOAT, [0.5, 0, -0, NaN, Infinity], [1e300]],
    [GObject.TYPE_DOUBLE, [0.1, 0, -0, NaN, -Infinity], ['1']],
    [Gio.FileType.$gtype, [Gio.FileType.REGULAR, Gio.FileType.UNKNOWN], [99]],
    [Gio.FileCreateFlags.$gtype, [Gio.FileCreateFlags.PRIVATE, 0], [64]],
];

function checkReads(owner, key, found, value) {
    const reads = [key.get(owner), ...Gassoc.get_value(owner, key), ...readInC(owner, key)];
    const expected = [found ? value : undefined, found, value, found, value];

    equal(reads.map((read, i) => Object.is(read, expected[i])), expected.map(() => true));
}

run({
    'each type keeps its values, and refuses others'() {
        for (const [type, values, misfits] of TYPES) {
            const key = Gassoc.Key.new('scalar', type);
            const zero = type === GObject.TYPE_BOOLEAN ? false : 0;

            for (const owner of newAndBusy(key, values[0])) {
                checkReads(owner, key, false, zero);
                for (const value of values) {
                    equal(key.set(owner, value), key);
                    misfits.forEach(misfit => throws('refused', () => key.set(owner, misfit)));
                    checkReads(owner, key, true, value);
                }
                key.set(owner, null);
                checkReads(owner, key, false, zero);
                key.set(owner, zero);
                checkReads(owner, key, true, zero);
            }
        }
    },

    'what C writes is seen at once'() {
        const key = Gassoc.Key.intern('shared', GObject.TYPE_INT);

        for (const owner of newAndBusy(key, 1)) {
            for (const value of [7, 0, -1, 8]) {
                Peer.put(owner, 'shared', value);
                checkReads(owner, key, value >= 0, Math.max(value, 0));
            }

            // The owner's map grows, and the slot stays where it is.
            for (let i = 0; i < 100; i++)
                Peer.put(owner, `other-${i}`, i);
            collect();
            key.set(owner, 9);
            checkReads(owner, key, true, 9);

            Gassoc.remove_everywhere(key);
            checkReads(owner, key, false, 0);
        }
    },

    'a racing read gives only what was stored'() {
        const key = Gassoc.Key.intern('peer-flicker-double', GObject.TYPE_DOUBLE);
        const owner = new GObject.Object();

        Peer.start_flicker(owner);
        const reads = new Set(Array.from({length: 100000}, () => key.get(owner)));
        Peer.stop_flicker();
        equal([...reads].filter(read => read !== 1 && read !== undefined), []);
    },

    'a busy owner needs no calls, if gjs and the machine allow'() {
        const key = Gassoc.Key.new('busy', GObject.TYPE_INT);
        const [, owner] = newAndBusy(key, 1);

        key.set(owner, 2);
        calls = 0;
        key.set(owner, 3);
        equal(key.get(owner), 3);
        equal(calls, copies || !Peer.is_x86() ? 2 : 0);
    },

    'a busy owner\'s property still notifies'() {
        const category = Gassoc.Category.new('app', Gio.Menu);
        const key = category.add('app-count', GObject.TYPE_INT, 4);
        const owner = new Gio.Menu();
        let notifications = 0;

        category.install();
        owner.connect('notify', () => notifications++);
        equal([key.get(owner), ...Gassoc.get_value(owner, key)], [undefined, false, 4]);
        for (let i = 0; i < 1000; i++)
            key.set(owner, i);
        equal([key.get(owner), notifications], [999, 1000]);
    },

    'views do not pile up'() {
        const key = Gassoc.Key.new('busy', GObject.TYPE_INT);
        const owners = Array.from({length: 1100}, () => newAndBusy(key, 1, 300)[1]);

        owners.forEach(owner => key.set(owner, 2));
        calls = 0;
        owners.forEach(owner => equal(key.get(owner), 2));
        equal(calls > 1000, true);
    },

    'a view does not keep its owner'() {
        const key = Gassoc.Key.new('busy', GObject.TYPE_INT);

        (() => Peer.watch(newAndBusy(key, 1)[1]))();
        collect();
        equal(Peer.count_watched(), 0);
    },
});
