/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The read path: find the slot, perhaps go on to another owner's, and borrow or copy its value. */

#include "gassoc-read-private.h"

#include "gassoc-check-private.h"
#include "gassoc-release-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-scalar.h>

/* Checks a call, and finds the owner's own @slot. */
GASSOC_INLINE gboolean
find_own (gpointer object,
          GassocKey *key,
          const GassocKind *accessor,
          GassocSlot **slot,
          GError **error)
{
  if (!gassoc_check_call (object, key, accessor, slot, error))
    return FALSE;

  /* A plain store that raced with the key's end may have left a number there. */
  if (G_UNLIKELY (key->is_retired))
    *slot = NULL;

  return TRUE;
}

/* Goes from the owner's own slot to the one whose value a read gives. */
GASSOC_INLINE GassocSlot *
follow (GObject *owner, GassocKey *key, GassocSlot *own)
{
  if (G_LIKELY (key->hooks == NULL || key->hooks->fallback == NULL || key->is_retired) ||
      gassoc_read_slot_has (key, own))
    return own;

  return key->hooks->fallback (key->hooks, owner);
}

GassocBits
gassoc_held_borrow (GassocHeld held)
{
  if (held.hold & GASSOC_HOLD_WEAK)
    return gassoc_bits_from_pointer (gassoc_weak_link_get (held.bits.pointer));

  return held.bits;
}

GassocBits
gassoc_held_dup (GassocKey *key, GassocHeld held)
{
  if (held.hold & GASSOC_HOLD_WEAK)
    return gassoc_bits_from_pointer (gassoc_weak_link_dup (held.bits.pointer));
  if (key->values.kind->is_scalar || held.bits.pointer == NULL)
    return held.bits;

  return gassoc_bits_from_pointer (key->values.kind->copy (held.bits.pointer, &key->values));
}

GassocBits
gassoc_read_borrow (GassocKey *key, GassocSlot *slot)
{
  if (slot == NULL)
    return key->fallback;
  if (G_UNLIKELY (gassoc_slot_get_state (slot) & GASSOC_HOLD_WEAK))
    return gassoc_bits_from_pointer (gassoc_slot_get_weak (slot));

  return gassoc_slot_get_bits (slot);
}

/* The key must be able to copy. */
gboolean
gassoc_read_dup (GassocKey *key, GassocSlot *slot, GassocBits *bits)
{
  const GassocKind *kind = key->values.kind;
  GassocHeld held;

  if (slot == NULL)
    {
      *bits = gassoc_held_dup (key, gassoc_key_get_none (key));
      return FALSE;
    }

  /* Shortcut, for "g_object_get: injected string" and "injected object". With no rival thread, only
   * a call back from the copy could displace the value. Copying a string makes none, and an object
   * has its reference before a toggle notification runs. */
  if ((gassoc_slot_get_state (slot) & (GASSOC_HOLD_OWNED | GASSOC_HOLD_ATOMIC)) ==
          GASSOC_HOLD_OWNED &&
      (kind->is_inert || kind == GASSOC_KIND (object)))
    {
      *bits =
          gassoc_bits_from_pointer (kind->copy (gassoc_slot_get_bits (slot).pointer, &key->values));
      return TRUE;
    }

  held = gassoc_slot_pin (slot);
  *bits = gassoc_held_dup (key, held);
  gassoc_release_pin (key, slot, held);

  if (held.hold & GASSOC_HOLD_WEAK)
    return bits->pointer != NULL;

  return gassoc_held_is_stored (held, key->fallback);
}

/* @value is initialised for the key. */
gboolean
gassoc_read_slot_value (GassocKey *key, GassocSlot *slot, GValue *value)
{
  gboolean found = FALSE;
  GassocBits bits = key->fallback;

  if (gassoc_value_type_is_owned (&key->values))
    found = gassoc_read_dup (key, slot, &bits);
  else if (slot != NULL)
    {
      found = gassoc_slot_get_state (slot) & GASSOC_HOLD_STORED;
      bits = gassoc_slot_get_bits (slot);
      found = found || bits.word != key->fallback.word;
    }

  key->values.kind->take (value, bits);
  return found;
}

/* Borrows a value, or returns zero if the call is refused. */
G_GNUC_NO_INLINE GassocBits
gassoc_read (gpointer object, GassocKey *key, const GassocKind *accessor)
{
  GassocSlot *slot;

  if (!find_own (object, key, accessor, &slot, GASSOC_CRITICAL))
    return (GassocBits){ 0 };

  return gassoc_read_borrow (key, follow (object, key, slot));
}

