/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The installed categories, and reflection on them. */

#include "gassoc-registry-private.h"

#include "gassoc/base/gassoc-type-private.h"

static GMutex lock;
static GQueue categories;
static GQueue uninstalled;  /* a thread may still use one, or hold it from a list */
static GHashTable *members; /* the first of those that have one name and target */
static GassocInstallObserver observers[2];
static guint n_observers;

static guint
member_hash (gconstpointer data)
{
  const GassocMember *member = data;

  return g_direct_hash (member->name) * 31 + (guint) member->category->target;
}

static gboolean
members_equal (gconstpointer a, gconstpointer b)
{
  const GassocMember *first = a;
  const GassocMember *second = b;

  return first->name == second->name && first->category->target == second->category->target;
}

void
gassoc_registry_add (GassocCategory *category)
{
  g_mutex_lock (&lock);
  if (members == NULL)
    members = g_hash_table_new (member_hash, members_equal);

  for (guint i = 0; i < category->members->len; i++)
    {
      GassocMember *member = category->members->pdata[i];

      if (member->klass->is_stackable)
        continue;

      member->next_installed = g_hash_table_lookup (members, member);
      g_hash_table_add (members, member);
    }

  g_queue_push_tail_link (&categories, &category->node);
  g_mutex_unlock (&lock);

  g_object_ref (category);
}

static void
remove_member (GassocMember *member)
{
  GassocMember *first = g_hash_table_lookup (members, member);
  GassocMember **link = &first;

  while (*link != member)
    link = &(*link)->next_installed;
  *link = member->next_installed;

  if (first != NULL)
    g_hash_table_add (members, first);
  else
    g_hash_table_remove (members, member);
}

void
gassoc_registry_remove (GassocCategory *category)
{
  g_mutex_lock (&lock);
  for (guint i = 0; i < category->members->len; i++)
    if (!((GassocMember *) category->members->pdata[i])->klass->is_stackable)
      remove_member (category->members->pdata[i]);

  g_queue_unlink (&categories, &category->node);
  g_queue_push_tail_link (&uninstalled, &category->node);
  g_mutex_unlock (&lock);
}

/* Finds the member of an interned @name in the installed categories on @target itself. */
GassocMember *
gassoc_registry_find (GType target, const char *noun, const char *name)
{
  GassocCategory category = { .target = target };
  GassocMember *member = NULL;

  g_mutex_lock (&lock);
  if (members != NULL)
    member = g_hash_table_lookup (members, &(GassocMember){ .category = &category, .name = name });
  while (member != NULL && !g_str_equal (member->klass->noun, noun))
    member = member->next_installed;
  g_mutex_unlock (&lock);

  return member;
}

/* The same, and on each interface of which the class @type is a topmost implementor. */
GassocMember *
gassoc_registry_find_rooted (GType type, const char *noun, const char *name)
{
  GassocMember *member = gassoc_registry_find (type, noun, name);
  g_autofree GType *interfaces = g_type_interfaces (type, NULL);

  for (GType *iface = interfaces; member == NULL && *iface != G_TYPE_INVALID; iface++)
    if (gassoc_type_is_root (type, *iface))
      member = gassoc_registry_find (*iface, noun, name);

  return member;
}

/* The same, on @type and on all that it is: its ancestors, interfaces and prerequisites. */
GassocMember *
gassoc_registry_find_inherited (GType type, const char *noun, const char *name)
{
  g_autofree GType *prerequisites = NULL;
  GassocMember *member = NULL;

  if (!gassoc_type_is_interface (type))
    {
      for (; member == NULL && G_TYPE_IS_OBJECT (type); type = g_type_parent (type))
        member = gassoc_registry_find_rooted (type, noun, name);
      return member;
    }

  member = gassoc_registry_find (type, noun, name);
  prerequisites = g_type_interface_prerequisites (type, NULL);
  for (GType *each = prerequisites; member == NULL && *each != G_TYPE_INVALID; each++)
    member = gassoc_registry_find_inherited (*each, noun, name);

  return member;
}

/* For diagnostics and for scripts, at load time. */
void
gassoc_registry_observe (GassocInstallObserver observer)
{
  g_assert (n_observers < G_N_ELEMENTS (observers));

  observers[n_observers++] = observer;
}

void
gassoc_registry_announce (GassocCategory *category, const char *event)
{
  for (guint i = 0; i < n_observers; i++)
    observers[i](category, event);
}

/**
 * gassoc_list_categories:
 * @type: an object type or interface
 * @n_categories: (out) (optional): return location for the number of categories
 *
 * Lists the categories on @type, its ancestors and its interfaces, in the order of installation.
 * Each stays valid even if it is uninstalled.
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

  g_mutex_lock (&lock);
  for (GList *node = categories.head; node != NULL; node = node->next)
    if (g_type_is_a (type, ((GassocCategory *) node->data)->target))
      g_ptr_array_add (found, node->data);
  g_mutex_unlock (&lock);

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
 * gassoc_category_is_installed:
 * @self: a category
 *
 * Checks that a category has been installed, and not uninstalled since.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: whether its members are on its target
 *
 * Since: 1.1
 */
gboolean
gassoc_category_is_installed (GassocCategory *self)
{
  g_return_val_if_fail (GASSOC_IS_CATEGORY (self), FALSE);

  return self->is_whole;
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
