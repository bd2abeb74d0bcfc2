// SPDX-License-Identifier: LGPL-2.1-or-later

// The accessors of injected properties.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';
import Peer from 'gi://Peer?version=1.0';
import {equal, freshClass, run, throws} from './support.js';

const {expose} = imports.gassoc;
const {RETAIN} = Gassoc.Policy;

function extend(target, addMembers) {
    const category = Gassoc.Category.new('app', target);
    addMembers(category);
    category.install();
}

run({
    'an accessor is the real property'() {
        const info = new Gio.FileInfo();
        extend(Gio.FileInfo, app => app.add('app-starred', GObject.TYPE_BOOLEAN, false, RETAIN));
        let notifications = 0;
        info.connect('notify::app-starred', () => notifications++);
        const action = new Gio.SimpleAction({name: 'go', enabled: false});
        info.bind_property('app-starred', action, 'enabled', GObject.BindingFlags.DEFAULT);

        info.appStarred = true;
        equal([info.appStarred, info.app_starred, info['app-starred']], [true, true, true]);
        equal([action.enabled, notifications, Object.keys(info).length], [true, 1, 0]);
        equal(new Gio.FileInfo({appStarred: true}).appStarred, true);
        throws('does not fit', () => (info.appStarred = 'yes'));
    },

    'computed properties, arrays and null'() {
        const Target = freshClass();
        extend(Target, app => {
            app.add('app-words', GObject.type_from_name('GStrv'), null, RETAIN);
            app.add_getter_closure('app-text', GObject.TYPE_STRING,
                self => self.appWords.join(' '));
            app.add_setter_closure('app-text', (self, text) => {
                self.appWords = text?.split(' ') ?? null;
            });
            app.add_getter_closure('app-count', GObject.TYPE_INT, self => self.appWords.length);
            app.add_dependency('app-count', 'app-words');
        });
        const instance = new Target();
        const counts = [];
        instance.connect('notify::app-count', () => counts.push(instance.appCount));

        instance.appText = 'a b c';
        equal([instance.appText, instance.appWords[2]], ['a b c', 'c']);
        instance.appText = null;
        equal(counts, [3, 0]);
        throws('not writable', () => (instance.appCount = 1));
    },

    'a read-only stored property'() {
        const Target = freshClass();
        extend(Target, app => app.add_full('app-fixed', null, null, GObject.TYPE_INT, null, null, 5,
            GObject.ParamFlags.READABLE, RETAIN));
        throws('not writable', () => (new Target().appFixed = 1));
        equal(new Target().appFixed, 5);
    },

    'a category of C'() {
        const Target = freshClass();
        Peer.install(Target);
        const instance = new (freshClass(Target))();
        instance.peerCount += 1;
        expose(Target);
        equal(Peer.get_int(instance, 'peer-count'), 8);
        throws('out of range', () => (instance.peerCount = 101));
    },

    'an interface reaches its implementors only'() {
        extend(Gio.File, app => app.add('app-rank', GObject.TYPE_INT, 1, RETAIN));
        const [file, other] = [Gio.File.new_for_path('/'), new Gio.Menu()];
        file.appRank += 1;
        equal(Peer.get_int(file, 'app-rank'), 2);
        equal(other.appRank, undefined);
        other.appRank = 'a field';
        equal(other.appRank, 'a field');
    },

    'anything else is refused'() {
        for (const target of [undefined, {}, GObject.TYPE_OBJECT, Gio.FileType])
            throws('class or interface', () => expose(target));
    },
});
