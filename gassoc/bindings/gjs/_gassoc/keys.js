// SPDX-License-Identifier: LGPL-2.1-or-later

// Reading and writing associations: by the plain calls, and through a key as through a WeakMap.
//
// gjs collects a cycle only if JavaScript holds all of it. So a JavaScript value never goes to C,
// and a retained GObject is kept alive from its owner's wrapper. gassoc-anchor.c has the rest.

/* exported anchor, describe, dropScriptKey, newScriptKey, override */

const {Gassoc, GObject} = imports.gi;
const {scalarCalls} = imports._gassoc.scalars;
const {isObjectType, pack, refuse, typeOf} = imports._gassoc.values;

/** @typedef {(...args: any[]) => any} Callback */
/**
 * What is known of a key. It is kept on each wrapper of that, as `_info`.
 *
 * @typedef {object} Info
 * @property {number} policy - the one that suits it
 * @property {Callback} read - takes an owner; returns its value, or else the default
 * @property {Callback} find - takes an owner; returns its own value, or else undefined
 * @property {Callback} lookUp - takes an owner; returns whether it has a value, and as read
 * @property {Callback} set - takes an owner and a value, to write under that policy
 * @property {Callback} [assign] - as set, with the owner as `this`, which saves an accessor a call
 * @property {Callback} write - takes an owner, a value and a policy
 */

// The calls as they are without these overrides.
const raw = Object.fromEntries(['get_value', 'has', 'list_keys', 'remove', 'remove_all',
    'remove_everywhere', 'set_value', 'type_set_value'].map(name => [name, Gassoc[name]]));
const rawKey = {new: Gassoc.Key.new, intern: Gassoc.Key.intern};

const SCALARS = ['boolean', 'int', 'uint', 'int64', 'uint64', 'float', 'double', 'enum', 'flags'];
const getters = new Map(SCALARS.map(
    name => [GObject[`TYPE_${name.toUpperCase()}`], Gassoc[`get_${name}`]]));
const ZEROS = new Map([...getters.keys()].map(
    type => [type, type === GObject.TYPE_BOOLEAN ? false : 0]));

// The type that C sees for a key of JavaScript values, so that no other takes its name.
const ScriptValue = GObject.registerClass({GTypeName: 'GassocJavaScriptValue'},
    class extends GObject.Object {});

/** @type {Map<unknown, any>} the keys of JavaScript values, by number or else by themselves */
const scriptKeys = new Map();

/** @type {Map<string, any>} C never frees a key, so properties of one name share what it sees */
const keysByProperty = new Map();

const PIN = Symbol('pin');

/** @param {any} owner - a GObject, whose wrapper is to last for as long as C holds it */
function pin(owner) {
    if (!(owner instanceof GObject.Object))
        throw new TypeError(`Expected a GObject.Object as the owner, but got ${String(owner)}`);

    // gjs sees to that from the first time that a wrapper gets a field.
    owner[PIN] = true;
    delete owner[PIN];
}

/**
 * @param {any} key - a key of objects
 * @returns {symbol} the field of an owner's wrapper that keeps its value alive, as `{value}`
 */
function fieldOf(key) {
    return Symbol.for(`gassoc-${Gassoc.internal_identify(key)}`);
}

/**
 * Takes over the reference that C has on an owner's value, or lets go of one that has left.
 *
 * @param {any} owner - any GObject
 * @param {any} key - a key of objects
 */
function anchor(owner, key) {
    const field = fieldOf(key);

    // C keeps its reference for a frozen wrapper.
    if (!owner[field] && !Object.isExtensible(owner))
        return;

    const value = Gassoc.internal_anchor(owner, key);
    if (owner[field])
        owner[field].value = value;
    else if (value !== null)
        Object.defineProperty(owner, field, {value: {value}, configurable: true});

    if (value === null)
        Reflect.deleteProperty(owner, field);
}

/**
 * @param {any} key - a key of objects
 * @param {Callback} setOther - takes an owner and any value
 * @returns {Pick<Info, 'read' | 'set' | 'assign'>}
 */
function objectCalls(key, setOther) {
    const {fetch_object: fetch, internal_is_anchored: isKept, internal_set_object: set} = Gassoc;
    const field = fieldOf(key);

    // The type is checked only after a failure, since `instanceof` costs half as much as the call.
    /** @type {Callback} */
    const recover = (owner, value, error) => {
        anchor(owner, key);
        if (value instanceof GObject.Object)
            throw error;
        setOther(owner, value);
    };

    /**
     * @this {any}
     * @param {any} value - what to write on the owner that is `this`
     */
    function assign(value) {
        const box = this?.[field];
        if (!box || typeof value !== 'object' || value === null) {
            setOther(this, value);
            return;
        }

        let isAnchored;
        try {
            isAnchored = set(this, key, value);
        } catch (error) {
            recover(this, value, error);
            return;
        }

        if (isAnchored && this[field] === box)
            box.value = value;
        else
            anchor(this, key);
    }

    return {
        read(owner) {
            const value = owner?.[field]?.value;
            return value && isKept(owner, key) ? value : fetch(owner, key);
        },
        set: (owner, value) => owner?.[field] ? assign.call(owner, value) : setOther(owner, value),
        assign,
    };
}

