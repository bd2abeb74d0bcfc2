// SPDX-License-Identifier: LGPL-2.1-or-later

// The example extension is switched on and off a thousand times.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';
import Peer from 'gi://Peer?version=1.0';
import Extension from '../../../docs/examples/bindings/extension.js';
import {collect, equal, run} from './support.js';

const CYCLES = 1000;

// The library never frees an uninstalled category, its keys or its pspecs, which users may hold.
const ALLOWED_BYTES = 4096 * CYCLES;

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

function measure() {
    for (let i = 1; i <= CYCLES; i++) {
        cycle();
        if (i % 100 === 0)
            collect();
    }
    return Peer.heap_in_use();
}

run({
    'nothing is left behind'() {
        info.set_display_name('Notes');
        const before = measure();
        const names = Reflect.ownKeys(Gio.FileInfo.prototype);
        const growth = measure() - before;

        print(`# ${Math.round(growth / CYCLES)} bytes a cycle`);
        equal(growth < ALLOWED_BYTES, true);
        equal(Peer.count_watched(), 0);
        equal(Reflect.ownKeys(Gio.FileInfo.prototype), names);
        equal(names.filter(name => /^(on_)?ext/.test(String(name))), []);
        equal([Reflect.ownKeys(info), Gassoc.list_keys(info), Gassoc.list_categories(Gio.FileInfo)]
            .flat(), []);
        equal(GObject.Object.find_property.call(Gio.FileInfo, 'ext-starred'), null);
    },
});
