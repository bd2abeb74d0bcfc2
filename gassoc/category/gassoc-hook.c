/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Hooks: overrides of `constructed` and `dispose` whose function is a thunk. */

#include "gassoc-callback-private.h"
#include "gassoc-patch-private.h"
#include "gassoc-thunk-private.h"

#include <gassoc/gassoc-override.h>

#define CONSTRUCTED G_STRUCT_OFFSET (GObjectClass, constructed)
#define DISPOSE G_STRUCT_OFFSET (GObjectClass, dispose)

typedef struct
{
  GassocMember member;
  gsize offset;
  GassocCallback callback;
} Hook;

/* What a thunk stands for. A call may arrive long after an uninstall, so a thunk keeps its class and
 * its function for good, and is only ever used again for those. */
typedef struct
{
  GassocPatch patch;
  GCallback next;
  _Atomic (Hook *) hook; /* NULL while it is not applied */

  /* The last to have counted on it in a check. These are only compared. */
  gconstpointer claimant;
  gconstpointer claimant_category;
} Wrapper;

static Wrapper wrappers[GASSOC_N_HOOK_THUNKS];
static guint n_wrappers;

static void
run (Hook *self, GObject *object)
{
  if (self == NULL || !gassoc_callback_enter (self->member.category, &self->callback))
    return;

  ((GassocObjectFunc) self->callback.function) (object, self->callback.data);
  gassoc_callback_leave (self->member.category, &self->callback);
}

static void
route (GObject *object, guint number)
{
  Wrapper *wrapper = &wrappers[number];
  /* Both first, since the hook may uninstall its category and install another. */
  Hook *hook = wrapper->hook;
  GObjectFinalizeFunc next = (GObjectFinalizeFunc) g_atomic_pointer_get (&wrapper->next);

  if (wrapper->patch.offset == DISPOSE)
    run (hook, object);
  if (next != NULL)
    next (object);
  if (wrapper->patch.offset == CONSTRUCTED)
    run (hook, object);
}

/* Finds the wrapper that @self is to have on a class. Installs take turns, so only a claim from the
 * same category counts. */
static Wrapper *
claim (Hook *self, GType type, GError **error)
{
  Wrapper *found = NULL;

  for (Wrapper *each = wrappers; each < wrappers + n_wrappers; each++)
    if (each->patch.type == type && each->patch.offset == self->offset && each->hook == NULL &&
        (each->claimant == self ||
         (found == NULL && each->claimant_category != self->member.category)))
      found = each;

  if (found == NULL && n_wrappers == G_N_ELEMENTS (wrappers))
    {
      gassoc_fail (error, GASSOC_ERROR_LIMIT,
                   "%s cannot have it, because the limit of %d hooks on classes is reached",
                   g_type_name (type), GASSOC_N_HOOK_THUNKS);
      return NULL;
    }

  if (found == NULL)
    {
      found = &wrappers[n_wrappers];
      found->patch =
          (GassocPatch){ type, G_TYPE_OBJECT, self->offset,
                         gassoc_thunk_get_for_hook (n_wrappers++, route), .next = &found->next };
    }

  found->claimant = self;
  found->claimant_category = self->member.category;
  return found;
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
  return gassoc_member_check_class_is_ready (member, klass, error) &&
         claim ((Hook *) member, G_OBJECT_CLASS_TYPE (klass), error) != NULL;
}

static void
hook_apply_class (GassocMember *member, GObjectClass *klass)
{
  Wrapper *wrapper = claim ((Hook *) member, G_OBJECT_CLASS_TYPE (klass), GASSOC_CRITICAL);

  if (wrapper == NULL)
    return;

  wrapper->hook = (Hook *) member;
  gassoc_patch_apply (&wrapper->patch);
}

static gboolean
hook_check_removal (GassocMember *member, GError **error)
{
  for (Wrapper *each = wrappers; each < wrappers + n_wrappers; each++)
    if (each->hook == (Hook *) member && !gassoc_patch_check_removal (&each->patch, error))
      return FALSE;

  return TRUE;
}

static void
hook_remove (GassocMember *member, GPtrArray *keys G_GNUC_UNUSED)
{
  for (Wrapper *each = wrappers; each < wrappers + n_wrappers; each++)
    if (each->hook == (Hook *) member)
      {
        gassoc_patch_remove (&each->patch);
        each->hook = NULL;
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
