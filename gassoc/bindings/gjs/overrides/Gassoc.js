// SPDX-License-Identifier: LGPL-2.1-or-later

// gjs runs this when it loads the namespace. gjs 1.74 never unsets a GValue that it allocated for a
// result, so each call that has one is replaced by its twin that fills a GValue of ours.

/* exported _init */

const {GObject} = imports.gi;

/** @this {any} */
function _init() {
    const fetchProperty = this.fetch_property;
    const fetchResult = this.fetch_result;
    const fetchValue = this.fetch_value;
    const {TYPE_NONE} = GObject;
    const store = new GObject.Value();

    /**
     * @param {[boolean, unknown]} results - what a call returned, which gjs has copied by now
     * @returns {[boolean, unknown]} the same, once the store keeps nothing alive
     */
    function release(results) {
        if (typeof results[1] === 'object' && results[1] !== null)
            store.unset();
        return results;
    }

    /** @type {Record<string, (...args: any[]) => [boolean, unknown]>} */
    const calls = {
        get_value: (object, key) => release(fetchValue(object, TYPE_NONE, key, store)),
        type_get_value: (type, key) => release(fetchValue(null, type, key, store)),
        try_get_property: (object, name) => release(fetchProperty(object, name, store)),
        invoke_method: (object, from, selector, args) =>
            release(fetchResult(object, TYPE_NONE, from, selector, args, store)),
        invoke_class_method: (type, from, selector, args) =>
            release(fetchResult(null, type, from, selector, args, store)),
    };
    Object.assign(this, calls);
}