/**
 * @param {any} key - a key of strings
 * @param {Callback} setOther - takes an owner and a value that is no string
 * @returns {Pick<Info, 'read' | 'set'>}
 */
function stringCalls(key, setOther) {
    const {fetch_string: fetch, internal_set_string: set} = Gassoc;

    return {
        read: owner => fetch(owner, key),
        set: (owner, value) =>
            typeof value === 'string' ? set(owner, key, value) : setOther(owner, value),
    };
}

/**
 * @param {any} key - a key whose values are in C
 * @param {Callback} setOther - takes an owner and any value
 * @returns {Partial<Info>} the calls that its type has a quicker form of, with no GValue
 */
function quickCalls(key, setOther) {
    const type = key.get_value_type();
    const get = getters.get(GObject.type_fundamental(type));

    if (get)
        return {read: owner => get(owner, key), ...scalarCalls(key, setOther)};
    if (!isObjectType(type) && type !== GObject.TYPE_STRING)
        return {};

    const calls = isObjectType(type) ? objectCalls(key, setOther) : stringCalls(key, setOther);
    const {read} = calls;

    // Only a property can hold null.
    return Gassoc.internal_is_property(key) ? calls
        : {...calls, find: owner => read(owner) ?? void 0};
}

/**
 * Each function has its calls in locals, since finding one of a module's names costs as much.
 *
 * @param {any} key - a key whose values are in C
 * @returns {Info}
 */
function infoFor(key) {
    const {get_value: getValue, set_value: setValue} = raw;
    const isObject = isObjectType(key.get_value_type());
    const isProperty = Gassoc.internal_is_property(key);
    const ownPolicy = key.get_policy();

    // A number is stored alike under ASSIGN and RETAIN, but a property takes only its own policy.
    const samePolicy = isProperty ? ownPolicy : Gassoc.Policy.RETAIN;

    /** @type {Callback} */
    const writeAny = (owner, value, policy = ownPolicy) => {
        setValue(owner, key, pack(value), policy);
        if (isObject)
            anchor(owner, key);
    };

    /** @type {Callback} */
    const findAny = owner => {
        const results = getValue(owner, key);
        return results[0] ? results[1] : void 0;
    };

    const quick = quickCalls(key, writeAny);
    const {read = owner => getValue(owner, key)[1], find = findAny, set = writeAny} = quick;

    // Only a property's key has a default that is not its type's zero.
    const zero = ZEROS.get(GObject.type_fundamental(key.get_value_type())) ?? null;

    /** @type {Callback} */
    const lookUpQuickly = owner => {
        const value = find(owner);
        return value === void 0 ? [false, zero] : [true, value];
    };

    return {
        policy: ownPolicy,
        read,
        find,
        lookUp: quick.find && !isProperty ? lookUpQuickly : owner => getValue(owner, key),
        set,
        assign: quick.assign,
        write(owner, value, policy) {
            if (policy === ownPolicy || policy === samePolicy)
                set(owner, value);
            else
                writeAny(owner, value, policy);
        },
    };
}

/**
 * @param {any} key - any wrapper of a key
 * @returns {Info}
 */
function describe(key) {
    if (!(key instanceof Gassoc.Key))
        throw new TypeError(`Expected a Gassoc.Key, but got ${String(key)}`);
    if (key._info)
        return key._info;

    // gjs finds a wrapper's own methods much sooner than its prototype's.
    const {find, set} = key._info = infoFor(key);
    key.get = find;
    key.set = /** @type {Callback} */ ((owner, value) => {
        set(owner, value);
        return key;
    });
    return key._info;
}

/**
 * @param {any} key - a new wrapper of a key of the type ScriptValue
 * @param {unknown} identity - what tells the key from others
 * @returns {any} the one wrapper of it, whose own methods reach its values
 */
