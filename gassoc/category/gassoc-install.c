/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The one way in for every kind of member: check them all, then apply them all. Both happen under
 * GType's class lock, so no class appears in between, and installs take turns. */

#include "gassoc-callback-private.h"
#include "gassoc-implementors-private.h"
#include "gassoc-registry-private.h"

#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <string.h>

typedef struct
{
  GassocCategory *category;
  GArray *roots;      /* of GType: the target, or its topmost implementors */
  GPtrArray *classes; /* of those, the initialised ones, if any member needs them */
  GError *error;
} Install;

/* The class of a dynamic type would otherwise be rebuilt, without its members. */
static GObjectClass *
keep_class (GType type)
{
  return g_type_class_ref (type);
}

static gboolean
check_prefix (GassocMember *member, GError **error)
{
  const char *prefix = member->category->name;
  gsize length = strlen (prefix);

  if (!g_param_spec_is_valid_name (member->name))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_NAME, GASSOC_NAME_RULE);

  if (member->category->allows_bare_names ||
      (g_str_has_prefix (member->name, prefix) && member->name[length] == '-' &&
       member->name[length + 1] != '\0'))
    return TRUE;

  return gassoc_fail (error, GASSOC_ERROR_INVALID_NAME,
                      "the name must start with '%s-', unless bare names are allowed", prefix);
}

static gboolean
check_unique (Install *install, GassocMember *member, GError **error)
{
  GType shared = install->category->target;
  GassocMember *other = gassoc_registry_find (shared, member->klass->noun, member->name);

  for (GassocMember *twin = member->next_namesake; twin != NULL; twin = twin->next_namesake)
    if (g_str_equal (member->klass->noun, twin->klass->noun))
      return gassoc_fail (error, GASSOC_ERROR_CLASH, "the category has it twice");

  for (guint i = 0; other == NULL && i < install->roots->len; i++)
    {
      shared = g_array_index (install->roots, GType, i);
      other = gassoc_registry_find_rooted (shared, member->klass->noun, member->name);
    }

  return other == NULL || gassoc_member_fail_held (other, shared, error);
}

static gboolean
check_member (Install *install, GassocMember *member, GError **error)
{
  const GassocMemberClass *klass = member->klass;

  if ((klass->has_prefix && !check_prefix (member, error)) ||
      (!klass->is_stackable && !check_unique (install, member, error)) ||
      (klass->check != NULL && !klass->check (member, error)))
    return FALSE;

  for (guint i = 0; klass->check_class != NULL && i < install->classes->len; i++)
    if (!klass->check_class (member, install->classes->pdata[i], error))
      return FALSE;

  return TRUE;
}

static gboolean
check_category (GassocCategory *self, GError **error)
{
  if (self->state == GASSOC_CATEGORY_UNINSTALLED)
    return gassoc_fail (error, GASSOC_ERROR_INSTALLED, "it has been uninstalled; make a new one");
  if (self->state == GASSOC_CATEGORY_INSTALLED)
    return gassoc_fail (error, GASSOC_ERROR_INSTALLED, "it is installed already");
  if (!G_TYPE_IS_OBJECT (self->target) && !gassoc_type_is_interface (self->target))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_TARGET,
                        "the target is neither an object type nor an interface");
  if (!g_param_spec_is_valid_name (self->name))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_NAME, GASSOC_NAME_RULE);

  if (self->mistake != NULL)
    g_propagate_error (error, g_error_copy (self->mistake));

  return self->mistake == NULL;
}

/* Initialising the target runs foreign code, which may install other categories, so it comes before
 * any member is checked. It is left out where it would only make an interface's check fail. */
static void
initialise_target (GassocCategory *self)
{
  for (guint i = 0; i < self->members->len; i++)
    if (((GassocMember *) self->members->pdata[i])->klass->kind == GASSOC_MEMBER_INTERFACE)
      return;

  if (G_TYPE_IS_INTERFACE (self->target))
    g_type_default_interface_ref (self->target);
  else
    keep_class (self->target);
}

