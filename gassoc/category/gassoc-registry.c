/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The installed categories, and reflection on them. Written under the class lock, read without. */

#include "gassoc-registry-private.h"

#include "gassoc/base/gassoc-index-private.h"

static GassocIndex categories;
static GassocIndex members_by_name;
static GassocInstallObserver install_observer;

void
gassoc_registry_add (GassocCategory *category)
{
  for (guint i = 0; i < category->members->len; i++)
    {
      GassocMember *member = category->members->pdata[i];

      member->next_installed = gassoc_registry_find_members (member->name);
      gassoc_index_insert (&members_by_name, (guintptr) member->name, member);
    }

  gassoc_index_append (&categories, g_object_ref (category));
}

/* The first of the installed members that have an interned @name, linked by next_installed. */
GassocMember *
gassoc_registry_find_members (const char *name)
{
  return name != NULL ? gassoc_index_lookup (&members_by_name, (guintptr) name) : NULL;
}

/* For diagnostics, at load time. */
void
gassoc_registry_observe (GassocInstallObserver observer)
{
  install_observer = observer;
}

void
gassoc_registry_announce (GassocCategory *category)
{
  if (install_observer != NULL)
    install_observer (category);
}

/**
 * gassoc_list_categories:
 * @type: an object type or interface
 * @n_categories: (out) (optional): return location for the number of categories
 *
 * Lists the categories on @type, its ancestors and its interfaces, in the order of installation.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer container) (array length=n_categories): the categories, then %NULL; free the
 *   array with g_free()
 *
 * Since: 1.0
 */
GassocCategory **
gassoc_list_categories (GType type, guint *n_categories)
{
  GPtrArray *found = g_ptr_array_new ();
  GassocCategory *category;

  for (guint i = 1; (category = gassoc_index_lookup (&categories, i)) != NULL; i++)
    if (g_type_is_a (type, category->target))
      g_ptr_array_add (found, category);

  if (n_categories != NULL)
    *n_categories = found->len;
  g_ptr_array_add (found, NULL);

  return (GassocCategory **) g_ptr_array_free (found, FALSE);
}

/**
 * gassoc_category_list_members:
 * @self: a category
 * @kind: which members to list
 *
 * Lists the names of a category's members of one kind, in the order in which they were added.
 *
 * Thread safety: safe from any thread once the category is installed.
 *
 * Returns: (transfer full): the names; free with g_strfreev()
 *
 * Since: 1.0
 */
char **
gassoc_category_list_members (GassocCategory *self, GassocMemberKind kind)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  g_return_val_if_fail (GASSOC_IS_CATEGORY (self), NULL);

  for (guint i = 0; i < self->members->len; i++)
    {
      GassocMember *member = self->members->pdata[i];

      if (member->klass->kind == kind)
        g_strv_builder_add (names, member->name);
    }

  return g_strv_builder_end (names);
}

/**
 * gassoc_category_get_name:
 * @self: a category
 *
 * Gets a category's name, with `-` for any `_`.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none): the name
 *
 * Since: 1.0
 */
const char *
gassoc_category_get_name (GassocCategory *self)
{
  g_return_val_if_fail (GASSOC_IS_CATEGORY (self), NULL);

  return self->name;
}

/**
 * gassoc_category_get_target:
 * @self: a category
 *
 * Gets the type that a category extends.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: the type
 *
 * Since: 1.0
 */
GType
gassoc_category_get_target (GassocCategory *self)
{
  g_return_val_if_fail (GASSOC_IS_CATEGORY (self), G_TYPE_INVALID);

  return self->target;
}
