/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

gboolean gassoc_convert (const GValue *source, GValue *dest, char **cause);
gboolean gassoc_value_is_null (const GValue *value);
void gassoc_value_disarm_null (GValue *value);

/* Initialises an out argument, whatever it held. */
static inline GValue *
gassoc_value_init_out (GValue *value, GType type)
{
  *value = (GValue) G_VALUE_INIT;
  return g_value_init (value, type);
}

/* Replaces what @dest holds, if anything, with what @source owned. */
static inline GValue *
gassoc_value_move (const GValue *source, GValue *dest)
{
  GValue old = *dest;

  *dest = *source;
  g_value_unset (&old);
  return dest;
}
