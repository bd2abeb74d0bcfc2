/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Seeing a class's notifications, by a thunk in its dispatch_properties_changed. That gets all the
 * changes of one thaw together. It also makes GLib queue and emit every notification of the class,
 * even with no handler, so a class is hooked only while something needs it. */

#include "gassoc-dispatch-private.h"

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

static void
count_hooks (GType type, int change)
{
  int before = GPOINTER_TO_INT (gassoc_index_lookup (&n_hooks.own, type));

  gassoc_type_table_insert (&n_hooks, type, GINT_TO_POINTER (before + change));
  if (before == 0 || before + change == 0)
    gassoc_type_walk (type, update_class, NULL);
}

/* Hooks are counted. */
void
gassoc_dispatch_hook (GType type)
{
  count_hooks (type, 1);
}

void
gassoc_dispatch_unhook (GType type)
{
  count_hooks (type, -1);
}
