// SPDX-License-Identifier: LGPL-2.1-or-later

// gjs makes accessors only for the properties in a typelib, so `object.appStarred = true` would
// make a plain JavaScript field. This module defines the accessors of injected properties.

/* exported expose, pack */

imports.gi.versions.Gassoc = '1.0';
const {Gassoc, GObject} = imports.gi;

/** @typedef {{name: string}} GType */
/** @typedef {{$gtype: GType, prototype: object}} Class */
/** @typedef {{get: (object: any) => unknown, set: (object: any, value: unknown) => void}} Access */

const FIELD = {configurable: true, enumerable: true, writable: true};
const STRV = GObject.type_from_name('GStrv');

// gjs fills a GValue from an array only when it knows the type, as in reading a property.
const StrvSource = GObject.registerClass({
    GTypeName: 'GassocStrvSource',
    Properties: {
        'gassocstrv': GObject.ParamSpec.boxed('gassocstrv', '', '', GObject.ParamFlags.READWRITE,
            STRV),
    },
}, class extends GObject.Object {});

/**
 * Prepares a value for a plain call such as Gassoc.set_value(). Only an array of strings needs it.
 *
 * @param {unknown} value - any value
 * @returns {unknown} the value, in a GObject.Value if gjs cannot guess its type
 */
function pack(value) {
    if (!Array.isArray(value))
        return value;

    if (!value.every(item => typeof item === 'string'))
        throw new TypeError('An array can be a value only if it holds nothing but strings');

    const packed = new GObject.Value();
    packed.init(STRV);
    new StrvSource({gassocstrv: value}).get_property('gassocstrv', packed);
    return packed;
}

/**
 * @param {Class} klass - the class of some object
 * @param {string} name - the name of a property
 * @returns {Access | null} how to use that property, if the class has it
 */
function findAccess(klass, name) {
    const pspec = GObject.Object.find_property.call(klass, name);
    if (pspec === null)
        return null;

    /** @type {Access} */
    const access = {
        get: object => Gassoc.try_get_property(object, name)[1],
        set: (object, value) => Gassoc.try_set_property(object, name, pack(value)),
    };

    // A key is faster, but does not ask whether its property is readable or writable.
    const key = Gassoc.find_key(klass.$gtype, name);
    const {READWRITE} = GObject.ParamFlags;
    if (key !== null && (pspec.flags & READWRITE) === READWRITE) {
        const policy = key.get_policy();
        access.get = object => Gassoc.get_value(object, key)[1];
        access.set = (object, value) => Gassoc.set_value(object, key, pack(value), policy);
    }
    return access;
}

/**
 * @param {object} prototype - where to define the accessors
 * @param {string} name - the property's name, with dashes
 */
function defineAccessors(prototype, name) {
    /** @type {WeakMap<object, Access | null>} */
    const byPrototype = new WeakMap();

    /**
     * @param {any} object - an object that may have the property
     * @returns {Access | null} how to use it
     */
    function accessFor(object) {
        const own = Object.getPrototypeOf(object);
        let access = byPrototype.get(own) ?? null;
        if (access === null) {
            access = findAccess(object.constructor, name);
            byPrototype.set(own, access);
        }
        return access;
    }

    const camelCase = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    for (const spelling of [name, name.replace(/-/g, '_'), camelCase]) {
        Object.defineProperty(prototype, spelling, {
            configurable: true,
            get() {
                return accessFor(this)?.get(this);
            },
            set(value) {
                const access = accessFor(this);
                if (access !== null)
                    access.set(this, value);
                else
                    Object.defineProperty(this, spelling, {value, ...FIELD});
            },
        });
    }
}

/**
 * Makes every property that categories have given to a class or an interface so far, in any
 * language, an accessor in gjs's three spellings: appStarred, app_starred and 'app-starred'.
 *
 * @param {Class} target - a GObject class or interface
 */
function expose(target) {
    const type = target?.$gtype;
    const isInterface = type && GObject.type_fundamental(type) === GObject.TYPE_INTERFACE;
    if (!isInterface && !(type && target.prototype && GObject.type_is_a(type, GObject.TYPE_OBJECT)))
        throw new TypeError(`Expected a GObject class or interface, but got ${target}`);

    // An interface is in no object's chain of prototypes, so its accessors serve all objects.
    const prototype = isInterface ? GObject.Object.prototype : target.prototype;
    for (const category of Gassoc.list_categories(type)) {
        for (const kind of [Gassoc.MemberKind.PROPERTY, Gassoc.MemberKind.COMPUTED]) {
            for (const name of category.list_members(kind))
                defineAccessors(prototype, name);
        }
    }
}
