// SPDX-License-Identifier: LGPL-2.1-or-later

// What gjs gives to every script, for the type checker. Its modules exist only at run time.
declare const imports: {gi: any, _gi: any, _gassoc: any};
declare function logError(error: unknown): void;
