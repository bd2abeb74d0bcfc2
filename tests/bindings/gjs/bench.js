// SPDX-License-Identifier: LGPL-2.1-or-later

// Times gassoc beside get_property and set_property, by the method and in the rows of bench.c.

import Gassoc from 'gi://Gassoc?version=1.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import System from 'system';

const ROUNDS = 21;
const CALLS = 5000;
const TARGET = 0.8;
const {RETAIN} = Gassoc.Policy;

function time(operation) {
    const start = GLib.get_monotonic_time();
    for (let i = 0; i < CALLS; i++)
        operation(i);
    return (GLib.get_monotonic_time() - start) * 1000 / CALLS;
}

function printRow(...cells) {
    const widths = [-44, 11, -36, 11, 7, -11];
    const pad = (cell, i) => widths[i] < 0 ? cell.padEnd(-widths[i]) : cell.padStart(widths[i]);
    print(`| ${cells.map(pad).join(' | ')} |`);
}

function compare(work, operation, [label, baseline], target = TARGET) {
    const rounds = Array.from({length: ROUNDS}, () => [time(operation), time(baseline)]);
    const [ours, theirs] = [0, 1].map(
        side => rounds.map(round => round[side]).sort((a, b) => a - b)[ROUNDS >> 1]);
    printRow(work, `${ours.toFixed(1)} ns`, label, `${theirs.toFixed(1)} ns`,
        `${(theirs / ours).toFixed(2)}x`,
        `${target.toFixed(2)}x${theirs / ours >= target ? '' : ' MISS'}`);
}

const owner = new Gio.Application();

// get_property() needs a GValue, which the baseline makes only once.
function native(name, type, unpack, value) {
    const box = new GObject.Value();
    box.init(type);
    return {
        set: ['set_property, native', () => owner.set_property(name, value)],
        get: ['get_property, native', () => {
            owner.get_property(name, box);
            return unpack(box);
        }],
    };
}

const category = Gassoc.Category.new('app', Gio.Application);
category.add('app-number', GObject.TYPE_INT, 0, RETAIN);
category.add('app-text', GObject.TYPE_STRING, null, RETAIN);
category.add('app-other', GObject.TYPE_OBJECT, null, RETAIN);
category.install();

const int = native('inactivity-timeout', GObject.TYPE_UINT, box => box.get_uint(), 3);
const string = native('resource-base-path', GObject.TYPE_STRING, box => box.get_string(), '/a');
const number = Gassoc.Key.new('bench', GObject.TYPE_INT);
const text = Gassoc.Key.new('bench', GObject.TYPE_STRING);

print(`## gjs (${Math.floor(System.version / 10000)}.${Math.floor(System.version / 100) % 100})`);
printRow('Work', 'gassoc', 'Baseline', '', 'Ratio', 'Target');
print('| --- | ---: | --- | ---: | ---: | --- |');
compare('set_value, int', () => Gassoc.set_value(owner, number, 3, RETAIN), int.set);
compare('get_value, int', () => Gassoc.get_value(owner, number), int.get);
compare('set_value, string', () => Gassoc.set_value(owner, text, '/a', RETAIN), string.set);
compare('get_value, string', () => Gassoc.get_value(owner, text), string.get);
compare('set an accessor, injected int', () => (owner.appNumber = 3), int.set);
compare('get an accessor, injected int', () => owner.appNumber, int.get);

const client = new Gio.SocketClient();
const resolvers = [new Gio.SimpleProxyResolver(), new Gio.SimpleProxyResolver()];
const paths = ['/a', '/b'];

// Each setter takes 0 or 1, for which of two values to write.
for (const [kind, injected, own] of [
    ['int', [i => (owner.appNumber = 3 + i), () => owner.appNumber],
        [i => (owner.inactivityTimeout = 3 + i), () => owner.inactivityTimeout]],
    ['string', [i => (owner.appText = paths[i]), () => owner.appText],
        [i => (owner.resourceBasePath = paths[i]), () => owner.resourceBasePath]],
    ['object', [i => (owner.appOther = resolvers[i]), () => owner.appOther],
        [i => (client.proxyResolver = resolvers[i]), () => client.proxyResolver]],
]) {
    const row = (verb, use) =>
        compare(`${verb} an accessor, injected ${kind}`, use(injected),
            ['accessor, native', use(own)], 1);

    row('set', ([set]) => i => set(i & 1));
    row('get', ([, get]) => get);
}

const state = Gassoc.Key.new('bench', GObject.TYPE_JSOBJECT);
const [map, thing] = [new WeakMap(), {}];
const weakSet = ['WeakMap', () => map.set(owner, thing)];
const weakGet = ['WeakMap', () => map.get(owner)];

compare('key.set, JavaScript value', () => state.set(owner, thing), weakSet, 1 / 3);
compare('key.get, JavaScript value', () => state.get(owner), weakGet, 1 / 3);
compare('key.set, int', () => number.set(owner, 3), weakSet, 1 / 3);
compare('key.get, int', () => number.get(owner), weakGet, 1 / 3);

number.set(owner, 0);
compare('key.get, int that is 0', () => number.get(owner), weakGet, 1 / 3);

// Each owner is used once a round, so hardly any has a view of its slot.
const crowd = Array.from({length: CALLS}, () => new GObject.Object());

compare('key.set, int, owners seldom used', i => number.set(crowd[i], 3),
    ['WeakMap', i => map.set(crowd[i], 3)], 1 / 3);
compare('key.get, int, owners seldom used', i => number.get(crowd[i]),
    ['WeakMap', i => map.get(crowd[i])], 1 / 3);

const {error_quark: emptyCall} = Gassoc;
compare('the floor: an empty call into C', () => emptyCall(), weakGet, 0);
