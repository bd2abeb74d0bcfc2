/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-index-private.h"

#include <glib-object.h>

/* Values given to types and inherited by their subtypes, found without a lock and in constant time
 * at any depth. What is given to an interface counts as given to each topmost implementor, after
 * that class's own. Zeroed memory is an empty table. Neither a table nor its values are freed. */
typedef struct
{
  GassocIndex inherited; /* a cache; the table's own address stands for "nothing" */
  GassocIndex own;       /* written under the cache's lock too */
  atomic_bool has_interfaces;
} GassocTypeTable;

typedef gboolean (*GassocTypeTableFilter) (gpointer value, gpointer data);

GassocTypeTable *gassoc_type_table_ensure_in (GassocIndex *tables, guintptr key);
void gassoc_type_table_insert (GassocTypeTable *table, GType type, gpointer value);

gpointer gassoc_type_table_search (GassocTypeTable *table,
                                   GType type,
                                   GassocTypeTableFilter filter,
                                   gpointer data);
gpointer gassoc_type_table_resolve (GassocTypeTable *table, GType type);

/* As gassoc_type_table_lookup(), except that NULL may mean that it is not known. It calls
 * nothing. */
GASSOC_INLINE gpointer
gassoc_type_table_peek (GassocTypeTable *table, GType type)
{
  gpointer value = gassoc_index_lookup (&table->inherited, type);

  return G_LIKELY (value != table) ? value : NULL;
}

/* The value of @type or of its nearest ancestor that has one, or NULL. */
static inline gpointer
gassoc_type_table_lookup (GassocTypeTable *table, GType type)
{
  gpointer value = gassoc_index_lookup (&table->inherited, type);

  if (G_UNLIKELY (value == NULL))
    return gassoc_type_table_resolve (table, type);

  return G_LIKELY (value != table) ? value : NULL;
}
