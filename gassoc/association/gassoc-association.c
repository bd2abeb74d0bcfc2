/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The public calls that are made of a read or a write. */

#include "gassoc-association-private.h"

#include "gassoc-check-private.h"
#include "gassoc-read-private.h"
#include "gassoc-write-private.h"
#include "gassoc/base/gassoc-convert-private.h"

/**
 * SECTION:gassoc-association
 * @title: Associations
 * @short_description: Attach values to any object
 *
 * These calls attach a value to an owner, which is any #GObject, under a #GassocKey and a
 * #GassocPolicy. The pointer calls serve keys of object, interface, string, boxed, variant, param
 * spec and pointer types. Numbers have [accessors of their own][gassoc-Scalars], and
 * gassoc_set_value() serves every type.
 *
 * A call that is *refused* logs a critical that names the key and the cause, and changes nothing.
 *
 * Different keys of one owner are always safe from different threads. Threads may race on one key
 * if all its writers use %GASSOC_POLICY_RETAIN, %GASSOC_POLICY_COPY or %GASSOC_POLICY_WEAK and its
 * readers use gassoc_dup(); or if all use %GASSOC_POLICY_ASSIGN. Below, this is *the rule on
 * races*.
 *
 * |[<!-- language="C" -->
 * gassoc_set (info, comment_key (), "read me", GASSOC_POLICY_COPY);
 * gassoc_set (info, folder_key (), folder, GASSOC_POLICY_WEAK);
 * gassoc_set_int (info, row_key (), 0);
 *
 * g_assert_cmpstr (gassoc_get (info, comment_key ()), ==, "read me");
 * g_assert_true (gassoc_has (info, row_key ()));
 * ]|
 */

static GassocPolicy
get_policy_for_taking (GassocKey *key)
{
  return gassoc_key_is_ours (key) && key->hooks != NULL ? key->policy : GASSOC_POLICY_RETAIN;
}

/**
 * gassoc_take: (skip)
 * @object: (type GObject): the owner
 * @key: a key of a type that is passed by pointer
 * @value: (transfer full) (nullable): the value, or %NULL to remove the association
 *
 * Attaches @value itself to @object, to be held as under %GASSOC_POLICY_RETAIN. It needs no copy
 * function. A floating reference is sunk, and a refused value is released where its type allows.
 *
 * Thread safety: follows the rule on races.
 *
 * Since: 1.0
 */
void
gassoc_take (gpointer object, GassocKey *key, gpointer value)
{
  g_return_if_fail (key != NULL);

  gassoc_write_taken (object, key, value, get_policy_for_taking (key));
}

/**
 * gassoc_steal: (skip)
 * @object: (type GObject): the owner
 * @key: a key of a type that is passed by pointer
 *
 * Removes a value and returns it as gassoc_dup() would, but without copying what @object owned
 * already. A pointer whose key has neither a copy nor a free function is returned as it is.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: (transfer full) (nullable): the value; if there is none, a property's default, or %NULL
 *
 * Since: 1.0
 */
gpointer
gassoc_steal (gpointer object, GassocKey *key)
{
  gpointer stolen = NULL;
  GassocSlot *slot;

  g_return_val_if_fail (key != NULL, NULL);

  if (!gassoc_check_call (object, key, GASSOC_KIND (pointer), &slot, GASSOC_CRITICAL))
    return NULL;

  /* A caller that frees what it steals must not be given an assigned pointer. */
  if (G_UNLIKELY (key->values.free != NULL && slot != NULL))
    {
      GassocHeld held = gassoc_slot_read (slot);

      if (held.bits.pointer != NULL && !(held.hold & GASSOC_HOLD_OWNED) &&
          !gassoc_check_can_copy (key))
        return NULL;
    }

  gassoc_write (&(GassocWrite){ object, key, .policy = key->policy, GASSOC_WRITE_REMOVE,
                                GASSOC_CRITICAL, .stolen = &stolen });

  return stolen;
}

/**
 * gassoc_remove:
 * @object: (type GObject): the owner
 * @key: a key of any type
 *
 * Removes a value and releases it. A property goes back to its default.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: whether there was a value
 *
 * Since: 1.0
 */
gboolean
gassoc_remove (gpointer object, GassocKey *key)
{
  g_return_val_if_fail (key != NULL, FALSE);

  return gassoc_write_removal (object, key, GASSOC_CRITICAL);
}

G_GNUC_NO_INLINE static gpointer
ensure_fully (gpointer object, GassocKey *key, GassocFactory factory, gpointer user_data)
{
  GassocSlot *slot;

  if (!gassoc_check_call (object, key, GASSOC_KIND (pointer), &slot, GASSOC_CRITICAL))
    return NULL;

  if (!gassoc_read_slot_has (key, slot))
    {
      gpointer value = factory (object, user_data);

      if (value == NULL)
        return NULL;

      gassoc_write_taken_if_absent (object, key, value, get_policy_for_taking (key));
      slot = gassoc_storage_lookup (object, key->id);
    }

  /* Read afresh: a rival may have won, and a handler or a destructor may have written since. */
  return gassoc_read_slot_has (key, slot) ? gassoc_read_borrow (key, slot).pointer : NULL;
}

/**
 * gassoc_ensure: (skip)
 * @object: (type GObject): the owner
 * @key: a key of a type that is passed by pointer
 * @factory: (scope call): makes the value, which is adopted as by gassoc_take()
 * @user_data: data for @factory
 *
 * Borrows a value, making it first if none is stored.
 *
 * Thread safety: racing callers may each run @factory. All get the same value, and the others are
 * released.
 *
 * Returns: (transfer none) (nullable): the stored value; %NULL if @factory made none, or if @object
 *   is too far into finalize to keep it
 *
 * Since: 1.0
 */
