// SPDX-License-Identifier: LGPL-2.1-or-later

// Carries JavaScript's values into GValues, where gjs cannot guess their type.

/* exported isObjectType, pack, refuse, typeOf */

const {Gassoc, GLib, GObject} = imports.gi;

const STRV = GObject.type_from_name('GStrv');

// gjs fills a GValue from an array only when it knows the type, as in reading a property.
const StrvSource = GObject.registerClass({
    GTypeName: 'GassocStrvSource',
    Properties: {
        'gassocstrv': GObject.ParamSpec.boxed('gassocstrv', '', '', GObject.ParamFlags.READWRITE,
            STRV),
    },
}, class extends GObject.Object {});

/** @param {unknown[]} strings */
function packStrings(strings) {
    if (!strings.every(item => typeof item === 'string'))
        throw new TypeError('An array can be a value only if it holds nothing but strings');

    const packed = new GObject.Value();
    packed.init(STRV);
    new StrvSource({gassocstrv: strings}).get_property('gassocstrv', packed);
    return packed;
}

/** @param {any} type - a GType, or a class that has one */
function packType(type) {
    const packed = new GObject.Value();
    packed.init(GObject.type_from_name('GType'));
    packed.set_gtype(type);
    return packed;
}

/**
 * @param {any} value - any value
 * @returns {unknown} what to pass as a GValue, for gassoc to convert it or refuse it
 */
function pack(value) {
    if (value === undefined)
        throw new TypeError('undefined is not a value that C can hold: use null for none');
    if (value === null || !['object', 'function', 'symbol'].includes(typeof value))
        return value;
    if (Array.isArray(value))
        return packStrings(value);
    if (value instanceof Uint8Array)
        return new GLib.Bytes(value);
    if (value[Symbol.toStringTag] === 'GIRepositoryGType' ||
        typeof value === 'function' && value.$gtype)
        return packType(value);
    if ((value.constructor?.$gtype ?? GObject.TYPE_JSOBJECT) === GObject.TYPE_JSOBJECT) {
        throw new TypeError(`C cannot hold a JavaScript ${typeof value}: ` +
            'that takes the type GObject.TYPE_JSOBJECT');
    }
    return value;
}

/** @param {any} type - a GType, or a class that has one */
function typeOf(type) {
    return type?.$gtype ?? type;
}

/** @param {any} type - a GType */
function isObjectType(type) {
    return [GObject.TYPE_OBJECT, GObject.TYPE_INTERFACE].includes(GObject.type_fundamental(type));
}

/**
 * @param {any} key - the key that refuses a call
 * @param {string} cause - why
 * @returns {never}
 */
function refuse(key, cause) {
    throw GLib.Error.new_literal(Gassoc.error_quark(), Gassoc.Error.REFUSED,
        `Key '${key.get_name()}' refused a call: ${cause}`);
}
