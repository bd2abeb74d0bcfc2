/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Calling a method with GValues, whichever language defined it. */

#include "gassoc-callback-private.h"
#include "gassoc-selector-private.h"

#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/base/gassoc-type-private.h"

typedef struct
{
  GassocSelector *selector;
  GassocTypeTable *table;
  const char *noun;
  GType type;
  GType from;
  GValue receiver;
} Call;

static gboolean
convert_arguments (const Call *call, const GValue *args, GValue *values, GError **error)
{
  const GassocSignature *signature = &call->selector->signature;
  g_autofree char *cause = NULL;

  for (guint i = 0; i < signature->n_params; i++)
    if (!gassoc_convert (
            &args[i],
            g_value_init (&values[i], signature->param_types[i] & ~G_SIGNAL_TYPE_STATIC_SCOPE),
            &cause))
      return gassoc_fail (error, GASSOC_ERROR_REFUSED, "Argument %u of the %s '%s' is refused: %s",
                          i + 1, call->noun, call->selector->name, cause);

  return TRUE;
}

static gboolean
enter (gpointer data, gpointer user_data G_GNUC_UNUSED)
{
  GassocMethod *method = data;

  return gassoc_callback_enter (method->member.category, &method->closure);
}

/* If the nearest method's category has just been uninstalled, an ancestor's may serve. */
static GassocMethod *
enter_nearest (GassocTypeTable *table, GType type)
{
  GassocMethod *method = gassoc_type_table_lookup (table, type);

  if (method == NULL || enter (method, NULL))
    return method;

  return gassoc_type_table_search (table, type, enter, NULL);
}

/* Returns a method whose callback has been entered. */
static GassocMethod *
find_method (const Call *call, guint n_args, GError **error)
{
  GType from = call->from == G_TYPE_INVALID || call->from == G_TYPE_NONE ? call->type : call->from;
  const char *name = call->selector->name;
  GassocMethod *method;

  if (!g_type_is_a (call->type, from))
    gassoc_fail (error, GASSOC_ERROR_REFUSED, "The %s '%s' of %s cannot be called on %s",
                 call->noun, name, gassoc_type_label (from), gassoc_type_label (call->type));
  else if (n_args != call->selector->signature.n_params)
    gassoc_fail (error, GASSOC_ERROR_REFUSED, "The %s '%s' takes %u arguments, not %u", call->noun,
                 name, call->selector->signature.n_params, n_args);
  else if ((method = enter_nearest (call->table, from)) == NULL)
    gassoc_fail (error, GASSOC_ERROR_NO_METHOD, "%s has no %s '%s'", gassoc_type_label (from),
                 call->noun, name);
  else
    return method;

  return NULL;
}

/* Takes over the call's receiver. */
static gboolean
invoke (Call *call, guint n_args, const GValue *args, GValue *result, GError **error)
{
  GType return_type = call->selector->signature.return_type;
  guint n_values = call->selector->signature.n_params + 1;
  GValue *values = g_newa0 (GValue, n_values);
  GassocMethod *method = find_method (call, n_args, error);
  g_auto (GValue) unwanted = G_VALUE_INIT;
  gboolean ok;

  values[0] = call->receiver;
  result = gassoc_value_init_out (result != NULL ? result : &unwanted,
                                  return_type != G_TYPE_NONE ? return_type : G_TYPE_POINTER);

  ok = method != NULL && convert_arguments (call, args, values + 1, error);
  if (ok)
    g_closure_invoke (method->closure.data, return_type != G_TYPE_NONE ? result : NULL, n_values,
                      values, NULL);
  if (method != NULL)
    gassoc_callback_leave (method->member.category, &method->closure);

  for (guint i = 0; i < n_values; i++)
    g_value_unset (&values[i]);

  return ok;
}

/**
 * gassoc_invoke_method:
 * @object: the instance
 * @from: %G_TYPE_NONE; or, to chain up, the ancestor whose method to call
 * @selector: the method's name and signature
 * @n_args: the number of arguments after the instance
 * @args: (array length=n_args) (nullable): the arguments, converted as by gassoc_set_value()
 * @result: (out caller-allocates) (optional): an uninitialised #GValue; unset it afterwards
 * @error: return location for an error
 *
 * Calls an instance method that was defined in any language. @result is always initialised: to the
 * return type, or to a %NULL pointer if the method returns nothing.
 *
 * Thread safety: safe from any thread. The method runs under no lock.
 *
 * Returns: whether the method was called
 *
 * Since: 1.0
 */
gboolean
gassoc_invoke_method (GObject *object,
                      GType from,
                      GassocSelector *selector,
                      guint n_args,
                      const GValue *args,
                      GValue *result,
                      GError **error)
{
  Call call;

  g_return_val_if_fail (G_IS_OBJECT (object), FALSE);
  g_return_val_if_fail (selector != NULL, FALSE);
  g_return_val_if_fail (n_args == 0 || args != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  call =
      (Call){ selector, &selector->methods, "method", G_OBJECT_TYPE (object), from, G_VALUE_INIT };
  g_value_init_from_instance (&call.receiver, object);

  return invoke (&call, n_args, args, result, error);
}

/**
 * gassoc_invoke_class_method:
 * @type: the type that the method gets
 * @from: %G_TYPE_NONE; or, to chain up, the ancestor whose method to call
 * @selector: the method's name and signature
 * @n_args: the number of arguments after the type
 * @args: (array length=n_args) (nullable): the arguments, converted as by gassoc_set_value()
 * @result: (out caller-allocates) (optional): an uninitialised #GValue; unset it afterwards
 * @error: return location for an error
 *
 * As gassoc_invoke_method(), for a class method.
 *
 * Thread safety: safe from any thread. The method runs under no lock.
 *
 * Returns: whether the method was called
 *
 * Since: 1.0
 */
gboolean
gassoc_invoke_class_method (GType type,
                            GType from,
                            GassocSelector *selector,
                            guint n_args,
                            const GValue *args,
                            GValue *result,
                            GError **error)
{
  Call call;

  g_return_val_if_fail (selector != NULL, FALSE);
  g_return_val_if_fail (n_args == 0 || args != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  call = (Call){ selector, &selector->class_methods, "class method", type, from, G_VALUE_INIT };
  g_value_set_gtype (g_value_init (&call.receiver, G_TYPE_GTYPE), type);

  return invoke (&call, n_args, args, result, error);
}
