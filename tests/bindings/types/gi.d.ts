// SPDX-License-Identifier: LGPL-2.1-or-later

// gjs ships no declarations of its own.
declare module 'gi://Gio';
declare module 'gi://GObject';
