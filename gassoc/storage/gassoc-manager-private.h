/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-map-private.h"

/* The manager finds an owner's map from its address, without a lock and without touching the owner.
 *
 * A leaf serves 16 MB of addresses, and is found by their next 32 bits. The top byte, where some
 * allocators keep a tag, is ignored. Within a leaf an owner has a place: its address in grains of
 * four words. A GObject has three and is aligned to two, so no two owners have one place.
 *
 * A row of places, 128 bytes on a 64-bit machine, has one entry. If one owner is in the row, the
 * entry has its map, and in the low bits its place. If there are more, it says so, and each place
 * has an entry in the fine table. Pages that no owner has used stay untouched.
 *
 * Entries have the negative of a map's address: a leak checker that could follow them would miss
 * leaked owners. An entry lasts as long as its owner, on which every caller has a reference, and
 * leaves are never unmapped. So a reader needs no protection. */

#define GASSOC_LEAF_BITS 24
#define GASSOC_N_BUCKETS (1U << 12)

/* malloc() and GType align to this. In a map's address that frees the bits of a place in a row, and
 * one more to mark an entry as used. */
#define GASSOC_ALIGNMENT (2 * sizeof (gpointer))
#define GASSOC_GRAIN (2 * GASSOC_ALIGNMENT)
#define GASSOC_ROW 4
#define GASSOC_N_PLACES ((1U << GASSOC_LEAF_BITS) / GASSOC_GRAIN)

#define GASSOC_ROW_SHARED ((guintptr) 1)

typedef struct _GassocLeaf GassocLeaf;
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it keeps the lock apart */
struct _GassocLeaf
{
  atomic_uintptr_t rows[GASSOC_N_PLACES / GASSOC_ROW];
  atomic_uintptr_t fine[GASSOC_N_PLACES];
  guint32 number;
  GassocLeaf *next;

  /* Held by writers, and on a cache line apart from what readers use. */
  _Alignas(64) GassocLock lock;
  guint n_owners;
  guint most_owners;                /* since the pages were last given back */
  _Atomic (gconstpointer) visiting; /* the fine entry of the place that a walk is at */
};

extern G_GNUC_INTERNAL _Atomic (GassocLeaf *) gassoc_manager_buckets[GASSOC_N_BUCKETS];

/* What is found in place of a map whose owner may be gone. It is all zeros. */
extern G_GNUC_INTERNAL GassocMap gassoc_manager_doubtful_map;

typedef void (*GassocMapFunc) (GassocMap *map, gpointer data);

gboolean gassoc_manager_insert (gconstpointer owner, GassocMap *map);
gboolean gassoc_manager_remove (gconstpointer owner);
void gassoc_manager_doubt (gconstpointer owner);
void gassoc_manager_foreach (GassocMapFunc func, gpointer data);
void gassoc_manager_revisit (gconstpointer address, GassocMapFunc func, gpointer data);

GASSOC_INLINE GassocLeaf *
gassoc_manager_find_leaf (gconstpointer owner)
{
  guint32 number = (guint32) ((guintptr) owner >> GASSOC_LEAF_BITS);
  /* Acquire: a leaf's number and link are written before it is published, and never again. */
  GassocLeaf *leaf = atomic_load_explicit (&gassoc_manager_buckets[number % GASSOC_N_BUCKETS],
                                           memory_order_acquire);

  while (G_LIKELY (leaf != NULL) && G_UNLIKELY (leaf->number != number))
    leaf = leaf->next;

  return leaf;
}

/* A place is given as any address in it. These are its entries. */

static inline atomic_uintptr_t *
gassoc_leaf_get_row (GassocLeaf *leaf, guintptr place)
{
  return &leaf->rows[place / (GASSOC_GRAIN * GASSOC_ROW) % G_N_ELEMENTS (leaf->rows)];
}

static inline atomic_uintptr_t *
gassoc_leaf_get_fine (GassocLeaf *leaf, guintptr place)
{
  return &leaf->fine[place / GASSOC_GRAIN % G_N_ELEMENTS (leaf->fine)];
}

/* Numbers the places of a row from -4 to -1. A row's entry is that number minus the map's address,
 * and a lookup subtracts the entry from its own place's number. The right place gets the address
 * back. Another place is 1 to 3 off, and an entry of 0 or GASSOC_ROW_SHARED gives -1 to -5, so
 * neither result is aligned. */
static inline guintptr
gassoc_place_in_row (guintptr place)
{
  return place / GASSOC_GRAIN | -(guintptr) GASSOC_ROW;
}

/* Returns whether there is a @map at @place. */
GASSOC_INLINE gboolean
gassoc_leaf_lookup (GassocLeaf *leaf, guintptr place, GassocMap **map)
{
  /* Acquire, twice: a map is filled, and a row's fine entries are written, before they are shown. */
  guintptr entry = atomic_load_explicit (gassoc_leaf_get_row (leaf, place), memory_order_acquire);

  *map = (GassocMap *) (gassoc_place_in_row (place) - entry);
  if (G_UNLIKELY ((guintptr) *map % GASSOC_ALIGNMENT != 0))
    {
      if (entry != GASSOC_ROW_SHARED)
        return FALSE;

      entry = atomic_load_explicit (gassoc_leaf_get_fine (leaf, place), memory_order_acquire);
      *map = (GassocMap *) -entry;
      return G_LIKELY (entry != 0);
    }

  GASSOC_ASSUME (*map != NULL);
  return TRUE;
}

/* Takes any pointer. If there is a @map, and it is not the doubtful one, @owner is a GObject. */
GASSOC_INLINE gboolean
gassoc_manager_lookup (gconstpointer owner, GassocMap **map)
{
  GassocLeaf *leaf = gassoc_manager_find_leaf (owner);

  return G_LIKELY (leaf != NULL) && gassoc_leaf_lookup (leaf, (guintptr) owner, map);
}
