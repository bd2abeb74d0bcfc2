// SPDX-License-Identifier: LGPL-2.1-or-later

// Gassoc.category().

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GObject from 'gi://GObject';
import Peer from 'gi://Peer?version=1.0';
import {equal, freshClass, run, throws} from './support.js';

const {READABLE, READWRITE} = GObject.ParamFlags;
const {TYPE_BOOLEAN, TYPE_INT} = GObject;

const int = (name, flags = READWRITE) => GObject.ParamSpec.int(name, '', '', flags, 0, 100, 1);
const ints = (...names) => Object.fromEntries(names.map(name => [name, int(name)]));

run({
    'properties, signals and methods'() {
        const Target = freshClass();
        const log = [];
        Gassoc.category('ext', Target, {
            Properties: {...ints('ext-half', 'ext-whole'), 'ext-fixed': int('ext-fixed', READABLE)},
            Options: {'ext-whole': {dependsOn: 'ext-half'}, 'ext-half': {listed: true}},
            Signals: {
                'ext-poked': {
                    param_types: [TYPE_INT], return_type: TYPE_BOOLEAN,
                    flags: GObject.SignalFlags.RUN_LAST,
                    accumulator: GObject.AccumulatorType.TRUE_HANDLED,
                },
            },
        }, class {
            get extWhole() {
                return 2 * this.extHalf;
            }

            set extWhole(value) {
                if (value % 2)
                    throw new RangeError('odd');
                this.extHalf = value / 2;
            }

            get extTitle() {
                return `${this.extWhole}`;
            }

            extPoke() {
                return this.emit('ext-poked', this.extWhole);
            }

            on_ext_poked(number) {
                log.push(number);
                return false;
            }
        });

        const instance = new Target();
        instance.connect('notify::ext-whole', () => log.push('notify'));
        instance.ext_whole = 10;
        throws('odd', () => (instance.extWhole = 3));
        throws('not writable', () => (instance.extFixed = 3));
        equal([instance.extHalf, instance.extTitle, instance.extPoke()], [5, '10', false]);
        instance.connect('ext-poked', () => true);
        equal([instance.extPoke(), log[0], log.filter(Number).length], [true, 'notify', 1]);
        equal(GObject.Object.list_properties.call(Target).map(pspec => pspec.name), ['ext-half']);
    },

    'C calls the method of a subclass'() {
        const Target = freshClass();
        Gassoc.category('ext', Target, {
            Methods: {'ext-grow': {param_types: [TYPE_INT], return_type: TYPE_INT}},
        }, class {
            extGrow(number) {
                return number + 1;
            }
        });
        const Sub = GObject.registerClass(class Grower extends Target {
            extGrow(number) {
                const selector = Gassoc.selector_find('ext-grow');
                return 10 * super.extGrow(number) +
                    Gassoc.invoke_method(this, Target, selector, [number])[1];
            }
        });
        equal([Target, Sub].map(Class => Peer.call(new Class(), 'ext-grow', 1)), [2, 22]);
    },

    'changed, coerced and inherited'() {
        const Node = freshClass();
        const log = [];
        Gassoc.category('ext', Node, {
            Properties: ints('ext-level'),
            Options: {
                'ext-level': {
                    inherited: true,
                    changed: (node, old, now) => log.push(`${node.label} ${old}>${now}`),
                    coerce(_, level) {
                        if (level === 13)
                            throw new RangeError('unlucky');
                        return Math.min(level, 9);
                    },
                },
            },
            Tree: {parent: node => node.up ?? null, children: node => node.down ?? []},
        });

        const [root, leaf] = ['root', 'leaf'].map(label => Object.assign(new Node(), {label}));
        root.extLevel = 50;
        [root.down, leaf.up] = [[leaf], root];
        Gassoc.reparented(leaf);
        throws('unlucky', () => (root.extLevel = 13));
        root.set_property('ext-level', 2);
        equal(log, ['root 1>9', 'leaf 1>9', 'root 9>2', 'leaf 9>2']);
    },

    'a property of JavaScript values'() {
        const Target = freshClass();
        const log = [];
        const meta = options => ({
            Properties: {'ext-data': GObject.ParamSpec.jsobject('ext-data', '', '', READWRITE)},
            Options: {'ext-data': options},
        });
        throws('cannot be inherited',
            () => Gassoc.category('ext', Target, meta({inherited: true})));
        Gassoc.category('ext', Target, meta({
            coerce: (_, value) => Object.freeze(value),
            changed: (_, old, now) => log.push(old, now),
        }));

        const [one, other, value] = [new Target(), new Target(), {}];
        one.bind_property('ext-data', other, 'ext-data', GObject.BindingFlags.DEFAULT);
        one.extData = value;
        one.extData = value;
        equal([other.extData, Object.isFrozen(value), ...log],
            [value, true, null, value, null, value]);
    },

    'uninstalling leaves nothing, and the description can be used again'() {
        const meta = {Properties: ints('ext-size'), Signals: {'ext-rung': {}}};
        for (const [target, instance] of [[Gio.Menu, new Gio.Menu()], [Gio.Menu, new Gio.Menu()],
            [Gio.ListModel, new Gio.ListStore()], [Gio.File, Gio.File.new_for_path('/')]]) {
            const category = Gassoc.category('ext', target, meta, class {
                extDouble() {
                    return 2 * this.extSize;
                }
            });
            instance.extSize += 2;
            throws('out of range', () => (instance.extSize = 101));
            equal([instance.extDouble(), new Gio.FileInfo().extDouble], [6, undefined]);
            category.uninstall();
            equal(['extSize', 'ext_size', 'extDouble'].filter(name => name in instance), []);
            equal(Gassoc.list_categories(target), []);
        }
    },

    'a mistake throws, and installs nothing'() {
        const Target = freshClass();
        for (const [text, meta, klass] of [
            ['sections', {Propertys: {}}],
            ['one of the Properties', {Options: {'ext-none': {}}}],
            ['options', {Options: {'ext-fine': {inherit: true}}}],
            ['must start with', {Signals: {'bare': {}}}],
            ['no method', {Methods: {'ext-none': {}}}],
            ['no tree', {Options: {'ext-fine': {inherited: true}}}],
            ['extends nothing', {}, class extends Map {}],
            ['would hide', {}, class {
                connect() {}
            }],
            ['Only C', {}, class {
                vfunc_finalize() {}
            }],
            ['fields', {}, class {
                constructor() {
                    this.field = 1;
                }
            }],
        ]) {
            const whole = {Properties: ints('ext-fine'), ...meta};
            throws(text, () => Gassoc.category('ext', Target, whole, klass));
            equal(['extFine' in Target.prototype, ...Gassoc.list_categories(Target)], [false]);
        }
        throws('class or interface', () => Gassoc.category('ext', Map));
    },
});
