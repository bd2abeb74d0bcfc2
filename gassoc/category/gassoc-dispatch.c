/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Seeing a class's notifications, by a thunk in its dispatch_properties_changed. That gets all the
 * changes of one thaw together. It also makes GLib queue and emit every notification of the class,
 * even with no handler, so a class is hooked only while something needs it. */

#include "gassoc-dispatch-private.h"

#include "gassoc-patch-private.h"
#include "gassoc-thunk-private.h"
#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-type-private.h"
#include "gassoc/base/gassoc-type-table-private.h"

static _Atomic (GassocNotifyObserver) observers[GASSOC_N_OBSERVERS];
static GassocTypeTable n_hooks;

/* The batch on its way through the classes. A function that chains up comes to a second thunk. */
static _Thread_local GParamSpec **passing;

static void
pass (GObject *object, guint n_pspecs, GParamSpec **pspecs, GassocDispatchFunc function)
{
  GParamSpec **outer = passing;

  passing = pspecs;
  function (object, n_pspecs, pspecs);
  passing = outer;
}

static void
route (GObject *object, guint n_pspecs, GParamSpec **pspecs, GassocDispatchFunc original)
{
  gboolean is_first = pspecs != passing;

  pass (object, n_pspecs, pspecs, original);

  for (guint i = 0; is_first && i < GASSOC_N_OBSERVERS; i++)
    {
      GassocNotifyObserver observer = observers[i];

      if (observer != NULL)
        observer (object, n_pspecs, pspecs);
    }
}

/* Notifies a further batch. It starts from the object's own class, so a subclass that adds to the
 * notifications of its parent, as GstObject does, sees it too. */
void
gassoc_dispatch_unobserved (GObject *object, guint n_pspecs, GParamSpec **pspecs)
{
  pass (object, n_pspecs, pspecs, G_OBJECT_GET_CLASS (object)->dispatch_properties_changed);
}

void
gassoc_dispatch_observe (GassocObserverRole role, GassocNotifyObserver observer)
{
  observers[role] = observer;
}

gboolean
gassoc_dispatch_is_hooked (GType type)
{
  return gassoc_type_table_lookup (&n_hooks, type) != NULL;
}

gboolean
gassoc_dispatch_reserve (GObjectClass *klass, GError **error)
{
  return gassoc_thunk_reserve (klass, GASSOC_VFUNC_DISPATCH, error);
}

/* Subclasses have copied the function, so each needs the thunk; later ones will copy that. One with
 * a function of its own can do without, if the stock runs out, since it chains up. */
static gboolean
update_class (GType type, gpointer data G_GNUC_UNUSED)
{
  GObjectClass *klass = gassoc_class_peek_begun (type);

  if (klass == NULL)
    return FALSE;

  if (!gassoc_dispatch_is_hooked (type))
    gassoc_thunk_uninstall (klass, GASSOC_VFUNC_DISPATCH);
  else if (gassoc_dispatch_reserve (klass, NULL))
    gassoc_thunk_install (klass, GASSOC_VFUNC_DISPATCH, G_CALLBACK (route), 0);

  return TRUE;
}

/* GLib freezes a new object's notifications if its class is hooked, and after the instance_init it
 * asks again, to know whether to thaw them. An object whose class was unhooked in between would
 * stay frozen for good. So while a class is hooked, a patch on its `constructor` notes who makes
 * instances, and the class is unhooked only if none can be half made. */

#define N_WATCHES 64

typedef GObject *(*Constructor) (GType type, guint n_params, GObjectConstructParam *params);

/* It serves one class for good. */
typedef struct
{
  GassocPatch patch;
  GCallback next;
  gboolean is_applied;
  _Atomic (gpointer) maker; /* NULL, the address of one thread's `n_making`, or that of `several` */
} Watch;

static Watch watches[N_WATCHES];
static GMutex makers_lock;
static char several;
static _Thread_local guint n_making;

G_GNUC_NO_INLINE static GObject *
construct (GType type, guint n_params, GObjectConstructParam *params, Watch *watch)
{
  GObject *object;

  if (watch->maker != &n_making && watch->maker != &several)
    {
      g_mutex_lock (&makers_lock);
      watch->maker = watch->maker == NULL ? (gpointer) &n_making : &several;
      g_mutex_unlock (&makers_lock);
    }

  n_making++;
  object = ((Constructor) g_atomic_pointer_get (&watch->next)) (type, n_params, params);
  n_making--;

  return object;
}

