/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Associations through GValue: the way of properties and of bindings. */

#include "gassoc-value-private.h"

#include "gassoc/base/gassoc-convert-private.h"

#include <gassoc/gassoc-association.h>

/* Sets @value, which is initialised for the key. Returns whether the key had a value that is not
 * NULL, which is only meaningful if it is not a scalar's or a property's. */
gboolean
gassoc_read_value (GassocKey *key, GassocSlot *slot, GValue *value)
{
  gpointer pointer;

  if (key->kind == GASSOC_KIND_SCALAR)
    {
      gassoc_bits_to_scalar (gassoc_read_bits (key, slot), key->accessor, value);
      return TRUE;
    }

  pointer =
      key->kind == GASSOC_KIND_POINTER ? gassoc_read (key, slot) : gassoc_read_dup (key, slot);
  if (key->kind == GASSOC_KIND_POINTER)
    g_value_set_pointer (value, pointer);
  else if (key->kind == GASSOC_KIND_STRING)
    g_value_take_string (value, pointer);
  else if (key->kind == GASSOC_KIND_OBJECT)
    g_value_take_object (value, pointer);
  else if (key->kind == GASSOC_KIND_BOXED)
    g_value_take_boxed (value, pointer);
  else if (key->kind == GASSOC_KIND_VARIANT)
    g_value_take_variant (value, pointer);
  else if (key->kind == GASSOC_KIND_PARAM)
    g_value_take_param (value, pointer);
  else if (pointer != NULL)
    {
      g_value_copy (pointer, value);
      key->free (pointer);
    }

  return pointer != NULL;
}

/* Stores a @value of the key's type. */
static gboolean
write_value (GObject *owner,
             GassocKey *key,
             GassocSlot *slot,
             const GValue *value,
             GassocPolicy policy,
             GError **error)
{
  gconstpointer pointer;
  GassocHeld held;

  if (key->kind == GASSOC_KIND_SCALAR)
    {
      GassocBits bits = gassoc_bits_from_scalar (key->accessor, value);

      if (!gassoc_check_policy (key, policy, key->type, error) ||
          !gassoc_check_range (key, bits, error))
        return FALSE;

      gassoc_write_scalar (owner, key, slot, bits);
      return TRUE;
    }

  pointer = gassoc_key_peek_pointer (key, value);
  if (!gassoc_held_acquire (owner, key, pointer, policy, &held, error) ||
      !gassoc_held_validate (key, held, error))
    return FALSE;

  gassoc_write (owner, key, slot, held, pointer);
  return TRUE;
}

static gboolean
set_value (GObject *object,
           GassocKey *key,
           const GValue *value,
           GassocPolicy policy,
           GError **error)
{
  g_auto (GValue) converted = G_VALUE_INIT;
  g_autofree char *cause = NULL;
  GassocSlot *slot;

  if (!gassoc_find (object, key, &slot, error))
    return FALSE;

  if (G_LIKELY (value != NULL && G_VALUE_TYPE (value) == key->type))
    return write_value (object, key, slot, value, policy, error);

  g_value_init (&converted, gassoc_key_get_gvalue_type (key));
  if (gassoc_value_is_null (value) &&
      (key->kind == GASSOC_KIND_SCALAR || !g_value_fits_pointer (&converted)))
    {
      if (!gassoc_check_policy (key, policy, G_TYPE_INVALID, error))
        return FALSE;

      gassoc_remove (object, key);
      return TRUE;
    }

  if (value != NULL && !gassoc_convert (value, &converted, &cause))
    return gassoc_key_refuse (key, error, "%s", cause);

  return write_value (object, key, slot, &converted, policy, error);
}

/**
 * gassoc_set_value:
 * @object: the owner
 * @key: a key of any type
 * @value: (transfer none) (nullable): the value, or %NULL to remove the association
 * @policy: how @object holds the value
 *
 * Attaches what @value holds to @object, as gassoc_set() or a scalar setter would. A number of
 * another type is converted if it fits the key's, and an object goes by its own type.
 *
 * Thread safety: follows the rule on races.
 *
 * Since: 1.0
 */
void
gassoc_set_value (GObject *object, GassocKey *key, const GValue *value, GassocPolicy policy)
{
  g_return_if_fail (key != NULL);

  set_value (object, key, value, policy, NULL);
}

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
 * value that is passed by pointer.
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

  if (key->kind == GASSOC_KIND_POINTER)
    return gassoc_key_refuse (key, error, "a raw pointer could dangle, and is for C only");
  if (key->accessor == G_TYPE_POINTER && policy == GASSOC_POLICY_ASSIGN)
    return gassoc_key_refuse (key, error, "a %s could dangle under the assign policy",
                              g_type_name (key->type));

  return set_value (object, key, value, policy, error);
}

static gboolean
get_value (GObject *object, GassocKey *key, GValue *value, GError **error)
{
  GassocSlot *slot;
  gboolean found;

  g_return_val_if_fail (value != NULL, FALSE);

  gassoc_value_init_out (value, key != NULL ? gassoc_key_get_gvalue_type (key) : G_TYPE_POINTER);
  g_return_val_if_fail (key != NULL, FALSE);

  if (!gassoc_find (object, key, &slot, error))
    return FALSE;

  found = gassoc_read_value (key, slot, value);

  return key->kind == GASSOC_KIND_SCALAR || key->pspec != NULL ? gassoc_read_has (key, slot)
                                                               : found;
}

/**
 * gassoc_try_get_value: (rename-to gassoc_get_value)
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
  gboolean found = get_value (object, key, value, error);

  gassoc_value_disarm_null (value);
  return found;
}

/**
 * gassoc_get_value:
 * @object: the owner
 * @key: a key of any type
 * @value: (out caller-allocates): an uninitialised #GValue; unset it afterwards
 *
 * Initialises @value to the key's type, always, and copies the stored value into it. If there is
 * none, it gets a property's default, or zero.
 *
 * Thread safety: follows the rule on races, as gassoc_dup() does.
 *
 * Returns: whether a value is stored
 *
 * Since: 1.0
 */
gboolean
gassoc_get_value (GObject *object, GassocKey *key, GValue *value)
{
  return get_value (object, key, value, NULL);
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
  GassocSlot *slot;

  g_return_val_if_fail (key != NULL, FALSE);

  return gassoc_find (object, key, &slot, error) && gassoc_read_has (key, slot);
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
  GassocSlot *slot;

  g_return_val_if_fail (key != NULL, FALSE);

  return gassoc_find (object, key, &slot, error) && gassoc_remove (object, key);
}
