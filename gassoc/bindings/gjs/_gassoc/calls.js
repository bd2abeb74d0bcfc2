// SPDX-License-Identifier: LGPL-2.1-or-later

// Calls through C, in which an exception of a JavaScript member reaches a JavaScript caller.

/* exported asFunction, call, chain, getProperty, override, relay */

const {Gassoc, GObject} = imports.gi;
const {pack, typeOf} = imports._gassoc.values;

/** @typedef {(...args: any[]) => any} Callback */

/** @type {{errors: unknown[] | null}} an array while the innermost caller of C is call() */
const caller = {errors: null};

/** @type {{name: string | null}} of the innermost method call, if it said where to start */
// eslint-disable-next-line no-var
var chain = {name: null};

// The GValue that gjs allocates for a result is never unset, so the calls fill this one.
const store = new GObject.Value();

/**
 * @param {Callback} action - calls C
 * @returns {any} its result, unless a function from relay() has thrown meanwhile
 */
function call(action) {
    const outer = caller.errors;
    /** @type {unknown[]} */
    const errors = caller.errors = [];
    let result;

    try {
        result = action();
    } catch (refusal) {
        errors.push(refusal);
    } finally {
        caller.errors = outer;
    }
    if (errors.length > 0)
        throw errors[0];
    return result;
}

/**
 * @param {Callback} callback - a function of the user's
 * @param {Callback} [recover] - makes the result for C after an exception, from the first argument
 * @returns {Callback} the form of it to give to C
 */
function relay(callback, recover) {
    if (typeof callback !== 'function')
        throw new TypeError(`Expected a function, but got ${callback}`);

    return (...args) => {
        const {errors} = caller;
        caller.errors = null;
        try {
            return callback(...args);
        } catch (error) {
            if (errors !== null)
                errors.push(error);
            else
                logError(error);
            return recover?.(args[0]);
        } finally {
            caller.errors = errors;
        }
    };
}

/**
 * @param {Callback} method - a function that uses `this`
 * @returns {Callback} one that takes it as the first argument
 */
function asFunction(method) {
    return (self, ...args) => method.apply(self, args);
}

/**
 * @param {Callback} fetch - one of the fetch functions
 * @param {...unknown} args - its arguments but the last
 * @returns {[boolean, unknown]} its results
 */
function fetchWith(fetch, ...args) {
    return call(() => {
        const results = fetch(...args, store);
        store.unset();
        return results;
    });
}

/**
 * @param {unknown} object - any GObject
 * @param {string} name - the name of one of its properties
 */
function getProperty(object, name) {
    return fetchWith(Gassoc.fetch_property, object, name)[1];
}

/** @param {any} namespace - Gassoc */
function override(namespace) {
    const {TYPE_NONE} = GObject;
    const setProperty = namespace.try_set_property;

    /** @type {Callback} */
    const invoke = (object, type, from, selector, args) => {
        const start = typeOf(from) ?? TYPE_NONE;
        const outer = chain.name;

        chain.name = start === TYPE_NONE ? null : selector.get_name();
        try {
            return fetchWith(namespace.fetch_result, object, type, start, selector,
                (args ?? []).map(pack));
        } finally {
            chain.name = outer;
        }
    };

    /** @type {Record<string, Callback>} */
    const calls = {
        invoke_method: (object, ...rest) => invoke(object, TYPE_NONE, ...rest),
        invoke_class_method: (type, ...rest) => invoke(null, type, ...rest),
        try_set_property: (object, name, value) =>
            call(() => setProperty(object, name, pack(value))),
    };
    Object.assign(namespace, calls);
}