function adoptScriptKey(key, identity = Gassoc.internal_identify(key)) {
    if (scriptKeys.has(identity))
        return scriptKeys.get(identity);

    let values = new WeakMap();
    const prepare = pin;
    const {RETAIN, RETAIN_NONATOMIC} = Gassoc.Policy;

    /** @type {Record<string, Callback>} */
    const methods = {
        get: owner => values.get(owner),
        has: owner => values.has(owner),
        delete: owner => values.delete(owner),
        set(owner, value) {
            if (!values.has(owner))
                prepare(owner);
            values.set(owner, value);
            return key;
        },
        get_value_type: () => GObject.TYPE_JSOBJECT,
        _clear() {
            values = new WeakMap();
        },
    };

    /** @type {Info} */
    const info = {
        policy: RETAIN,
        read: owner => values.get(owner) ?? null,
        find: methods.get,
        set: (owner, value) => key.set(owner, value),
        lookUp: owner => [values.has(owner), values.get(owner) ?? null],
        write(owner, value, policy) {
            if (policy !== RETAIN && policy !== RETAIN_NONATOMIC)
                refuse(key, 'a JavaScript value can only be retained');
            if (value === null)
                key.delete(owner);
            else
                key.set(owner, value);
        },
    };

    scriptKeys.set(identity, key);
    return Object.assign(key, methods, {_info: info});
}

/** @param {string} name - that of a new property of JavaScript values */
function newScriptKey(name) {
    if (!keysByProperty.has(name))
        keysByProperty.set(name, rawKey.new(name, ScriptValue));

    const key = new Gassoc.Key(keysByProperty.get(name));
    return adoptScriptKey(key, key);
}

/** @param {any} key - one from newScriptKey(), whose values to release */
function dropScriptKey(key) {
    key._clear();
    scriptKeys.delete(key);
}

/** @param {any} key */
function isScriptKey(key) {
    describe(key);
    return '_clear' in key;
}

/** @param {any} Key - Gassoc.Key */
function overrideKey(Key) {
    for (const [name, make] of Object.entries(rawKey)) {
        /** @type {Callback} */
        const construct = (label, type) => typeOf(type) === GObject.TYPE_JSOBJECT
            ? adoptScriptKey(make(label, ScriptValue)) : make(label, type);
        Key[name] = construct;
    }

    /** @type {Record<string, (this: any, ...args: any[]) => unknown>} */
    const methods = {
        get(owner) {
            return describe(this).find(owner);
        },
        set(owner, value) {
            describe(this).set(owner, value);
            return this;
        },
        has(owner) {
            return raw.has(owner, this);
        },
        delete(owner) {
            return raw.remove(owner, this);
        },
    };
    Object.assign(Key.prototype, methods);
}

/** @param {any} namespace - Gassoc */
function overrideScalars(namespace) {
    for (const name of SCALARS) {
        const fundamental = GObject[`TYPE_${name.toUpperCase()}`];

        /** @type {Callback} */
        const check = key => {
            describe(key);
            if (GObject.type_fundamental(key.get_value_type()) !== fundamental) {
                refuse(key, `its type is ${key.get_value_type().name}, but the accessor is for ` +
                    `the type ${fundamental.name}`);
            }
            return key;
        };

        /** @type {Callback[]} */
        const [get, set] = [
            (owner, key) => check(key)._info.lookUp(owner)[1],
            (owner, key, value) => {
                check(key).set(owner, name === 'boolean' ? Boolean(value) : value);
            },
        ];
        Object.assign(namespace, {[`get_${name}`]: get, [`set_${name}`]: set});
    }
}

/** @param {any} namespace - Gassoc */
function override(namespace) {
    /** @type {Record<string, Callback>} */
    const calls = {
        get_value: (owner, key) => (key?._info ?? describe(key)).lookUp(owner),
        set_value(owner, key, value, policy) {
            const info = key?._info ?? describe(key);
            info.write(owner, value, policy ?? info.policy);
            return true;
        },
        has: (owner, key) => describe(key) && key.has(owner),
        remove: (owner, key) => describe(key) && key.delete(owner),
        list_keys: owner =>
            [...raw.list_keys(owner), ...[...scriptKeys.values()].filter(key => key.has(owner))],
        remove_all(owner) {
            raw.remove_all(owner);
            scriptKeys.forEach(key => key.delete(owner));
        },
        remove_everywhere(key) {
            describe(key);
            if (key._isProperty || Gassoc.internal_is_property(key))
                refuse(key, 'it is a property\'s; uninstall its category instead');
            if (isScriptKey(key))
                key._clear();
            else
                raw.remove_everywhere(key);
        },
        type_set_value(type, key, value, policy) {
            if (isScriptKey(key))
                refuse(key, 'a type cannot hold a JavaScript value');
            return raw.type_set_value(type, key, pack(value), policy ?? key._info.policy);
        },
    };

    Object.assign(namespace, calls);
    overrideKey(namespace.Key);
    overrideScalars(namespace);
}
