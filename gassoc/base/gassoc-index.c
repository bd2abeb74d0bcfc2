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
  gassoc_lock (&index->lock);
  gassoc_index_insert_locked (index, key, value);
  gassoc_unlock (&index->lock);
}

/* For an index that serves as a list: adds @value under the next number from 1, and returns it. */
guint
gassoc_index_append (GassocIndex *index, gpointer value)
{
  guint number;

  gassoc_lock (&index->lock);
  number = index->table != NULL ? (guint) index->table->n_used + 1 : 1;
  gassoc_index_insert_locked (index, number, value);
  gassoc_unlock (&index->lock);

  return number;
}

/* Returns the value for @key, which comes from @make if there was none. */
gpointer
gassoc_index_ensure (GassocIndex *index, guintptr key, GassocIndexMaker make, gconstpointer data)
{
  gpointer value;

  gassoc_lock (&index->lock);
  value = gassoc_index_lookup (index, key);
  if (value == NULL)
    {
      value = make (key, data);
      gassoc_index_insert_locked (index, key, value);
    }
  gassoc_unlock (&index->lock);

  return value;
}

/* Steps through the values, from a NULL @table and a zero @position, until it returns NULL. It
 * meets each value that was there at the start exactly once, whatever is added meanwhile. */
gpointer
gassoc_index_next (GassocIndex *index, GassocIndexTable **table, gsize *position)
{
  if (*table == NULL)
    *table = index->table;

  while (*table != NULL && *position <= (*table)->mask)
    {
      gpointer value = (*table)->entries[(*position)++].value;

      if (value != NULL)
        return value;
    }

  return NULL;
}

/* Frees an index that no other thread can reach. */
void
gassoc_index_clear (GassocIndex *index, GDestroyNotify free_value)
{
  GassocIndexTable *table = NULL;
  gsize position = 0;
  gpointer value;

  while ((value = gassoc_index_next (index, &table, &position)) != NULL)
    free_value (value);

  while (table != NULL)
    {
      GassocIndexTable *outgrown = table->outgrown;

      g_free (table);
      table = outgrown;
    }
}
