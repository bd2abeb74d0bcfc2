// SPDX-License-Identifier: LGPL-2.1-or-later

// Reading and writing numbers and booleans under a key's own policy.
//
// Even an empty call into C costs several times what a WeakMap does. So an owner that is used often
// gets a view: typed arrays over the memory of its slot, which is where C reads and writes too.
// A view is reached only through its owner's wrapper, and the slot lasts as long as that.

/* exported scalarCalls */

const {Gassoc, GLib, GObject} = imports.gi;

// The call as it is without these overrides.
const {get_value: getValue} = Gassoc;

/** @typedef {(...args: any[]) => any} Callback */
/** @typedef {{value: Record<number, number>, state: Uint32Array, plainState: number}} View */

// One call in so many gives its owner a view. That favours busy owners with no count for each, and
// keeps the cost of making views small beside that of the calls. A prime does not keep step with
// a loop.
const CALLS_FOR_A_VIEW = 251;

// A view takes nearly a kilobyte. After so many a key starts afresh, and busy owners get new ones.
const MAX_VIEWS = 1024;

/** @type {Map<unknown, any>} for each fundamental type that a double can carry, its typed array */
const ARRAYS = new Map(Object.entries({
    BOOLEAN: Int32Array, INT: Int32Array, UINT: Uint32Array, ENUM: Int32Array, FLAGS: Uint32Array,
    FLOAT: Float32Array, DOUBLE: Float64Array,
}).map(([name, array]) => [GObject[`TYPE_${name}`], array]));

/** @type {boolean | undefined} */
let sharesMemory;

// gjs does not promise that the array of a GLib.Bytes is no copy.
function canMakeViews() {
    if (sharesMemory === undefined) {
        const bytes = new GLib.Bytes([0]);
        Reflect.set(bytes.toArray(), 0, 1);
        sharesMemory = bytes.get_data()[0] === 1;
    }
    return sharesMemory;
}

/**
 * @param {object} owner - a GObject
 * @param {any} key - a key of scalars
 * @param {any} Elements - the typed array for its values
 * @returns {View | null} null if the owner has no slot yet, or if it must not be used directly
 */
function makeView(owner, key, Elements) {
    const [slot, valueOffset, stateOffset, plainState] = Gassoc.internal_view_slot(owner, key);
    if (slot === null || !canMakeViews())
        return null;

    const {buffer} = slot.toArray();
    return {
        value: new Elements(buffer, valueOffset, 1),
        state: new Uint32Array(buffer, stateOffset, 1),
        plainState,
    };
}

/**
 * These use only locals, and `void 0`, since finding a global or a module's name is as slow as C.
 *
 * @param {any} key - a key of numbers or booleans
 * @param {Callback} setOther - takes an owner and a value that is not of the key's sort
 * @returns {{find?: Callback, set: Callback}} as in keys.js
 */
function scalarCalls(key, setOther) {
    const fundamental = GObject.type_fundamental(key.get_value_type());
    const Elements = ARRAYS.get(fundamental);
    const {internal_get_number: getNumber, internal_set_number: setNumber} = Gassoc;
    const isBoolean = fundamental === GObject.TYPE_BOOLEAN;
    const isFloating = Elements === Float32Array || Elements === Float64Array;
    const {is} = Object;

    /** @type {Callback} */
    const findByCall = owner => {
        const number = getNumber(owner, key);
        if (number === number)
            return isBoolean ? number !== 0 : number;
        if (!isFloating || !key.has(owner))
            return void 0;

        // Either NaN is stored, or a racing write came between those two calls.
        const [found, value] = getValue(owner, key);
        return found ? value : void 0;
    };

    /** @type {Callback} */
    const setByCall = (owner, value) => {
        if (isBoolean ? typeof value === 'boolean' : typeof value === 'number')
            setNumber(owner, key, value);
        else
            setOther(owner, value);
    };

    if (!Elements)
        return {set: setByCall};
    if (Gassoc.internal_is_property(key))
        return {find: findByCall, set: setByCall};

    /** @type {WeakMap<object, View>} */
    let views = new WeakMap();
    const [make, period, limit] = [makeView, CALLS_FOR_A_VIEW, MAX_VIEWS];
    let [calls, made] = [0, 0];

    /** @type {Callback} */
    const count = owner => {
        calls = (calls + 1) % period;
        const view = calls === 0 && make(owner, key, Elements);
        if (!view)
            return;

        if (made++ % limit === 0)
            views = new WeakMap();
        views.set(owner, view);
    };

    // C checks that a number is one of an enumeration's, or has only known flags.
    const isChecked = [GObject.TYPE_ENUM, GObject.TYPE_FLAGS].includes(fundamental);
    const trial = new Elements(1);

    /** @type {(value: any) => boolean} */
    const fits = isBoolean ? value => typeof value === 'boolean' : value => {
        if (isChecked || typeof value !== 'number')
            return false;
        trial[0] = value;
        return trial[0] === value;
    };

    return {
        find(owner) {
            const view = views.get(owner);
            if (!view) {
                const value = findByCall(owner);
                count(owner);
                return value;
            }

            // Under a racing write, only the slot's lock tells a stored zero from no value.
            const value = view.value[0];
            if (!is(value, 0))
                return isBoolean || value;
            return view.state[0] === 0 ? void 0 : findByCall(owner);
        },

        set(owner, value) {
            const view = views.get(owner);
            if (view && fits(value) && view.state[0] === view.plainState) {
                view.value[0] = +value;
                return;
            }

            setByCall(owner, value);
            if (!view)
                count(owner);
        },
    };
}
