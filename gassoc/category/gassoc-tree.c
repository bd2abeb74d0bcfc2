/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The tree that a category's inherited properties go down, and the way up it. */

#include "gassoc-tree-private.h"

#include "gassoc-dispatch-private.h"
#include "gassoc-pspec-private.h"
#include "gassoc-registry-private.h"

#include "gassoc/base/gassoc-name-private.h"

/* The type that declares a property of the target, or G_TYPE_INVALID. */
static GType
find_declarer (GassocCategory *category, const char *name)
{
  GParamSpec *pspec = gassoc_pspec_find_required (category->target, name);

  if (pspec != NULL)
    return pspec->owner_type;
  if (gassoc_category_find_property (category, name) != NULL ||
      gassoc_registry_find (category->target, "property", name) != NULL)
    return category->target;

  return G_TYPE_INVALID;
}

/* The most general class that is particular to @type: GstObject, for any GStreamer element. */
static GType
find_family (GType type)
{
  while (g_type_depth (type) > 2 && g_type_parent (type) != G_TYPE_INITIALLY_UNOWNED)
    type = g_type_parent (type);

  return type;
}

/* For an install of a category that has an inherited property. */
gboolean
gassoc_tree_check (GassocCategory *category, GError **error)
{
  GassocTree *self = category->tree;
  GType declarer = category->target;
  const char *name;

  if (self == NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER,
                        "it is inherited, but the category has no tree");

  name = self->parent_properties[0];
  if (name != NULL && (declarer = find_declarer (category, name)) == G_TYPE_INVALID)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER,
                        "%s has no property '%s', which the tree names for its parent",
                        g_type_name (category->target), name);

  self->family = name != NULL ? declarer : find_family (declarer);
  self->notifier = G_TYPE_IS_INTERFACE (declarer) ? G_TYPE_OBJECT : declarer;

  return gassoc_dispatch_reserve (g_type_class_ref (self->notifier), error);
}

/* @name is interned. */
gboolean
gassoc_tree_has_parent_property (GassocTree *self, const char *name)
{
  for (const char **each = self->parent_properties; *each != NULL; each++)
    if (*each == name)
      return TRUE;

  return FALSE;
}

void
gassoc_tree_report_loop (GassocCategory *category, GObject *object)
{
  gassoc_fail (GASSOC_CRITICAL, GASSOC_ERROR_REFUSED,
               "The tree of the category '%s' has a loop: the %s %p is its own ancestor",
               category->name, G_OBJECT_TYPE_NAME (object), (gpointer) object);
}

/**
 * gassoc_category_set_tree: (skip)
 * @self: a category that is not installed
 * @parent_property: (nullable): the property of the target that notifies when an object's parent
 *   changes; or up to four, with spaces between them, where only subtypes have the later ones
 * @get_parent: (scope notified) (closure user_data) (destroy destroy): finds an object's parent
 * @list_children: finds the objects whose parent it is
 * @user_data: data for both
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
 *
 * Says what tree the category's inherited properties go down. Both functions also get the objects
 * of the tree that are not of the target's type. For widgets, gassoc_category_set_widget_tree()
 * does this.
 *
 * A move is noticed for every instance of the class that declares @parent_property. Report any
 * other with gassoc_reparented(). Reads are right either way; only the announcement depends on it.
 * So an object that moves while its notifications are frozen hears of that when they are thawed.
 *
 * Thread safety: one thread at a time may build a category. A tree belongs to one thread.
 *
 * Since: 1.1
 */
void
gassoc_category_set_tree (GassocCategory *self,
                          const char *parent_property,
                          GassocParentFunc get_parent,
                          GassocChildrenFunc list_children,
                          gpointer user_data,
                          GDestroyNotify destroy)
{
  g_auto (GStrv) names = g_strsplit (parent_property != NULL ? parent_property : "", " ", 0);
  GassocTree *tree;

  if (!gassoc_category_check_open (self))
    {
      gassoc_callback_set (self, NULL, NULL, user_data, destroy);
      return;
    }

  if (get_parent == NULL || list_children == NULL)
    gassoc_category_note_mistake (self, GASSOC_ERROR_INVALID_MEMBER, "tree", parent_property,
                                  "it needs a function for parents and one for children");
  if (g_strv_length (names) > GASSOC_MAX_PARENT_PROPERTIES)
    gassoc_category_note_mistake (self, GASSOC_ERROR_INVALID_MEMBER, "tree", parent_property,
                                  "it has too many parent properties");

  if (self->tree == NULL)
    self->tree = g_new0 (GassocTree, 1);
  tree = self->tree;

  gassoc_callback_set (self, &tree->get_parent, G_CALLBACK (get_parent), user_data, destroy);
  gassoc_keep_function_loaded (list_children);
  tree->list_children = list_children;

  memset (tree->parent_properties, 0, sizeof tree->parent_properties);
  for (guint i = 0; names[i] != NULL && i < GASSOC_MAX_PARENT_PROPERTIES; i++)
    tree->parent_properties[i] = gassoc_name_intern (names[i]);
}
