/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-manager-private.h"

/* A leaf that has had fewer keeps its pages when it empties, since they may soon be used again. */
#define MANY_OWNERS 2048

G_STATIC_ASSERT (sizeof (GObject) > GASSOC_ALIGNMENT);

_Atomic (GassocLeaf *) gassoc_manager_buckets[GASSOC_N_BUCKETS];
_Alignas(GASSOC_ALIGNMENT) GassocMap gassoc_manager_doubtful_map;

static GMutex walk_lock; /* a leaf can name only one place that is being looked at */

static GassocLeaf *
add_leaf (gconstpointer owner)
{
  static GMutex lock;
  guint32 number = (guint32) ((guintptr) owner >> GASSOC_LEAF_BITS);
  _Atomic (GassocLeaf *) *bucket = &gassoc_manager_buckets[number % GASSOC_N_BUCKETS];
  GassocLeaf *leaf;

  g_mutex_lock (&lock);
  leaf = gassoc_manager_find_leaf (owner);
  if (leaf == NULL)
    {
      leaf = gassoc_pages_new (sizeof *leaf);
      leaf->number = number;
      leaf->next = *bucket;
      /* Release: pairs with gassoc_manager_find_leaf(). */
      atomic_store_explicit (bucket, leaf, memory_order_release);
    }
  g_mutex_unlock (&lock);

  return leaf;
}

static guintptr
get_entry (atomic_uintptr_t *entry)
{
  /* Relaxed: the caller has the leaf's lock, or will look again under it. */
  return atomic_load_explicit (entry, memory_order_relaxed);
}

static void
set_entry (atomic_uintptr_t *entry, guintptr value)
{
  /* Release: pairs with gassoc_leaf_lookup(). */
  atomic_store_explicit (entry, value, memory_order_release);
}

/* The place number @i of the row that @place is in. */
static guintptr
get_place_in_row (guintptr place, guintptr i)
{
  return place - place % (GASSOC_GRAIN * GASSOC_ROW) + i * GASSOC_GRAIN;
}

/* The caller has the leaf's lock. */
static void
put_map (GassocLeaf *leaf, guintptr place, GassocMap *map)
{
  atomic_uintptr_t *row = gassoc_leaf_get_row (leaf, place);
  guintptr entry = get_entry (row);
  guintptr tenant = get_place_in_row (place, entry % GASSOC_ROW);

  g_assert ((guintptr) map % GASSOC_ALIGNMENT == 0);

  if (entry == 0 || (entry != GASSOC_ROW_SHARED && tenant / GASSOC_GRAIN == place / GASSOC_GRAIN))
    {
      set_entry (row, gassoc_place_in_row (place) - (guintptr) map);
      return;
    }

  if (entry != GASSOC_ROW_SHARED)
    set_entry (gassoc_leaf_get_fine (leaf, tenant), entry - gassoc_place_in_row (tenant));
  set_entry (gassoc_leaf_get_fine (leaf, place), -(guintptr) map);
  set_entry (row, GASSOC_ROW_SHARED);
}

/* Returns FALSE if another thread has just given @owner a map. A doubtful one is replaced. */
gboolean
gassoc_manager_insert (gconstpointer owner, GassocMap *map)
{
  GassocLeaf *leaf = gassoc_manager_find_leaf (owner);
  guintptr place = (guintptr) owner;
  gboolean is_free = TRUE;
  GassocMap *found;

  g_assert ((guintptr) owner % GASSOC_ALIGNMENT == 0);

  if (G_UNLIKELY (leaf == NULL))
    leaf = add_leaf (owner);

  gassoc_lock (&leaf->lock);
  if (gassoc_leaf_lookup (leaf, place, &found))
    is_free = found == &gassoc_manager_doubtful_map;
  else if (++leaf->n_owners > leaf->most_owners)
    leaf->most_owners = leaf->n_owners;

  if (is_free)
    put_map (leaf, place, map);
  gassoc_unlock (&leaf->lock);

  return is_free;
}

/* For a caller that has taken the map at @place out of reach, under the leaf's lock. */
static void
wait_for_walk (GassocLeaf *leaf, guintptr place)
{
  /* Acquire: pairs with the end of a visit, so that the map is freed after its last use. */
  for (guint n_tries = 0; atomic_load_explicit (&leaf->visiting, memory_order_acquire) ==
                          gassoc_leaf_get_fine (leaf, place);)
    gassoc_back_off (n_tries++);
}

