/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-collectors-private.h"
#include "gassoc-runtimes-private.h"

#include "gassoc/association/gassoc-association-private.h"
#include "gassoc/association/gassoc-check-private.h"
#include "gassoc/association/gassoc-class-value-private.h"
#include "gassoc/association/gassoc-read-private.h"
#include "gassoc/association/gassoc-write-private.h"
#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/base/gassoc-type-private.h"
#include "gassoc/category/gassoc-selector-private.h"

#include <gassoc/gassoc-class-value.h>
#include <gassoc/gassoc-protocol.h>
#include <gassoc/gassoc-script.h>

/**
 * SECTION:gassoc-script
 * @title: Support for scripts
 * @short_description: Forms of other calls that bindings can use
 *
 * The bindings for Python, gjs and Vala are built on these, and so is any that is generated from the
 * introspection data. C has no need of them. This Vala calls gassoc_category_add_method_func():
 *
 * |[<!-- language="plain" -->
 * category.add_method_func (times, (object, args) => rating[object] * (int) args[0]);
 * ]|
 */

/**
 * gassoc_try_set_value: (rename-to gassoc_set_value)
 * @object: the owner
 * @key: a key of any type but a raw pointer
 * @value: (transfer none) (nullable): the value, or %NULL to remove the association
 * @policy: how @object holds the value
 * @error: return location for an error
 *
 * As gassoc_set_value(), with a refusal as an error. This is the call that bindings make, so it
 * also refuses what could leave a dangling pointer: a raw pointer, and %GASSOC_POLICY_ASSIGN for a
 * value that is passed by pointer. Once the overrides of Python or gjs are loaded, it holds an object
 * atomically under a NONATOMIC policy too, which lets their collectors see it.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: whether the call was accepted
 *
 * Since: 1.0
 */
gboolean
gassoc_try_set_value (GObject *object,
                      GassocKey *key,
                      const GValue *value,
                      GassocPolicy policy,
                      GError **error)
{
  g_return_val_if_fail (key != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!gassoc_check_key (key, NULL, error))
    return FALSE;
  if (key->values.kind == GASSOC_KIND (pointer))
    return gassoc_key_refuse (key, error, "a raw pointer could dangle, and is for C only");
  if (key->values.kind->accessor == GASSOC_KIND (pointer) && policy == GASSOC_POLICY_ASSIGN)
    return gassoc_key_refuse (key, error, "a %s could dangle under the assign policy",
                              g_type_name (key->values.type));

  return gassoc_set_value_full (object, key, value, gassoc_collectors_adjust_policy (key, policy),
                                error);
}

/**
 * gassoc_try_get_value: (skip)
 * @object: the owner
 * @key: a key of any type
 * @value: (out caller-allocates): an uninitialised #GValue; unset it afterwards
 * @error: return location for an error
 *
 * As gassoc_get_value(), with a refusal as an error. This is the call that bindings make, so a
 * %NULL #GString, #GValue or #GParamSpec, which PyGObject would follow, comes as a %NULL object.
 *
 * Thread safety: follows the rule on races, as gassoc_dup() does.
 *
 * Returns: whether a value is stored
 *
 * Since: 1.0
 */
gboolean
gassoc_try_get_value (GObject *object, GassocKey *key, GValue *value, GError **error)
{
  gboolean found;

  g_return_val_if_fail (value != NULL, FALSE);

  gassoc_key_init_value (key, value);
  g_return_val_if_fail (key != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  found = gassoc_read_value (object, key, value, error);
  gassoc_value_disarm_null (value);

  return found;
}

/**
 * gassoc_try_has: (rename-to gassoc_has)
 * @object: the owner
 * @key: a key of any type
 * @error: return location for an error
 *
 * As gassoc_has(), with a refusal as an error.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: whether a value is stored
 *
 * Since: 1.0
 */
gboolean
gassoc_try_has (GObject *object, GassocKey *key, GError **error)
{
  g_return_val_if_fail (key != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  return gassoc_read_has (object, key, error);
}

/**
 * gassoc_try_remove: (rename-to gassoc_remove)
 * @object: the owner
 * @key: a key of any type
 * @error: return location for an error
 *
 * As gassoc_remove(), with a refusal as an error.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: whether there was a value
 *
 * Since: 1.0
 */
gboolean
gassoc_try_remove (GObject *object, GassocKey *key, GError **error)
{
  g_return_val_if_fail (key != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  return gassoc_write_removal (object, key, error);
}

/**
 * gassoc_type_set_value:
 * @type: the owner
 * @key: a key of any type but a raw pointer
 * @value: (transfer none) (nullable): the value, or %NULL to let @type inherit again
 * @policy: how @type holds the value
 * @error: return location for an error
 *
 * Attaches what @value holds to @type, as gassoc_try_set_value() does to an object.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: whether the call was accepted
 *
 * Since: 1.0
 */
gboolean
gassoc_type_set_value (GType type,
                       GassocKey *key,
                       const GValue *value,
                       GassocPolicy policy,
                       GError **error)
{
  g_return_val_if_fail (key != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  return gassoc_class_value_check (type, key, NULL, error) &&
         gassoc_try_set_value (gassoc_class_value_prepare_write (type, key), key, value, policy,
                               error);
}

/**
 * gassoc_type_try_get_value: (skip)
 * @type: the owner
 * @key: a key of any type
 * @value: (out caller-allocates): an uninitialised #GValue; unset it afterwards
 * @error: return location for an error
 *
 * As gassoc_type_get_value(), in the manner of gassoc_try_get_value().
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: whether there is a value
 *
 * Since: 1.0
 */
gboolean
gassoc_type_try_get_value (GType type, GassocKey *key, GValue *value, GError **error)
{
  gboolean found;

  g_return_val_if_fail (value != NULL, FALSE);

  gassoc_key_init_value (key, value);
  g_return_val_if_fail (key != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  found =
      gassoc_class_value_check (type, key, NULL, error) && gassoc_type_get_value (type, key, value);
  gassoc_value_disarm_null (value);

  return found;
}

/**
 * gassoc_selector_try_intern: (constructor) (rename-to gassoc_selector_intern)
 * @name: the method's name, in which `_` and `-` are the same
 * @return_type: the type that the method returns, or %G_TYPE_NONE
 * @n_params: the number of parameters after the instance or the type
 * @param_types: (array length=n_params) (nullable): their types
 * @error: return location for an error
 *
 * As gassoc_selector_internv(), for code that can be reloaded. Once the categories that used the
 * selector have failed or been uninstalled, its name may be interned with another signature.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none): the selector, or %NULL on error
 *
 * Since: 1.1
 */
GassocSelector *
gassoc_selector_try_intern (const char *name,
                            GType return_type,
                            guint n_params,
                            const GType *param_types,
                            GError **error)
{
  GassocSignature signature = { return_type, n_params, (GType *) param_types };

  return gassoc_selector_intern_full (name, &signature, FALSE, error);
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
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  cause = convert_for_property (g_object_class_find_property (G_OBJECT_GET_CLASS (object), name),
                                value, &converted);
  if (cause != NULL)
    return gassoc_fail (error, GASSOC_ERROR_REFUSED, "Property '%s' of %s refused a value: %s",
                        name, G_OBJECT_TYPE_NAME (object), cause);

  g_object_set_property (object, name, &converted);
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
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (G_TYPE_IS_INTERFACE (iface))
    return gassoc_adapt (object, iface);

  gassoc_fail (error, GASSOC_ERROR_REFUSED,
               "Nothing can be adapted to %s, which is not an interface",
               gassoc_type_label (iface));
  return NULL;
}
