/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-dispatch-private.h"
#include "gassoc-patch-private.h"

#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <gassoc/gassoc-override.h>

/**
 * SECTION:gassoc-override
 * @title: Hooks and overrides
 * @short_description: Wrap what a class already does
 *
 * A *hook* runs as each object is constructed or disposed. An *override* stands in for any virtual
 * function, and decides when to call the one that it replaced.
 *
 * Both reach the target and every subclass, present or future, that inherits the function or chains
 * up to it, and never a parent or a sibling. On one class the overrides are outside the hooks, and
 * of each the newest is outermost. They can be uninstalled in any order, and while calls are under
 * way.
 *
 * |[<!-- language="C" -->
 * gassoc_category_on_constructed (category, count_menu, &n_menus, NULL);
 * ]|
 */

typedef struct
{
  GassocMember member;
  GassocPatch patch;
} Override;

static GHashTable *installed_by_next;

static gboolean
is_object_function (gsize offset)
{
  return offset >= G_STRUCT_OFFSET (GObjectClass, constructor) &&
         offset <= G_STRUCT_OFFSET (GObjectClass, constructed);
}

/* A class that gains this function has its notifications queued, and it is not always safe to end
 * that. Hooking the class's dispatch has the same effect, and knows when it can be undone. */
static gboolean
is_notify (const GassocPatch *patch)
{
  return !G_TYPE_IS_INTERFACE (patch->declarer) &&
         patch->offset == G_STRUCT_OFFSET (GObjectClass, notify);
}

static const char *
offset_objection (GType declarer, gsize offset)
{
  gboolean is_interface = G_TYPE_IS_INTERFACE (declarer);
  gsize start = is_interface ? sizeof (GTypeInterface) : sizeof (GObjectClass);
  gsize end =
      is_interface ? gassoc_interface_get_size (declarer) : gassoc_type_query (declarer).class_size;

  if (offset % sizeof (GCallback) != 0 || offset >= end ||
      (offset < start && (is_interface || !is_object_function (offset))))
    return "the offset is outside the functions of the structure";

  if (!is_interface && (offset == G_STRUCT_OFFSET (GObjectClass, set_property) ||
                        offset == G_STRUCT_OFFSET (GObjectClass, get_property) ||
                        offset == G_STRUCT_OFFSET (GObjectClass, dispatch_properties_changed)))
    return "gassoc manages the property functions, so they cannot be overridden";

  return NULL;
}

/* A function can go on to one `next` only, so twice in one chain it would call itself. */
static gboolean
check_against (const GassocPatch *patch, const Override *other, GError **error)
{
  const GassocPatch *rival = &other->patch;
  gboolean is_related =
      g_type_is_a (patch->type, rival->type) || g_type_is_a (rival->type, patch->type);

  if (patch->next != rival->next &&
      !(patch->function == rival->function && patch->offset == rival->offset && is_related))
    return TRUE;

  return gassoc_fail (error, GASSOC_ERROR_CLASH,
                      "its %s is in use already, by the override '%s' of the category '%s' on %s",
                      patch->next == rival->next ? "'next' pointer" : "function",
                      other->member.name, other->member.category->name, g_type_name (rival->type));
}

static gboolean
check_unique (Override *self, GError **error)
{
  GPtrArray *members = self->member.category->members;
  GHashTableIter iter;
  gpointer other;

  for (guint i = 0; (other = members->pdata[i]) != self; i++)
    if (((GassocMember *) other)->klass == self->member.klass &&
        !check_against (&self->patch, other, error))
      return FALSE;

  if (installed_by_next == NULL)
    installed_by_next = g_hash_table_new (NULL, NULL);

  g_hash_table_iter_init (&iter, installed_by_next);
  while (g_hash_table_iter_next (&iter, NULL, &other))
    if (!check_against (&self->patch, other, error))
      return FALSE;

  return TRUE;
}

