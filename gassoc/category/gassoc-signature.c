/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-signature-private.h"

#include "gassoc/base/gassoc-type-private.h"

#include <string.h>

GType *
gassoc_signature_collect (guint n_params, va_list args)
{
  GType *types = g_new (GType, n_params);

  for (guint i = 0; i < n_params; i++)
    types[i] = va_arg (args, GType);

  return types;
}

/* The caller frees param_types. */
GassocSignature
gassoc_signature_new (GType return_type, guint n_params, const GType *param_types)
{
  return (GassocSignature){ return_type, n_params,
                            g_memdup2 (param_types, n_params * sizeof (GType)) };
}

gboolean
gassoc_signature_equal (const GassocSignature *a, const GassocSignature *b)
{
  return a->return_type == b->return_type && a->n_params == b->n_params &&
         (a->n_params == 0 ||
          memcmp (a->param_types, b->param_types, a->n_params * sizeof (GType)) == 0);
}

/* Says why GValues cannot carry the arguments and the result, or returns NULL if they can. */
char *
gassoc_signature_objection (const GassocSignature *self)
{
  if (self->return_type != G_TYPE_NONE && ((self->return_type & G_SIGNAL_TYPE_STATIC_SCOPE) ||
                                           !gassoc_type_has_values (self->return_type)))
    return g_strdup_printf ("the return type %s is not a value type",
                            gassoc_type_label (self->return_type));

  for (guint i = 0; i < self->n_params; i++)
    if (!gassoc_type_has_values (self->param_types[i] & ~G_SIGNAL_TYPE_STATIC_SCOPE))
      return g_strdup_printf ("the type %s of parameter %u is not a value type",
                              gassoc_type_label (self->param_types[i]), i + 1);

  return NULL;
}