/* clang-format off */
#define EACH_8(X, n) X (n##0) X (n##1) X (n##2) X (n##3) X (n##4) X (n##5) X (n##6) X (n##7)
#define EACH_WATCH(X) \
  EACH_8 (X, 00) EACH_8 (X, 01) EACH_8 (X, 02) EACH_8 (X, 03) \
  EACH_8 (X, 04) EACH_8 (X, 05) EACH_8 (X, 06) EACH_8 (X, 07)
/* clang-format on */

#define DEFINE_CONSTRUCTOR(n)                                                               \
  static GObject *construct_##n (GType type, guint n_params, GObjectConstructParam *params) \
  {                                                                                         \
    return construct (type, n_params, params, &watches[n]);                                 \
  }
#define LIST_CONSTRUCTOR(n) G_CALLBACK (construct_##n),

EACH_WATCH (DEFINE_CONSTRUCTOR)

static const GCallback constructors[N_WATCHES] = { EACH_WATCH (LIST_CONSTRUCTOR) };

/* Returns NULL if the stock has run out. */
static Watch *
ensure_watch (GType type)
{
  for (guint n = 0; n < N_WATCHES; n++)
    {
      Watch *watch = &watches[n];

      if (watch->patch.type == G_TYPE_INVALID)
        watch->patch =
            (GassocPatch){ type, G_TYPE_OBJECT, G_STRUCT_OFFSET (GObjectClass, constructor),
                           constructors[n], .next = &watch->next };
      if (watch->patch.type == type)
        return watch;
    }

  return NULL;
}

/* A constructor other than GObject's is left alone: a binding's looks for itself in the classes, to
 * find where to chain up to. So is every class while GLib is to warn of deprecated properties: with
 * a patched constructor, 2.74 would warn of those that it sets by itself. */
static gboolean
can_apply (Watch *watch)
{
  GCallback original = gassoc_patch_find_original (&watch->patch, watch->patch.type);
  const char *diagnostics = g_getenv ("G_ENABLE_DIAGNOSTIC");

  if (diagnostics != NULL && diagnostics[0] != '0')
    return FALSE;

  for (guint n = 0; n < N_WATCHES; n++)
    if (original == constructors[n])
      return TRUE;

  return original == gassoc_patch_find_original (&watch->patch, G_TYPE_OBJECT);
}

static void
start_watching (GType type)
{
  Watch *watch = ensure_watch (type);

  if (watch != NULL && !watch->is_applied && can_apply (watch))
    {
      gassoc_patch_apply_innermost (&watch->patch);
      watch->is_applied = TRUE;
    }
}

static int
count_hooks (GType type)
{
  return GPOINTER_TO_INT (gassoc_index_lookup (&n_hooks.own, type));
}

/* Hooks are counted. */
void
gassoc_dispatch_hook (GType type)
{
  int before = count_hooks (type);

  if (before == 0)
    start_watching (type);

  gassoc_type_table_insert (&n_hooks, type, GINT_TO_POINTER (before + 1));
  if (before == 0)
    gassoc_type_walk (type, update_class, NULL);
}

/* Where that is not safe, the last hook stays for good. */
void
gassoc_dispatch_unhook (GType type)
{
  int before = count_hooks (type);
  Watch *watch = ensure_watch (type);

  if (before > 1)
    {
      gassoc_type_table_insert (&n_hooks, type, GINT_TO_POINTER (before - 1));
      return;
    }

  if (watch == NULL || !watch->is_applied)
    return;

  g_mutex_lock (&makers_lock);
  if (watch->maker == NULL || (watch->maker == &n_making && n_making == 0))
    {
      gassoc_type_table_insert (&n_hooks, type, NULL);
      gassoc_type_walk (type, update_class, NULL);
      watch->maker = NULL;
    }
  g_mutex_unlock (&makers_lock);

  /* Last, or an instance could be begun unseen while the class is still hooked. */
  if (gassoc_patch_check_removal (&watch->patch, NULL))
    {
      gassoc_patch_remove (&watch->patch);
      watch->is_applied = FALSE;
    }
}
