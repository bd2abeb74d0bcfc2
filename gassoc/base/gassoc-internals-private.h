/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

typedef void (*GassocLockedFunc) (gpointer data);

gboolean gassoc_object_has_toggle_ref (GObject *object);
gboolean gassoc_object_survives_dispose (GObject *object);
gboolean gassoc_weak_notify_is_late (GObject *object);
gboolean gassoc_weak_ref_surely_holds (GWeakRef *ref, GObject *object);
gboolean gassoc_weak_ref_toggles_under_lock (void);
void gassoc_value_take_pointer (GValue *value, gpointer owned);
gboolean gassoc_param_spec_is_floating (gpointer pspec);
GParamSpec *gassoc_param_spec_clone (GParamSpec *pspec);

void gassoc_with_class_lock (GassocLockedFunc func, gpointer data);

/* These need the class lock, and the rest need the first to have passed. */
gboolean gassoc_internals_check (GError **error);
GObjectClass *gassoc_class_peek_begun (GType type);
gsize gassoc_interface_get_size (GType iface);
void gassoc_pool_add (GObjectClass *klass, guint id, GParamSpec *entry);
void gassoc_pool_add_hidden (guint id, GParamSpec *pspec);
void gassoc_pool_hide (GParamSpec *entry);
void gassoc_pool_show (GParamSpec *entry, GType type, GParamSpec *target);

/* An object in finalize cannot be referenced or notified, and qdata set on it may never be
 * freed. */
static inline gboolean
gassoc_object_is_finalizing (GObject *object)
{
  return g_atomic_int_get (&object->ref_count) == 0;
}

/* Whether an unref will run no foreign code, unless another thread unrefs too. A toggle reference,
 * which is flagged in the lowest bit of the qdata, is told when one other is left. */
static inline gboolean
gassoc_object_outlives_unref (GObject *object)
{
  return (gsize) g_atomic_int_get (&object->ref_count) >
         1 + (GPOINTER_TO_SIZE (g_atomic_pointer_get (&object->qdata)) & 1);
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
