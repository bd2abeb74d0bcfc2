// SPDX-License-Identifier: LGPL-2.1-or-later

// Gassoc.category(), which takes what GObject.registerClass() does.

/* exported category */

const {Gassoc, GObject} = imports.gi;
const {define, spellingsOf} = imports._gassoc.accessors;
const {addPspec} = imports._gassoc.builder;
const {asFunction, chain} = imports._gassoc.calls;

/** @typedef {(...args: any[]) => any} Callback */
/** @typedef {Map<string | symbol, PropertyDescriptor>} Members */

const SECTIONS = ['Adapters', 'BareNames', 'Methods', 'Options', 'Properties', 'Signals', 'Tree'];
const OPTIONS = ['changed', 'coerce', 'dependsOn', 'inherited', 'listed', 'policy'];
const HOOKS = {vfunc_constructed: 'on_constructed', vfunc_dispose: 'on_dispose'};

/**
 * @param {object} given - something of the user's
 * @param {string[]} known - the names that it may have
 * @param {string} noun - what one of those is
 */
function checkNames(given, known, noun) {
    const unknown = Object.keys(given).find(name => !known.includes(name));
    if (unknown !== undefined)
        throw new TypeError(`'${unknown}' is not ${noun}, which are: ${known.join(', ')}`);
}

/**
 * @param {any} holder - a class or its prototype
 * @param {string[]} usual - what any such has
 * @returns {Members}
 */
function membersOf(holder, usual) {
    return new Map(Reflect.ownKeys(holder).filter(name => !usual.includes(String(name))).map(
        name => [name, Object.getOwnPropertyDescriptor(holder, name) ?? {}]));
}

/**
 * @param {Members} members - those of the class that have no purpose yet
 * @param {string[]} spellings - the names that one may have
 * @returns {PropertyDescriptor} that one, which is removed, or else nothing
 */
function claim(members, spellings) {
    const name = spellings.find(spelling => members.has(spelling)) ?? '';
    const member = members.get(name) ?? {};

    members.delete(name);
    return member;
}

/**
 * @param {any} builder - an open category
 * @param {any} meta - its description
 * @param {Members} members - those of the class
 */
function addProperties(builder, {Properties = {}, Options = {}}, members) {
    checkNames(Options, Object.keys(Properties), 'one of the Properties');

    for (const [label, pspec] of Object.entries(Properties)) {
        const {name} = pspec;
        const options = Options[label] ?? {};
        const accessors = claim(members, spellingsOf(name));

        checkNames(options, OPTIONS, 'one of a property\'s options');
        if (accessors.value)
            throw new TypeError(`'${name}' cannot be both a property and a method`);

        addPspec(builder, pspec, options.policy ?? Gassoc.Policy.RETAIN, accessors);
        if (options.changed)
            builder.on_changed(name, options.changed);
        if (options.coerce)
            builder.set_coercion(name, options.coerce);
        if (options.inherited)
            builder.set_inherited(name);
        if (options.listed)
            builder.set_listed(name);
        for (const source of [options.dependsOn ?? []].flat())
            builder.add_dependency(name, source);
    }
}

/**
 * @param {any} builder - an open category
 * @param {any} meta - its description
 * @param {Members} members - those of the class
 */
function addSignals(builder, {Signals = {}}, members) {
    const {FIRST_WINS, NONE} = GObject.AccumulatorType;

    for (const [name, signal] of Object.entries(Signals)) {
        const handler = members.get(`on_${name.replace(/-/g, '_')}`)?.value;
        const accumulator = signal.accumulator ?? NONE;

        builder.add_signal(name, signal.flags ?? GObject.SignalFlags.RUN_FIRST,
            signal.return_type ?? GObject.TYPE_NONE, signal.param_types ?? []);
        if (handler)
            builder.set_default_handler(name, asFunction(handler));
        if (accumulator !== NONE) {
            /** @type {Callback[]} */
            const closures = [(_, last) => last, total => accumulator !== FIRST_WINS && !total];
            builder.set_accumulator_closures(name, ...closures);
        }
    }
}

