/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-key-private.h"

#include "gassoc/base/gassoc-name-private.h"
#include "gassoc/base/gassoc-type-private.h"

/**
 * SECTION:gassoc-key
 * @title: Keys
 * @short_description: The identity and the type of an association
 *
 * A key says which association a call means, and what type its value has. Keys are never freed, so
 * make each one once: with GASSOC_DEFINE_KEY() for a private key, or with gassoc_key_intern() for
 * one that other code, in any language, finds by name.
 *
 * |[<!-- language="C" -->
 * GassocKey *icon = gassoc_key_intern ("app-icon", G_TYPE_STRING);
 * ]|
 */

static GassocIndex keys_by_id;
static GassocIndex keys_by_name;
static GassocTypeAdviser type_adviser;

GType
gassoc_key_get_type (void)
{
  static gsize type;

  return gassoc_type_register_immortal (&type, "GassocKey");
}

/* At load time. */
void
gassoc_key_set_adviser (GassocTypeAdviser adviser)
{
  type_adviser = adviser;
}

static GassocTypeAdvice
get_advice (GType type)
{
  return type_adviser != NULL ? type_adviser (type) : (GassocTypeAdvice){};
}

/* The caller finishes the key before it hands it out; nothing looks up an id that no slot has. */
static GassocKey *
key_new (const char *name, const GassocValueType *values)
{
  static guint n_keys;
  GassocKey *key = g_new0 (GassocKey, 1);

  key->home = gassoc_kinds;
  key->name = g_intern_string (name);
  key->values = *values;
  key->quick_read = key->quick_write = values->kind->accessor;
  key->owners = gassoc_subtypes_of (G_TYPE_OBJECT);
  key->goes_at_dispose =
      values->kind == GASSOC_KIND (object) || get_advice (values->type).goes_at_dispose;
  key->policy = GASSOC_POLICY_RETAIN;
  if (values->kind->is_scalar || !gassoc_value_type_can_copy (values))
    key->policy = GASSOC_POLICY_ASSIGN;

  /* An odd factor keeps the ids distinct, and the golden ratio spreads them evenly. */
  g_mutex_lock (&keys_by_id.lock);
  key->serial = ++n_keys;
  key->id = key->serial * 0x9e3779b1U;
  gassoc_index_insert_locked (&keys_by_id, key->id, key);
  g_mutex_unlock (&keys_by_id.lock);

  return key;
}

static GassocKey *
key_new_for_type (const char *name, GType type, GBoxedCopyFunc copy, GDestroyNotify free)
{
  GassocValueType values = gassoc_value_type_new (type);

  gassoc_keep_function_loaded (copy);
  gassoc_keep_function_loaded (free);
  values.copy = copy;
  values.free = free;

  return key_new (name, &values);
}

/* @copy and @free are for %G_TYPE_POINTER. */
GassocKey *
gassoc_key_new_hidden (const char *name, GType type, GBoxedCopyFunc copy, GDestroyNotify free)
{
  GassocKey *key = key_new_for_type (name, type, copy, free);

  key->is_hidden = TRUE;
  return key;
}

/* The key has the type of @fallback, which must last for good. It refuses every owner until it is
 * opened, and its @hooks may change until then. */
GassocKey *
gassoc_key_new_with_hooks (const char *name,
                           const GValue *fallback,
                           GassocPolicy policy,
                           GassocKeyHooks *hooks)
{
  GassocKey *key = key_new_for_type (name, G_VALUE_TYPE (fallback), NULL, NULL);

  key->hooks = hooks;
  key->policy = policy;
  key->fallback = key->values.kind->peek (fallback);
  key->owners = gassoc_subtypes_of (G_TYPE_NONE);
  key->quick_read = key->quick_write = NULL;

  return key;
}

void
gassoc_key_open (GassocKey *key, GType owner_type)
{
  if (key->hooks->fallback == NULL)
    key->quick_read = key->values.kind->accessor;
  key->owners = gassoc_subtypes_of (owner_type);
}

/* From now on a read gives the default, and a write is refused. gassoc_sweep_retired() is next. */
void
gassoc_key_retire (GassocKey *key)
{
  key->is_retired = TRUE;
  key->quick_read = NULL;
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
  if (gassoc_kind_of (type) == NULL)
    return "the type has no values";

  return get_advice (type).objection;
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
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  return check_type (name, type, error) ? key_new_for_type (name, type, NULL, NULL) : NULL;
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
 * Returns: (transfer none) (nullable): a new key, or %NULL if @type is refused
 *
 * Since: 1.0
 */
GassocKey *
gassoc_key_new (const char *name, GType type)
{
  return gassoc_key_try_new (name, type, GASSOC_CRITICAL);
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
  g_return_val_if_fail (name != NULL, NULL);

  return key_new_for_type (name, G_TYPE_POINTER, copy, free);
}

/**
 * gassoc_key_new_resource: (skip)
 * @name: a label for messages and diagnostics
 * @release: ends a value, such as by removing a source or undoing a binding
 *
 * Makes a pointer key for something that must stop when its owner is disposed. Hand a value over
 * with gassoc_take(). It is released at that dispose, or when it is replaced or removed.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none): a new key of type %G_TYPE_POINTER
 *
 * Since: 1.1
 */
GassocKey *
gassoc_key_new_resource (const char *name, GDestroyNotify release)
{
  GassocKey *key;

  g_return_val_if_fail (name != NULL, NULL);
  g_return_val_if_fail (release != NULL, NULL);

  key = key_new_for_type (name, G_TYPE_POINTER, NULL, release);
  key->goes_at_dispose = TRUE;
  key->values.is_resource = TRUE;

  return key;
}

typedef struct
{
  const char *name;
  GassocValueType values;
} Declaration;

static gpointer
interned_key_new (guintptr quark G_GNUC_UNUSED, gconstpointer data)
{
  const Declaration *declaration = data;

  return key_new (declaration->name, &declaration->values);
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
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!check_type (name, type, error))
    return NULL;

  key = gassoc_index_ensure (&keys_by_name, gassoc_name_quark (name), interned_key_new,
                             &(Declaration){ name, gassoc_value_type_new (type) });
  if (key->values.type == type)
    return key;

  gassoc_key_refuse (key, error, "it is interned with the type %s, not %s",
                     g_type_name (key->values.type), g_type_name (type));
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
 * Returns: (transfer none) (nullable): the key, or %NULL if it is refused
 *
 * Since: 1.0
 */
GassocKey *
gassoc_key_intern (const char *name, GType type)
{
  return gassoc_key_try_intern (name, type, GASSOC_CRITICAL);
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

  return key->values.type;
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
