// SPDX-License-Identifier: LGPL-2.1-or-later

// The calls that build a category, with JavaScript's values and functions.

/* exported addPspec, override */

const {Gassoc, GObject} = imports.gi;
const {exposeCategory, forestall, spellingsOf} = imports._gassoc.accessors;
const {asFunction, relay} = imports._gassoc.calls;
const {watch} = imports._gassoc.construction;
const {describe, dropScriptKey, newScriptKey} = imports._gassoc.keys;
const {pack, refuse, typeOf} = imports._gassoc.values;

/** @typedef {(...args: any[]) => any} Callback */
/** @typedef {(this: any, ...args: any[]) => any} Method */

const BUILDERS = [
    'add', 'add_adapter', 'add_class_method_by_type_name', 'add_class_method_closure',
    'add_computed_full', 'add_dependency', 'add_from_template', 'add_full', 'add_getter_closure',
    'add_method_closure', 'add_property', 'add_setter_closure', 'add_signal', 'allow_bare_names',
    'set_accumulator_closures', 'set_default_handler', 'set_inherited', 'set_listed',
    'use_widget_tree',
];

// The methods as they are without these overrides.
const raw = Object.fromEntries([...BUILDERS, 'install', 'uninstall'].map(
    name => [name, Gassoc.Category.prototype[name]]));

// What the overrides know of a category's properties, each by its name with dashes.
class Notes {
    constructor() {
        /** @type {Map<string, any>} */
        this.keys = new Map();
        /** @type {Map<string, object>} the accessors that need not go through C */
        this.accessors = new Map();
        /** @type {Set<string>} those with a change callback or a coercion */
        this.acting = new Set();
        /** @type {string[]} */
        this.coerced = [];
        this.isCalledInConstructors = false;
    }
}

/** @type {WeakMap<object, Notes>} */
const notes = new WeakMap();

/** @type {(category: object) => any} */
const notesOf = category => notes.get(category) ?? notes.set(category, new Notes()).get(category);

/**
 * @param {object} category - an open category
 * @param {Callback} callback - one of its functions, which an object's construction may run
 * @returns {Callback} the form of it to give to C
 */
function relayEarly(category, callback) {
    notesOf(category).isCalledInConstructors = true;
    return relay(callback);
}

/** @type {(name: string) => string} */
const canonical = name => name.replace(/_/g, '-');

/**
 * @param {any} category - an open category
 * @param {any} key - that of a stored property, or null after a mistake
 */
function note(category, key) {
    if (key !== null)
        notesOf(category).keys.set(key.get_name(), key);
    return key;
}

/**
 * C cannot hold a JavaScript value, so to C such a property is a computed one.
 *
 * @param {any} category - an open category
 * @param {any} pspec - the property's name, nick, blurb and flags
 * @param {number} policy - how objects hold the value
 * @returns {any} its key
 */
function addScriptProperty(category, {name, nick, blurb, flags}, policy) {
    const key = newScriptKey(canonical(name));
    const {set, delete: remove, _info: {read}} = key;
    const {READABLE, WRITABLE} = GObject.ParamFlags;

    if (policy !== Gassoc.Policy.RETAIN)
        refuse(key, 'a JavaScript value can only be retained');

    /** @type {(owner: any, write: () => unknown) => boolean} */
    const change = (owner, write) => {
        const old = read(owner);
        write();
        if (read(owner) === old)
            return false;
        key._changed?.(owner, old, read(owner));
        owner.notify(key.get_name());
        return true;
    };

    Object.assign(key, /** @type {Record<string, Callback | boolean>} */ ({
        _isProperty: true,
        set(owner, value) {
            if (!category.is_installed())
                refuse(key, 'its category is not installed');
            change(owner, () => set(owner, key._coerce ? key._coerce(owner, value) : value));
            return key;
        },
        delete(owner) {
            const had = key.has(owner);
            change(owner, () => remove(owner));
            return had;
        },
    }));

    /** @type {Callback} */
    const getForC = owner => Object(read(owner)) === read(owner) ? read(owner) : null;
    raw.add_computed_full.call(category, name, nick, blurb, GObject.TYPE_JSOBJECT, null, null,
        flags | GObject.ParamFlags.EXPLICIT_NOTIFY, flags & READABLE ? getForC : null,
        flags & WRITABLE ? relayEarly(category, key.set) : null);

    /** @type {Record<string, Method>} */
    const accessors = {
        get() {
            return read(this);
        },
        set(value) {
            key.set(this, value);
        },
    };
    if ((flags & READABLE) && (flags & WRITABLE))
        notesOf(category).accessors.set(key.get_name(), accessors);
    notesOf(category).keys.set(key.get_name(), key);
    return key;
}

/**
 * @param {any} category - an open category
 * @param {any} pspec - a description, which an earlier category may have used
 * @param {number} policy - how objects hold the value, if it is stored
 * @param {{get?: Method, set?: Method}} accessors - those of a computed property
 */
function addPspec(category, pspec, policy, {get, set}) {
    const isScript = pspec.value_type === GObject.TYPE_JSOBJECT;
    const {name} = pspec;

    if (!get && !set) {
        return isScript ? addScriptProperty(category, pspec, policy)
            : note(category, Gassoc.internal_add_pspec(category, pspec, policy, null, null));
    }

    /** @type {Record<string, Method>} */
    const own = get ? {get} : {};
    if (set && isScript) {
        own.set = function (value) {
            set.call(this, value);
            if (!(pspec.flags & GObject.ParamFlags.EXPLICIT_NOTIFY))
                this.notify(name);
        };
    }
    notesOf(category).accessors.set(name, own);

    return Gassoc.internal_add_pspec(category, pspec, policy,
        get ? relay(asFunction(get)) : null, set ? relayEarly(category, asFunction(set)) : null);
}

