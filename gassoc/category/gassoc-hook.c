/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Hooks. All those on one function of one class are run by one thunk, which stands directly in
 * front of the class's own function, behind any overrides. */

#include "gassoc-callback-private.h"
#include "gassoc-patch-private.h"
#include "gassoc-thunk-private.h"

#include <gassoc/gassoc-override.h>

#define CONSTRUCTED G_STRUCT_OFFSET (GObjectClass, constructed)
#define DISPOSE G_STRUCT_OFFSET (GObjectClass, dispose)

typedef struct _Link Link;

typedef struct
{
  GassocMember member;
  gsize offset;
  GassocCallback callback;
  Link *links;
} Hook;

/* What a thunk stands for. A call may arrive long after an uninstall, so a thunk keeps its class
 * and its function for good. */
typedef struct
{
  GassocPatch patch;
  GCallback next;
  _Atomic (Link *) newest;
  gboolean is_applied;
} Wrapper;

/* A hook's place among those of one class. It is never freed, since a thread may be at it. */
struct _Link
{
  Hook *hook;
  Wrapper *wrapper;
  _Atomic (Link *) older;
  Link *sibling;        /* of the same hook, in another class */
  gboolean was_covered; /* other code had patched over the thunk before this hook came */
};

static Wrapper wrappers[GASSOC_N_HOOK_THUNKS];
static guint n_wrappers;

static void
run (Hook *self, GObject *object)
{
  GassocCategory *category = self->member.category;

  if (!category->is_whole || !gassoc_callback_enter (category, &self->callback))
    return;

  ((GassocObjectFunc) self->callback.function) (object, self->callback.data);
  gassoc_callback_leave (category, &self->callback);
}

/* The hooks nest as subclasses would: the newest is the first to dispose and the last to
 * construct. */
static void
run_from (Link *link, Wrapper *wrapper, GObject *object)
{
  if (link == NULL)
    {
      GObjectFinalizeFunc next = (GObjectFinalizeFunc) g_atomic_pointer_get (&wrapper->next);

      if (next != NULL)
        next (object);
      return;
    }

  if (wrapper->patch.offset == DISPOSE)
    run (link->hook, object);
  run_from (link->older, wrapper, object);
  if (wrapper->patch.offset == CONSTRUCTED)
    run (link->hook, object);
}

static void
route (GObject *object, guint number)
{
  run_from (wrappers[number].newest, &wrappers[number], object);
}

/* Returns NULL if the stock has run out. The class does not change. */
static Wrapper *
ensure_wrapper (GType type, gsize offset)
{
  Wrapper *wrapper;

  for (wrapper = wrappers; wrapper < wrappers + n_wrappers; wrapper++)
    if (wrapper->patch.type == type && wrapper->patch.offset == offset)
      return wrapper;

  if (n_wrappers == G_N_ELEMENTS (wrappers))
    return NULL;

  wrapper->patch =
      (GassocPatch){ type, G_TYPE_OBJECT, offset, gassoc_thunk_get_for_hook (n_wrappers++, route),
                     .next = &wrapper->next };
  return wrapper;
}

static gboolean
hook_check (GassocMember *member, GError **error)
{
  return ((Hook *) member)->callback.function != NULL ||
         gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "it has no function");
}

static gboolean
hook_check_class (GassocMember *member, GObjectClass *klass, GError **error)
{
  if (!gassoc_member_check_class_is_ready (member, klass, error))
    return FALSE;

  return ensure_wrapper (G_OBJECT_CLASS_TYPE (klass), ((Hook *) member)->offset) != NULL ||
         gassoc_fail (error, GASSOC_ERROR_LIMIT,
                      "%s cannot have it, because the limit of %d hooked functions is reached",
                      G_OBJECT_CLASS_NAME (klass), GASSOC_N_HOOK_THUNKS);
}

static void
hook_apply_class (GassocMember *member, GObjectClass *klass)
{
  Hook *self = (Hook *) member;
  Wrapper *wrapper = ensure_wrapper (G_OBJECT_CLASS_TYPE (klass), self->offset);
  Link *link = g_new (Link, 1);

  if (!wrapper->is_applied)
    gassoc_patch_apply_innermost (&wrapper->patch);
  wrapper->is_applied = TRUE;

  *link = (Link){ self, wrapper, wrapper->newest, self->links,
                  !gassoc_patch_check_removal (&wrapper->patch, NULL) };
  self->links = link;
  wrapper->newest = link;
}

static gboolean
hook_check_removal (GassocMember *member, GError **error)
{
  for (Link *link = ((Hook *) member)->links; link != NULL; link = link->sibling)
    if (!link->was_covered && !gassoc_patch_check_removal (&link->wrapper->patch, error))
      return FALSE;

  return TRUE;
}

static void
hook_remove (GassocMember *member, GPtrArray *keys G_GNUC_UNUSED)
{
  for (Link *link = ((Hook *) member)->links; link != NULL; link = link->sibling)
    {
      Wrapper *wrapper = link->wrapper;
      _Atomic (Link *) *before = &wrapper->newest;

      while (*before != link)
        before = &(*before)->older;
      *before = link->older;

      if (wrapper->newest == NULL && gassoc_patch_check_removal (&wrapper->patch, NULL))
        {
          gassoc_patch_remove (&wrapper->patch);
          wrapper->is_applied = FALSE;
        }
    }
}

static const GassocMemberClass hook_class = {
  .kind = GASSOC_MEMBER_HOOK,
  .noun = "hook",
  .is_stackable = TRUE,
  .check = hook_check,
  .check_class = hook_check_class,
  .apply_class = hook_apply_class,
  .check_removal = hook_check_removal,
  .remove = hook_remove,
};

static void
add_hook (GassocCategory *category,
          gsize offset,
          GassocObjectFunc func,
          gpointer user_data,
          GDestroyNotify destroy)
{
  const char *name = g_intern_static_string (offset == DISPOSE ? "dispose" : "constructed");
  Hook *self = NULL;

  if (gassoc_category_check_open (category))
    {
      self = gassoc_category_add_member (category, &hook_class, name, sizeof *self);
      self->offset = offset;
    }

  gassoc_callback_set (category, self != NULL ? &self->callback : NULL, G_CALLBACK (func),
                       user_data, destroy);
}

/**
 * gassoc_category_on_constructed:
 * @self: a category that is not installed
 * @func: (scope notified) (closure user_data) (destroy destroy): gets each new object
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
 *
 * Adds a hook that runs just after the target's own `constructed`. By then the object has its
 * construct properties, but not yet the others that were given to g_object_new().
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_on_constructed (GassocCategory *self,
                                GassocObjectFunc func,
                                gpointer user_data,
                                GDestroyNotify destroy)
{
  add_hook (self, CONSTRUCTED, func, user_data, destroy);
}

/**
 * gassoc_category_on_dispose:
 * @self: a category that is not installed
 * @func: (scope notified) (closure user_data) (destroy destroy): gets each object that is disposed
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
 *
 * Adds a hook that runs just before the target's own `dispose`, while the object's values are still
 * there. Like `dispose`, it can run more than once for one object.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_on_dispose (GassocCategory *self,
                            GassocObjectFunc func,
                            gpointer user_data,
                            GDestroyNotify destroy)
{
  add_hook (self, DISPOSE, func, user_data, destroy);
}
