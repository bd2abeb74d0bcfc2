/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-platform-private.h"

#include <glib-object.h>
#include <stdatomic.h>

#define GASSOC_N_KNOWN_SUBTYPES 256

/* Most types are addresses of allocations, whose low bits are all alike. */
#define GASSOC_TYPE_ALIGNMENT 16

/* A type, and a cache of the types that have been found to be of it. Asking GLib would cost more
 * than the whole of a read. There is one for each type, never freed. */
typedef struct
{
  _Atomic (GType) known[GASSOC_N_KNOWN_SUBTYPES];
  GType type;
} GassocSubtypes;

GassocSubtypes *gassoc_subtypes_of (GType type);
void gassoc_subtypes_add (GassocSubtypes *self, GType subtype);

static inline _Atomic (GType) *
gassoc_subtypes_get_place (GassocSubtypes *self, GType subtype)
{
  return &self->known[subtype / GASSOC_TYPE_ALIGNMENT % GASSOC_N_KNOWN_SUBTYPES];
}

/* Whether @instance, which may be NULL, is known to be of the type. FALSE proves nothing. */
static inline gboolean
gassoc_subtypes_know (GassocSubtypes *self, gconstpointer instance)
{
  const GTypeClass *klass;

  if (G_UNLIKELY (instance == NULL))
    return FALSE;

  klass = ((const GTypeInstance *) instance)->g_class;

  /* Relaxed: a type stays a subtype, and nothing else is read on the strength of it. */
  return G_LIKELY (klass != NULL) &&
         G_LIKELY (klass->g_type ==
                   atomic_load_explicit (gassoc_subtypes_get_place (self, klass->g_type),
                                         memory_order_relaxed));
}
