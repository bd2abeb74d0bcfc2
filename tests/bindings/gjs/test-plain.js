// SPDX-License-Identifier: LGPL-2.1-or-later

// With the typelib alone, reads are right and do not leak.

import Gassoc from 'gi://Gassoc?version=1.0';
import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import Peer from 'gi://Peer?version=1.0';
import {collect, equal, eventually, run} from './support.js';

const {RETAIN} = Gassoc.Policy;
const {TYPE_NONE, TYPE_STRING} = GObject;

run({
    'strings are freed'() {
        const [owner, key] = [new GObject.Object(), Gassoc.Key.new('text', TYPE_STRING)];
        const selector = Gassoc.Selector.intern('plain-text', TYPE_STRING, [TYPE_STRING]);
        const category = Gassoc.Category.new('plain', GObject.Object);
        const text = 'x'.repeat(10000);

        category.add_method_closure(selector, (_, argument) => argument);
        category.add_class_method_by_type_name(selector, (_, argument) => argument);
        category.install();
        Gassoc.set_value(owner, key, text, RETAIN);
        Gassoc.type_set_value(GObject.Object, key, text, RETAIN);

        for (const read of [() => Gassoc.get_value(owner, key),
            () => Gassoc.type_get_value(GObject.Object, key),
            () => Gassoc.invoke_method(owner, TYPE_NONE, selector, [text]),
            () => Gassoc.invoke_class_method(GObject.Object, TYPE_NONE, selector, [text])]) {
            const before = Peer.heap_in_use();
            for (let i = 0; i < 1000; i++)
                equal(read(), [true, text]);
            eventually(() => Peer.heap_in_use() - before < 100 * text.length);
        }
    },

    'objects are freed, and boxed values last'() {
        const owner = new GObject.Object();
        const object = Gassoc.Key.new('object', GObject.Object);
        const bytes = Gassoc.Key.new('bytes', GLib.Bytes);

        Gassoc.set_value(owner, object, new GObject.Object(), RETAIN);
        Gassoc.set_value(owner, bytes, new GLib.Bytes([1, 2]), RETAIN);
        Peer.watch(Gassoc.get_value(owner, object)[1]);
        const [, read] = Gassoc.get_value(owner, bytes);
        Gassoc.remove_all(owner);
        collect();
        equal([Peer.count_watched(), read.get_size()], [0, 2]);
        equal(Gassoc.get_value(owner, object), [false, null]);
    },
});
