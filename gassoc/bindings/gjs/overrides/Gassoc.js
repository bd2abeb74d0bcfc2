// SPDX-License-Identifier: LGPL-2.1-or-later

// gjs runs this when it loads the namespace. The parts are in the folder _gassoc.

/* exported _init */

/** @this {any} */
function _init() {
    const {accessors, builder, calls, category, keys} = imports._gassoc;

    keys.override(this);
    calls.override(this);
    builder.override(this);
    this.category = category.category;
    this.expose = accessors.expose;

    this.internal_attach_gjs(keys.anchor, accessors.exposeCategory);
    accessors.exposeInstalled();
}
