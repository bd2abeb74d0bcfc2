/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-callback-private.h"

#include "gassoc/association/gassoc-key-private.h"
#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/base/gassoc-error-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <gassoc/gassoc-class-value.h>
#include <gassoc/gassoc-protocol.h>
#include <gassoc/gassoc-script.h>
#include <gassoc/gassoc-signal.h>

/**
 * SECTION:gassoc-script
 * @title: Support for scripts
 * @short_description: Forms of other calls that PyGObject and gjs can use
 *
 * The overrides for Python and gjs are built on these. C has no need of them.
 */

/**
 * gassoc_fetch_value:
 * @object: (nullable): the owner, or %NULL for a class value
 * @type: the owner of a class value, or else %G_TYPE_NONE
 * @key: a key of any type
 * @store: (transfer none): a #GValue of the caller's, initialised or zeroed, whose contents are
 *   replaced
 * @value: (out) (transfer none): return location for @store, which makes a binding unpack it
 * @error: return location for an error
 *
 * As gassoc_try_get_value() or gassoc_type_try_get_value(), for the overrides of bindings that
 * mishandle a #GValue of their own: gjs 1.74 leaks what it holds, and PyGObject 3.42 keeps a
 * pointer to a boxed value that it frees.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: whether there is a value
 *
 * Since: 1.0
 */
gboolean
gassoc_fetch_value (GObject *object,
                    GType type,
                    GassocKey *key,
                    GValue *store,
                    const GValue **value,
                    GError **error)
{
  GValue fresh = G_VALUE_INIT;
  gboolean found;

  g_return_val_if_fail (key != NULL && store != NULL && value != NULL, FALSE);

  if (object == NULL && type == G_TYPE_NONE)
    return gassoc_key_refuse (key, error, "there is no owner");

  found = object != NULL ? gassoc_try_get_value (object, key, &fresh, error)
                         : gassoc_type_try_get_value (type, key, &fresh, error);
  *value = gassoc_value_move (&fresh, store);

  return found;
}

/**
 * gassoc_fetch_result:
 * @object: (nullable): the instance, or %NULL for a class method
 * @type: the type that a class method gets, or else %G_TYPE_NONE
 * @from: %G_TYPE_NONE; or, to chain up, the ancestor whose method to call
 * @selector: the method's name and signature
 * @n_args: the number of arguments after the instance or the type
 * @args: (array length=n_args) (nullable): pointers to the arguments, since PyGObject 3.58 leaks
 *   what it copies into an array of values
 * @store: (transfer none): a #GValue of the caller's, initialised or zeroed, whose contents are
 *   replaced
 * @result: (out) (transfer none): return location for @store, which makes a binding unpack it
 * @error: return location for an error
 *
 * As gassoc_invoke_method() or gassoc_invoke_class_method(), in the manner of gassoc_fetch_value().
 *
 * Thread safety: safe from any thread. The method runs under no lock.
 *
 * Returns: whether the method was called
 *
 * Since: 1.0
 */
gboolean
gassoc_fetch_result (GObject *object,
                     GType type,
                     GType from,
                     GassocSelector *selector,
                     guint n_args,
                     const GValue **args,
                     GValue *store,
                     const GValue **result,
                     GError **error)
{
  GValue fresh = G_VALUE_INIT;
  GValue *borrowed;
  gboolean ok;

  g_return_val_if_fail (store != NULL && result != NULL, FALSE);
  g_return_val_if_fail (n_args == 0 || args != NULL, FALSE);

  borrowed = g_new0 (GValue, n_args);
  for (guint i = 0; i < n_args; i++)
    borrowed[i] = args[i] != NULL ? *args[i] : (GValue){ .g_type = G_TYPE_POINTER };

  ok = object != NULL
           ? gassoc_invoke_method (object, from, selector, n_args, borrowed, &fresh, error)
           : gassoc_invoke_class_method (type, from, selector, n_args, borrowed, &fresh, error);
  g_free (borrowed);

  gassoc_value_disarm_null (&fresh);
  *result = gassoc_value_move (&fresh, store);

  return ok;
}

/* Sets @converted to what g_object_set_property() takes without a warning, or says why it
 * cannot. */
