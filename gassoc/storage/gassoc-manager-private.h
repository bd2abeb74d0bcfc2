/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-map-private.h"

/* The manager finds an owner's map from its address, without a lock and without touching the owner.
 *
 * A leaf serves 16 MB of addresses, and is found by their next 32 bits. The top byte, where some
 * allocators keep a tag, is ignored. Within a leaf an owner has a place: its address in units of two
 * words, made odd. A GObject has three words and is aligned to two, so no two owners have one place.
 *
 * An entry is a place minus a map's address, and a lookup subtracts it from its own place. Only the
 * entry for that place gives an aligned address back. A leak checker cannot follow an entry; if it
 * could, it would miss leaked owners.
 *
 * Four places, 128 bytes on a 64-bit machine, make a row. Pages that no owner has used stay untouched,
 * so a row keeps its entries in as few tables as it can:
 *
 *   Owners in the row   In `firsts`                         In the others
 *   ------------------  ----------------------------------  --------------------------------------
 *   none                0
 *   one                 its entry, which is odd
 *   one in each half    the first's plus GASSOC_ROW_PAIRED  the second's in `seconds`
 *   any others          GASSOC_ROW_CROWDED                  each in `crowds`, until all have gone
 *
 * An entry in the others stays right while its owner lives, for a reader that is on its way there.
 * An entry lasts as long as its owner, on which every caller has a reference, and leaves are never
 * unmapped. So a reader needs no protection. */

#define GASSOC_LEAF_BITS 24
#define GASSOC_N_BUCKETS (1U << 16)

/* malloc() and GType align to this. */
#define GASSOC_ALIGNMENT (2 * sizeof (gpointer))

/* A leaf's places are the odd numbers below this, and a row's are those of a span. */
#define GASSOC_LEAF_SPAN ((1U << GASSOC_LEAF_BITS) / GASSOC_ALIGNMENT)
#define GASSOC_ROW_SPAN 8
#define GASSOC_N_ROWS (GASSOC_LEAF_SPAN / GASSOC_ROW_SPAN)

/* The first two places of a row are 1 and 3, so the four forms differ in their low three bits. */
#define GASSOC_ROW_CROWDED ((guintptr) 2)
#define GASSOC_ROW_PAIRED ((guintptr) 3)

typedef struct
{
  atomic_uintptr_t firsts[GASSOC_N_ROWS];
  atomic_uintptr_t seconds[GASSOC_N_ROWS];
  atomic_uintptr_t crowds[GASSOC_LEAF_SPAN / 2];
} GassocTables;

typedef struct _GassocLeaf GassocLeaf;
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it keeps the lock apart */
struct _GassocLeaf
{
  GassocTables tables;
  guint32 number;
  GassocLeaf *next;  /* in its bucket */
  GassocLeaf *older; /* among all leaves */

  /* Held by writers, and on a cache line apart from what readers use. */
  alignas (64) GassocLock lock;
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

static inline guintptr
gassoc_place_of (gconstpointer owner)
{
  return (guintptr) owner / GASSOC_ALIGNMENT % GASSOC_LEAF_SPAN | 1;
}

/* Of its row. It takes an entry too. */
static inline gboolean
gassoc_place_is_in_second_half (guintptr place)
{
  return (place & GASSOC_ROW_SPAN / 2) != 0;
}

static inline atomic_uintptr_t *
gassoc_leaf_get_first (GassocLeaf *leaf, guintptr place)
{
  return leaf->tables.firsts + place / GASSOC_ROW_SPAN;
}

static inline atomic_uintptr_t *
gassoc_leaf_get_second (GassocLeaf *leaf, guintptr place)
{
  return &leaf->tables.seconds[place / GASSOC_ROW_SPAN];
}

static inline atomic_uintptr_t *
gassoc_leaf_get_crowded (GassocLeaf *leaf, guintptr place)
{
  /* This is &crowds[place / 2], in a form that needs no instruction of its own. */
  char *start = (char *) leaf->tables.crowds - sizeof (guintptr) / 2;

  return (gpointer) (start + place * (sizeof (guintptr) / 2));
}

static inline gboolean
gassoc_entry_is_for (guintptr entry, guintptr place)
{
  return (place - entry) % GASSOC_ALIGNMENT == 0;
}

GASSOC_INLINE gboolean
gassoc_entry_open (guintptr entry, guintptr place, GassocMap **map)
{
  if (G_UNLIKELY (!gassoc_entry_is_for (entry, place)))
    return FALSE;

  *map = (GassocMap *) (place - entry);
  return TRUE;
}

GASSOC_INLINE guintptr
gassoc_entry_load (atomic_uintptr_t *entry)
{
  /* Acquire: a map is filled, and a row's other entries are written, before they are shown. */
  return atomic_load_explicit (entry, memory_order_acquire);
}

/* For what is in `firsts`, unless the row is crowded. */
static inline gboolean
gassoc_row_is_paired (guintptr first)
{
  return first != 0 && first % 2 == 0;
}

/* Returns whether there is a @map at @place, whose row has @entry in `firsts`. Among many owners a
 * lookup waits for memory, and the fewer instructions it has, the more of those waits overlap. */
GASSOC_INLINE gboolean
gassoc_row_lookup (GassocLeaf *leaf, guintptr place, guintptr entry, GassocMap **map)
{
  if (G_UNLIKELY (entry == GASSOC_ROW_CROWDED))
    entry = gassoc_entry_load (gassoc_leaf_get_crowded (leaf, place));

  if (G_LIKELY (gassoc_entry_open (entry, place, map)))
    return TRUE;
  if (G_LIKELY (!gassoc_row_is_paired (entry)))
    return FALSE;

  /* Chooses with a mask, since a branch could not be predicted. */
  entry -= GASSOC_ROW_PAIRED;
  entry ^= (entry ^ gassoc_entry_load (gassoc_leaf_get_second (leaf, place))) &
           -(guintptr) gassoc_place_is_in_second_half (place);

  return gassoc_entry_open (entry, place, map);
}

/* Takes any pointer. If there is a @map, and it is not the doubtful one, @owner is a GObject. */
GASSOC_INLINE gboolean
gassoc_manager_lookup (gconstpointer owner, GassocMap **map)
{
  GassocLeaf *leaf = gassoc_manager_find_leaf (owner);
  guintptr place = gassoc_place_of (owner);
  guintptr first;

  if (G_UNLIKELY (leaf == NULL))
    return FALSE;

  /* For "get: 200000 of 200000 large owners". Unless owners are packed together, a map is often on
   * its owner's page, which is then found while the entry is being read. */
  first = gassoc_entry_load (gassoc_leaf_get_first (leaf, place));
  if (G_LIKELY (first != GASSOC_ROW_CROWDED))
    GASSOC_PREFETCH ((gconstpointer) ((guintptr) owner + sizeof (GObject)));

  return gassoc_row_lookup (leaf, place, first, map);
}
