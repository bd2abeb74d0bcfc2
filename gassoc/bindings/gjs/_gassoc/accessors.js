// SPDX-License-Identifier: LGPL-2.1-or-later

// gjs makes accessors only for the properties in a typelib, so `object.appStarred = true` would
// make a plain JavaScript field. This defines the accessors of injected properties.

/* exported define, expose, exposeCategory, exposeInstalled, forestall, spellingsOf */

const {Gassoc, GObject} = imports.gi;
const {call, getProperty} = imports._gassoc.calls;
const {unwatch, watch} = imports._gassoc.construction;
const {describe} = imports._gassoc.keys;
const {isObjectType} = imports._gassoc.values;

/** @typedef {{$gtype: unknown, prototype: object}} Class */
/** @typedef {{get(this: any): unknown, set(this: any, value: unknown): void}} Accessors */

const FIELD = {configurable: true, enumerable: true, writable: true};

/** @type {Map<object, [object, PropertyKey, PropertyDescriptor][]>} what each category defined */
const definitions = new Map();

/** @param {unknown} type - a GType */
function isInterface(type) {
    return GObject.type_fundamental(type) === GObject.TYPE_INTERFACE;
}

/**
 * @param {string} name - a name with dashes
 * @returns {string[]} the ways in which gjs spells it
 */
function spellingsOf(name) {
    return [name, name.replace(/-/g, '_'), name.replace(/-(.)/g, (_, next) => next.toUpperCase())];
}

/**
 * @param {Class} klass - a class that has the property
 * @param {string} name - the name of a property
 * @returns {Accessors}
 */
function accessorsFor(klass, name) {
    const {flags} = GObject.Object.find_property.call(klass, name);
    const key = Gassoc.find_key(klass.$gtype, name);
    const {READWRITE} = GObject.ParamFlags;

    // A key is faster, but does not ask whether its property is readable or writable.
    if (key === null || (flags & READWRITE) !== READWRITE) {
        return {
            get() {
                return getProperty(this, name);
            },
            set(value) {
                Gassoc.try_set_property(this, name, value);
            },
        };
    }

    const {assign, read, set} = describe(key);
    return {
        get() {
            return read(this);
        },
        set: assign ?? /** @this {any} */ function (/** @type {unknown} */ value) {
            set(this, value);
        },
    };
}

/**
 * @param {string} name - the name of a property of an interface
 * @returns {Accessors} those of each object's class
 */
function accessorsByClass(name) {
    /** @type {WeakMap<Class, Accessors>} */
    const byClass = new WeakMap();

    /** @type {(klass: Class) => any} */
    const find = klass =>
        byClass.get(klass) ?? byClass.set(klass, accessorsFor(klass, name)).get(klass);

    return {
        get() {
            return find(this.constructor).get.call(this);
        },
        set(value) {
            find(this.constructor).set.call(this, value);
        },
    };
}

/**
 * An interface is in no object's chain of prototypes, so its members have to be on all objects.
 *
 * @param {unknown} iface - the GType of an interface
 * @param {PropertyKey} name - a member's name
 * @param {PropertyDescriptor} member - what it is for an implementor
 * @returns {PropertyDescriptor} that, and a plain field for any other object
 */
function forImplementors(iface, name, member) {
    /** @type {(object: any) => boolean} */
    const implementsIt = object => GObject.type_is_a(object.constructor.$gtype, iface);

    return {
        configurable: true,
        get() {
            return implementsIt(this) ? member.value ?? member.get?.call(this) : undefined;
        },
        set(value) {
            if (member.set && implementsIt(this))
                member.set.call(this, value);
            else
                Object.defineProperty(this, name, {value, ...FIELD});
        },
    };
}

/**
 * Gives the instances of a category's target a member, until conceal().
 *
 * @param {any} category - an installed category
 * @param {PropertyKey} name - the member's name
 * @param {PropertyDescriptor} member - its description
 * @param {object} [holder] - what to define it on instead
 */