G_GNUC_NO_INLINE gboolean
gassoc_read_has (gpointer object, GassocKey *key, GError **error)
{
  GassocSlot *slot;

  return find_own (object, key, NULL, &slot, error) && gassoc_read_slot_has (key, slot);
}

/* Sets @value, which is initialised for the key. Returns whether the owner has a value itself. */
gboolean
gassoc_read_value (GObject *object, GassocKey *key, GValue *value, GError **error)
{
  GassocSlot *own;
  GassocSlot *slot;

  if (!find_own (object, key, NULL, &own, error))
    return FALSE;

  slot = follow (object, key, own);
  return gassoc_read_slot_value (key, slot, value) && slot == own;
}

/* Shortcut, for each "get" row: gassoc_read() where no check can fail and no hook is wanted. It
 * calls nothing before its end, so it needs no stack frame. */
GASSOC_INLINE GassocBits
read_quickly (gpointer object, GassocKey *key, const GassocKind *accessor)
{
  GassocSlot *slot;

  /* Relaxed: this changes only as a key is retired, and the slots are emptied then too. */
  if (G_LIKELY (atomic_load_explicit (&key->quick_read, memory_order_relaxed) == accessor &&
                gassoc_storage_peek (object, key->id, &slot)))
    {
      if (G_LIKELY (slot != NULL))
        {
          if (accessor != GASSOC_KIND (pointer) ||
              G_LIKELY (!(gassoc_slot_get_state (slot) & GASSOC_HOLD_WEAK)))
            return gassoc_slot_get_bits (slot);
        }
      else if (G_LIKELY (gassoc_subtypes_know (key->owners, object)))
        return key->fallback;
    }

  return gassoc_read (object, key, accessor);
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
  g_return_val_if_fail (key != NULL, NULL);

  return read_quickly (object, key, GASSOC_KIND (pointer)).pointer;
}

/**
 * SECTION:gassoc-scalar
 * @title: Scalars
 * @short_description: Attach numbers, booleans, enumerations and flags
 *
 * A scalar is stored by value, so it needs no policy, and zero is a value like any other:
 * gassoc_has() tells it from no value, and gassoc_remove() removes it. An accessor that does not
 * match its key's type is refused. No value tears, 64-bit ones on 32-bit machines included.
 *
 * Characters, longs and #GType values are scalars too, and go through gassoc_set_value().
 */

#define DEFINE_GETTER(name, CType)                                  \
  CType gassoc_get_##name (gpointer object, GassocKey *key)         \
  {                                                                 \
    g_return_val_if_fail (key != NULL, 0);                          \
                                                                    \
    return read_quickly (object, key, GASSOC_KIND (name)).v_##name; \
  }

GASSOC_ACCESSOR_TYPES (DEFINE_GETTER)

/* The getter of GASSOC_DEFINE_ASSOCIATION(), which names no accessor. */
guint64
gassoc_macro_get (gpointer object, GassocKey *key)
{
  const GassocKind *accessor = key->values.kind->accessor;
  const GValue *custom;

  if (G_LIKELY (accessor != GASSOC_KIND (custom)))
    return read_quickly (object, key, accessor).word;

  custom = gassoc_read (object, key, accessor).pointer;
  return gassoc_bits_from_pointer (custom != NULL ? g_value_peek_pointer (custom) : NULL).word;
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
  GassocSlot *slot;
  GassocBits bits;

  g_return_val_if_fail (key != NULL, NULL);

  if (!find_own (object, key, GASSOC_KIND (pointer), &slot, GASSOC_CRITICAL) ||
      (!gassoc_value_type_can_copy (&key->values) && !gassoc_check_can_copy (key)))
    return NULL;

  gassoc_read_dup (key, follow (object, key, slot), &bits);
  return bits.pointer;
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

  /* Shortcut, for the row "has". */
  if (G_LIKELY (gassoc_key_is_ours (key) && !key->is_retired &&
                gassoc_storage_peek (object, key->id, &slot) && slot != NULL &&
                (gassoc_slot_get_state (slot) & (GASSOC_HOLD_STORED | GASSOC_HOLD_WEAK)) ==
                    GASSOC_HOLD_STORED))
    return TRUE;

  return gassoc_read_has (object, key, GASSOC_CRITICAL);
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
  g_return_val_if_fail (value != NULL, FALSE);

  gassoc_key_init_value (key, value);
  g_return_val_if_fail (key != NULL, FALSE);

  return gassoc_read_value (object, key, value, GASSOC_CRITICAL);
}
