/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-index-private.h"

#define FIRST_BITS 3

static void
table_put (GassocIndexTable *table, guintptr key, gpointer value)
{
  GassocIndexEntry *entry;

  if (!gassoc_index_probe (table, key, &entry))
    table->n_used++;

  /* Release, the value first: whoever sees the key sees a whole value. */
  atomic_store_explicit (&entry->value, value, memory_order_release);
  atomic_store_explicit (&entry->key, key, memory_order_release);
}

static GassocIndexTable *
table_grow (GassocIndexTable *old)
{
  guint shift = old != NULL ? old->shift - 1 : 64 - FIRST_BITS;
  gsize size = (gsize) 1 << (64 - shift);
  GassocIndexTable *table = g_malloc0 (sizeof *table + size * sizeof table->entries[0]);

  table->outgrown = old;
  table->mask = (guint) (size - 1);
  table->shift = shift;

  for (gsize i = 0; old != NULL && i <= old->mask; i++)
    if (old->entries[i].key != 0)
      table_put (table, old->entries[i].key, old->entries[i].value);

  return table;
}

/* Adds or replaces an entry. The caller holds the index's lock. */
void
gassoc_index_insert_locked (GassocIndex *index, guintptr key, gpointer value)
{
  GassocIndexTable *table = index->table;

  g_assert (key != 0);

  /* Half full at most, so that probes are short and always end. */
  if (table == NULL || table->n_used > table->mask / 2)
    {
      table = table_grow (table);
      /* Release: publish it filled. */
      atomic_store_explicit (&index->table, table, memory_order_release);
    }

  table_put (table, key, value);
}

void
gassoc_index_insert (GassocIndex *index, guintptr key, gpointer value)
{
  g_mutex_lock (&index->lock);
  gassoc_index_insert_locked (index, key, value);
  g_mutex_unlock (&index->lock);
}

/* Returns the value for @key, which comes from @make if there was none. */
gpointer
gassoc_index_ensure (GassocIndex *index, guintptr key, GassocIndexMaker make, gconstpointer data)
{
  gpointer value;

  g_mutex_lock (&index->lock);
  value = gassoc_index_lookup (index, key);
  if (value == NULL)
    {
      value = make (key, data);
      gassoc_index_insert_locked (index, key, value);
    }
  g_mutex_unlock (&index->lock);

  return value;
}
