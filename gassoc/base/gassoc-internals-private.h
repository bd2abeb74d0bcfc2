/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

typedef void (*GassocLockedFunc) (gpointer data);

gboolean gassoc_object_is_finalizing (GObject *object);
gboolean gassoc_weak_ref_surely_holds (GWeakRef *ref, GObject *object);
GParamSpec *gassoc_param_spec_adopt (GParamSpec *pspec);
GParamSpec *gassoc_param_spec_clone (GParamSpec *pspec);

void gassoc_with_class_lock (GassocLockedFunc func, gpointer data);

/* These need the class lock, and the last two need gassoc_internals_check() to have passed. */
gboolean gassoc_internals_check (GError **error);
GObjectClass *gassoc_class_peek_begun (GType type);
void gassoc_class_install_property (GObjectClass *klass, guint id, GParamSpec *pspec);
