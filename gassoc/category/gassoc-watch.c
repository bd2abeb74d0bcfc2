/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Notifies a weak property when its value dies. A value has one weak notify, never removed since
 * that would race with its death, and a queue of watches that are added and cancelled in constant
 * time. */

#include "gassoc-watch-private.h"

#include "gassoc-owner-private.h"
#include "gassoc/base/gassoc-internals-private.h"

static void
watch_unref (gpointer data)
{
  GassocWatch *watch = data;

  /* Release, and acquire by the last: every use comes before the free. */
  if (atomic_fetch_sub_explicit (&watch->ref_count, 1, memory_order_acq_rel) > 1)
    return;

  gassoc_weak_cell_unref (watch->value);
  g_clear_pointer (&watch->owner, gassoc_weak_cell_unref);
  g_thread_unref (watch->thread);
  g_free (watch);
}

/* The caller holds the value's watch_lock, and gets the watch's context if it was still queued. */
static GMainContext *
dequeue (GassocWatch *watch)
{
  if (watch->context != NULL)
    g_queue_unlink (&watch->value->watches, &watch->node);

  return g_steal_pointer (&watch->context);
}

/* Releases a watch that has left its slot. */
void
gassoc_watch_cancel (GassocWatch *watch)
{
  GMainContext *context;

  gassoc_lock (&watch->value->watch_lock);
  context = dequeue (watch);
  gassoc_unlock (&watch->value->watch_lock);

  g_clear_pointer (&context, g_main_context_unref);
  watch_unref (watch);
}

/* Empties the slot and notifies, unless a later write has taken the watch out and notified itself.
 * The slot must be emptied: in g_object_run_dispose() the GWeakRef still reads as alive. */
static gboolean
deliver (gpointer data)
{
  GassocWatch *watch = data;
  GassocKey *key = watch->key;
  g_autoptr (GObject) owner = watch->owner != NULL ? gassoc_weak_cell_dup (watch->owner) : NULL;
  GassocSlot *slot = owner != NULL ? gassoc_owner_lookup (owner, key) : NULL;
  GassocHeld held = { gassoc_bits_from_pointer (watch), gassoc_hold_of (GASSOC_POLICY_WEAK) };

  if (slot != NULL && gassoc_slot_compare_exchange (slot, &held, FALSE, gassoc_held_none (key)))
    {
      gassoc_held_release (key, held);
      gassoc_owner_notify (owner, key);
    }

  return G_SOURCE_REMOVE;
}

static void
deliver_in (GassocWatch *watch, GMainContext *context)
{
  /* Not g_main_context_invoke(), which would run it here if the context happened to be idle. */
  g_autoptr (GSource) source = g_idle_source_new ();

  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_static_name (source, "[gassoc] weak property");
  g_source_set_callback (source, deliver, watch, watch_unref);
  g_source_attach (source, context);
}

static void
value_died (gpointer data, GObject *value G_GNUC_UNUSED)
{
  GassocWeakCell *cell = data;

  gassoc_lock (&cell->watch_lock);
  cell->is_watched = FALSE;

  /* Counted first, so that a handler which stores the dying value again cannot make this
   * endless. */
  for (guint n = cell->watches.length; n > 0 && cell->watches.length > 0; n--)
    {
      GassocWatch *watch = g_queue_peek_head (&cell->watches);
      GMainContext *context = dequeue (watch);

      /* Relaxed: the slot's reference cannot go while the lock is held. */
      atomic_fetch_add_explicit (&watch->ref_count, 1, memory_order_relaxed);
      gassoc_unlock (&cell->watch_lock);

      if (watch->thread == g_thread_self ())
        {
          deliver (watch);
          watch_unref (watch);
        }
      else
        deliver_in (watch, context);

      g_main_context_unref (context);
      gassoc_lock (&cell->watch_lock);
    }

  gassoc_unlock (&cell->watch_lock);
  gassoc_weak_cell_unref (cell);
}

GassocWatch *
gassoc_watch_new (GObject *owner, GassocKey *key, GObject *value)
{
  GassocWatch *watch = g_new0 (GassocWatch, 1);
  GassocWeakCell *cell = gassoc_weak_cell_for (value);
  gboolean was_watched;

  atomic_init (&watch->ref_count, 1);
  watch->value = cell;
  watch->owner = gassoc_object_is_finalizing (owner) ? NULL : gassoc_weak_cell_for (owner);
  watch->key = key;
  watch->thread = g_thread_ref (g_thread_self ());
  watch->context = g_main_context_ref_thread_default ();
  watch->node.data = watch;

  gassoc_lock (&cell->watch_lock);
  g_queue_push_tail_link (&cell->watches, &watch->node);
  was_watched = cell->is_watched;
  cell->is_watched = TRUE;
  gassoc_unlock (&cell->watch_lock);

  if (!was_watched)
    g_object_weak_ref (value, value_died, gassoc_weak_cell_ref (cell));

  return watch;
}
