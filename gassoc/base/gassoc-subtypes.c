/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-subtypes-private.h"

#include "gassoc-index-private.h"

static gpointer
subtypes_new (guintptr type, gconstpointer data G_GNUC_UNUSED)
{
  GassocSubtypes *self = g_new0 (GassocSubtypes, 1);

  self->type = type;

  /* What is not an instance can seem to have the type 0, as a cairo surface does, and would match a
   * zeroed place. So that place starts with a number which is never looked for there. */
  atomic_init (gassoc_subtypes_get_place (self, 0), GASSOC_TYPE_ALIGNMENT);

  return self;
}

GassocSubtypes *
gassoc_subtypes_of (GType type)
{
  static GassocIndex by_type;

  return gassoc_index_ensure (&by_type, type, subtypes_new, NULL);
}

void
gassoc_subtypes_add (GassocSubtypes *self, GType subtype)
{
  /* Relaxed: see gassoc_subtypes_know(). */
  atomic_store_explicit (gassoc_subtypes_get_place (self, subtype), subtype, memory_order_relaxed);
}
