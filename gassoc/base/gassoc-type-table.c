/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-type-table-private.h"

#include "gassoc-type-private.h"

static gpointer
table_new (guintptr key G_GNUC_UNUSED, gconstpointer data G_GNUC_UNUSED)
{
  return g_new0 (GassocTypeTable, 1);
}

/* Finds or adds a table in an index of them. */
GassocTypeTable *
gassoc_type_table_ensure_in (GassocIndex *tables, guintptr key)
{
  return gassoc_index_ensure (tables, key, table_new, NULL);
}

static gboolean
forget_inherited (GType type, gpointer data)
{
  GassocTypeTable *table = data;

  if (gassoc_index_lookup (&table->inherited, type) != NULL)
    gassoc_index_insert_locked (&table->inherited, type, NULL);

  return TRUE;
}

/* Gives @type a value, or none for NULL, in place of any it had. Every lookup that starts
 * afterwards sees it. */
void
gassoc_type_table_insert (GassocTypeTable *table, GType type, gpointer value)
{
  g_mutex_lock (&table->inherited.lock);

  /* The cache first, so that a thread which finds the value among the own ones can also look it
   * up. */
  if (table->inherited.table != NULL)
    {
      gassoc_type_walk (type, forget_inherited, table);
      if (G_TYPE_IS_INTERFACE (type))
        gassoc_type_walk (G_TYPE_OBJECT, forget_inherited, table);
    }

  if (G_TYPE_IS_INTERFACE (type))
    table->has_interfaces = TRUE;
  gassoc_index_insert (&table->own, type, value);

  g_mutex_unlock (&table->inherited.lock);
}

static gpointer
lookup_own (GassocTypeTable *table, GType type, GassocTypeTableFilter filter, gpointer data)
{
  gpointer value = gassoc_index_lookup (&table->own, type);

  return value != NULL && (filter == NULL || filter (value, data)) ? value : NULL;
}

/* The first value that @type has without inheriting it and that @filter, if any, accepts. */
static gpointer
lookup_at (GassocTypeTable *table, GType type, GassocTypeTableFilter filter, gpointer data)
{
  gpointer value = lookup_own (table, type, filter, data);
  g_autofree GType *interfaces = NULL;

  if (value != NULL || !table->has_interfaces || !G_TYPE_IS_OBJECT (type))
    return value;

  interfaces = g_type_interfaces (type, NULL);
  for (GType *iface = interfaces; value == NULL && *iface != G_TYPE_INVALID; iface++)
    if (gassoc_type_is_root (type, *iface))
      value = lookup_own (table, *iface, filter, data);

  return value;
}

/* The nearest value that @filter accepts, found without the cache. @filter runs under no lock. */
gpointer
gassoc_type_table_search (GassocTypeTable *table,
                          GType type,
                          GassocTypeTableFilter filter,
                          gpointer data)
{
  gpointer value = NULL;

  for (; value == NULL && type != G_TYPE_INVALID; type = g_type_parent (type))
    value = lookup_at (table, type, filter, data);

  return value;
}

gpointer
gassoc_type_table_resolve (GassocTypeTable *table, GType type)
{
  gboolean settled;
  gpointer value;

  if (type == G_TYPE_INVALID)
    return NULL;

  g_mutex_lock (&table->inherited.lock);

  /* Until its class is initialised, a type can gain interfaces. */
  settled = !table->has_interfaces || !G_TYPE_IS_OBJECT (type) || g_type_class_peek (type) != NULL;
  value = gassoc_type_table_search (table, type, NULL, NULL);
  if (settled)
    gassoc_index_insert_locked (&table->inherited, type, value != NULL ? value : table);

  g_mutex_unlock (&table->inherited.lock);

  return value;
}