/**
 * Lets other languages call the methods that have a signature.
 *
 * @param {any} builder - an open category
 * @param {any} meta - its description
 * @param {Members} members - those of the class
 * @returns {string[]} their names in the class
 */
function addMethods(builder, {Methods = {}}, members) {
    return Object.entries(Methods).map(([name, signature]) => {
        /** @type {string[]} */
        const spellings = spellingsOf(name);
        const spelling = spellings.find(each => members.get(each)?.value);
        if (spelling === undefined)
            throw new TypeError(`The class has no method for '${name}'`);

        const method = members.get(spelling)?.value;
        const selector = Gassoc.Selector.intern(name, signature.return_type ?? GObject.TYPE_NONE,
            signature.param_types ?? []);

        // A subclass's own method of that name comes first, unless it is the one that is calling.
        builder.add_method_closure(selector, /** @type {Callback} */ ((self, ...args) => {
            const chained = chain.name;
            chain.name = null;
            try {
                const nearest = chained === selector.get_name() ? method : self[spelling];
                return nearest.apply(self, args);
            } finally {
                chain.name = chained;
            }
        }));
        return spelling;
    });
}

/**
 * @param {any} holder - a class or its prototype
 * @param {Members} members - what it is to get
 * @param {unknown[]} overriding - those that may hide an ancestor's
 */
function checkUnused(holder, members, overriding) {
    for (const name of members.keys()) {
        if (String(name).startsWith('vfunc_'))
            throw new TypeError(`Only C can override ${String(name)} in a category`);
        if (name in holder && !overriding.includes(name))
            throw new TypeError(`'${String(name)}' would hide a member of the target`);
    }
}

/**
 * Installs a category, and gives the target its members. If anything is wrong, it installs nothing.
 *
 * @param {string} name - the prefix of its members' names
 * @param {any} target - a GObject class or interface
 * @param {any} [meta] - its properties, signals and so on
 * @param {any} [klass] - a class with its methods, getters and setters
 * @returns {any} the category
 */
function category(name, target, meta = {}, klass = class {}) {
    if (typeof meta === 'function')
        return category(name, target, {}, meta);
    if (!target?.$gtype || !target.prototype)
        throw new TypeError(`Expected a GObject class or interface, but got ${String(target)}`);
    checkNames(meta, SECTIONS, 'one of a category\'s sections');
    if (Object.getPrototypeOf(klass) !== Function.prototype)
        throw new TypeError('A category\'s class only lists its members, so it extends nothing');
    if (Reflect.ownKeys(new klass()).length > 0)
        throw new TypeError('Objects exist already, so a category\'s class cannot have fields');

    const builder = Gassoc.Category.new(name, target);
    const members = membersOf(klass.prototype, ['constructor']);
    const statics = membersOf(klass, ['length', 'name', 'prototype']);

    if (meta.BareNames)
        builder.allow_bare_names();
    if (meta.Tree)
        builder.set_tree(meta.Tree.property ?? null, meta.Tree.parent, meta.Tree.children);
    for (const [iface, factory] of meta.Adapters ?? [])
        builder.add_adapter(iface, factory);
    for (const [spelling, add] of Object.entries(HOOKS)) {
        if (members.has(spelling))
            builder[add](asFunction(claim(members, [spelling]).value));
    }
    addProperties(builder, meta, members);
    addSignals(builder, meta, members);
    checkUnused(target.prototype, members, addMethods(builder, meta, members));
    checkUnused(target, statics, []);

    builder.install();

    // This is where `super` in a method looks.
    Object.setPrototypeOf(klass.prototype, Object.getPrototypeOf(target.prototype));
    members.forEach((member, spelling) => define(builder, spelling, member));
    statics.forEach((member, spelling) => define(builder, spelling, member, target));
    return builder;
}
