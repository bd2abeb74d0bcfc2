/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-platform-private.h"

#include <stdatomic.h>

/* A hash table from non-zero integers to pointers, read without a lock. Zeroed memory is an empty
 * index. Entries are never deleted, and an outgrown table stays allocated because a reader may
 * still be in it; together the outgrown ones are smaller than the current one. */

typedef struct
{
  atomic_uintptr_t key; /* 0 while the entry is unused */
  _Atomic (gpointer) value;
} GassocIndexEntry;

typedef struct _GassocIndexTable GassocIndexTable;
struct _GassocIndexTable
{
  GassocIndexTable *outgrown;
  guint mask;
  guint shift;
  gsize n_used;
  GassocIndexEntry entries[];
};

typedef struct
{
  _Atomic (GassocIndexTable *) table;
  GMutex lock; /* held by writers */
} GassocIndex;

/* It runs under the index's lock. */
typedef gpointer (*GassocIndexMaker) (guintptr key, gconstpointer data);

void gassoc_index_insert_locked (GassocIndex *index, guintptr key, gpointer value);
void gassoc_index_insert (GassocIndex *index, guintptr key, gpointer value);
gpointer
gassoc_index_ensure (GassocIndex *index, guintptr key, GassocIndexMaker make, gconstpointer data);

/* Finds the entry that has @key, or else the unused one where it belongs. */
GASSOC_INLINE gboolean
gassoc_index_probe (GassocIndexTable *table, guintptr key, GassocIndexEntry **entry)
{
  /* Fibonacci hashing spreads serial numbers and addresses alike. */
  gsize i = (gsize) ((key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> table->shift);

  for (;; i = (i + 1) & table->mask)
    {
      /* Acquire: an entry's value is written before its key. */
      guintptr found = atomic_load_explicit (&table->entries[i].key, memory_order_acquire);

      /* In this order, so that a search for 0 does not find an entry that is being filled. */
      *entry = &table->entries[i];
      if (G_UNLIKELY (found == 0))
        return FALSE;
      if (G_LIKELY (found == key))
        return TRUE;
    }
}

/* Takes any @key, and returns NULL for 0. */
GASSOC_INLINE gpointer
gassoc_index_lookup (GassocIndex *index, guintptr key)
{
  /* Acquire, twice: a table, and what a value points to, are filled before they are published. */
  GassocIndexTable *table = atomic_load_explicit (&index->table, memory_order_acquire);
  GassocIndexEntry *entry;

  if (G_UNLIKELY (table == NULL || !gassoc_index_probe (table, key, &entry)))
    return NULL;

  return atomic_load_explicit (&entry->value, memory_order_acquire);
}
