/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Atomic operations here that name no ordering are sequentially consistent: none is on a hot
 * path. */

#include "gassoc-map-private.h"

G_STATIC_ASSERT (G_ALIGNOF (GObject) > (GASSOC_ANCHOR_TAG | GASSOC_ANCHOR_WATCHED));

/* Makes a map with an empty slot for its first key. */
GassocMap *
gassoc_map_new (GObject *owner, guint key, GassocBits fallback)
{
  GassocMap *map = g_new (GassocMap, 1);

  *map = (GassocMap){
    .slots = { { .value = fallback.word, .key = key } },
    .link = (guintptr) owner | GASSOC_ANCHOR_TAG,
  };

  return map;
}

/* Frees a map that no other thread can reach, but not its values. */
void
gassoc_map_free (GassocMap *map)
{
  GassocOverflow *overflow = gassoc_map_get_overflow (map);

  if (overflow != NULL)
    {
      gassoc_index_clear (&overflow->slots, g_free);
      g_free (overflow);
    }

  g_free (map);
}

/* Reads the anchor into @anchor, and returns where it was. */
static atomic_uintptr_t *
find_anchor (GassocMap *map, guintptr *anchor)
{
  atomic_uintptr_t *place = &map->link;

  while (!((*anchor = atomic_load (place)) & GASSOC_ANCHOR_TAG))
    place = &((GassocOverflow *) *anchor)->anchor;

  return place;
}

GObject *
gassoc_map_get_owner (GassocMap *map)
{
  guintptr anchor;

  find_anchor (map, &anchor);

  return (GObject *) (anchor & ~(GASSOC_ANCHOR_TAG | GASSOC_ANCHOR_WATCHED));
}

/* Records whether the owner's dispose is watched. Returns whether this call changed that. */
gboolean
gassoc_map_set_watched (GassocMap *map, gboolean watched)
{
  atomic_uintptr_t *place;
  guintptr anchor;

  do
    {
      place = find_anchor (map, &anchor);
      if (watched == ((anchor & GASSOC_ANCHOR_WATCHED) != 0))
        return FALSE;
    }
  while (!atomic_compare_exchange_weak (place, &anchor, anchor ^ GASSOC_ANCHOR_WATCHED));

  return TRUE;
}

static GassocOverflow *
ensure_overflow (GassocMap *map)
{
  g_autofree GassocOverflow *fresh = NULL;
  guintptr link = atomic_load (&map->link);

  while (link & GASSOC_ANCHOR_TAG)
    {
      if (fresh == NULL)
        fresh = g_new0 (GassocOverflow, 1);

      atomic_init (&fresh->anchor, link);
      if (atomic_compare_exchange_weak (&map->link, &link, (guintptr) fresh))
        return g_steal_pointer (&fresh);
    }

  return (GassocOverflow *) link;
}

static gpointer
slot_new (guintptr key, gconstpointer fallback)
{
  GassocSlot *slot = g_new (GassocSlot, 1);

  *slot = (GassocSlot){ .value = ((const GassocBits *) fallback)->word, .key = (guint) key };
  return slot;
}

/* Finds or adds the slot of @key. Every thread tries the inline slots in the same order, and a
 * claim is for good, so racing threads agree on one slot. */
GassocSlot *
gassoc_map_ensure (GassocMap *map, guint key, GassocBits fallback)
{
  for (guint i = 0; i < GASSOC_MAP_N_INLINE; i++)
    if (gassoc_slot_claim (&map->slots[i], key, fallback))
      return &map->slots[i];

  return gassoc_index_ensure (&ensure_overflow (map)->slots, key, slot_new, &fallback);
}

/* Steps through the slots of a GassocMapIter that starts as { .map = map }, which may be NULL. */
GassocSlot *
gassoc_map_next (GassocMapIter *iter)
{
  GassocOverflow *overflow;

  if (iter->map == NULL)
    return NULL;

  if (iter->n_inline < GASSOC_MAP_N_INLINE)
    {
      GassocSlot *slot = &iter->map->slots[iter->n_inline++];

      return gassoc_slot_get_key (slot) != 0 ? slot : NULL;
    }

  overflow = gassoc_map_get_overflow (iter->map);
  return overflow != NULL ? gassoc_index_next (&overflow->slots, &iter->table, &iter->position)
                          : NULL;
}
