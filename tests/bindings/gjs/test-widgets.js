// SPDX-License-Identifier: LGPL-2.1-or-later

// Categories on the widgets of the GTK whose version is the argument.

import GObject from 'gi://GObject';
import Peer from 'gi://Peer?version=1.0';
import System from 'system';
import {collect, equal, run} from './support.js';

[imports.gi.versions.Gtk] = System.programArgs;
const {Gtk} = imports.gi;
const isGtk4 = Gtk.MAJOR_VERSION === 4;

Gtk.init(...isGtk4 ? [] : [null]);

// A category that is there before the overrides load.
Peer.install(Gtk.Label);

const {Gassoc} = imports.gi;
const {READWRITE} = GObject.ParamFlags;
const log = [];

Gassoc.category('app', Gtk.Widget, {
    Properties: {
        'app-dim': GObject.ParamSpec.boolean('app-dim', '', '', READWRITE, false),
        'app-data': GObject.ParamSpec.jsobject('app-data', '', '', READWRITE),
    },
    Options: {
        'app-dim': {
            inherited: true,
            changed: (widget, _, now) => log.push(`${widget.name} ${now}`),
        },
    },
}, class {
    vfunc_constructed() {
        this.wasHooked = true;
    }
});

function boxWith(child) {
    const box = new Gtk.Box({name: 'box'});
    box[isGtk4 ? 'append' : 'add'](child);
    return box;
}

run({
    'an earlier category of C has accessors'() {
        const label = new Gtk.Label();
        label.peerCount += 1;
        equal([Peer.get_int(label, 'peer-count'), label.wasHooked], [8, true]);
    },

    'values go down the tree, and a collected parent takes them away'() {
        const label = new Gtk.Label({name: 'label'});
        (() => (boxWith(label).appDim = true))();
        equal(log, ['box true', 'label true']);
        if (isGtk4) {
            collect();
            equal([label.appDim, log[2]], [false, 'label false']);
        }
    },

    'buttons go with their parent'() {
        (button => {
            button.appData = {button};
            Peer.watch(button);
            boxWith(button);
        })(new Gtk.Button());
        collect();
        equal(Peer.count_watched(), 0);
    },
});
