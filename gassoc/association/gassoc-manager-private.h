/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-map-private.h"

/* The manager finds an owner's map from its address, without a lock and without touching the owner.
 *
 * Two live objects never overlap, so an address divided by the size of a GObject is a number that
 * only one of them has, whatever the allocator's alignment. Its low bits pick an entry in a leaf.
 * All the remaining bits, tags included, name the leaf, which is found in a fixed hash table.
 * Leaves are never freed, so a reader needs no protection; the pages of one that no owner has used
 * stay untouched. An entry lasts as long as its owner, on which every caller has a reference. */

#define GASSOC_LEAF_SIZE (1U << 16)
#define GASSOC_N_BUCKETS (1U << 14)

typedef struct _GassocLeaf GassocLeaf;
struct _GassocLeaf
{
  guintptr number;
  GassocLeaf *next;
  /* Negated pointers to maps. A leak checker that could follow them would miss leaked owners. */
  atomic_uintptr_t entries[GASSOC_LEAF_SIZE];
};

extern G_GNUC_INTERNAL _Atomic (GassocLeaf *) gassoc_manager_buckets[GASSOC_N_BUCKETS];

typedef void (*GassocMapFunc) (GassocMap *map, gpointer data);

gboolean gassoc_manager_insert (gconstpointer owner, GassocMap *map);
void gassoc_manager_remove (gconstpointer owner);
void gassoc_manager_foreach (GassocMapFunc func, gpointer data);

G_ALWAYS_INLINE static inline atomic_uintptr_t *
gassoc_manager_find_entry (gconstpointer owner)
{
  guintptr place = (guintptr) owner / sizeof (GObject);
  guintptr number = place / GASSOC_LEAF_SIZE;
  /* Acquire: a leaf's number and link are written before it is published, and never again. */
  GassocLeaf *leaf = atomic_load_explicit (&gassoc_manager_buckets[number % GASSOC_N_BUCKETS],
                                           memory_order_acquire);

  while (G_UNLIKELY (leaf != NULL && leaf->number != number))
    leaf = leaf->next;

  return G_LIKELY (leaf != NULL) ? &leaf->entries[place % GASSOC_LEAF_SIZE] : NULL;
}

/* Takes any pointer. If there is a map, @owner is a live GObject. */
G_ALWAYS_INLINE static inline GassocMap *
gassoc_manager_lookup (gconstpointer owner)
{
  atomic_uintptr_t *entry = gassoc_manager_find_entry (owner);

  /* A map is often allocated right after its owner. This fetches that page and the entry at
   * once. */
  __builtin_prefetch ((const char *) ((guintptr) owner + sizeof (GObject)));

  /* Acquire: a map is filled before it is entered. */
  return G_LIKELY (entry != NULL)
             ? (GassocMap *) -atomic_load_explicit (entry, memory_order_acquire)
             : NULL;
}
