/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

gboolean gassoc_marshal_is_needed_for (GType type);
void gassoc_marshal (GClosure *closure,
                     GValue *result,
                     guint n_values,
                     const GValue *values,
                     gpointer hint,
                     gpointer marshal_data);