static char *
convert_for_property (GParamSpec *pspec, const GValue *value, GValue *converted)
{
  char *cause = NULL;

  if (pspec == NULL)
    return g_strdup ("there is no such property");
  if ((pspec->flags & (G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY)) != G_PARAM_WRITABLE)
    return g_strdup ("it is not writable");

  g_value_init (converted, pspec->value_type);
  if (value == NULL && !g_value_fits_pointer (converted))
    return g_strdup_printf ("a %s cannot be null", g_type_name (pspec->value_type));
  if (value != NULL && !gassoc_convert (value, converted, &cause))
    return cause;
  if (g_param_value_validate (pspec, converted) && !(pspec->flags & G_PARAM_LAX_VALIDATION))
    return g_strdup ("the value is invalid or out of range");

  return NULL;
}

/**
 * gassoc_try_set_property:
 * @object: an object
 * @name: the name of one of its properties, injected or not
 * @value: (transfer none) (nullable): the value, converted as by gassoc_set_value()
 * @error: return location for an error
 *
 * As g_object_set_property(), with a refusal as an error. It is how bindings write a computed
 * property, which has no key.
 *
 * Thread safety: that of the property.
 *
 * Returns: whether the value was accepted
 *
 * Since: 1.0
 */
gboolean
gassoc_try_set_property (GObject *object, const char *name, const GValue *value, GError **error)
{
  g_auto (GValue) converted = G_VALUE_INIT;
  g_autofree char *cause = NULL;

  g_return_val_if_fail (G_IS_OBJECT (object), FALSE);
  g_return_val_if_fail (name != NULL, FALSE);

  cause = convert_for_property (g_object_class_find_property (G_OBJECT_GET_CLASS (object), name),
                                value, &converted);
  if (cause != NULL)
    return gassoc_fail (error, GASSOC_ERROR_REFUSED, "Property '%s' of %s refused a value: %s",
                        name, G_OBJECT_TYPE_NAME (object), cause);

  g_object_set_property (object, name, &converted);
  return TRUE;
}

/**
 * gassoc_fetch_property:
 * @object: an object
 * @name: the name of one of its properties, injected or not
 * @store: (transfer none): a #GValue of the caller's, initialised or zeroed, whose contents are
 *   replaced
 * @value: (out) (transfer none): return location for @store, which makes a binding unpack it
 * @error: return location for an error
 *
 * As g_object_get_property(), in the manner of gassoc_fetch_value().
 *
 * Thread safety: that of the property.
 *
 * Returns: whether @object has such a property, and it is readable
 *
 * Since: 1.0
 */
gboolean
gassoc_fetch_property (GObject *object,
                       const char *name,
                       GValue *store,
                       const GValue **value,
                       GError **error)
{
  GValue fresh = G_VALUE_INIT;
  GParamSpec *pspec;

  g_return_val_if_fail (G_IS_OBJECT (object), FALSE);
  g_return_val_if_fail (name != NULL && store != NULL && value != NULL, FALSE);

  pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), name);
  if (pspec == NULL || !(pspec->flags & G_PARAM_READABLE))
    return gassoc_fail (error, GASSOC_ERROR_REFUSED, "%s has no readable property '%s'",
                        G_OBJECT_TYPE_NAME (object), name);

  g_object_get_property (object, name, &fresh);
  gassoc_value_disarm_null (&fresh);
  *value = gassoc_value_move (&fresh, store);

  return TRUE;
}

/**
 * gassoc_try_adapt: (rename-to gassoc_adapt)
 * @object: an object
 * @iface: an interface
 * @error: return location for an error
 *
 * As gassoc_adapt(), with an error if @iface is not an interface.
 *
 * Thread safety: as gassoc_adapt().
 *
 * Returns: (transfer full) (nullable): an implementor of @iface, or %NULL
 *
 * Since: 1.0
 */
GObject *
gassoc_try_adapt (GObject *object, GType iface, GError **error)
{
  if (G_TYPE_IS_INTERFACE (iface))
    return gassoc_adapt (object, iface);

  gassoc_fail (error, GASSOC_ERROR_REFUSED,
               "Nothing can be adapted to %s, which is not an interface",
               gassoc_type_label (iface));
  return NULL;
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
