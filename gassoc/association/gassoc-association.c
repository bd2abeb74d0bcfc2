/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-access-private.h"

#include "gassoc/base/gassoc-internals-private.h"

#include <gassoc/gassoc-association.h>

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
 */

G_ALWAYS_INLINE static inline gboolean
find_pointer (gpointer object, GassocKey *key, GassocSlot **slot)
{
  return gassoc_check_accessor (key, G_TYPE_POINTER) && gassoc_find (object, key, slot, NULL);
}

/* The two ways on from gassoc_set() are apart from it, so that ASSIGN needs no stack frame. */

G_GNUC_NO_INLINE static void
set_slowly (gpointer object,
            GassocKey *key,
            gconstpointer value,
            GassocPolicy policy,
            GassocSlot *slot)
{
  GassocHeld held;

  if (gassoc_check_accessor (key, G_TYPE_POINTER) &&
      (slot != NULL || gassoc_check_owner (object, key, NULL)) &&
      gassoc_held_acquire (object, key, value, policy, &held, NULL) &&
      gassoc_held_validate (key, held, NULL))
    gassoc_write (object, key, slot, held, value);
}

G_GNUC_NO_INLINE static void
set_retained (gpointer object, GassocKey *key, gconstpointer value, guint hold, GassocSlot *slot)
{
  GassocHeld held = { gassoc_bits_from_pointer (gassoc_object_retain ((gpointer) value)), hold };
  GassocHeld old = gassoc_slot_exchange (slot, held);

  if (G_LIKELY (old.hold == hold))
    gassoc_release_object (old.bits.pointer);
  else
    gassoc_write_finish (object, key, old, held);
}

/**
 * gassoc_set: (skip)
 * @object: (type GObject): the owner
 * @key: a key of a type that is passed by pointer
 * @value: (transfer none) (nullable): the value, or %NULL to remove the association
 * @policy: how @object holds @value
 *
 * Attaches @value to @object. The new value is acquired before the old one is released. A floating
 * reference is sunk if @policy retains or copies. Under a property's key, %NULL is a value.
 *
 * Thread safety: follows the rule on races.
 *
 * Since: 1.0
 */
void
gassoc_set (gpointer object, GassocKey *key, gconstpointer value, GassocPolicy policy)
{
  GassocSlot *slot;

  g_return_if_fail (key != NULL);

  slot = gassoc_owner_lookup (object, key);

  /* The common cases, in which no check can fail and nothing is notified. */
  if (G_LIKELY (slot != NULL && value != NULL && key->pspec == NULL &&
                key->accessor == G_TYPE_POINTER && gassoc_value_is_known_good (key, value)))
    {
      if (policy == GASSOC_POLICY_ASSIGN &&
          gassoc_slot_try_assign (slot, gassoc_bits_from_pointer (value), TRUE))
        return;

      if ((policy == GASSOC_POLICY_RETAIN || policy == GASSOC_POLICY_RETAIN_NONATOMIC) &&
          key->kind == GASSOC_KIND_OBJECT && value != object)
        {
          set_retained (object, key, value, gassoc_hold_of (policy), slot);
          return;
        }
    }

  set_slowly (object, key, value, policy, slot);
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
  GassocSlot *slot = NULL;
  GassocHeld held;

  g_return_if_fail (key != NULL);

  if (!find_pointer (object, key, &slot))
    gassoc_held_discard (key, value);
  else if (gassoc_held_adopt (object, key, value, &held))
    gassoc_write (object, key, slot, held, NULL);
}

G_GNUC_NO_INLINE static gpointer
get_slowly (gpointer object, GassocKey *key)
{
  GassocSlot *slot = NULL;

  return find_pointer (object, key, &slot) ? gassoc_read (key, slot) : NULL;
}

/**
 * gassoc_get: (skip)
 * @object: (type GObject): the owner
 * @key: a key of a type that is passed by pointer
 *
 * Borrows a value. It lasts until it is replaced or removed, or its owner goes.
 *
 * Thread safety: use gassoc_dup() if another thread may replace the value, or drop a weak one.
 *
 * Returns: (transfer none) (nullable): the value; if there is none, a property's default, or %NULL
 *
 * Since: 1.0
 */
gpointer
gassoc_get (gpointer object, GassocKey *key)
{
  GassocSlot *slot;

  g_return_val_if_fail (key != NULL, NULL);

  slot = gassoc_owner_lookup (object, key);

  return G_LIKELY (gassoc_can_read (object, key, slot, G_TYPE_POINTER)) ? gassoc_read (key, slot)
                                                                        : get_slowly (object, key);
}

/**
 * gassoc_dup: (skip)
 * @object: (type GObject): the owner
 * @key: a key of a type that is passed by pointer; a pointer key needs a copy function
 *
 * Gets a reference on a value, or a copy of one that has no reference count, whatever its policy.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: (transfer full) (nullable): the value; if there is none, a property's default, or %NULL
 *
 * Since: 1.0
 */
