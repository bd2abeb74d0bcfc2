// SPDX-License-Identifier: LGPL-2.1-or-later

// gjs makes accessors only for the properties in a typelib, so `object.appStarred = true` would
// make a plain JavaScript field. This module defines the accessors of injected properties.

/* exported expose, pack */

imports.gi.versions.Gassoc = '1.0';
const {Gassoc, GObject} = imports.gi;

/** @typedef {{name: string}} GType */
/** @typedef {{$gtype: GType, prototype: object}} Class */
/** @typedef {{get(this: any): unknown, set(this: any, value: unknown): void}} Accessors */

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
 * @param {Class} klass - a class
 * @param {string} name - the name of a property
 * @returns {Accessors | null} its accessors, if the class has it
 */
function accessorsFor(klass, name) {
    const pspec = GObject.Object.find_property.call(klass, name);
    if (pspec === null)
        return null;

    // A key is faster, but does not ask whether its property is readable or writable.
    const key = Gassoc.find_key(klass.$gtype, name);
    const {READWRITE} = GObject.ParamFlags;
    const hasKey = key !== null && (pspec.flags & READWRITE) === READWRITE;
    const policy = key?.get_policy();

    // Local, because looking up one of this module's own names costs as much as the call.
    const get = hasKey ? Gassoc.get_value : Gassoc.try_get_property;
    const set = hasKey ? Gassoc.set_value : Gassoc.try_set_property;

    return {
        get() {
            return get(this, hasKey ? key : name)[1];
        },
        set(value) {
            const packed = typeof value === 'object' ? pack(value) : value;
            if (hasKey)
                set(this, key, packed, policy);
            else
                set(this, name, packed);
        },
    };
}

/**
 * An interface is in no object's chain of prototypes, so its accessors have to serve all objects.
 *
 * @param {string} name - the name of a property
 * @param {string} spelling - that of its accessor
 * @returns {Accessors} those of each object's class, or a plain field's if it has no such property
 */
function accessorsForAnyClass(name, spelling) {
    /** @type {WeakMap<Class, Accessors | null>} */
    const byClass = new WeakMap();

    /**
     * @param {Class} klass - an object's class
     * @returns {Accessors | null | undefined} its accessors
     */
    function find(klass) {
        if (!byClass.get(klass))
            byClass.set(klass, accessorsFor(klass, name));
        return byClass.get(klass);
    }

    return {
        get() {
            return find(this.constructor)?.get.call(this);
        },
        set(value) {
            const accessors = find(this.constructor);
            if (accessors)
                accessors.set.call(this, value);
            else
                Object.defineProperty(this, spelling, {value, ...FIELD});
        },
    };
}

/**
 * @param {string} name - a name with dashes
 * @returns {string[]} the ways in which gjs spells it
 */
function spellingsOf(name) {
    return [name, name.replace(/-/g, '_'), name.replace(/-(.)/g, (_, next) => next.toUpperCase())];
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

    const prototype = isInterface ? GObject.Object.prototype : target.prototype;
    const {COMPUTED, PROPERTY} = Gassoc.MemberKind;
    for (const category of Gassoc.list_categories(type)) {
        for (const name of [PROPERTY, COMPUTED].flatMap(kind => category.list_members(kind))) {
            for (const spelling of spellingsOf(name)) {
                const accessors = isInterface
                    ? accessorsForAnyClass(name, spelling)
                    : accessorsFor(target, name);
                Object.defineProperty(prototype, spelling, {configurable: true, ...accessors});
            }
        }
    }
}
