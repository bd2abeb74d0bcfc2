/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Seeing a class's notifications, by a thunk in its dispatch_properties_changed. That gets all the
 * changes of one thaw together. It also makes GLib queue every notification of the class,
 * even with no handler, so a class is hooked only while something needs it. */

#include "gassoc-dispatch-private.h"

#include "gassoc-makers-private.h"
#include "gassoc-thunk-private.h"
#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-type-private.h"
#include "gassoc/base/gassoc-type-table-private.h"

static _Atomic (GassocNotifyObserver) observers[GASSOC_N_OBSERVERS];
static GassocTypeTable n_hooks;

/* GObject's own function, and the signal, which is all that it emits. */
static _Atomic (GassocDispatchFunc) plain_function;
static atomic_uint notify_signal;

_Atomic (GassocDispatchFunc) gassoc_dispatch_plain_thunk;

/* The batch on its way through the classes. A function that chains up comes to a second thunk. */
static thread_local GParamSpec **passing;

static void
pass (GObject *object, guint n_pspecs, GParamSpec **pspecs, GassocDispatchFunc function)
{
  GParamSpec **outer = passing;

  passing = pspecs;
  function (object, n_pspecs, pspecs);
  passing = outer;
}

/* Shortcut, for "change at the root" with handlers. It does what GObject's own function does, but
 * borrows the arguments, which saves a quarter of an emission. */
static void
emit (GObject *object, guint n_pspecs, GParamSpec **pspecs)
{
  for (guint i = 0; i < n_pspecs; i++)
    {
      GValue arguments[] = { { G_OBJECT_TYPE (object), { { .v_pointer = object } } },
                             { G_TYPE_PARAM, { { .v_pointer = pspecs[i] } } } };

      g_signal_emitv (arguments, notify_signal, g_param_spec_get_name_quark (pspecs[i]), NULL);
    }
}

static void
route (GObject *object, guint n_pspecs, GParamSpec **pspecs, GassocDispatchFunc original)
{
  gboolean is_first = pspecs != passing;

  if (original != plain_function)
    pass (object, n_pspecs, pspecs, original);
  else if (gassoc_dispatch_signal_has_listener (object))
    pass (object, n_pspecs, pspecs, emit);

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

static gboolean
is_hooked (GType type)
{
  return gassoc_type_table_lookup (&n_hooks, type) != NULL;
}

gboolean
gassoc_dispatch_reserve (GObjectClass *klass, GError **error)
{
  return gassoc_thunk_reserve (klass, GASSOC_VFUNC_DISPATCH, error);
}

static void
install_thunk (GObjectClass *klass)
{
  gboolean is_plain;

  if (plain_function == NULL)
    {
      notify_signal = g_signal_lookup ("notify", G_TYPE_OBJECT);
      plain_function =
          G_OBJECT_CLASS (g_type_class_peek (G_TYPE_OBJECT))->dispatch_properties_changed;
    }

  is_plain = klass->dispatch_properties_changed == plain_function;
  gassoc_thunk_install (klass, GASSOC_VFUNC_DISPATCH, G_CALLBACK (route), 0);
  if (is_plain)
    gassoc_dispatch_plain_thunk = klass->dispatch_properties_changed;
}

/* Subclasses have copied the function, so each needs the thunk; later ones will copy that. One with
 * a function of its own can do without, if the stock runs out, since it chains up. */
static gboolean
update_class (GType type, gpointer data G_GNUC_UNUSED)
{
  GObjectClass *klass = gassoc_class_peek_begun (type);

  if (klass == NULL)
    return FALSE;

  if (!is_hooked (type))
    gassoc_thunk_uninstall (klass, GASSOC_VFUNC_DISPATCH);
  else if (gassoc_dispatch_reserve (klass, NULL))
    install_thunk (klass);

  return TRUE;
}

static int
count_hooks (GType type)
{
  return GPOINTER_TO_INT (gassoc_index_lookup (&n_hooks.own, type));
}

static void
set_hooks (GType type, int count)
{
  gboolean is_change = (count_hooks (type) == 0) != (count == 0);

  gassoc_type_table_insert (&n_hooks, type, GINT_TO_POINTER (count));
  if (is_change)
    gassoc_type_walk (type, update_class, NULL);
}

static void
unhook (GType type)
{
  set_hooks (type, 0);
}

/* Hooks are counted. One that @is_permanent is never taken back. */
void
gassoc_dispatch_hook (GType type, gboolean is_permanent)
{
  if (count_hooks (type) == 0 && !is_permanent)
    gassoc_makers_watch (type);

  set_hooks (type, count_hooks (type) + 1);
}

/* Where that is not safe, the last hook stays for good. */
void
gassoc_dispatch_unhook (GType type)
{
  if (count_hooks (type) > 1)
    set_hooks (type, count_hooks (type) - 1);
  else
    gassoc_makers_unwatch (type, unhook);
}
