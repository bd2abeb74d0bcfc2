/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

gboolean gassoc_call_is_possible (GClosure *closure);
void
gassoc_call (GClosure *closure, GObject *object, guint n_args, const GValue *args, GValue *result);
void
gassoc_call_when_possible (GClosure *closure, GObject *object, guint n_args, const GValue *args);
void gassoc_call_enter_constructor (GType type);
void gassoc_call_leave_constructor (void);
void gassoc_call_release (gpointer closure);