static void
find_classes (Install *install)
{
  GassocCategory *self = install->category;
  gboolean needs_class = gassoc_category_needs_class (self);

  if (needs_class)
    initialise_target (self);

  install->roots = gassoc_type_list_roots (self->target);
  install->classes = g_ptr_array_new ();

  for (guint i = 0; needs_class && i < install->roots->len; i++)
    {
      GType type = g_array_index (install->roots, GType, i);
      /* An implementor that is being initialised has its turn when its class_init is over. */
      GObjectClass *klass =
          type == self->target ? gassoc_class_peek_begun (type) : g_type_class_peek (type);

      if (klass != NULL)
        g_ptr_array_add (install->classes, klass);
    }
}

static void
apply (Install *install, GPtrArray *members)
{
  GassocCategory *self = install->category;

  gassoc_callbacks_seal (self);
  self->state = GASSOC_CATEGORY_INSTALLED;

  for (guint i = 0; i < members->len; i++)
    {
      GassocMember *member = members->pdata[i];

      if (member->klass->apply != NULL)
        member->klass->apply (member);
      for (guint j = 0; member->klass->apply_class != NULL && j < install->classes->len; j++)
        member->klass->apply_class (member, install->classes->pdata[j]);
    }

  for (guint i = 0; i < install->classes->len; i++)
    keep_class (G_OBJECT_CLASS_TYPE (install->classes->pdata[i]));

  if (G_TYPE_IS_INTERFACE (self->target) && gassoc_category_needs_class (self))
    gassoc_implementors_watch (self);

  g_clear_pointer (&self->members_by_name, g_hash_table_unref);
  gassoc_registry_add (self);
  self->is_whole = TRUE;
}

static void
install_locked (gpointer data)
{
  Install *install = data;
  g_autoptr (GPtrArray) members = gassoc_category_sort_members (install->category);

  if (!check_category (install->category, &install->error) ||
      !gassoc_internals_check (&install->error))
    return;

  find_classes (install);

  for (guint i = 0; i < members->len; i++)
    {
      GassocMember *member = members->pdata[i];

      if (!check_member (install, member, &install->error))
        {
          g_prefix_error (&install->error, "%s '%s': ", member->klass->noun, member->name);
          return;
        }
    }

  apply (install, members);
}

/**
 * gassoc_category_install:
 * @self: a category
 * @error: return location for an error
 *
 * Adds all of a category's members to its target, or none. They reach the instances and subtypes
 * that exist and those to come. The caller may drop the category, and a module that holds its
 * functions stays loaded. An error names the member, the type, and whoever holds a name that
 * clashes. A category with properties, signals, hooks or overrides initialises its target's class.
 *
 * Thread safety: safe while other threads use the target, and from a `class_init`, except for
 * adding properties from the target's own. It takes GType's class lock, so do not call it under a
 * lock or a g_once_init_enter() that a `class_init` may want.
 *
 * Returns: whether the category was installed
 *
 * Since: 1.0
 */
gboolean
gassoc_category_install (GassocCategory *self, GError **error)
{
  Install install = { .category = self };

  g_return_val_if_fail (GASSOC_IS_CATEGORY (self), FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  gassoc_with_class_lock (install_locked, &install);
  g_clear_pointer (&install.roots, g_array_unref);
  g_clear_pointer (&install.classes, g_ptr_array_unref);

  if (install.error == NULL)
    {
      gassoc_registry_announce (self, "installed");
      return TRUE;
    }

  gassoc_fail (error, install.error->code, "Cannot install the category '%s' on %s: %s", self->name,
               gassoc_type_label (self->target), install.error->message);
  g_error_free (install.error);

  return FALSE;
}

/**
 * gassoc_category_define: (skip)
 * @name: the category's name
 * @target: the object type or interface to extend
 * @add_members: (scope call): adds the members
 *
 * Makes a category and installs it for good. If that fails it logs a critical.
 * GASSOC_DEFINE_CATEGORY() calls this, once.
 *
 * Thread safety: as gassoc_category_install().
 *
 * Since: 1.0
 */
void
gassoc_category_define (const char *name, GType target, GassocCategoryFunc add_members)
{
  g_autoptr (GassocCategory) category = NULL;
  g_autoptr (GError) error = NULL;

  g_return_if_fail (name != NULL);
  g_return_if_fail (add_members != NULL);

  gassoc_keep_function_loaded (add_members);

  category = gassoc_category_new (name, target);
  category->is_permanent = TRUE;

  gassoc_keep_loaded_pause ();
  add_members (category);
  gassoc_keep_loaded_resume ();

  if (!gassoc_category_install (category, &error))
    g_critical ("%s", error->message);
}