static gboolean
override_check (GassocMember *member, GError **error)
{
  const GassocPatch *patch = &((Override *) member)->patch;
  const char *objection;

  if (G_TYPE_IS_INTERFACE (patch->type))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_TARGET,
                        "the target is an interface; override the function on an implementor");
  if (patch->function == NULL || patch->next == NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER,
                        "it needs a function, and a place for the next one");
  if (!g_type_is_a (patch->type, patch->declarer))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "%s is not a %s",
                        g_type_name (patch->type), gassoc_type_label (patch->declarer));

  objection = offset_objection (patch->declarer, patch->offset);
  if (objection != NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "%s (offset %" G_GSIZE_FORMAT " of %s)",
                        objection, patch->offset, g_type_name (patch->declarer));

  return check_unique ((Override *) member, error);
}

static gboolean
override_check_class (GassocMember *member, GObjectClass *klass, GError **error)
{
  const GassocPatch *patch = &((Override *) member)->patch;
  GCallback *place;

  if (!gassoc_member_check_class_is_ready (member, klass, error))
    return FALSE;

  place = gassoc_patch_find_place (patch, patch->type);
  if (place == NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_TARGET,
                        "%s only inherits its implementation of %s, and shares its parent's table",
                        g_type_name (patch->type), g_type_name (patch->declarer));

  if (*place == patch->function)
    return gassoc_fail (error, GASSOC_ERROR_CLASH, "%s has that very function already",
                        g_type_name (patch->type));

  return !is_notify (patch) || gassoc_dispatch_reserve (klass, error);
}

static void
override_apply_class (GassocMember *member, GObjectClass *klass G_GNUC_UNUSED)
{
  Override *self = (Override *) member;

  g_hash_table_insert (installed_by_next, self->patch.next, self);
  if (is_notify (&self->patch))
    gassoc_dispatch_hook (self->patch.type, member->category->is_permanent);
  gassoc_patch_apply (&self->patch);
}

static gboolean
override_check_removal (GassocMember *member, GError **error)
{
  return gassoc_patch_check_removal (&((Override *) member)->patch, error);
}

static void
override_remove (GassocMember *member, GPtrArray *keys G_GNUC_UNUSED)
{
  Override *self = (Override *) member;

  g_hash_table_remove (installed_by_next, self->patch.next);
  gassoc_patch_remove (&self->patch);
  if (is_notify (&self->patch))
    gassoc_dispatch_unhook (self->patch.type);
}

static const GassocMemberClass override_class = {
  .kind = GASSOC_MEMBER_OVERRIDE,
  .noun = "override",
  .is_stackable = TRUE,
  .check = override_check,
  .check_class = override_check_class,
  .apply_class = override_apply_class,
  .check_removal = override_check_removal,
  .remove = override_remove,
};

/**
 * gassoc_category_add_override: (skip)
 * @self: a category that is not installed, and whose target is a class
 * @name: a label for messages and reflection
 * @declarer: the class or interface whose structure has the virtual function
 * @offset: where it is in that structure
 * @func: the function to stand in its place
 * @next: a variable that lasts for good, through which @func goes on
 *
 * Replaces a virtual function of the target. GASSOC_OVERRIDE() does this with the types checked.
 *
 * `*next` is set before any call can arrive, is always what comes next now, and can still be called
 * after an uninstall. It is %NULL if the class had no function.
 *
 * The install fails if @next is in use already, or @func is on a related class; if @offset is
 * outside the structure, or is that of `set_property`, `get_property` or
 * `dispatch_properties_changed`; or if the target only inherits its implementation of @declarer.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_add_override (GassocCategory *self,
                              const char *name,
                              GType declarer,
                              gsize offset,
                              GCallback func,
                              GCallback *next)
{
  Override *override;

  g_return_if_fail (name != NULL);

  if (!gassoc_category_check_open (self))
    return;

  gassoc_keep_function_loaded (func);
  gassoc_keep_loaded (next);

  override =
      gassoc_category_add_member (self, &override_class, g_intern_string (name), sizeof *override);
  override->patch = (GassocPatch){ self->target, declarer, offset, func, .next = next };
}
