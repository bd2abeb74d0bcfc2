// SPDX-License-Identifier: LGPL-2.1-or-later

// gjs leaks an object that JavaScript sees before its constructor is done. While a category has a
// callback that could, this tells the library of each constructor, so that the callback waits.

/* exported unwatch, watch */

const {Gassoc, GObject} = imports.gi;

/** @type {Map<any, string[]>} for each category, the spellings of its coerced properties */
const watchers = new Map();

/** @type {WeakMap<object, string[] | null>} what coercedOf() has found since those last changed */
let found = new WeakMap();

/** @type {(this: any, ...args: unknown[]) => any} */
let original;

/**
 * @param {any} klass - a GObject class
 * @returns {string[] | null} the spellings of its coerced properties, or null if it is not watched
 */
function coercedOf(klass) {
    if (!found.has(klass)) {
        const lists = [...watchers].filter(
            ([category]) => GObject.type_is_a(klass.$gtype, category.get_target()));
        found.set(klass, lists.length > 0 ? lists.flatMap(([, coerced]) => coerced) : null);
    }
    return found.get(klass) ?? null;
}

/**
 * @this {any}
 * @param {any[]} args - the properties, if there are any
 */
function construct(...args) {
    const coerced = coercedOf(this.constructor);
    if (coerced === null)
        return original.apply(this, args);

    // A coercion cannot wait, so the write has to.
    const late = coerced.length === 0 ? [] : Object.entries(args[0] ?? {}).filter(
        ([name]) => coerced.includes(name) && name in this);
    let result;

    if (late.length > 0) {
        args[0] = {...args[0]};
        late.forEach(([name]) => delete args[0][name]);
    }

    Gassoc.internal_enter_constructor(this.constructor.$gtype);
    try {
        result = original.apply(this, args);
    } finally {
        Gassoc.internal_leave_constructor();
    }

    Object.assign(result ?? this, Object.fromEntries(late));
    return result;
}

/**
 * @param {object} category - one that has been installed
 * @param {string[]} coerced - the spellings of its coerced properties
 */
function watch(category, coerced) {
    original = original ?? GObject.Object.prototype._init;
    if (GObject.Object.prototype._init === original)
        GObject.Object.prototype._init = construct;
    watchers.set(category, coerced);
    found = new WeakMap();
}

/** @param {object} category - one that has been uninstalled */
function unwatch(category) {
    watchers.delete(category);
    found = new WeakMap();
    if (watchers.size === 0 && GObject.Object.prototype._init === construct)
        GObject.Object.prototype._init = original;
}
