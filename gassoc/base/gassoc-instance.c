/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* All that gassoc knows of an instance beyond its documented interface: its references, the order of
 * its dispose, and its flags. */

#include "gassoc-instance-private.h"

#include "gassoc-name-private.h"

/* For a weak notify: whether the object has a reference beside the one that is being dropped, as it
 * does in g_object_run_dispose(). */
gboolean
gassoc_object_survives_dispose (GObject *object)
{
  return g_atomic_int_get (&object->ref_count) > 1;
}

/* GLib 2.80 rewrote weak references and the last unref. */
static gboolean
has_old_unref (void)
{
  return glib_major_version == 2 && glib_minor_version < 80;
}

/* For a weak notify: whether it comes from the clearing of qdata, at the very end of finalize. A
 * newer GLib has run them all by then, the last with no reference left but before finalize. */
gboolean
gassoc_weak_notify_is_late (GObject *object)
{
  return gassoc_object_is_finalizing (object) && has_old_unref ();
}

/* Whether g_weak_ref_get() runs a toggle notification under the lock that all GWeakRefs share. */
gboolean
gassoc_weak_ref_toggles_under_lock (void)
{
  return has_old_unref ();
}

/* Whether g_weak_ref_get() would return @object, found without its lock and its reference. FALSE
 * proves nothing: GLib may be using the word as a lock, or may keep something else there. */
gboolean
gassoc_weak_ref_surely_holds (GWeakRef *ref, GObject *object)
{
  return g_atomic_pointer_get (&ref->priv.p) == object;
}

/* GObject's dispose takes all of an object's weak notifies away, and then calls them one by one. If
 * one of them frees something whose own weak notify is still to come, that can no longer be removed,
 * and is called on freed memory. So such work has to ride on the next step of the dispose. */
typedef struct
{
  GDestroyNotify func;
  gpointer data;
  GWeakRef ref;
  gpointer refs; /* GLib's list of the object's GWeakRefs, and what it clears that with */
  GDestroyNotify clear_refs;
} Rider;

static GSList *riders;
static GMutex riders_lock;

static void
rider_run (Rider *rider)
{
  rider->func (rider->data);
  g_free (rider);
}

/* From GLib 2.80, the next step invalidates the closures that watch the object, oldest first. */
static void
closure_invalidated (gpointer rider, GClosure *closure)
{
  rider_run (rider);
  g_closure_unref (closure);
}

static void
ride_on_closure (GObject *object, Rider *rider)
{
  GClosure *closure = g_closure_ref (g_closure_new_object (sizeof *closure, object));

  g_closure_sink (closure);
  g_closure_add_invalidate_notifier (closure, rider, closure_invalidated);
}

/* Before that, it removes the qdata that lists the object's GWeakRefs. */
static void
refs_removed (gpointer refs)
{
  GSList *link;
  Rider *rider;

  g_mutex_lock (&riders_lock);
  for (link = riders; ((Rider *) link->data)->refs != refs;)
    link = link->next;
  rider = link->data;
  riders = g_slist_delete_link (riders, link);
  g_mutex_unlock (&riders_lock);

  rider->clear_refs (refs);
  rider_run (rider);
}

static void
ride_on_refs (GObject *object, Rider *rider)
{
  static _Atomic (GQuark) cache;
  GQuark quark = gassoc_cached_quark (&cache, "GObject-weak-locations");
  gboolean is_riding;

  /* This makes sure that there is a list, and that it stays. */
  g_weak_ref_init (&rider->ref, object);

  g_mutex_lock (&riders_lock);
  rider->refs = g_object_get_qdata (object, quark);
  is_riding =
      rider->refs != NULL && g_object_replace_qdata (object, quark, rider->refs, rider->refs,
                                                     refs_removed, &rider->clear_refs);
  if (is_riding)
    riders = g_slist_prepend (riders, rider);
  g_mutex_unlock (&riders_lock);

  /* Otherwise another thread's dispose has just cleared the list. */
  if (!is_riding)
    rider_run (rider);
}

/* For a weak notify: calls @func within the same dispose, once the other weak notifies have run. */
void
gassoc_after_weak_notifies (GObject *object, GDestroyNotify func, gpointer data)
{
  Rider *rider = g_memdup2 (&(Rider){ .func = func, .data = data }, sizeof *rider);

  if (gassoc_object_is_finalizing (object))
    rider_run (rider);
  else if (has_old_unref ())
    ride_on_refs (object, rider);
  else
    ride_on_closure (object, rider);
}

static void
ignore (void)
{
}

/* Connects a handler to @object, to see that the flag is where it is looked for. */
gboolean
gassoc_object_try_notify_flag (GObject *object)
{
  g_signal_connect (object, "notify::any", ignore, NULL);

  return gassoc_object_may_have_notify_handler (object);
}
