/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-manager-private.h"

/* The one way into this folder, which holds all that works without a lock. It finds the slot that
 * an owner has for a key's id, and knows nothing else of keys or of the values' types.
 *
 * Other folders use the calls below, those of a slot and those of a weak link. They never see a map
 * or the manager, and never take a slot's lock. */

/* What is to be done as an owner dies. */
typedef struct
{
  void (*disposed) (GObject *owner);             /* if gassoc_storage_watch() asked for it */
  void (*release) (guint key, GassocHeld owned); /* for each value, at finalize */
} GassocStorageEvents;

/* Steps through one owner's slots. */
typedef GassocMapIter GassocSlotIter;
typedef void (*GassocOwnerFunc) (GObject *owner, GassocSlotIter *slots, gpointer data);

GassocSlot *gassoc_storage_lookup_slowly (gconstpointer owner, guint key);
GassocSlot *gassoc_storage_ensure (GObject *owner,
                                   guint key,
                                   GassocBits fallback,
                                   gboolean will_watch,
                                   const GassocStorageEvents *events);
void gassoc_storage_watch (GObject *owner);
void gassoc_storage_foreach (GassocOwnerFunc func, gpointer data);
void gassoc_storage_foreach_address (GassocOwnerFunc func, gpointer data);
void gassoc_storage_revisit (gconstpointer address, GassocOwnerFunc func, gpointer data);

/* For this folder alone. */
GassocMap *gassoc_storage_find_doubtful (gconstpointer owner) GASSOC_COLD;

/* Sets @slot, to NULL if there is none, or returns FALSE if that takes gassoc_storage_lookup(). It
 * takes any pointer as @owner, and calls nothing. */
GASSOC_INLINE gboolean
gassoc_storage_peek (gconstpointer owner, guint key, GassocSlot **slot)
{
  GassocMap *map;

  *slot = NULL;
  return !gassoc_manager_lookup (owner, &map) || gassoc_map_lookup (map, key, slot);
}

/* If there is a slot, @owner is a GObject that gassoc_storage_ensure() was given with @key. */
GASSOC_INLINE GassocSlot *
gassoc_storage_lookup (gconstpointer owner, guint key)
{
  GassocSlot *slot;

  if (G_LIKELY (gassoc_storage_peek (owner, key, &slot)))
    return slot;

  return gassoc_storage_lookup_slowly (owner, key);
}

static inline GassocSlot *
gassoc_slot_iter_next (GassocSlotIter *iter)
{
  return gassoc_map_next (iter);
}

/* Takes any pointer as @owner. */
GASSOC_INLINE GassocSlotIter
gassoc_storage_list (gconstpointer owner)
{
  GassocMap *map;

  if (G_UNLIKELY (!gassoc_manager_lookup (owner, &map)))
    return (GassocSlotIter) { .map = NULL };
  if (G_UNLIKELY (map == &gassoc_manager_doubtful_map))
    map = gassoc_storage_find_doubtful (owner);

  return (GassocSlotIter) { .map = map };
}

/* Whether the owner that @iter was listed from is still at @address, and is not in doubt. It follows
 * neither, so both may be gone. */
static inline gboolean
gassoc_slot_iter_is_current (const GassocSlotIter *iter, gconstpointer address)
{
  GassocMap *map;

  return gassoc_manager_lookup (address, &map) && map == iter->map;
}

/* The slot of @key among those of @iter, or NULL. */
GASSOC_INLINE GassocSlot *
gassoc_slot_iter_find (const GassocSlotIter *iter, guint key)
{
  GassocSlot *slot = NULL;

  if (G_LIKELY (iter->map != NULL))
    gassoc_map_lookup (iter->map, key, &slot);

  return slot;
}

/* For a caller that will soon look up @owner among many others. It earns "change at the root". */
GASSOC_INLINE void
gassoc_storage_prefetch (gconstpointer owner)
{
  GassocLeaf *leaf = gassoc_manager_find_leaf (owner);

  if (G_LIKELY (leaf != NULL))
    GASSOC_PREFETCH (gassoc_leaf_get_first (leaf, gassoc_place_of (owner)));
}
