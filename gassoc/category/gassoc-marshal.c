/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Before GLib 2.89 the generic marshaller crashes on another library's fundamental type, such as
 * GdkEvent or GtkExpression. To C those are pointers, and this passes them as that. */

#include "gassoc-marshal-private.h"

#include "gassoc/base/gassoc-internals-private.h"

gboolean
gassoc_marshal_is_needed_for (GType type)
{
  /* GLib's own fundamental types end with GVariant. */
  return G_TYPE_FUNDAMENTAL (type & ~G_SIGNAL_TYPE_STATIC_SCOPE) > G_TYPE_VARIANT;
}

/* A type whose GValue is more than a pointer, as GstFraction's is, comes as the GValue itself. */
static GValue
as_pointer (const GValue *value)
{
  GValue pointer = G_VALUE_INIT;

  g_value_set_pointer (g_value_init (&pointer, G_TYPE_POINTER), g_value_fits_pointer (value)
                                                                    ? g_value_peek_pointer (value)
                                                                    : (gpointer) value);

  return pointer;
}

void
gassoc_marshal (GClosure *closure,
                GValue *result,
                guint n_values,
                const GValue *values,
                gpointer hint,
                gpointer marshal_data)
{
  GValue *borrowed = g_newa (GValue, n_values);
  GValue pointer = G_VALUE_INIT;

  for (guint i = 0; i < n_values; i++)
    borrowed[i] = gassoc_marshal_is_needed_for (G_VALUE_TYPE (&values[i])) ? as_pointer (&values[i])
                                                                           : values[i];

  if (result == NULL || !gassoc_marshal_is_needed_for (G_VALUE_TYPE (result)))
    {
      g_cclosure_marshal_generic (closure, result, n_values, borrowed, hint, marshal_data);
      return;
    }

  g_cclosure_marshal_generic (closure, g_value_init (&pointer, G_TYPE_POINTER), n_values, borrowed,
                              hint, marshal_data);
  if (g_value_fits_pointer (result))
    gassoc_value_take_pointer (g_value_reset (result), g_value_get_pointer (&pointer));
}
