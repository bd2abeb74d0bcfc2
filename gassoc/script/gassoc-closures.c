/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The forms of calls that take a GClosure, which is what a script can pass. */

#include "gassoc-closures-private.h"

#include "gassoc-call-private.h"

#include "gassoc/association/gassoc-key-private.h"
#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/base/gassoc-type-private.h"
#include "gassoc/category/gassoc-callback-private.h"
#include "gassoc/category/gassoc-pspec-private.h"

#include <gassoc/gassoc-property.h>
#include <gassoc/gassoc-script.h>
#include <gassoc/gassoc-signal.h>

static GassocTypeTable copier_closures;

static gpointer
copy_by_closure (gpointer object)
{
  g_auto (GValue) copy = G_VALUE_INIT;

  gassoc_call (gassoc_type_table_lookup (&copier_closures, G_OBJECT_TYPE (object)), object, 0, NULL,
               g_value_init (&copy, G_TYPE_OBJECT));

  return g_value_dup_object (&copy);
}

/**
 * gassoc_register_copier_closure:
 * @type: an object type or interface
 * @copy: (transfer none): takes an object and returns its copy; a floating reference is sunk
 * @error: return location for an error
 *
 * As gassoc_register_copier(), with a closure that has a marshaller, as a script's does. It is kept
 * for good.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: whether @type can have such a copier
 *
 * Since: 1.0
 */