gpointer
gassoc_dup (gpointer object, GassocKey *key)
{
  GassocSlot *slot = NULL;

  g_return_val_if_fail (key != NULL, NULL);

  return find_pointer (object, key, &slot) && gassoc_check_can_copy (key)
             ? gassoc_read_dup (key, slot)
             : NULL;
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
  GassocSlot *slot = NULL;
  gboolean is_given_away;
  GassocHeld old;
  gpointer value;

  g_return_val_if_fail (key != NULL, NULL);

  if (!find_pointer (object, key, &slot))
    return NULL;

  /* A caller that frees what it steals must not be given an assigned pointer. */
  if (G_UNLIKELY (key->free != NULL && key->copy == NULL && slot != NULL))
    {
      old = gassoc_slot_read (slot, FALSE);
      if (old.bits.pointer != NULL && !(old.hold & GASSOC_HOLD_OWNED) &&
          !gassoc_check_can_copy (key))
        return NULL;
    }

  /* A value that readers still share cannot be given away, but then the key can copy it. */
  old = gassoc_write_none (key, slot);
  is_given_away =
      !gassoc_key_can_copy (key) ||
      (old.hold & (GASSOC_HOLD_OWNED | GASSOC_HOLD_WEAK | GASSOC_HOLD_SHARED)) == GASSOC_HOLD_OWNED;
  value = is_given_away ? old.bits.pointer : gassoc_held_dup (key, old);

  gassoc_write_announce_none (object, key, old);
  if (!is_given_away)
    gassoc_held_release (key, old);

  return value;
}

/**
 * gassoc_has:
 * @object: (type GObject): the owner
 * @key: a key of any type
 *
 * Checks for a stored value. A property's default is not one, nor is a weak value that has died.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: whether a value is stored
 *
 * Since: 1.0
 */
gboolean
gassoc_has (gpointer object, GassocKey *key)
{
  GassocSlot *slot;

  g_return_val_if_fail (key != NULL, FALSE);

  return gassoc_find (object, key, &slot, NULL) && gassoc_read_has (key, slot);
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
  GassocSlot *slot;
  GassocHeld old;
  gboolean had_value;

  g_return_val_if_fail (key != NULL, FALSE);

  if (!gassoc_find (object, key, &slot, NULL))
    return FALSE;

  old = gassoc_write_none (key, slot);
  had_value = old.hold & GASSOC_HOLD_WEAK ? gassoc_held_get (key, old) != NULL
                                          : gassoc_held_is_stored (old, key->fallback);
  gassoc_write_announce_none (object, key, old);
  gassoc_held_release (key, old);

  return had_value;
}

static gboolean
is_listed (GassocKey *key, guint hold G_GNUC_UNUSED)
{
  return !key->is_hidden;
}

/**
 * gassoc_remove_all:
 * @object: (type GObject): the owner
 *
 * Removes and releases all of an owner's values, whoever attached them, and puts its injected
 * properties back to their defaults. Other qdata is left alone.
 *
 * Thread safety: it is a write to every key, under the rule on races.
 *
 * Since: 1.0
 */
void
gassoc_remove_all (gpointer object)
{
  g_return_if_fail (G_IS_OBJECT (object));

  gassoc_owner_remove_if (object, is_listed, TRUE);
}

G_GNUC_NO_INLINE static gpointer
ensure_slowly (gpointer object, GassocKey *key, GassocFactory factory, gpointer user_data)
{
  GassocSlot *slot = NULL;

  if (!find_pointer (object, key, &slot))
    return NULL;

  if (!gassoc_read_has (key, slot))
    {
      gpointer value = factory (object, user_data);
      GassocHeld held;

      if (value == NULL || !gassoc_held_adopt (object, key, value, &held))
        return NULL;

      gassoc_write_if (object, key, slot, NULL, TRUE, held);
      slot = gassoc_owner_lookup (object, key);
    }

  /* Read afresh: a rival may have won, and a handler or a destructor may have written since. */
  return gassoc_read_has (key, slot) ? gassoc_read (key, slot) : NULL;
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

  slot = gassoc_owner_lookup (object, key);
  if (G_LIKELY (slot != NULL && key->accessor == G_TYPE_POINTER &&
                (gassoc_slot_get_state (slot) & (GASSOC_HOLD_STORED | GASSOC_HOLD_WEAK)) ==
                    GASSOC_HOLD_STORED))
    return gassoc_slot_get_bits (slot).pointer;

  return ensure_slowly (object, key, factory, user_data);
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
  GassocSlot *slot = NULL;
  GassocHeld held;

  g_return_val_if_fail (key != NULL, FALSE);

  return find_pointer (object, key, &slot) &&
         gassoc_held_acquire (object, key, value, policy, &held, NULL) &&
         gassoc_held_validate (key, held, NULL) &&
         gassoc_write_if (object, key, slot, expected, FALSE, held);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  guint first = (*(GassocKey *const *) a)->id;
  guint second = (*(GassocKey *const *) b)->id;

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
  GassocMapIter iter = { .map = gassoc_manager_lookup (object) };
  GPtrArray *keys;
  GassocSlot *slot;

  if (n_keys != NULL)
    *n_keys = 0;

  g_return_val_if_fail (G_IS_OBJECT (object), NULL);

  keys = g_ptr_array_new ();
  while ((slot = gassoc_map_next (&iter)) != NULL)
    {
      GassocKey *key = gassoc_key_from_id (gassoc_slot_get_key (slot));

      if (!key->is_hidden && gassoc_read_has (key, slot))
        g_ptr_array_add (keys, key);
    }

  g_ptr_array_sort (keys, compare_keys);
  if (n_keys != NULL)
    *n_keys = keys->len;
  g_ptr_array_add (keys, NULL);

  return (GassocKey **) g_ptr_array_free (keys, FALSE);
}
