/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Names. As in GObject, `_` and `-` are the same character, and `-` is how it is spelled. */

#include "gassoc-name-private.h"

static char *
canonicalize (const char *name)
{
  return g_strdelimit (g_strdup (name), "_", '-');
}

GQuark
gassoc_name_quark (const char *name)
{
  g_autofree char *canonical = canonicalize (name);

  return g_quark_from_string (canonical);
}

/* For a search: returns 0 for a name that nothing has, and remembers nothing. */
GQuark
gassoc_name_try_quark (const char *name)
{
  g_autofree char *canonical = canonicalize (name);

  return g_quark_try_string (canonical);
}

/* In place of G_DEFINE_QUARK(), whose cache is a data race between its first callers. Here they
 * store the same number, and whoever reads it can also read its string. */
GQuark
gassoc_cached_quark (_Atomic (GQuark) *cache, const char *name)
{
  if (G_UNLIKELY (*cache == 0))
    *cache = g_quark_from_string (name);

  return *cache;
}

/* A qdata quark named after the address of its @cache, so that another copy of this library in the
 * process has a different one. */
GQuark
gassoc_private_quark (_Atomic (GQuark) *cache)
{
  if (G_UNLIKELY (*cache == 0))
    {
      g_autofree char *name = g_strdup_printf ("gassoc-%p", (gpointer) cache);

      return gassoc_cached_quark (cache, name);
    }

  return *cache;
}