/** @type {Record<string, Method>} */
const builders = {
    add(name, type, defaultValue, policy) {
        return this.add_full(name, null, null, type, null, null, defaultValue,
            GObject.ParamFlags.READWRITE, policy);
    },

    add_full(name, nick, blurb, type, minimum, maximum, defaultValue, flags,
        policy = Gassoc.Policy.RETAIN) {
        if (typeOf(type) !== GObject.TYPE_JSOBJECT) {
            return note(this, Gassoc.internal_add(this, name, nick, blurb, type, minimum, maximum,
                pack(defaultValue ?? null), flags, policy));
        }
        if ((defaultValue ?? null) !== null)
            throw new TypeError(`'${name}' holds JavaScript values, so it cannot have a default`);
        return addScriptProperty(this, {name, nick, blurb, flags}, policy);
    },

    add_property(pspec, policy = Gassoc.Policy.RETAIN) {
        return pspec.value_type === GObject.TYPE_JSOBJECT ? addScriptProperty(this, pspec, policy)
            : note(this, raw.add_property.call(this, pspec, policy));
    },

    add_from_template(type, name, policy = Gassoc.Policy.RETAIN) {
        return note(this, raw.add_from_template.call(this, type, name, policy));
    },

    add_computed_full(name, nick, blurb, type, minimum, maximum, flags, get, set) {
        raw.add_computed_full.call(this, name, nick, blurb, type, minimum, maximum, flags,
            get ? relay(get) : null, set ? relayEarly(this, set) : null);
    },

    add_getter(name, type, get) {
        raw.add_getter_closure.call(this, name, type, relay(get));
    },

    add_setter(name, set) {
        raw.add_setter_closure.call(this, name, relayEarly(this, set));
    },

    add_method_closure(selector, method) {
        raw.add_method_closure.call(this, selector, relay(method));
    },

    add_class_method_by_type_name(selector, method) {
        raw.add_class_method_by_type_name.call(this, selector, relay(method));
    },

    on_changed(name, callback) {
        const key = notesOf(this).keys.get(canonical(name));
        const changed = relayEarly(this, callback);

        if (key?._isProperty) {
            key._changed = callback;
            return;
        }
        notesOf(this).acting.add(canonical(name));
        Gassoc.internal_add_callback(this, 'changed', name, changed);
    },

    set_coercion(name, coerce) {
        const key = notesOf(this).keys.get(canonical(name));
        notesOf(this).isCalledInConstructors = true;
        const run = relay(coerce, /** @type {Callback} */ (owner => describe(key).read(owner)));

        if (key?._isProperty) {
            key._coerce = coerce;
            return;
        }
        notesOf(this).acting.add(canonical(name));
        notesOf(this).coerced.push(...spellingsOf(canonical(name)));
        Gassoc.internal_add_callback(this, 'coercion', name, run);
    },

    set_inherited(name) {
        if (notesOf(this).keys.get(canonical(name))?._isProperty)
            throw new TypeError(`'${name}' holds JavaScript values, so it cannot be inherited`);
        raw.set_inherited.call(this, name);
    },

    on_constructed(hook) {
        Gassoc.internal_add_callback(this, 'constructed', null, relayEarly(this, hook));
    },

    on_dispose(hook) {
        Gassoc.internal_add_callback(this, 'dispose', null, hook);
    },

    set_tree(parentProperty, getParent, listChildren) {
        if (typeof getParent !== 'function' || typeof listChildren !== 'function')
            throw new TypeError('A tree needs a function for parents and one for children');

        /** @type {Iterator<unknown>} */
        let children;
        /** @type {Callback} */
        const getChild = (parent, position) => {
            if (position === 0)
                children = listChildren(parent)[Symbol.iterator]();
            return children.next().value ?? null;
        };
        Gassoc.internal_set_tree(this, parentProperty, getParent, getChild);
    },
};

/** @param {any} namespace - Gassoc */
function override({Category}) {
    const create = Category.new;
    const methods = {...Object.fromEntries(BUILDERS.map(name => [name, raw[name]])), ...builders};

    for (const name of ['add_getter', 'add_setter'])
        methods[`${name}_closure`] = builders[name];

    for (const [name, method] of Object.entries(methods)) {
        Category.prototype[name] = function (/** @type {unknown[]} */ ...args) {
            Gassoc.internal_check_open(this);
            return method.apply(this, args);
        };
    }

    /** @type {Callback} */
    Category.new = (name, target) => {
        const category = create(name, target);
        const widget = GObject.type_from_name('GtkWidget');

        if (widget && GObject.type_is_a(target, widget))
            category.use_widget_tree();
        return category;
    };

    Category.prototype.install = function () {
        forestall(this);
        raw.install.call(this);

        const {accessors, acting, coerced, isCalledInConstructors} = notesOf(this);
        exposeCategory(this, accessors, acting);
        if (isCalledInConstructors)
            watch(this, coerced);
        return true;
    };

    Category.prototype.uninstall = function () {
        raw.uninstall.call(this);
        for (const key of notesOf(this).keys.values()) {
            if (key._isProperty)
                dropScriptKey(key);
        }
        notes.delete(this);
        return true;
    };
}
