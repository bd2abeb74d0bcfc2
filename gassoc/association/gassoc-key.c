/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-key-private.h"

#include "gassoc/base/gassoc-error-private.h"
#include "gassoc/base/gassoc-module-private.h"
#include "gassoc/base/gassoc-name-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <string.h>

/**
 * SECTION:gassoc-key
 * @title: Keys
 * @short_description: The identity and the type of an association
 *
 * A key says which association a call means, and what type its value has. Keys are never freed, so
 * make each one once: with GASSOC_DEFINE_KEY() for a private key, or with gassoc_key_intern() for
 * one that other code, in any language, finds by name.
 */

static GassocIndex keys_by_id;
static GassocIndex keys_by_name;

GType
gassoc_key_get_type (void)
{
  static gsize type;

  return gassoc_type_register_immortal (&type, "GassocKey");
}

GassocKind
gassoc_kind_of (GType type)
{
  if (type == G_TYPE_GTYPE)
    return GASSOC_KIND_SCALAR;
  if (gassoc_type_is_interface (type))
    return GASSOC_KIND_OBJECT;
  if (!G_TYPE_IS_VALUE_TYPE (type))
    return GASSOC_KIND_NONE;

  switch (G_TYPE_FUNDAMENTAL (type))
    {
#define CASE(fundamental, name, CType, min, max) case fundamental:
      GASSOC_SCALAR_TYPES (CASE)
#undef CASE
      return GASSOC_KIND_SCALAR;
    case G_TYPE_POINTER:
      return GASSOC_KIND_POINTER;
    case G_TYPE_STRING:
      return GASSOC_KIND_STRING;
    case G_TYPE_OBJECT:
      return GASSOC_KIND_OBJECT;
    case G_TYPE_BOXED:
      return GASSOC_KIND_BOXED;
    case G_TYPE_VARIANT:
      return GASSOC_KIND_VARIANT;
    case G_TYPE_PARAM:
      return GASSOC_KIND_PARAM;
    default:
      return GASSOC_KIND_CUSTOM;
    }
}

static gpointer
custom_copy (gpointer value)
{
  return g_boxed_copy (G_TYPE_VALUE, value);
}

static void
custom_free (gpointer value)
{
  g_boxed_free (G_TYPE_VALUE, value);
}

/* The caller finishes the key before it hands it out; nothing looks up an id that no slot has. */
static GassocKey *
key_new (const char *name, GType type)
{
  static const struct
  {
    GBoxedCopyFunc copy;
    GDestroyNotify free;
  } functions[] = {
    [GASSOC_KIND_STRING] = { (GBoxedCopyFunc) g_strdup, g_free },
    [GASSOC_KIND_OBJECT] = { g_object_ref, g_object_unref },
    [GASSOC_KIND_VARIANT] = { (GBoxedCopyFunc) g_variant_ref, (GDestroyNotify) g_variant_unref },
    [GASSOC_KIND_PARAM] = { (GBoxedCopyFunc) g_param_spec_ref,
                            (GDestroyNotify) g_param_spec_unref },
    [GASSOC_KIND_CUSTOM] = { custom_copy, custom_free },
  };
  GassocKey *key = g_new0 (GassocKey, 1);

  key->name = g_strdup (name);
  key->type = type;
  key->kind = gassoc_kind_of (type);
  key->holds_objects =
      key->kind == GASSOC_KIND_OBJECT || g_strcmp0 (g_type_name (type), "PyObject") == 0;
  key->copy = functions[key->kind].copy;
  key->free = functions[key->kind].free;
  key->policy = key->kind == GASSOC_KIND_SCALAR || key->kind == GASSOC_KIND_POINTER
                    ? GASSOC_POLICY_ASSIGN
                    : GASSOC_POLICY_RETAIN;
  key->owners = gassoc_subtypes_of (G_TYPE_OBJECT);
  if (key->kind == GASSOC_KIND_OBJECT || key->kind == GASSOC_KIND_PARAM)
    key->values = gassoc_subtypes_of (type);

  if (type == G_TYPE_GTYPE || key->kind == GASSOC_KIND_CUSTOM)
    key->accessor = G_TYPE_NONE;
  else
    key->accessor = key->kind == GASSOC_KIND_SCALAR ? G_TYPE_FUNDAMENTAL (type) : G_TYPE_POINTER;

  key->id = gassoc_index_append (&keys_by_id, key);

  return key;
}

GassocKey *
gassoc_key_new_hidden (const char *name, GType type)
{
  GassocKey *key = key_new (name, type);

  key->is_hidden = TRUE;
  return key;
}

/* The key refuses every owner until its owners are set. */
GassocKey *
gassoc_key_new_for_property (GParamSpec *pspec, GassocPolicy policy)
{
  GassocKey *key = key_new (pspec->name, pspec->value_type);

  key->pspec = g_param_spec_ref (pspec);
  key->policy = policy;
  key->owners = gassoc_subtypes_of (G_TYPE_NONE);

  if (key->kind == GASSOC_KIND_SCALAR)
    key->fallback = gassoc_bits_from_scalar (key->accessor, g_param_spec_get_default_value (pspec));
  else if (key->kind == GASSOC_KIND_CUSTOM)
    key->fallback = gassoc_bits_from_pointer (g_param_spec_get_default_value (pspec));
  else
    key->fallback =
        gassoc_bits_from_pointer (g_value_peek_pointer (g_param_spec_get_default_value (pspec)));

  return key;
}

GassocKey *
gassoc_key_from_id (guint id)
{
  return gassoc_index_lookup (&keys_by_id, id);
}

