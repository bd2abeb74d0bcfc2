/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* The types of a signal or a method, without the instance. */
typedef struct
{
  GType return_type;
  guint n_params;
  GType *param_types;
} GassocSignature;

GType *gassoc_signature_collect (guint n_params, va_list args);
GassocSignature gassoc_signature_new (GType return_type, guint n_params, const GType *param_types);
gboolean gassoc_signature_equal (const GassocSignature *a, const GassocSignature *b);
char *gassoc_signature_objection (const GassocSignature *self);
