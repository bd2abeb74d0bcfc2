/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

gboolean gassoc_convert (const GValue *source, GValue *dest, char **cause);
gboolean gassoc_value_is_null (const GValue *value);
gboolean gassoc_value_restore_type (GValue *value, GType type, char **cause);

/* Initialises an out argument, whatever it held. */
static inline GValue *
gassoc_value_init_out (GValue *value, GType type)
{
  *value = (GValue) G_VALUE_INIT;
  return g_value_init (value, type);
}
