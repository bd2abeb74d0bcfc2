/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "support.h"

/* A class with the native int properties "own" and "app-taken", and the signal "app-taken". */
GType native_type_new (GType parent);

/* A category on @target with the int property "app-count": 0 to 100, by default 7. */
GassocCategory *counting_category_new (GType target, GassocKey **key);
GassocKey *install_count (GType target);
GParamSpec *int_pspec_new (const char *name, GParamFlags flags);

int get_int_property (gpointer object, const char *name);
GParamSpec *find_property (GType type, const char *name);
GType implementor_new (GType parent, GType iface);
