/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

typedef void (*GassocLockedFunc) (gpointer data);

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

/* g_value_get_string() without its type check. GLib's own marshallers read a string so. */
static inline const char *
gassoc_value_peek_string (const GValue *value)
{
  return value->data[0].v_pointer;
}
