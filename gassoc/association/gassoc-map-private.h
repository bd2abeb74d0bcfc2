/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-slot-private.h"

#include "gassoc/base/gassoc-index-private.h"

/* A map is one owner's slots. Nearly all owners have three keys or fewer, so three slots are
 * inline, and the whole map fits a 64-byte allocation. Slots are added and never taken away. */

#define GASSOC_MAP_N_INLINE 3

/* Flags beside the owner's address, in a word that is called the anchor. */
#define GASSOC_ANCHOR_TAG ((guintptr) 1)
#define GASSOC_ANCHOR_WATCHED ((guintptr) 2)

typedef struct
{
  GassocIndex slots; /* by key id */
  atomic_uintptr_t anchor;
} GassocOverflow;

typedef struct
{
  GassocSlot slots[GASSOC_MAP_N_INLINE];
  atomic_uintptr_t link; /* the anchor; from the fourth key on, the GassocOverflow that has it */
} GassocMap;

typedef struct
{
  GassocMap *map;
  guint n_inline;
  GassocIndexTable *table;
  gsize position;
} GassocMapIter;

GassocMap *gassoc_map_new (GObject *owner, guint key, GassocBits fallback);
void gassoc_map_free (GassocMap *map);
GObject *gassoc_map_get_owner (GassocMap *map);
gboolean gassoc_map_set_watched (GassocMap *map, gboolean watched);
GassocSlot *gassoc_map_ensure (GassocMap *map, guint key, GassocBits fallback);
GassocSlot *gassoc_map_next (GassocMapIter *iter);

static inline GassocOverflow *
gassoc_map_get_overflow (GassocMap *map)
{
  /* Acquire: an overflow is filled before it is linked. */
  guintptr link = atomic_load_explicit (&map->link, memory_order_acquire);

  return link & GASSOC_ANCHOR_TAG ? NULL : (GassocOverflow *) link;
}

G_ALWAYS_INLINE static inline GassocSlot *
gassoc_map_lookup (GassocMap *map, guint key)
{
  GassocOverflow *overflow;

#pragma GCC unroll 3
  for (guint i = 0; i < GASSOC_MAP_N_INLINE; i++)
    if (G_LIKELY (gassoc_slot_get_key (&map->slots[i]) == key))
      return &map->slots[i];

  overflow = gassoc_map_get_overflow (map);
  return overflow != NULL ? gassoc_index_lookup (&overflow->slots, key) : NULL;
}
