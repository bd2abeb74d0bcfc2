/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-manager-private.h"

_Atomic (GassocLeaf *) gassoc_manager_buckets[GASSOC_N_BUCKETS];

static GassocLock growth_lock;

/* Held for a walk over all maps. A dying owner waits for it, but only looks at it otherwise. */
static GassocLock walk_lock;

static atomic_uintptr_t *
add_leaf (gconstpointer owner)
{
  guintptr number = (guintptr) owner / sizeof (GObject) / GASSOC_LEAF_SIZE;
  _Atomic (GassocLeaf *) *bucket = &gassoc_manager_buckets[number % GASSOC_N_BUCKETS];

  gassoc_lock (&growth_lock);
  if (gassoc_manager_find_entry (owner) == NULL)
    {
      GassocLeaf *leaf = g_new0 (GassocLeaf, 1);

      leaf->number = number;
      leaf->next = *bucket;
      /* Release: pairs with gassoc_manager_find_entry(). */
      atomic_store_explicit (bucket, leaf, memory_order_release);
    }
  gassoc_unlock (&growth_lock);

  return gassoc_manager_find_entry (owner);
}

/* Returns FALSE if another thread has just given @owner a map. */
gboolean
gassoc_manager_insert (gconstpointer owner, GassocMap *map)
{
  atomic_uintptr_t *entry = gassoc_manager_find_entry (owner);
  guintptr none = 0;

  if (G_UNLIKELY (entry == NULL))
    entry = add_leaf (owner);

  /* Release: pairs with gassoc_manager_lookup(). */
  return atomic_compare_exchange_strong_explicit (entry, &none, -(guintptr) map,
                                                  memory_order_release, memory_order_relaxed);
}

/* Once this returns, no walk is looking at the owner or its map. */
void
gassoc_manager_remove (gconstpointer owner)
{
  /* Sequentially consistent, like their counterparts in the walk: either the walk sees the entry
   * empty, or this sees the walk. */
  atomic_store (gassoc_manager_find_entry (owner), 0);
  if (G_UNLIKELY (atomic_load (&walk_lock) != 0))
    {
      gassoc_lock (&walk_lock);
      gassoc_unlock (&walk_lock);
    }
}

/* Calls @func on every map. No owner's memory is freed meanwhile, but an owner may be in finalize,
 * so @func must not reference one. It must run no foreign code either. */
void
gassoc_manager_foreach (GassocMapFunc func, gpointer data)
{
  /* Written again, because taking the lock is no more than an acquire. */
  gassoc_lock (&walk_lock);
  atomic_store (&walk_lock, GASSOC_LOCKED);

  for (guint i = 0; i < GASSOC_N_BUCKETS; i++)
    for (GassocLeaf *leaf = gassoc_manager_buckets[i]; leaf != NULL; leaf = leaf->next)
      for (guint j = 0; j < GASSOC_LEAF_SIZE; j++)
        {
          guintptr entry = atomic_load (&leaf->entries[j]);

          if (entry != 0)
            func ((GassocMap *) -entry, data);
        }

  gassoc_unlock (&walk_lock);
}
