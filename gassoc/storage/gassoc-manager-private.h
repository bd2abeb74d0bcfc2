/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-map-private.h"

/* The manager finds an owner's map from its address, without a lock and without touching the owner.
 *
 * A leaf serves 16 MB of addresses, and is found by their next 32 bits. The top byte, where some
 * allocators keep a tag, is ignored. Within a leaf an owner has a place: its address in grains of
 * four words. A GObject has three and is aligned to two, so no two owners have one place.
 *
 * An entry has a map, and in its low bits the place that it is for. Four places, 128 bytes on a
 * 64-bit machine, make a row. Pages that no owner has used stay untouched, so a row keeps its entries
 * in as few tables as it can:
 *
 *   Owners in the row   In the first table             In the others
 *   ------------------  -----------------------------  -----------------------------------------
 *   none                0
 *   one                 its entry
 *   one in each half    the first's, without its mark  the second's in the second table
 *   any others          GASSOC_ROW_CROWDED             each in its place's, until all have gone
 *
 * An entry in the others stays right while its owner lives, for a reader that is on its way there.
 *
 * Entries have the negative of a map's address: a leak checker that could follow them would miss
 * leaked owners. An entry lasts as long as its owner, on which every caller has a reference, and
 * leaves are never unmapped. So a reader needs no protection. */

#define GASSOC_LEAF_BITS 24
#define GASSOC_N_BUCKETS (1U << 12)

/* malloc() and GType align to this. In a map's address that frees the bits of a place in a row, and
 * one more for a mark. */
#define GASSOC_ALIGNMENT (2 * sizeof (gpointer))
#define GASSOC_GRAIN (2 * GASSOC_ALIGNMENT)
#define GASSOC_ROW 4
#define GASSOC_N_ROWS ((1U << GASSOC_LEAF_BITS) / (GASSOC_GRAIN * GASSOC_ROW))
#define GASSOC_N_TABLES (2 + GASSOC_ROW)

#define GASSOC_ENTRY_MARK ((guintptr) GASSOC_ROW)
#define GASSOC_ROW_CROWDED ((guintptr) 1)

typedef struct _GassocLeaf GassocLeaf;
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it keeps the lock apart */
struct _GassocLeaf
{
  atomic_uintptr_t tables[GASSOC_N_TABLES * GASSOC_N_ROWS];
  guint32 number;
  GassocLeaf *next;

  /* Held by writers, and on a cache line apart from what readers use. */
  _Alignas(64) GassocLock lock;
  guint n_owners;
  guint most_owners;              /* since the pages were last given back */
  _Atomic (GassocMap *) visiting; /* the map that a walk is at */
};

extern G_GNUC_INTERNAL _Atomic (GassocLeaf *) gassoc_manager_buckets[GASSOC_N_BUCKETS];

/* What is found in place of a map whose owner may be gone. It is all zeros. */
extern G_GNUC_INTERNAL GassocMap gassoc_manager_doubtful_map;

typedef void (*GassocMapFunc) (GassocMap *map, gpointer data);

gboolean gassoc_manager_insert (gconstpointer owner, GassocMap *map);
gboolean gassoc_manager_remove (gconstpointer owner, GassocMap *map);
void gassoc_manager_doubt (gconstpointer owner, GassocMap *map);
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

/* A place is given as any address in it, and a row as its entry in the first table. */
static inline atomic_uintptr_t *
gassoc_leaf_get_row (GassocLeaf *leaf, guintptr place)
{
  return &leaf->tables[place / (GASSOC_GRAIN * GASSOC_ROW) % GASSOC_N_ROWS];
}

static inline atomic_uintptr_t *
gassoc_row_get_second (atomic_uintptr_t *row)
{
  return &row[GASSOC_N_ROWS];
}

/* Numbers the places of a row from -4 to -1, which all have the mark. An entry is that number minus
 * the map's address, and a lookup subtracts the entry from its own place's number. Only the right
 * place, and only an entry with the mark, gives an aligned address back. */
static inline guintptr
gassoc_place_get_number (guintptr place)
{
  return place / GASSOC_GRAIN | -(guintptr) GASSOC_ROW;
}

/* For a crowded row. This and gassoc_is_in_second_half() take an entry, or a place's number. */
static inline atomic_uintptr_t *
gassoc_row_get_place (atomic_uintptr_t *row, guintptr number)
{
  return &row[((number | -(guintptr) GASSOC_ROW) + GASSOC_N_TABLES) * GASSOC_N_ROWS];
}

static inline gboolean
gassoc_is_in_second_half (guintptr number)
{
  return (number & GASSOC_ROW / 2) != 0;
}

static inline gboolean
gassoc_entry_is_for (guintptr entry, guintptr number)
{
  return (number - entry) % GASSOC_ALIGNMENT == 0;
}

GASSOC_INLINE gboolean
gassoc_entry_open (guintptr entry, guintptr number, GassocMap **map)
{
  if (G_UNLIKELY (!gassoc_entry_is_for (entry, number)))
    return FALSE;

  *map = (GassocMap *) (number - entry);
  return TRUE;
}

GASSOC_INLINE guintptr
gassoc_entry_load (atomic_uintptr_t *entry)
{
  /* Acquire: a map is filled, and a row's other entries are written, before they are shown. */
  return atomic_load_explicit (entry, memory_order_acquire);
}

/* Returns whether there is a @map at @place. */
GASSOC_INLINE gboolean
gassoc_leaf_lookup (GassocLeaf *leaf, guintptr place, GassocMap **map)
{
  atomic_uintptr_t *row = gassoc_leaf_get_row (leaf, place);
  guintptr number = gassoc_place_get_number (place);
  guintptr entry = gassoc_entry_load (row);

  if (G_LIKELY (gassoc_entry_open (entry, number, map)))
    return TRUE;

  if (G_LIKELY (entry == GASSOC_ROW_CROWDED))
    return gassoc_entry_open (gassoc_entry_load (gassoc_row_get_place (row, number)), number, map);
  if (G_LIKELY (entry == 0 || (entry & GASSOC_ENTRY_MARK)))
    return FALSE;

  /* Chooses with a mask, since a branch could not be predicted. */
  entry |= GASSOC_ENTRY_MARK;
  entry ^= (entry ^ gassoc_entry_load (gassoc_row_get_second (row))) &
           -(guintptr) gassoc_is_in_second_half (number);

  return gassoc_entry_open (entry, number, map);
}

/* Takes any pointer. If there is a @map, and it is not the doubtful one, @owner is a GObject. */
GASSOC_INLINE gboolean
gassoc_manager_lookup (gconstpointer owner, GassocMap **map)
{
  GassocLeaf *leaf = gassoc_manager_find_leaf (owner);

  return G_LIKELY (leaf != NULL) && gassoc_leaf_lookup (leaf, (guintptr) owner, map);
}