gboolean
gassoc_register_copier_closure (GType type, GClosure *copy, GError **error)
{
  g_return_val_if_fail (copy != NULL && !G_CLOSURE_NEEDS_MARSHAL (copy), FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (gassoc_kind_of (type) != GASSOC_KIND (object))
    return gassoc_fail (error, GASSOC_ERROR_REFUSED,
                        "A closure cannot copy a %s, which is no object type or interface",
                        gassoc_type_label (type));

  gassoc_type_table_insert (&copier_closures, type, gassoc_closure_hold (copy));
  gassoc_register_copier (type, copy_by_closure);

  return TRUE;
}

static void
get_by_closure (GObject *object, GValue *value, gpointer closure)
{
  gassoc_call (closure, object, 0, NULL, value);
}

static void
set_by_closure (GObject *object, const GValue *value, gpointer closure)
{
  gassoc_call_when_possible (closure, object, 1, value);
}

/**
 * gassoc_category_add_getter_closure:
 * @self: a category that is not installed
 * @name: the property's name
 * @type: the type of its value
 * @get: (transfer none): takes the object and returns the value; a floating reference is sunk
 *
 * As gassoc_category_add_getter(), with a closure, which is what scripts can pass.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_getter_closure (GassocCategory *self,
                                    const char *name,
                                    GType type,
                                    GClosure *get)
{
  g_return_if_fail (get != NULL);

  gassoc_category_add_getter (self, name, type, get_by_closure, gassoc_closure_hold (get),
                              (GDestroyNotify) g_closure_unref);
}

/**
 * gassoc_category_add_setter_closure:
 * @self: a category that is not installed
 * @name: the name of a property from gassoc_category_add_getter_closure()
 * @set: (transfer none): takes the object and the new value; a floating reference is sunk
 *
 * As gassoc_category_add_setter(), with a closure.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_setter_closure (GassocCategory *self, const char *name, GClosure *set)
{
  g_return_if_fail (set != NULL);

  gassoc_category_add_setter (self, name, set_by_closure, gassoc_closure_hold (set),
                              gassoc_call_release);
}

/* As gassoc_category_add_computed(). Either closure may be NULL. */
void
gassoc_category_add_closures (GassocCategory *self, GParamSpec *pspec, GClosure *get, GClosure *set)
{
  const char *name = pspec != NULL ? g_intern_string (pspec->name) : NULL;

  gassoc_category_add_computed (self, pspec, get != NULL ? get_by_closure : NULL, NULL,
                                gassoc_closure_hold (get),
                                get != NULL ? (GDestroyNotify) g_closure_unref : NULL);
  if (set != NULL)
    gassoc_category_add_setter_closure (self, name, set);
}

/**
 * gassoc_category_add_computed_full:
 * @self: a category that is not installed
 * @name: the property's name
 * @nick: (nullable): its label
 * @blurb: (nullable): its description
 * @type: the type of its value
 * @minimum: (transfer none) (nullable): a number's least value, or %NULL for its type's
 * @maximum: (transfer none) (nullable): a number's greatest value, or %NULL for its type's
 * @flags: its flags; the strings are copied whatever these say
 * @get: (transfer none) (nullable): as for gassoc_category_add_getter_closure()
 * @set: (transfer none) (nullable): as for gassoc_category_add_setter_closure()
 *
 * As gassoc_category_add_computed(), with closures, and with no need for a #GParamSpec.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_computed_full (GassocCategory *self,
                                   const char *name,
                                   const char *nick,
                                   const char *blurb,
                                   GType type,
                                   const GValue *minimum,
                                   const GValue *maximum,
                                   GParamFlags flags,
                                   GClosure *get,
                                   GClosure *set)
{
  GassocPspecInfo info = { name, nick, blurb, type, minimum, maximum, NULL, flags };

  g_return_if_fail (GASSOC_IS_CATEGORY (self));

  gassoc_category_add_closures (self, gassoc_pspec_new (self, &info), get, set);
}

static void
marshal_type_name (GClosure *closure,
                   GValue *result,
                   guint n_values,
                   const GValue *values,
                   gpointer hint,
                   gpointer marshal_data G_GNUC_UNUSED)
{
  g_autofree GValue *borrowed = g_memdup2 (values, n_values * sizeof *values);

  g_value_set_static_string (gassoc_value_init_out (&borrowed[0], G_TYPE_STRING),
                             g_type_name (g_value_get_gtype (&values[0])));
  g_closure_invoke (closure->data, result, n_values, borrowed, hint);
}

static void
release_method (gpointer method, GClosure *closure G_GNUC_UNUSED)
{
  g_closure_unref (method);
}

/**
 * gassoc_category_add_class_method_by_type_name:
 * @self: a category that is not installed
 * @selector: the method's name and signature
 * @method: (transfer none): takes the type's name, then the parameters; a floating reference is
 *   sunk
 *
 * As gassoc_category_add_class_method_closure(), for gjs, whose closures cannot be given a #GType.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_class_method_by_type_name (GassocCategory *self,
                                               GassocSelector *selector,
                                               GClosure *method)
{
  GClosure *closure;

  g_return_if_fail (method != NULL);

  closure = g_closure_new_simple (sizeof (GClosure), gassoc_closure_hold (method));
  g_closure_set_marshal (closure, marshal_type_name);
  g_closure_add_finalize_notifier (closure, method, release_method);
  gassoc_category_add_class_method_closure (self, selector, closure);
}

typedef struct
{
  GClosure *combine;
  GClosure *proceed;
} Closures;

static void
closures_free (gpointer data)
{
  Closures *closures = data;

  g_closure_unref (closures->combine);
  g_clear_pointer (&closures->proceed, g_closure_unref);
  g_free (closures);
}

static gboolean
accumulate_by_closures (GSignalInvocationHint *hint,
                        GValue *total,
                        const GValue *returned,
                        gpointer data)
{
  Closures *closures = data;
  GValue args[5] = { *total, *returned }; /* the first is taken over, the second borrowed */
  GValue proceeds = G_VALUE_INIT;

  g_value_set_uint (g_value_init (&args[2], G_TYPE_UINT), hint->signal_id);
  g_value_set_string (g_value_init (&args[3], G_TYPE_STRING), g_quark_to_string (hint->detail));
  g_value_set_uint (g_value_init (&args[4], G_TYPE_UINT), hint->run_type);

  g_closure_invoke (closures->combine, gassoc_value_init_out (total, G_VALUE_TYPE (&args[0])),
                    G_N_ELEMENTS (args), args, NULL);
  g_value_unset (&args[0]);
  g_value_unset (&args[3]);

  g_value_set_boolean (g_value_init (&proceeds, G_TYPE_BOOLEAN), TRUE);
  if (closures->proceed != NULL)
    g_closure_invoke (closures->proceed, &proceeds, 1, total, NULL);

  return g_value_get_boolean (&proceeds);
}

/**
 * gassoc_category_set_accumulator_closures:
 * @self: a category that is not installed
 * @name: the name of a signal that has been added to it, and has a return value
 * @combine: (transfer none): takes the result so far, what a handler returned, and the signal's id,
 *   detail and stage; returns the new result
 * @proceed: (transfer none) (nullable): takes the new result, and returns whether the emission goes
 *   on; with %NULL it always does
 *
 * As gassoc_category_set_accumulator(), for scripts, whose functions cannot write to a #GValue.
 * Floating references are sunk.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_set_accumulator_closures (GassocCategory *self,
                                          const char *name,
                                          GClosure *combine,
                                          GClosure *proceed)
{
  Closures *closures;

  g_return_if_fail (combine != NULL);

  closures = g_new (Closures, 1);
  closures->combine = gassoc_closure_hold (combine);
  closures->proceed = gassoc_closure_hold (proceed);
  gassoc_category_set_accumulator (self, name, accumulate_by_closures, closures, closures_free);
}
