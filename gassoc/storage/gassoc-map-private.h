/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-slot-private.h"

/* A map is one owner's slots. They are added, and never moved or taken away.
 *
 * Nearly all owners have three keys or fewer, so three slots are inline, and the whole map fits a
 * 64-byte allocation. The next five are an annex, which is scanned as well. From then on each
 * doubling adds a table: a block of new slots, and a hash table that finds all but the inline ones.
 * An outgrown table stays, since its block does and a reader may be in it. */

#define GASSOC_MAP_N_INLINE 3
#define GASSOC_MAP_N_ANNEXED 5

/* A map's link is its label, or else the bare address, which leak checkers can follow, of its annex
 * or newest table. Those start with the label, and a table's lacks this bit. */
#define GASSOC_LINK_LABEL ((guintptr) 1)

/* A label is the owner's address, with GASSOC_LINK_LABEL and these. */
typedef enum
{
  GASSOC_MAP_WATCHED = 1 << 1,  /* a weak notify will report the owner's dispose */
  GASSOC_MAP_IN_QDATA = 1 << 2, /* qdata will report its finalize */
} GassocMapFlags;

/* A table's bucket is 0, or names a slot by its block, counted from 1, and its place there. */
#define GASSOC_BLOCK_BITS 5

typedef struct
{
  GassocSlot slots[GASSOC_MAP_N_INLINE];
  atomic_uintptr_t link;
} GassocMap;

typedef struct
{
  atomic_uintptr_t label;
  GassocSlot slots[GASSOC_MAP_N_ANNEXED];
} GassocAnnex;

typedef struct
{
  atomic_uintptr_t label;
  guintptr outgrown; /* the link before this one */
  atomic_uint *buckets;
  guint n_buckets;
  guint n_used;         /* of the last block, under the map's lock */
  GassocSlot *blocks[]; /* the first is the annex's */
} GassocTable;

typedef struct
{
  GassocMap *map;
  guint n_blocks; /* that it has been to; the inline slots are block 0 */
  GassocSlot *next;
  GassocSlot *end;
} GassocMapIter;

GassocMap *gassoc_map_new (GObject *owner, GassocMapFlags flags, guint key, GassocBits fallback);
void gassoc_map_free (GassocMap *map);
GObject *gassoc_map_get_owner (GassocMap *map);
GObject *gassoc_map_get_sole_owner (GassocMap *map);
gboolean gassoc_map_set_flag (GassocMap *map, GassocMapFlags flag, gboolean is_set);
GassocSlot *gassoc_map_ensure (GassocMap *map, guint key, GassocBits fallback);
gboolean gassoc_map_next_block (GassocMapIter *iter);

/* Steps through the slots of a GassocMapIter that starts as { .map = map }, which may be NULL. */
static inline GassocSlot *
gassoc_map_next (GassocMapIter *iter)
{
  if (iter->next == iter->end && !gassoc_map_next_block (iter))
    return NULL;

  /* Slots are claimed in order. */
  return gassoc_slot_get_key (iter->next) != 0 ? iter->next++ : NULL;
}

static inline guintptr
gassoc_map_get_link (GassocMap *map)
{
  /* Acquire: an annex or a table is filled before it is linked. */
  return atomic_load_explicit (&map->link, memory_order_acquire);
}

static inline guintptr
gassoc_link_get_label (guintptr link)
{
  /* Relaxed: without the map's lock, only bits that never change are used. */
  return atomic_load_explicit ((atomic_uintptr_t *) link, memory_order_relaxed);
}

static inline gboolean
gassoc_link_is_table (guintptr link)
{
  return !(gassoc_link_get_label (link) & GASSOC_LINK_LABEL);
}

/* The first slot lends its lock to the whole map. It guards the label and all growth. */
static inline guint
gassoc_map_lock (GassocMap *map)
{
  return gassoc_lock (&map->slots[0].state);
}

static inline void
gassoc_map_unlock (GassocMap *map, guint state)
{
  gassoc_unlock_to (&map->slots[0].state, state);
}

/* Returns the slot of @key, or NULL and the unused @bucket where it belongs. */
GASSOC_INLINE GassocSlot *
gassoc_table_probe (GassocTable *table, guint key, gsize *bucket)
{
  /* A key's id is a hash already. */
  for (*bucket = (guint64) key * table->n_buckets >> 32;;)
    {
      /* Acquire: a slot is claimed before a bucket names it. */
      guint name = atomic_load_explicit (&table->buckets[*bucket], memory_order_acquire);
      GassocSlot *slot;

      if (name == 0)
        return NULL;

      slot =
          &table->blocks[(gsize) (name % (1 << GASSOC_BLOCK_BITS)) - 1][name >> GASSOC_BLOCK_BITS];
      if (G_LIKELY (gassoc_slot_get_key (slot) == key))
        return slot;

      if (++*bucket == table->n_buckets)
        *bucket = 0;
    }
}

/* Sets @slot to that of @key, or to NULL. Returns FALSE for a map that is all zeros. */
GASSOC_INLINE gboolean
gassoc_map_lookup (GassocMap *map, guint key, GassocSlot **slot)
{
  guintptr link;
  gsize bucket;

  GASSOC_ASSUME (map != NULL);

  /* Only the first is likely, so that the compiler lays the others out as one run of compares. */
  if (G_LIKELY (gassoc_slot_get_key (*slot = &map->slots[0]) == key))
    return TRUE;

  GASSOC_UNROLL
  for (guint i = 1; i < GASSOC_MAP_N_INLINE; i++)
    if (gassoc_slot_get_key (*slot = &map->slots[i]) == key)
      return TRUE;

  link = gassoc_map_get_link (map);
  *slot = NULL;
  if (G_LIKELY (link & GASSOC_LINK_LABEL))
    return TRUE;

  if (G_UNLIKELY (link == 0))
    return FALSE;

  if (gassoc_link_is_table (link))
    {
      *slot = gassoc_table_probe ((GassocTable *) link, key, &bucket);
      return TRUE;
    }

  GASSOC_UNROLL
  for (guint i = 0; i < GASSOC_MAP_N_ANNEXED; i++)
    if (gassoc_slot_get_key (*slot = &((GassocAnnex *) link)->slots[i]) == key)
      return TRUE;

  *slot = NULL;
  return TRUE;
}
