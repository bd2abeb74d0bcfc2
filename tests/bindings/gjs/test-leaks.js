// SPDX-License-Identifier: LGPL-2.1-or-later

// 100,000 of each operation must not grow the heap.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';
import Peer from 'gi://Peer?version=1.0';
import System from 'system';
import {equal, run} from './support.js';

const {RETAIN} = Gassoc.Policy;
const {TYPE_STRING} = GObject;
const OPERATIONS = 100000;

// A quarter of the smallest allocation, which leaves room for what the JIT compiler keeps.
const ALLOWED_BYTES = 8 * OPERATIONS;

// A leak grows the heap in every round, but caches and tables of addresses fill up and stop.
function leaks(operation) {
    for (let round = 0; round < 4; round++) {
        System.gc();
        const before = Peer.heap_in_use();
        for (let i = 1; i <= OPERATIONS; i++) {
            operation(i);
            if (i % 5000 === 0)
                System.gc();
        }
        if (Peer.heap_in_use() - before < ALLOWED_BYTES)
            return false;
    }
    return true;
}

function check(operation) {
    equal(leaks(operation), false);
}

run({
    'a leak would show'() {
        equal(leaks(() => Gassoc.Key.new('never freed', TYPE_STRING)), true);
    },

    'values'() {
        const text = Gassoc.Key.new('text', TYPE_STRING);
        const menu = Gassoc.Key.new('menu', Gio.Menu);
        check(i => {
            const owner = new GObject.Object();
            Gassoc.set_value(owner, text, `${i}`, RETAIN);
            Gassoc.set_value(owner, menu, new Gio.Menu(), RETAIN);
            Gassoc.get_value(owner, text);
            Gassoc.get_value(owner, menu);
        });
    },

    'members'() {
        const selector = Gassoc.Selector.intern('leak-say', TYPE_STRING, [TYPE_STRING]);
        const category = Gassoc.Category.new('leak', Gio.Menu);
        category.add('leak-text', TYPE_STRING, null, RETAIN);
        category.add('leak-words', GObject.type_from_name('GStrv'), null, RETAIN);
        category.add_getter_closure('leak-echo', TYPE_STRING, self => self.leakText);
        category.add_method_closure(selector, (self, text) => text);
        category.install();
        imports.gassoc.expose(Gio.Menu);

        const menu = new Gio.Menu();
        check(i => {
            menu.leakText = `${i}`;
            menu.leakWords = [menu.leakEcho];
            Gassoc.invoke_method(menu, GObject.TYPE_NONE, selector, menu.leakWords);
        });
    },
});
