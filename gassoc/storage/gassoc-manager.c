/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-manager-private.h"

/* A leaf that has had fewer keeps its pages when it empties, since they may soon be used again. */
#define MANY_OWNERS 2048

static_assert (sizeof (GObject) > GASSOC_ALIGNMENT);

_Atomic (GassocLeaf *) gassoc_manager_buckets[GASSOC_N_BUCKETS];
alignas (GASSOC_ALIGNMENT) GassocMap gassoc_manager_doubtful_map;

static _Atomic (GassocLeaf *) newest_leaf;
static GMutex walk_lock; /* a leaf can name only one map that is being looked at */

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
      leaf->older = newest_leaf;
      /* First, so that a walk finds the leaf of any owner that a lookup has found. */
      newest_leaf = leaf;
      /* Release: pairs with gassoc_manager_find_leaf(). */
      atomic_store_explicit (bucket, leaf, memory_order_release);
    }
  g_mutex_unlock (&lock);

  return leaf;
}

static void
set_entry (atomic_uintptr_t *entry, guintptr value)
{
  /* Release: pairs with gassoc_entry_load(). */
  atomic_store_explicit (entry, value, memory_order_release);
}

static gboolean
lookup (GassocLeaf *leaf, guintptr place, GassocMap **map)
{
  return gassoc_row_lookup (leaf, place, gassoc_entry_load (gassoc_leaf_get_first (leaf, place)),
                            map);
}

/* The place that @entry is for, in the row of @neighbour. */
static guintptr
get_place (guintptr entry, guintptr neighbour)
{
  return neighbour - neighbour % GASSOC_ROW_SPAN + entry % GASSOC_ROW_SPAN;
}

/* For the crowded row of @place. */
static gboolean
is_deserted (GassocLeaf *leaf, guintptr place)
{
  for (guintptr odd = 1; odd < GASSOC_ROW_SPAN; odd += 2)
    if (gassoc_entry_load (gassoc_leaf_get_crowded (leaf, get_place (odd, place))) != 0)
      return FALSE;

  return TRUE;
}

/* Adds the @entry of @place to a row that has the entry @first, and perhaps @second, for others. */
static void
share_row (GassocLeaf *leaf, guintptr place, guintptr entry, guintptr first, guintptr second)
{
  atomic_uintptr_t *row = gassoc_leaf_get_first (leaf, place);
  gboolean is_second = gassoc_place_is_in_second_half (place);

  if (second == 0 && is_second != gassoc_place_is_in_second_half (first))
    {
      set_entry (gassoc_leaf_get_second (leaf, place), is_second ? entry : first);
      set_entry (row, (is_second ? first : entry) + GASSOC_ROW_PAIRED);
      return;
    }

  set_entry (gassoc_leaf_get_crowded (leaf, place), entry);
  set_entry (gassoc_leaf_get_crowded (leaf, get_place (first, place)), first);
  if (second != 0)
    set_entry (gassoc_leaf_get_crowded (leaf, get_place (second, place)), second);
  set_entry (row, GASSOC_ROW_CROWDED);
}

/* Gives @place a @map, or with NULL takes its map away. The caller has the leaf's lock. */
static void
put_map (GassocLeaf *leaf, guintptr place, GassocMap *map)
{
  atomic_uintptr_t *row = gassoc_leaf_get_first (leaf, place);
  guintptr entry = map != NULL ? place - (guintptr) map : 0;
  guintptr first = gassoc_entry_load (row);
  guintptr second = 0;

  g_assert ((guintptr) map % GASSOC_ALIGNMENT == 0);

  if (first == GASSOC_ROW_CROWDED)
    {
      set_entry (gassoc_leaf_get_crowded (leaf, place), entry);
      if (entry == 0 && is_deserted (leaf, place))
        set_entry (row, 0);
      return;
    }

  if (gassoc_row_is_paired (first))
    {
      first -= GASSOC_ROW_PAIRED;
      second = gassoc_entry_load (gassoc_leaf_get_second (leaf, place));
    }

  /* These leave the entries for other places. */
  if (gassoc_entry_is_for (first, place))
    {
      first = second;
      second = 0;
    }
  else if (gassoc_entry_is_for (second, place))
    second = 0;

  if (entry != 0 && first != 0)
    share_row (leaf, place, entry, first, second);
  else
    set_entry (row, entry | first);
}

