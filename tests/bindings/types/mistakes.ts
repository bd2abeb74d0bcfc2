// SPDX-License-Identifier: LGPL-2.1-or-later

// What the declarations must reject. tsc fails if it has no use for one of the comments.

import Gassoc from 'gi://Gassoc?version=1.0';
import GObject from 'gi://GObject';

const owner = new GObject.Object();
const counts = Gassoc.Key.new<number[]>('counts', GObject.TYPE_JSOBJECT);

counts.set(owner, [1]).get(owner)?.push(2);
// @ts-expect-error
counts.set(owner, 'text');
// @ts-expect-error
counts.get(owner).push(1);
// @ts-expect-error
Gassoc.category('app', GObject.Object, {Options: {'app-size': {inherit: true}}});
