// SPDX-License-Identifier: LGPL-2.1-or-later

// The example extension is switched on and off a thousand times.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import Peer from 'gi://Peer?version=1.0';
import System from 'system';
import Extension from '../../../docs/examples/bindings/extension.js';
import {collect, equal, run} from './support.js';

const BATCHES = 20;
const BATCH = 50;

// The library never frees an uninstalled category or its keys, which users may hold.
const ALLOWED_BYTES = 2048;

// Less than the smallest allocation.
const NOISE_BYTES = 24;

const extension = new Extension();
const info = new Gio.FileInfo();
const visits = Gassoc.Key.intern('ext-visits', GObject.TYPE_JSOBJECT);

function cycle() {
    extension.enable();
    equal([info.extStarred, info.extTitle, visits.has(info)], [false, 'Notes', false]);
    info.extOpen();
    info.extStarred = true;
    equal([info.extTitle, visits.get(info).length], ['Notes *', 1]);

    // Whatever keeps the extension's values keeps these.
    info.extIcon = new Gio.ThemedIcon({name: 'starred'});
    visits.get(info).push(new GObject.Object());
    [info.extIcon, visits.get(info)[1]].forEach(each => Peer.watch(each));
    extension.disable();
}

// Returns the bytes that a typical cycle keeps. The median leaves out a table's doubling.
function measure(action) {
    const growths = Array.from({length: BATCHES}, () => {
        const before = Peer.heap_in_use();
        for (let i = 0; i < BATCH; i++)
            action();
        collect();
        return (Peer.heap_in_use() - before) / BATCH;
    });
    return growths.sort((a, b) => a - b)[BATCHES / 2];
}

// These are not on the heap that Peer sees.
function countJavaScriptThings() {
    const [descriptor, path] = GLib.file_open_tmp(null);

    GLib.close(descriptor);
    System.dumpHeap(path);
    const dump = imports.byteArray.toString(GLib.file_get_contents(path)[1]);
    GLib.unlink(path);
    return dump.match(/^0x/gm).length;
}

info.set_display_name('Notes');

run({
    'a cycle keeps no more than it does in C'() {
        const cycleInC = () => Peer.cycle_like_extension(Gio.FileInfo);
        let bytes = Infinity;

        measure(cycleInC);
        const inC = Math.min(measure(cycleInC), measure(cycleInC));

        // A leak grows the heap in every round, but the compiler's work comes to an end.
        for (let round = 0; round < 20 && bytes >= inC + NOISE_BYTES; round++)
            bytes = measure(cycle);

        print(`# ${bytes} bytes a cycle, and ${inC} in C`);
        equal([bytes < inC + NOISE_BYTES, bytes < ALLOWED_BYTES], [true, true]);
    },

    'a property of JavaScript values makes no key each time'() {
        const [first, second] = [1, 2].map(() => {
            const category = Gassoc.Category.new('ext', Gio.Menu);
            const [key, menu] = [category.add('ext-state', GObject.TYPE_JSOBJECT), new Gio.Menu()];

            category.install();
            key.set(menu, {});
            equal(Gassoc.list_keys(menu), [key]);
            category.uninstall();
            return key;
        });
        equal(Gassoc.internal_identify(second), Gassoc.internal_identify(first));
    },

    'nothing is left behind'() {
        measure(cycle);
        const names = Reflect.ownKeys(Gio.FileInfo.prototype);
        const things = countJavaScriptThings();
        measure(cycle);

        // The compiler keeps a few, but far from one for each cycle.
        equal(countJavaScriptThings() - things < BATCHES * BATCH / 4, true);
        equal(Peer.count_watched(), 0);
        equal(Reflect.ownKeys(Gio.FileInfo.prototype), names);
        equal(names.filter(name => /^(on_)?ext/.test(String(name))), []);
        equal([Reflect.ownKeys(info), Gassoc.list_keys(info), Gassoc.list_categories(Gio.FileInfo)]
            .flat(), []);
        equal(GObject.Object.find_property.call(Gio.FileInfo, 'ext-starred'), null);
    },
});
