/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* Registers a type as a plug-in does, in a GTypeModule of its own that is left in use. Its class is
 * not referenced. */
GType dynamic_type_new (GType parent, const GTypeInfo *info);

/* Lets the module of such a type unload, until something references the class. */
void dynamic_type_unload (GType type);
