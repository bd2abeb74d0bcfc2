/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* Both need the class lock. */
void gassoc_makers_watch (GType type);
void gassoc_makers_unwatch (GType type, void (*unhook) (GType type));
