/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Walking the tree of types, and registering gassoc's own. */

#include "gassoc-type-private.h"

/* Visits @root and its registered descendants, parents first, without initialising any. */
void
gassoc_type_walk (GType root, GassocTypeVisitor visit, gpointer data)
{
  g_autofree GType *children = NULL;

  if (!visit (root, data))
    return;

  children = g_type_children (root, NULL);
  for (GType *child = children; *child != G_TYPE_INVALID; child++)
    gassoc_type_walk (*child, visit, data);
}

/* Whether what is given to @target enters the hierarchy at the class @type: that is the target
 * itself, or a topmost implementor of an interface. */
gboolean
gassoc_type_is_root (GType type, GType target)
{
  return g_type_is_a (type, target) && !g_type_is_a (g_type_parent (type), target);
}

typedef struct
{
  GType target;
  GArray *roots;
} RootSearch;

static gboolean
collect_root (GType type, gpointer data)
{
  RootSearch *search = data;

  if (!g_type_is_a (type, search->target))
    return TRUE;

  g_array_append_val (search->roots, type);
  return FALSE;
}

/* Lists the registered types of which gassoc_type_is_root() holds. */
GArray *
gassoc_type_list_roots (GType target)
{
  RootSearch search = { target, g_array_new (FALSE, FALSE, sizeof (GType)) };

  gassoc_type_walk (G_TYPE_IS_INTERFACE (target) ? G_TYPE_OBJECT : target, collect_root, &search);

  return search.roots;
}

/* G_TYPE_IS_VALUE_TYPE(), which is false for a plug-in's type until its class is referenced. This
 * loads such a type for good, and so may run foreign code. */
gboolean
gassoc_type_has_values (GType type)
{
  if (type != G_TYPE_INVALID && g_type_get_plugin (type) != NULL)
    {
      if (G_TYPE_IS_CLASSED (type))
        g_type_class_ref (type);
      else if (G_TYPE_IS_INTERFACE (type))
        g_type_default_interface_ref (type);
    }

  return G_TYPE_IS_VALUE_TYPE (type);
}

/* The sizes that g_type_query() gives, but for a plug-in's type too, which must be loaded. GLib
 * refuses that before 2.77.1. */
GTypeQuery
gassoc_type_query (GType type)
{
  GTypePlugin *plugin = g_type_get_plugin (type);
  GTypeValueTable value_table = {};
  GTypeInfo info = {};
  GTypeQuery query = {};

  if (plugin == NULL && G_TYPE_IS_CLASSED (type))
    g_type_query (type, &query);
  else if (plugin != NULL)
    {
      g_type_plugin_complete_type_info (plugin, type, &info, &value_table);
      query = (GTypeQuery){ type, g_type_name (type), info.class_size, info.instance_size };
    }

  return query;
}

/* A type's name for a message, which may be about a type that is invalid. */
const char *
gassoc_type_label (GType type)
{
  const char *name = g_type_name (type);

  return name != NULL ? name : "(invalid type)";
}

/* Returns @name, or a variation of it if another copy of this library has registered that. */
const char *
gassoc_type_free_name (const char *name)
{
  g_autofree char *variation = NULL;

  if (g_type_from_name (name) == G_TYPE_INVALID)
    return name;

  variation = g_strdup_printf ("%s-%p", name, (gconstpointer) name);
  return g_intern_string (variation);
}

static gpointer
immortal_copy (gpointer boxed)
{
  return boxed;
}

static void
immortal_free (gpointer boxed G_GNUC_UNUSED)
{
}

/* The body of the get_type function of a structure that is never freed. */
GType
gassoc_type_register_immortal (gsize *once, const char *name)
{
  if (g_once_init_enter (once))
    g_once_init_leave (once, g_boxed_type_register_static (gassoc_type_free_name (name),
                                                           immortal_copy, immortal_free));

  return *once;
}

/* The body of the get_type function of an enumeration. */
GType
gassoc_type_register_enum (gsize *once, const char *name, const GEnumValue *values)
{
  if (g_once_init_enter (once))
    g_once_init_leave (once, g_enum_register_static (gassoc_type_free_name (name), values));

  return *once;
}

/* Returns NULL if the enumeration has no such value. */
const char *
gassoc_enum_nick (GType type, int value)
{
  g_autoptr (GEnumClass) klass = g_type_class_ref (type);
  const GEnumValue *found = g_enum_get_value (klass, value);

  return found != NULL ? found->value_nick : NULL;
}
