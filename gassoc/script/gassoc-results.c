/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The calls that return a value, as the introspection data has them.
 *
 * Each allocates its GValue, since gjs leaks one that it allocates itself. Whether a value is stored
 * is an out argument, since lgi takes a FALSE result for a failure. */

#include "gassoc-runtimes-private.h"

#include <gassoc/gassoc-script.h>

/* Takes @value over. */
static gboolean
finish (GValue *value, GError *failure, GValue **result, GError **error)
{
  *result = NULL;

  if (failure != NULL)
    {
      g_value_unset (value);
      g_propagate_error (error, failure);
      return FALSE;
    }

  gassoc_value_disarm_null (value);
  *result = g_memdup2 (value, sizeof *value);
  return TRUE;
}

/**
 * gassoc_script_get_value: (rename-to gassoc_get_value)
 * @object: the owner
 * @key: a key of any type
 * @found: (out): return location for whether a value is stored
 * @value: (out) (transfer full): return location for the value, or else the default
 * @error: return location for an error
 *
 * As gassoc_try_get_value(), in a form that bindings handle without overrides. PyGObject does not,
 * and gets an error that says where they should be.
 *
 * Thread safety: follows the rule on races, as gassoc_dup() does.
 *
 * Since: 1.1
 */
void
gassoc_script_get_value (GObject *object,
                         GassocKey *key,
                         gboolean *found,
                         GValue **value,
                         GError **error)
{
  GValue fresh = G_VALUE_INIT;
  GError *failure = NULL;

  g_return_if_fail (found != NULL && value != NULL);
  g_return_if_fail (error == NULL || *error == NULL);

  *found = gassoc_python_check_attached (GASSOC_TYPE_KEY, &failure) &&
           gassoc_try_get_value (object, key, &fresh, &failure);
  finish (&fresh, failure, value, error);
}

/**
 * gassoc_script_type_get_value: (rename-to gassoc_type_get_value)
 * @type: the owner
 * @key: a key of any type
 * @found: (out): return location for whether there is a value
 * @value: (out) (transfer full): return location for the value, or else zero
 * @error: return location for an error
 *
 * As gassoc_type_try_get_value(), in the manner of gassoc_script_get_value().
 *
 * Thread safety: follows the rule on races.
 *
 * Since: 1.1
 */
void
gassoc_script_type_get_value (GType type,
                              GassocKey *key,
                              gboolean *found,
                              GValue **value,
                              GError **error)
{
  GValue fresh = G_VALUE_INIT;
  GError *failure = NULL;

  g_return_if_fail (found != NULL && value != NULL);
  g_return_if_fail (error == NULL || *error == NULL);

  *found = gassoc_python_check_attached (GASSOC_TYPE_KEY, &failure) &&
           gassoc_type_try_get_value (type, key, &fresh, &failure);
  finish (&fresh, failure, value, error);
}

/**
 * gassoc_script_invoke_method: (rename-to gassoc_invoke_method)
 * @object: the instance
 * @from: %G_TYPE_NONE; or, to chain up, the ancestor whose method to call
 * @selector: the method's name and signature
 * @n_args: the number of arguments after the instance
 * @args: (array length=n_args) (nullable): the arguments
 * @result: (out) (transfer full): return location for the result
 * @error: return location for an error
 *
 * As gassoc_invoke_method(), in the manner of gassoc_script_get_value().
 *
 * Thread safety: safe from any thread. The method runs under no lock.
 *
 * Returns: whether the method was called
 *
 * Since: 1.1
 */
gboolean
gassoc_script_invoke_method (GObject *object,
                             GType from,
                             GassocSelector *selector,
                             guint n_args,
                             const GValue *args,
                             GValue **result,
                             GError **error)
{
  GValue fresh = G_VALUE_INIT;
  GError *failure = NULL;

  g_return_val_if_fail (result != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (gassoc_python_check_attached (GASSOC_TYPE_SELECTOR, &failure))
    gassoc_invoke_method (object, from, selector, n_args, args, &fresh, &failure);
  return finish (&fresh, failure, result, error);
}

/**
 * gassoc_script_invoke_class_method: (rename-to gassoc_invoke_class_method)
 * @type: the type that the method gets
 * @from: %G_TYPE_NONE; or, to chain up, the ancestor whose method to call
 * @selector: the method's name and signature
 * @n_args: the number of arguments after the type
 * @args: (array length=n_args) (nullable): the arguments
 * @result: (out) (transfer full): return location for the result
 * @error: return location for an error
 *
 * As gassoc_invoke_class_method(), in the manner of gassoc_script_get_value().
 *
 * Thread safety: safe from any thread. The method runs under no lock.
 *
 * Returns: whether the method was called
 *
 * Since: 1.1
 */
gboolean
gassoc_script_invoke_class_method (GType type,
                                   GType from,
                                   GassocSelector *selector,
                                   guint n_args,
                                   const GValue *args,
                                   GValue **result,
                                   GError **error)
{
  GValue fresh = G_VALUE_INIT;
  GError *failure = NULL;

  g_return_val_if_fail (result != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (gassoc_python_check_attached (GASSOC_TYPE_SELECTOR, &failure))
    gassoc_invoke_class_method (type, from, selector, n_args, args, &fresh, &failure);
  return finish (&fresh, failure, result, error);
}