gpointer
gassoc_ensure (gpointer object, GassocKey *key, GassocFactory factory, gpointer user_data)
{
  GassocSlot *slot;

  g_return_val_if_fail (key != NULL, NULL);
  g_return_val_if_fail (factory != NULL, NULL);

  /* Shortcut, for "ensure: present". */
  if (G_LIKELY (key->quick_read == GASSOC_KIND (pointer)) &&
      G_LIKELY (gassoc_storage_peek (object, key->id, &slot)) && G_LIKELY (slot != NULL) &&
      G_LIKELY (gassoc_slot_is_surely_stored (slot)))
    return gassoc_slot_get_bits (slot).pointer;

  return ensure_fully (object, key, factory, user_data);
}

/**
 * gassoc_compare_and_set: (skip)
 * @object: (type GObject): the owner
 * @key: a key of a type that is passed by pointer
 * @expected: (transfer none) (nullable): the value that must be stored, or %NULL for none
 * @value: (transfer none) (nullable): the new value, or %NULL to remove the association
 * @policy: how @object holds @value
 *
 * Does gassoc_set(), in one step with checking that @expected is stored. Strings are compared by
 * content, and all else by address. A floating @value is used up whether or not it is stored.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: whether @value was stored
 *
 * Since: 1.0
 */
gboolean
gassoc_compare_and_set (gpointer object,
                        GassocKey *key,
                        gconstpointer expected,
                        gconstpointer value,
                        GassocPolicy policy)
{
  g_return_val_if_fail (key != NULL, FALSE);

  return gassoc_write_if (object, key, expected, value, policy);
}

/* For a @value of the key's own type. */
static gboolean
write_exact_value (GassocWrite *write, const GValue *value)
{
  const GassocKind *kind = write->key->values.kind;

  /* NULL is a removal for such a key as for any other, though it comes inside a GValue. */
  if (kind != GASSOC_KIND (custom) || write->key->hooks != NULL || !g_value_fits_pointer (value) ||
      g_value_peek_pointer (value) != NULL)
    write->value = kind->peek (value);

  return gassoc_write (write);
}

G_GNUC_NO_INLINE static gboolean
write_converted_value (GObject *object,
                       GassocKey *key,
                       const GValue *value,
                       GassocPolicy policy,
                       GError **error)
{
  GassocWrite write = { object, key, .policy = policy, .error = error };
  g_autoptr (GError) refusal = NULL;
  g_autofree char *cause = NULL;
  GValue converted = G_VALUE_INIT;
  gboolean is_accepted;

  if (!gassoc_check_key (key, NULL, error))
    return FALSE;

  gassoc_key_init_value (key, &converted);
  if (gassoc_value_is_null (value) &&
      (key->values.kind->is_scalar || !g_value_fits_pointer (&converted)))
    {
      write.flags = GASSOC_WRITE_REMOVE;
      write.error = &refusal;
      gassoc_write (&write);
      is_accepted = refusal == NULL || gassoc_fail (error, refusal->code, "%s", refusal->message);
    }
  else if (value != NULL && !gassoc_convert (value, &converted, &cause))
    is_accepted = gassoc_key_refuse (key, error, "%s", cause);
  else
    is_accepted = write_exact_value (&write, &converted);

  g_value_unset (&converted);
  return is_accepted;
}

gboolean
gassoc_set_value_full (GObject *object,
                       GassocKey *key,
                       const GValue *value,
                       GassocPolicy policy,
                       GError **error)
{
  if (value == NULL || !gassoc_key_is_ours (key) || G_VALUE_TYPE (value) != key->values.type)
    return write_converted_value (object, key, value, policy, error);
  if (key->values.kind->is_scalar && policy == key->policy)
    return gassoc_write_scalar (object, key, key->values.kind->peek (value), NULL, error);

  return write_exact_value (&(GassocWrite){ object, key, .policy = policy, .error = error }, value);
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

  gassoc_set_value_full (object, key, value, policy, GASSOC_CRITICAL);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  guint first = (*(GassocKey *const *) a)->serial;
  guint second = (*(GassocKey *const *) b)->serial;

  return (first > second) - (first < second);
}

/**
 * gassoc_list_keys:
 * @object: (type GObject): the owner
 * @n_keys: (out) (optional): return location for the number of keys
 *
 * Lists the keys for which gassoc_has() is true, in the order in which they were made.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer container) (array length=n_keys): the keys, then %NULL; free with g_free()
 *
 * Since: 1.0
 */
GassocKey **
gassoc_list_keys (gpointer object, guint *n_keys)
{
  GassocSlotIter iter;
  GPtrArray *keys;
  GassocSlot *slot;

  if (n_keys != NULL)
    *n_keys = 0;

  g_return_val_if_fail (G_IS_OBJECT (object), NULL);

  keys = g_ptr_array_new ();
  iter = gassoc_storage_list (object);
  while ((slot = gassoc_slot_iter_next (&iter)) != NULL)
    {
      GassocKey *key = gassoc_key_from_id (gassoc_slot_get_key (slot));

      if (!key->is_hidden && !key->is_retired && gassoc_read_slot_has (key, slot))
        g_ptr_array_add (keys, key);
    }

  g_ptr_array_sort (keys, compare_keys);
  if (n_keys != NULL)
    *n_keys = keys->len;
  g_ptr_array_add (keys, NULL);

  return (GassocKey **) g_ptr_array_free (keys, FALSE);
}