/* Returns FALSE if another thread has just given @owner a map. A doubtful one is replaced. */
gboolean
gassoc_manager_insert (gconstpointer owner, GassocMap *map)
{
  GassocLeaf *leaf = gassoc_manager_find_leaf (owner);
  guintptr place = gassoc_place_of (owner);
  gboolean is_free = TRUE;
  GassocMap *found;

  g_assert ((guintptr) owner % GASSOC_ALIGNMENT == 0);

  if (G_UNLIKELY (leaf == NULL))
    leaf = add_leaf (owner);

  gassoc_lock (&leaf->lock);
  if (lookup (leaf, place, &found))
    is_free = found == &gassoc_manager_doubtful_map;
  else if (++leaf->n_owners > leaf->most_owners)
    leaf->most_owners = leaf->n_owners;

  if (is_free)
    put_map (leaf, place, map);
  gassoc_unlock (&leaf->lock);

  return is_free;
}

/* For a caller that has taken @map out of reach, under the leaf's lock. */
static void
wait_for_walk (GassocLeaf *leaf, GassocMap *map)
{
  /* Acquire: pairs with the end of a visit, so that the map is freed after its last use. */
  for (guint n_tries = 0; atomic_load_explicit (&leaf->visiting, memory_order_acquire) == map;)
    gassoc_back_off (n_tries++);
}

/* Returns whether the owner was in doubt. By then no walk is looking at it or its @map. */
gboolean
gassoc_manager_remove (gconstpointer owner, GassocMap *map)
{
  GassocLeaf *leaf = gassoc_manager_find_leaf (owner);
  guintptr place = gassoc_place_of (owner);
  gboolean was_in_doubt;
  GassocMap *found;

  gassoc_lock (&leaf->lock);
  was_in_doubt = lookup (leaf, place, &found) && found != map;
  put_map (leaf, place, NULL);

  g_assert (leaf->n_owners > 0);
  if (--leaf->n_owners == 0 && leaf->most_owners >= MANY_OWNERS)
    {
      leaf->most_owners = 0;
      gassoc_pages_give_back (&leaf->tables, sizeof leaf->tables);
    }
  gassoc_unlock (&leaf->lock);

  wait_for_walk (leaf, map);

  return was_in_doubt;
}

/* For an owner that may be freed without notice. Its entry stays, with the doubtful map. */
void
gassoc_manager_doubt (gconstpointer owner, GassocMap *map)
{
  GassocLeaf *leaf = gassoc_manager_find_leaf (owner);

  gassoc_lock (&leaf->lock);
  put_map (leaf, gassoc_place_of (owner), &gassoc_manager_doubtful_map);
  gassoc_unlock (&leaf->lock);

  wait_for_walk (leaf, map);
}

static void
visit (GassocLeaf *leaf, guintptr place, GassocMapFunc func, gpointer data)
{
  GassocMap *map;

  if (!lookup (leaf, place, &map))
    return;

  gassoc_lock (&leaf->lock);
  if (!lookup (leaf, place, &map) || map == &gassoc_manager_doubtful_map)
    map = NULL;
  /* Release, here and below: pairs with wait_for_walk(). */
  atomic_store_explicit (&leaf->visiting, map, memory_order_release);
  gassoc_unlock (&leaf->lock);

  if (map != NULL)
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

  for (guintptr row = 0; !is_empty && row < GASSOC_LEAF_SPAN; row += GASSOC_ROW_SPAN)
    if (gassoc_entry_load (gassoc_leaf_get_first (leaf, row)) != 0)
      for (guintptr odd = 1; odd < GASSOC_ROW_SPAN; odd += 2)
        visit (leaf, row + odd, func, data);
}

/* Calls @func on every map. Its owner is not freed meanwhile, and is the only one that has to wait.
 * It may be in finalize, so @func must not reference it, nor run any foreign code. */
void
gassoc_manager_foreach (GassocMapFunc func, gpointer data)
{
  g_mutex_lock (&walk_lock);
  for (GassocLeaf *leaf = newest_leaf; leaf != NULL; leaf = leaf->older)
    walk_leaf (leaf, func, data);
  g_mutex_unlock (&walk_lock);
}

/* The same for the one map at the @address of an owner, which may have died since. */
void
gassoc_manager_revisit (gconstpointer address, GassocMapFunc func, gpointer data)
{
  GassocLeaf *leaf = gassoc_manager_find_leaf (address);

  /* Leaves are never freed. */
  g_assert (leaf != NULL);

  g_mutex_lock (&walk_lock);
  visit (leaf, gassoc_place_of (address), func, data);
  g_mutex_unlock (&walk_lock);
}
