// SPDX-License-Identifier: LGPL-2.1-or-later

// The module imports.gassoc.

/* exported expose, pack */

imports.gi.versions.Gassoc = '1.0';
const {Gassoc} = imports.gi;

/** @param {unknown} target - a GObject class or interface, whose accessors to define */
function expose(target) {
    Gassoc.expose(target);
}

/**
 * @param {unknown} value - any value
 * @returns {unknown} the value, in a form whose type gjs can guess
 */
function pack(value) {
    return imports._gassoc.values.pack(value);
}
