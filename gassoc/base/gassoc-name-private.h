/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

GQuark gassoc_name_quark (const char *name);
GQuark gassoc_name_try_quark (const char *name);
GQuark gassoc_cached_quark (_Atomic (GQuark) *cache, const char *name);
GQuark gassoc_private_quark (_Atomic (GQuark) *cache);

/* The interned spelling of a name. */
static inline const char *
gassoc_name_intern (const char *name)
{
  return g_quark_to_string (gassoc_name_quark (name));
}
