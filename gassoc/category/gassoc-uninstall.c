/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The one way out for every kind of member. As in an install, all are checked and then all are
 * removed, under GType's class lock. Values and callbacks' data go afterwards, under no lock. */

#include "gassoc-callback-private.h"
#include "gassoc-implementors-private.h"
#include "gassoc-registry-private.h"

#include "gassoc/association/gassoc-sweep-private.h"
#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-type-private.h"

typedef struct
{
  GassocCategory *category;
  GPtrArray *keys;
  GError *error;
} Uninstall;

static gboolean
check_removal (GassocCategory *self, GError **error)
{
  if (self->state != GASSOC_CATEGORY_INSTALLED)
    return gassoc_fail (error, GASSOC_ERROR_NOT_INSTALLED, "it is not installed");
  if (self->is_permanent)
    return gassoc_fail (error, GASSOC_ERROR_PERMANENT,
                        "it is from GASSOC_DEFINE_CATEGORY(), and so is permanent");

  for (guint i = 0; i < self->members->len; i++)
    {
      GassocMember *member = self->members->pdata[i];

      if (member->klass->check_removal != NULL && !member->klass->check_removal (member, error))
        {
          g_prefix_error (error, "%s '%s': ", member->klass->noun, member->name);
          return FALSE;
        }
    }

  return TRUE;
}

static void
uninstall_locked (gpointer data)
{
  Uninstall *uninstall = data;
  GassocCategory *self = uninstall->category;
  g_autoptr (GPtrArray) members = NULL;

  if (!check_removal (self, &uninstall->error))
    return;

  /* From here on no callback is entered, so to other threads the members go at once. */
  self->is_whole = FALSE;
  self->state = GASSOC_CATEGORY_UNINSTALLED;
  gassoc_implementors_unwatch (self);
  gassoc_registry_remove (self);

  members = gassoc_category_sort_members (self);
  for (guint i = members->len; i-- > 0;)
    {
      GassocMember *member = members->pdata[i];

      if (member->klass->remove != NULL)
        member->klass->remove (member, uninstall->keys);
    }
}

/**
 * gassoc_category_uninstall:
 * @self: an installed category
 * @error: return location for an error
 *
 * Takes all of a category's members away, or none. Its stored values are released on every owner,
 * with no notification. Its callbacks' data is released before this returns, or else when the last
 * call in flight does. The names are then free for a new category; @self cannot be installed again.
 *
 * An old key reads the default and refuses writes, and a #GParamSpec stays valid. A signal stays,
 * without its default handler and accumulator, until a category with the same signature and flags
 * takes it over.
 *
 * It fails if the category is from GASSOC_DEFINE_CATEGORY() or has a real interface, if another
 * category depends on one of its properties, or if other code has patched a function that it
 * overrides. With stored properties or adapters it takes time linear in the number of owners.
 *
 * Thread safety: as gassoc_category_install(), and safe from the category's own callbacks. It is a
 * write to each stored property on every owner, under the rule on races.
 *
 * Returns: whether the category was uninstalled
 *
 * Since: 1.1
 */
gboolean
gassoc_category_uninstall (GassocCategory *self, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  Uninstall uninstall = { self, keys, NULL };

  g_return_val_if_fail (GASSOC_IS_CATEGORY (self), FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  gassoc_with_class_lock (uninstall_locked, &uninstall);
  if (uninstall.error != NULL)
    {
      gassoc_fail (error, uninstall.error->code, "Cannot uninstall the category '%s' on %s: %s",
                   self->name, gassoc_type_label (self->target), uninstall.error->message);
      g_error_free (uninstall.error);
      return FALSE;
    }

  gassoc_registry_announce (self, "uninstalled");
  gassoc_sweep_retired ((GassocKey **) keys->pdata, keys->len);
  gassoc_callbacks_unref (self);

  return TRUE;
}
