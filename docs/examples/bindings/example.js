// SPDX-License-Identifier: LGPL-2.1-or-later

// A category from gjs.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';

const category = Gassoc.Category.new('app', Gio.FileInfo);
category.add('app-starred', GObject.TYPE_BOOLEAN, false, Gassoc.Policy.ASSIGN);
category.add_getter_closure('app-mark', GObject.TYPE_STRING, self => self.appStarred ? '*' : '');
category.add_dependency('app-mark', 'app-starred');
category.install();
imports.gassoc.expose(Gio.FileInfo);

const info = new Gio.FileInfo();
const marks = [];
info.connect('notify::app-mark', () => marks.push(info.appMark));
info.appStarred = true;

if (marks.join() !== '*')
    throw new Error(`The marks are "${marks}"`);
