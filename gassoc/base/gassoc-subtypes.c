/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-subtypes-private.h"

#include "gassoc-index-private.h"

GassocSubtypes *
gassoc_subtypes_of (GType type)
{
  static GassocIndex by_type;
  GassocSubtypes *self;

  gassoc_lock (&by_type.lock);
  self = gassoc_index_lookup (&by_type, type);
  if (self == NULL)
    {
      self = g_new0 (GassocSubtypes, 1);
      self->type = type;
      gassoc_index_insert_locked (&by_type, type, self);
    }
  gassoc_unlock (&by_type.lock);

  return self;
}

void
gassoc_subtypes_add (GassocSubtypes *self, GType subtype)
{
  /* Relaxed: see gassoc_subtypes_know(). */
  atomic_store_explicit (gassoc_subtypes_get_place (self, subtype), subtype, memory_order_relaxed);
}
