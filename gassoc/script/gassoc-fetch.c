/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads for the overrides of bindings that mishandle a GValue that they allocate. */

#include "gassoc-fetch.h"

#include "gassoc-runtimes-private.h"

#include "gassoc/association/gassoc-key-private.h"

#include <gassoc/gassoc-script.h>

static const GValue *
move_value (const GValue *source, GValue *dest)
{
  GValue old = *dest;

  *dest = *source;
  g_value_unset (&old);
  return dest;
}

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
  *value = move_value (&fresh, store);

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
  *result = move_value (&fresh, store);

  return ok;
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
  *value = move_value (&fresh, store);

  return TRUE;
}
