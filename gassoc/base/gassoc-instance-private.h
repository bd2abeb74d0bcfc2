/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

gboolean gassoc_object_survives_dispose (GObject *object);
gboolean gassoc_weak_notify_is_late (GObject *object);
gboolean gassoc_weak_ref_surely_holds (GWeakRef *ref, GObject *object);
gboolean gassoc_weak_ref_toggles_under_lock (void);
void gassoc_after_weak_notifies (GObject *object, GDestroyNotify func, gpointer data);
gboolean gassoc_object_try_notify_flag (GObject *object);

/* It is flagged in the lowest bit of the qdata. */
static inline gboolean
gassoc_object_has_toggle_ref (GObject *object)
{
  return GPOINTER_TO_SIZE (g_atomic_pointer_get (&object->qdata)) & 1;
}

/* An object in finalize cannot be referenced or notified, and qdata set on it may never be
 * freed. */
static inline gboolean
gassoc_object_is_finalizing (GObject *object)
{
  return g_atomic_int_get (&object->ref_count) == 0;
}

/* Whether an unref will run no foreign code, unless another thread unrefs too. A toggle reference is
 * told when one other is left. */
static inline gboolean
gassoc_object_outlives_unref (GObject *object)
{
  return (int) g_atomic_int_get (&object->ref_count) > 1 + gassoc_object_has_toggle_ref (object);
}

/* Does what g_object_ref_sink() does. Asking first is cheaper than its atomic operation. */
static inline gpointer
gassoc_object_retain (gpointer object)
{
  return G_UNLIKELY (g_object_is_floating (object)) ? g_object_ref_sink (object)
                                                    : g_object_ref (object);
}

/* Takes a reference and runs no foreign code, or returns FALSE: if the object is in finalize, or if
 * its toggle reference would have to be told. */
static inline gboolean
gassoc_object_try_ref (GObject *object)
{
  int count;

  do
    {
      count = g_atomic_int_get (&object->ref_count);
      if (count == 0 || (count == 1 && gassoc_object_has_toggle_ref (object)))
        return FALSE;
    }
  while (!g_atomic_int_compare_and_exchange ((int *) &object->ref_count, count, count + 1));

  return TRUE;
}

/* FALSE proves that the object has no handler of "notify". Where pointers have 64 bits, the padding
 * after its reference count has a flag that says whether it has ever had one. */
static inline gboolean
gassoc_object_may_have_notify_handler (GObject *object)
{
  return sizeof (gpointer) != 8 || (g_atomic_int_get (&object->ref_count + 1) & 1 << 2) != 0;
}
