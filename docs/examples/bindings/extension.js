// SPDX-License-Identifier: LGPL-2.1-or-later

// An extension in the shape of GNOME Shell's, which leaves nothing behind when it is disabled.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';

const {READABLE, READWRITE} = GObject.ParamFlags;

const visits = Gassoc.Key.intern('ext-visits', GObject.TYPE_JSOBJECT);

const STARS = {
    Properties: {
        'ext-starred': GObject.ParamSpec.boolean('ext-starred', '', '', READWRITE, false),
        'ext-icon': GObject.ParamSpec.object('ext-icon', '', '', READWRITE, Gio.Icon),
        'ext-title': GObject.ParamSpec.string('ext-title', '', '', READABLE, ''),
    },
    Options: {'ext-title': {dependsOn: 'ext-starred'}},
    Signals: {'ext-opened': {}},
};

class Stars {
    get extTitle() {
        return this.get_display_name() + (this.extStarred ? ' *' : '');
    }

    extOpen() {
        visits.set(this, [...visits.get(this) ?? [], new Date()]);
        this.emit('ext-opened');
    }
}

export default class Extension {
    enable() {
        this._category = Gassoc.category('ext', Gio.FileInfo, STARS, Stars);
    }

    disable() {
        this._category.uninstall();
        this._category = null;
        Gassoc.remove_everywhere(visits);
    }
}