/* Fails as gassoc_fail() does, with a message that names the key. */
gboolean
gassoc_key_refuse (GassocKey *key, GError **error, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list args;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);

  return gassoc_fail (error, GASSOC_ERROR_REFUSED, "Key '%s' refused a call: %s", key->name, cause);
}

/* Says why values of @type cannot be stored, or returns NULL if they can. */
const char *
gassoc_key_type_objection (GType type)
{
  if (gassoc_kind_of (type) == GASSOC_KIND_NONE)
    return "the type has no values";
  if (strcmp (g_type_name (type), "JSObject") == 0)
    return "gjs does not keep a value of this type alive";

  return NULL;
}

static gboolean
check_type (const char *name, GType type, GError **error)
{
  const char *cause = gassoc_key_type_objection (type);

  return cause == NULL ||
         gassoc_fail (error, GASSOC_ERROR_REFUSED, "Key '%s' cannot have the type %s: %s", name,
                      gassoc_type_label (type), cause);
}

/**
 * gassoc_key_try_new: (constructor) (rename-to gassoc_key_new)
 * @name: a label for messages and diagnostics
 * @type: the type of the key's values
 * @error: return location for an error
 *
 * As gassoc_key_new(), with a refusal as an error.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none): a new key, or %NULL on error
 *
 * Since: 1.0
 */
GassocKey *
gassoc_key_try_new (const char *name, GType type, GError **error)
{
  g_return_val_if_fail (name != NULL, NULL);

  return check_type (name, type, error) ? key_new (name, type) : NULL;
}

/**
 * gassoc_key_new: (constructor)
 * @name: a label for messages and diagnostics
 * @type: the type of the key's values: any that a #GValue can hold, or an interface
 *
 * Makes a key that differs from every other, whatever its name.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none): a new key, or %NULL if @type is refused
 *
 * Since: 1.0
 */
GassocKey *
gassoc_key_new (const char *name, GType type)
{
  return gassoc_key_try_new (name, type, NULL);
}

/**
 * gassoc_key_new_pointer: (skip)
 * @name: a label for messages and diagnostics
 * @copy: (nullable): copies or references a value; needed to retain, copy or dup one
 * @free: (nullable): frees a value that the owner holds
 *
 * Makes a key for values that have no #GType. A module that holds @copy or @free stays loaded.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none): a new key of type %G_TYPE_POINTER
 *
 * Since: 1.0
 */
GassocKey *
gassoc_key_new_pointer (const char *name, GBoxedCopyFunc copy, GDestroyNotify free)
{
  GassocKey *key;

  g_return_val_if_fail (name != NULL, NULL);

  gassoc_keep_function_loaded (copy);
  gassoc_keep_function_loaded (free);

  key = key_new (name, G_TYPE_POINTER);
  key->copy = copy;
  key->free = free;
  if (copy != NULL)
    key->policy = GASSOC_POLICY_RETAIN;

  return key;
}

typedef struct
{
  const char *name;
  GType type;
} Declaration;

static gpointer
interned_key_new (guintptr quark G_GNUC_UNUSED, gconstpointer data)
{
  const Declaration *declaration = data;

  return key_new (declaration->name, declaration->type);
}

/**
 * gassoc_key_try_intern: (constructor) (rename-to gassoc_key_intern)
 * @name: the key's name
 * @type: the type of the key's values
 * @error: return location for an error
 *
 * As gassoc_key_intern(), with a refusal as an error.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none): the key, or %NULL on error
 *
 * Since: 1.0
 */
GassocKey *
gassoc_key_try_intern (const char *name, GType type, GError **error)
{
  GassocKey *key;

  g_return_val_if_fail (name != NULL, NULL);

  if (!check_type (name, type, error))
    return NULL;

  key = gassoc_index_ensure (&keys_by_name, gassoc_name_quark (name), interned_key_new,
                             &(Declaration){ name, type });
  if (key->type == type)
    return key;

  gassoc_key_refuse (key, error, "it is interned with the type %s, not %s", g_type_name (key->type),
                     g_type_name (type));
  return NULL;
}

/**
 * gassoc_key_intern: (constructor)
 * @name: the key's name, in which `_` and `-` are the same
 * @type: the type of the key's values
 *
 * Finds the interned key of this name, or makes it. Another type for the same name is refused.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none): the key, or %NULL if it is refused
 *
 * Since: 1.0
 */
GassocKey *
gassoc_key_intern (const char *name, GType type)
{
  return gassoc_key_try_intern (name, type, NULL);
}

/**
 * gassoc_key_get_name:
 * @key: a key
 *
 * Gets the name that a key was made with.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none): the name
 *
 * Since: 1.0
 */
const char *
gassoc_key_get_name (GassocKey *key)
{
  g_return_val_if_fail (key != NULL, NULL);

  return key->name;
}

/**
 * gassoc_key_get_value_type:
 * @key: a key
 *
 * Gets the type of a key's values.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: the type
 *
 * Since: 1.0
 */
GType
gassoc_key_get_value_type (GassocKey *key)
{
  g_return_val_if_fail (key != NULL, G_TYPE_INVALID);

  return key->type;
}

/**
 * gassoc_key_get_policy:
 * @key: a key
 *
 * Gets a policy that suits a key. For a property's key it is the only one allowed. For another it
 * is %GASSOC_POLICY_RETAIN, or %GASSOC_POLICY_ASSIGN if there is nothing to retain the values with.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: the policy
 *
 * Since: 1.0
 */
GassocPolicy
gassoc_key_get_policy (GassocKey *key)
{
  g_return_val_if_fail (key != NULL, GASSOC_POLICY_ASSIGN);

  return key->policy;
}