static gboolean
row_is_empty (GassocLeaf *leaf, guintptr place)
{
  for (gsize i = 0; i < GASSOC_ROW; i++)
    if (get_entry (gassoc_leaf_get_fine (leaf, get_place_in_row (place, i))) != 0)
      return FALSE;

  return TRUE;
}

/* Returns whether the owner was in doubt. By then no walk is looking at it or its map. */
gboolean
gassoc_manager_remove (gconstpointer owner)
{
  GassocLeaf *leaf = gassoc_manager_find_leaf (owner);
  guintptr place = (guintptr) owner;
  atomic_uintptr_t *row = gassoc_leaf_get_row (leaf, place);
  gboolean is_shared;
  GassocMap *map;

  gassoc_lock (&leaf->lock);
  gassoc_leaf_lookup (leaf, place, &map);
  is_shared = get_entry (row) == GASSOC_ROW_SHARED;
  if (is_shared)
    set_entry (gassoc_leaf_get_fine (leaf, place), 0);
  if (!is_shared || row_is_empty (leaf, place))
    set_entry (row, 0);

  g_assert (leaf->n_owners > 0);
  if (--leaf->n_owners == 0 && leaf->most_owners >= MANY_OWNERS)
    {
      leaf->most_owners = 0;
      gassoc_pages_give_back (leaf->rows, sizeof leaf->rows + sizeof leaf->fine);
    }
  gassoc_unlock (&leaf->lock);

  wait_for_walk (leaf, place);

  return map == &gassoc_manager_doubtful_map;
}

/* For an owner that may be freed without notice. Its entry stays, with the doubtful map. */
void
gassoc_manager_doubt (gconstpointer owner)
{
  GassocLeaf *leaf = gassoc_manager_find_leaf (owner);
  guintptr place = (guintptr) owner;

  gassoc_lock (&leaf->lock);
  put_map (leaf, place, &gassoc_manager_doubtful_map);
  gassoc_unlock (&leaf->lock);

  wait_for_walk (leaf, place);
}

static void
visit (GassocLeaf *leaf, guintptr place, GassocMapFunc func, gpointer data)
{
  gboolean is_there;
  GassocMap *map;

  if (!gassoc_leaf_lookup (leaf, place, &map))
    return;

  gassoc_lock (&leaf->lock);
  is_there = gassoc_leaf_lookup (leaf, place, &map) && map != &gassoc_manager_doubtful_map;
  /* Release, here and below: pairs with wait_for_walk(). */
  atomic_store_explicit (&leaf->visiting, gassoc_leaf_get_fine (leaf, place), memory_order_release);
  gassoc_unlock (&leaf->lock);

  if (is_there)
    func (map, data);
  atomic_store_explicit (&leaf->visiting, NULL, memory_order_release);
}

static void
walk_leaf (GassocLeaf *leaf, GassocMapFunc func, gpointer data)
{
  gboolean is_empty;

  gassoc_lock (&leaf->lock);
  is_empty = leaf->n_owners == 0;
  gassoc_unlock (&leaf->lock);

  for (gsize row = 0; !is_empty && row < G_N_ELEMENTS (leaf->rows); row++)
    if (get_entry (&leaf->rows[row]) != 0)
      for (gsize i = 0; i < GASSOC_ROW; i++)
        visit (leaf, (row * GASSOC_ROW + i) * GASSOC_GRAIN, func, data);
}

/* Calls @func on every map. Its owner is not freed meanwhile, and is the only one that has to wait.
 * It may be in finalize, so @func must not reference it, nor run any foreign code. */
void
gassoc_manager_foreach (GassocMapFunc func, gpointer data)
{
  g_mutex_lock (&walk_lock);
  for (guint i = 0; i < GASSOC_N_BUCKETS; i++)
    for (GassocLeaf *leaf = gassoc_manager_buckets[i]; leaf != NULL; leaf = leaf->next)
      walk_leaf (leaf, func, data);
  g_mutex_unlock (&walk_lock);
}

/* The same for the one map at the @address of an owner, which may have died since. */
void
gassoc_manager_revisit (gconstpointer address, GassocMapFunc func, gpointer data)
{
  g_mutex_lock (&walk_lock);
  visit (gassoc_manager_find_leaf (address), (guintptr) address, func, data);
  g_mutex_unlock (&walk_lock);
}
