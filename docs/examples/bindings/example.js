// SPDX-License-Identifier: LGPL-2.1-or-later

// A key and a category from gjs.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';

const info = new Gio.FileInfo();

/** @type {Gassoc.Key<{info: object, marks: string[]}>} */
const state = Gassoc.Key.intern('state', GObject.TYPE_JSOBJECT);
state.set(info, {info, marks: []});

const category = Gassoc.Category.new('app', Gio.FileInfo);
category.add('app-starred', GObject.TYPE_BOOLEAN, false, Gassoc.Policy.ASSIGN);
category.add_getter_closure('app-mark', GObject.TYPE_STRING, self => self.appStarred ? '*' : '');
category.add_dependency('app-mark', 'app-starred');
category.install();

info.connect('notify::app-mark', () => state.get(info)?.marks.push(info.appMark));
info.appStarred = true;

const {READWRITE} = GObject.ParamFlags;
const ratings = Gassoc.category('app', Gio.FileInfo, {
    Properties: {'app-rating': GObject.ParamSpec.int('app-rating', '', '', READWRITE, 0, 99, 0)},
    Options: {'app-rating': {coerce: (_, rating) => Math.min(rating, 5)}},
});
info.appRating = 9;

if (state.get(info)?.marks.join() !== '*' || info.appRating !== 5)
    throw new Error('The categories have not acted');
ratings.uninstall();
