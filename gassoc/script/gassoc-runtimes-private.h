/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc-category.h>

void gassoc_runtimes_register (void);
void gassoc_value_disarm_null (GValue *value);

void gassoc_python_attach (GClosure *copy);
gboolean gassoc_python_check_attached (GType argument_type, GError **error);
gboolean gassoc_python_is_value_type (GType type);
gboolean gassoc_python_knows (GObject *object);

void gassoc_gjs_attach (GClosure *sample, GassocCategoryFunc observer);
gboolean gassoc_gjs_owns (GClosure *closure);
gboolean gassoc_gjs_knows (GObject *object);
gboolean gassoc_gjs_has_let_go (GObject *object);
gboolean gassoc_gjs_is_here (void);
gboolean gassoc_gjs_is_collecting (void);
