// SPDX-License-Identifier: LGPL-2.1-or-later

// What the gjs tests share. They report in TAP.

import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import System from 'system';

let serial = 0;

// Each test extends a class of its own.
export function freshClass(parent = GObject.Object, meta = {}) {
    return GObject.registerClass({GTypeName: `Fresh${serial++}`, ...meta}, class extends parent {});
}

// A wrapper that dies may let go of another, so it takes more than one round.
export function collect() {
    for (let round = 0; round < 3; round++) {
        System.gc();
        while (GLib.MainContext.default().iteration(false))
            continue;
    }
}

// The collector frees memory on a thread of its own, so this gives it some seconds.
export function eventually(holds) {
    for (let tries = 0; tries < 500 && !holds(); tries++) {
        GLib.usleep(10000);
        collect();
    }
    equal(holds(), true);
}

export function equal(actual, expected) {
    const same = Array.isArray(expected)
        ? actual.length === expected.length && expected.every((item, i) => item === actual[i])
        : actual === expected;
    if (!same)
        throw new Error(`Expected ${expected}, but got ${actual}`);
}

export function throws(text, action) {
    try {
        action();
    } catch (error) {
        if (error.message.includes(text))
            return error;
        throw error;
    }
    throw new Error(`Expected an error about "${text}"`);
}

export function run(tests) {
    let failed = false;
    print(`1..${Object.keys(tests).length}`);
    for (const [name, test] of Object.entries(tests)) {
        try {
            test();
            print(`ok - ${name}`);
        } catch (error) {
            failed = true;
            printerr(`${error}\n${error.stack}`);
            print(`not ok - ${name}`);
        }
    }
    if (failed)
        System.exit(1);
}
