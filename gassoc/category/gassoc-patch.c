/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Chains of functions in front of a virtual function.
 *
 * A place, which is a function's pointer in one class, holds the newest patch, and each patch's
 * `next` holds the one below. Adding or removing a patch changes one of those pointers, so a call on
 * another thread finds a whole chain either way.
 *
 * A subclass starts as a copy of its parent. So wherever it still has the pointer that its parent
 * had, it inherits the function, and it is given the parent's new one. */

#include "gassoc-patch-private.h"

#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-type-private.h"

static GHashTable *newest_by_place;

/* The place in the class of @type. Returns NULL if that is not initialised, or if it shares its
 * parent's table for an interface. */
GCallback *
gassoc_patch_find_place (const GassocPatch *self, GType type)
{
  gpointer table = gassoc_class_peek_begun (type);

  if (table != NULL && G_TYPE_IS_INTERFACE (self->declarer))
    {
      GTypeInterface *iface = g_type_interface_peek (table, self->declarer);

      table = iface != NULL && iface->g_instance_type == type ? iface : NULL;
    }

  return table != NULL ? G_STRUCT_MEMBER_P (table, self->offset) : NULL;
}

static void
set_below (GassocPatch *self, GCallback function)
{
  self->below = function;
  /* Atomic, here and for a place, because other threads are calling through it. */
  g_atomic_pointer_set (self->next, function);
}

/* The patch at @place that is directly in front of @patch; for NULL, the innermost. */
static GassocPatch *
find_newer (GassocPatch *patch, GCallback *place)
{
  GassocPatch *each = newest_by_place != NULL ? g_hash_table_lookup (newest_by_place, place) : NULL;
  GassocPatch *newer = NULL;

  for (; each != NULL && each != patch; each = each->older)
    newer = each;

  return newer;
}

/* What the class of @type would have in its place without its patches. */
GCallback
gassoc_patch_find_original (const GassocPatch *self, GType type)
{
  GCallback *place = gassoc_patch_find_place (self, type);
  GassocPatch *oldest = find_newer (NULL, place);

  return oldest != NULL ? oldest->below : *place;
}

typedef struct
{
  const GassocPatch *patch;
  GCallback old;
  GCallback new;
} Change;

static gboolean
pass_down (GType type, gpointer data)
{
  const Change *change = data;
  GCallback *place = gassoc_patch_find_place (change->patch, type);
  GassocPatch *oldest;

  if (place == NULL)
    return gassoc_class_peek_begun (type) != NULL;

  oldest = type != change->patch->type ? find_newer (NULL, place) : NULL;
  if (oldest != NULL && oldest->below == change->old)
    set_below (oldest, change->new);
  if (oldest != NULL || *place != change->old)
    return FALSE;

  g_atomic_pointer_set (place, change->new);
  return TRUE;
}

/* Changes the patch's own place, and those that inherit from it. */
static void
change_place (const GassocPatch *self, GCallback old, GCallback new)
{
  gassoc_type_walk (self->type, pass_down, &(Change){ self, old, new });
}

void
gassoc_patch_apply (GassocPatch *self)
{
  GCallback *place = gassoc_patch_find_place (self, self->type);

  if (newest_by_place == NULL)
    newest_by_place = g_hash_table_new (NULL, NULL);

  self->older = g_hash_table_lookup (newest_by_place, place);
  g_hash_table_insert (newest_by_place, place, self);

  set_below (self, *place);
  gassoc_fence_all_threads ();
  change_place (self, self->below, self->function);
}

/* As gassoc_patch_apply(), but behind the class's other patches. A call that is under way can then
 * never pass it twice, however often it is removed and applied again. */
void
gassoc_patch_apply_innermost (GassocPatch *self)
{
  GassocPatch *oldest = find_newer (NULL, gassoc_patch_find_place (self, self->type));

  if (oldest == NULL)
    {
      gassoc_patch_apply (self);
      return;
    }

  self->older = NULL;
  oldest->older = self;

  set_below (self, oldest->below);
  gassoc_fence_all_threads ();
  set_below (oldest, self->function);
}

gboolean
gassoc_patch_check_removal (GassocPatch *self, GError **error)
{
  GCallback *place = gassoc_patch_find_place (self, self->type);
  GassocPatch *newer = find_newer (self, place);

  return (newer != NULL ? newer->below : *place) == self->function ||
         gassoc_fail (error, GASSOC_ERROR_IN_USE,
                      "other code has patched that function of %s since, and would lose its patch",
                      g_type_name (self->type));
}

/* Its `next` is left as it is, for a call that is under way. */
void
gassoc_patch_remove (GassocPatch *self)
{
  GCallback *place = gassoc_patch_find_place (self, self->type);
  GassocPatch *newer = find_newer (self, place);

  if (newer != NULL)
    {
      newer->older = self->older;
      set_below (newer, self->below);
      return;
    }

  g_hash_table_insert (newest_by_place, place, self->older);
  change_place (self, self->function, self->below);
}
