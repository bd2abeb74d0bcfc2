/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-held-private.h"
#include "gassoc-manager-private.h"

#include "gassoc/base/gassoc-internals-private.h"

typedef gboolean (*GassocSlotFilter) (GassocKey *key, guint hold);

GassocSlot *gassoc_owner_ensure (GObject *owner, GassocKey *key);
void gassoc_owner_watch_dispose (GObject *owner);
void gassoc_owner_remove_if (GObject *owner, GassocSlotFilter filter, gboolean notify);

/* Takes any pointer. If there is a slot, @object has passed the key's checks on owners. */
G_ALWAYS_INLINE static inline GassocSlot *
gassoc_owner_lookup (gconstpointer object, GassocKey *key)
{
  GassocMap *map = gassoc_manager_lookup (object);

  return G_LIKELY (map != NULL) ? gassoc_map_lookup (map, key->id) : NULL;
}

/* Announces a change of the key's property. */
static inline void
gassoc_owner_notify (GObject *owner, GassocKey *key)
{
  GParamSpec *pspec = gassoc_type_table_lookup (&key->pspecs, G_OBJECT_TYPE (owner));

  /* An implementor that has a property of this name for itself has no pspec here. */
  if (pspec != NULL && !gassoc_object_is_finalizing (owner))
    g_object_notify_by_pspec (owner, pspec);
}