function define(category, name, member, holder) {
    const type = category.get_target();
    const isShared = !holder && isInterface(type);
    const descriptor = isShared ? forImplementors(type, name, member) : member;
    const home = holder ??
        (isShared ? GObject.Object : imports._gi.lookupConstructor(type)).prototype;

    Object.defineProperty(home, name, {...descriptor, configurable: true});
    definitions.get(category)?.push([home, name, descriptor]);
}

/** @param {any} category */
function propertiesOf(category) {
    const {COMPUTED, PROPERTY} = Gassoc.MemberKind;
    return [PROPERTY, COMPUTED].flatMap(kind => category.list_members(kind));
}

/** @param {any} category - an installed category */
function retainsObjects(category) {
    /** @type {string[]} */
    const names = category.list_members(Gassoc.MemberKind.PROPERTY);
    const {WEAK} = Gassoc.Policy;

    return names.map(name => Gassoc.find_key(category.get_target(), name)).some(
        key => key && isObjectType(key.get_value_type()) && key.get_policy() !== WEAK);
}

/**
 * gjs does make accessors for a class that is in no typelib, such as GLocalFile. They would hide
 * the category's, and outlast it. It makes none for a name that it has looked for in vain.
 *
 * @param {any} category - one that is about to be installed, or has been uninstalled
 */
function forestall(category) {
    const names = propertiesOf(category);
    if (names.length === 0)
        return;

    for (const type of Gassoc.internal_list_classes(category.get_target()).slice(1)) {
        const klass = imports._gi.lookupConstructor(type);
        const absent = names.filter(name => !GObject.Object.find_property.call(klass, name));

        for (const spelling of absent.flatMap(spellingsOf)) {
            const {get} = Object.getOwnPropertyDescriptor(klass.prototype, spelling) ?? {};
            if (String(get).includes('[native code]'))
                delete klass.prototype[spelling];
        }
    }
}

/** @param {object} category - one that has been uninstalled, whose members to delete */
function conceal(category) {
    for (const [home, name, {get, value}] of definitions.get(category) ?? []) {
        const now = Object.getOwnPropertyDescriptor(home, name);
        if (now?.get === get && now?.value === value)
            Reflect.deleteProperty(home, name);
    }
    definitions.delete(category);
    unwatch(category);
    forestall(category);
}

/**
 * Defines the accessors of a category's properties, in gjs's three spellings.
 *
 * @param {any} category - an installed category; or one that has left, to delete them
 * @param {Map<string, Partial<Accessors>>} [own] - functions to use instead, by property
 * @param {Set<string>} [acting] - the properties whose writes may throw from a callback
 */
function exposeCategory(category, own, acting) {
    if (!category.is_installed()) {
        conceal(category);
        return;
    }
    if (definitions.has(category) && !own)
        return;

    const type = category.get_target();

    // An object among a constructor's arguments is anchored, which takes its owner's wrapper.
    if (retainsObjects(category))
        watch(category, []);

    definitions.set(category, []);
    for (const name of propertiesOf(category)) {
        const plain = isInterface(type)
            ? accessorsByClass(name) : accessorsFor(imports._gi.lookupConstructor(type), name);
        const accessors = {...plain, ...own?.get(name)};

        if (acting?.has(name)) {
            accessors.set = function (value) {
                call(() => plain.set.call(this, value));
            };
        }
        for (const spelling of spellingsOf(name))
            define(category, spelling, accessors);
    }
}

/** @param {Class} target - a class or an interface, whose categories so far to expose */
function expose(target) {
    const type = target?.$gtype;
    if (!type || !(isInterface(type) ||
        target.prototype && GObject.type_is_a(type, GObject.TYPE_OBJECT)))
        throw new TypeError(`Expected a GObject class or interface, but got ${target}`);

    for (const category of Gassoc.list_categories(type))
        exposeCategory(category);
}

/** Exposes the categories that other languages have installed so far. */
function exposeInstalled() {
    const types = [GObject.TYPE_OBJECT, ...GObject.type_children(GObject.TYPE_INTERFACE)];

    for (const type of types) {
        types.push(...GObject.type_children(type));
        for (const category of Gassoc.list_categories(type))
            exposeCategory(category);
    }
}
