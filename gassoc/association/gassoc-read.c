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

/* Shortcut, for each "get" row. Finds the @slot, which may be NULL, if no check can fail and no hook
 * is wanted. */
GASSOC_INLINE gboolean
find_quickly (gpointer object, GassocKey *key, const GassocKind *accessor, GassocSlot **slot)
{
  /* Relaxed: this changes only as a key is retired, and the slots are emptied then too. */
  return G_LIKELY (atomic_load_explicit (&key->quick_read, memory_order_relaxed) == accessor) &&
         gassoc_check_owner_quickly (object, key, slot);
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

GASSOC_INLINE GassocBits
dup_held (GassocKey *key, GassocHeld held)
{
  if (held.hold & GASSOC_HOLD_WEAK)
    return gassoc_bits_from_pointer (gassoc_weak_link_dup (held.bits.pointer));
  if (key->values.kind->is_scalar || held.bits.pointer == NULL)
    return held.bits;

  return gassoc_bits_from_pointer (key->values.kind->copy (held.bits.pointer, &key->values));
}

GassocBits
gassoc_held_dup (GassocKey *key, GassocHeld held)
{
  return dup_held (key, held);
}

gboolean
gassoc_held_is_there (GassocKey *key, GassocHeld held)
{
  if (held.hold & GASSOC_HOLD_WEAK)
    return gassoc_held_borrow (held).pointer != NULL;

  return gassoc_held_is_stored (held, key->fallback);
}

/* Makes an owned @value of one that has left its slot. Returns whether that used @held up. One that
 * readers still share cannot be given away, but then the key can copy it. */
gboolean
gassoc_held_steal (GassocKey *key, GassocHeld held, gpointer *value)
{
  const guint how = GASSOC_HOLD_OWNED | GASSOC_HOLD_WEAK | GASSOC_HOLD_SHARED;
  gboolean is_given_away =
      (held.hold & how) == GASSOC_HOLD_OWNED || !gassoc_value_type_can_copy (&key->values);

  *value = is_given_away ? held.bits.pointer : gassoc_held_dup (key, held).pointer;
  return is_given_away;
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

GASSOC_INLINE gboolean
dup_slot (GassocKey *key, GassocSlot *slot, GassocBits *bits)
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
  *bits = dup_held (key, held);
  gassoc_release_pin (key, slot, held);

  if (held.hold & GASSOC_HOLD_WEAK)
    return bits->pointer != NULL;

  return gassoc_held_is_stored (held, key->fallback);
}

/* The key must be able to copy. */
gboolean
gassoc_read_dup (GassocKey *key, GassocSlot *slot, GassocBits *bits)
{
  return dup_slot (key, slot, bits);
}

/* @value is initialised for the key. */
gboolean
gassoc_read_slot_value (GassocKey *key, GassocSlot *slot, GValue *value)
{
  gboolean found = FALSE;
  GassocBits bits = key->fallback;

  if (gassoc_value_type_is_owned (&key->values))
    found = dup_slot (key, slot, &bits);
  else if (slot != NULL)
    {
      GassocHeld held = gassoc_slot_read_unowned (slot, key->fallback);

      bits = held.bits;
      found = gassoc_held_is_stored (held, key->fallback);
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
    return (GassocBits){};

  return gassoc_read_borrow (key, follow (object, key, slot));
}

G_GNUC_NO_INLINE gboolean
gassoc_read_has (gpointer object, GassocKey *key, GError **error)
{
  GassocSlot *slot;

  return find_own (object, key, NULL, &slot, error) && gassoc_read_slot_has (key, slot);
}

G_GNUC_NO_INLINE static gboolean
read_value_slowly (GObject *object, GassocKey *key, GValue *value, GError **error)
{
  GassocSlot *own;
  GassocSlot *slot;

  if (!find_own (object, key, NULL, &own, error))
    return FALSE;

  slot = follow (object, key, own);
  return gassoc_read_slot_value (key, slot, value) && slot == own;
}

/* Sets @value, which is initialised for the key. Returns whether the owner has a value itself. */
gboolean
gassoc_read_value (GObject *object, GassocKey *key, GValue *value, GError **error)
{
  GassocSlot *slot;

  if (G_UNLIKELY (!gassoc_key_is_ours (key)) ||
      G_UNLIKELY (!find_quickly (object, key, key->values.kind->accessor, &slot)))
    return read_value_slowly (object, key, value, error);

  return gassoc_read_slot_value (key, slot, value);
}

GASSOC_INLINE GassocBits
get_bits (GassocKey *key, GassocSlot *slot)
{
  return G_LIKELY (slot != NULL) ? gassoc_slot_get_bits (slot) : key->fallback;
}

GASSOC_INLINE gboolean
is_weak (GassocSlot *slot)
{
  return slot != NULL && G_UNLIKELY (gassoc_slot_get_state (slot) & GASSOC_HOLD_WEAK);
}

/* Each getter's long way has the getter's own type, so that it can be reached by a jump. */
G_GNUC_NO_INLINE static gpointer
get_slowly (gpointer object, GassocKey *key)
{
  return gassoc_read (object, key, GASSOC_KIND (pointer)).pointer;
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

  if (G_UNLIKELY (!find_quickly (object, key, GASSOC_KIND (pointer), &slot)))
    return get_slowly (object, key);
  if (is_weak (slot))
    return gassoc_slot_get_weak (slot);

  return get_bits (key, slot).pointer;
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
 *
 * |[<!-- language="C" -->
 * gassoc_set_int (item, position_key (), 3);
 * g_assert_cmpint (gassoc_get_int (item, position_key ()), ==, 3);
 * ]|
 */

#define DEFINE_GETTER(name, CType)                                                    \
  G_GNUC_NO_INLINE static CType get_##name##_slowly (gpointer object, GassocKey *key) \
  {                                                                                   \
    return gassoc_read (object, key, GASSOC_KIND (name)).v_##name;                    \
  }                                                                                   \
                                                                                      \
  CType gassoc_get_##name (gpointer object, GassocKey *key)                           \
  {                                                                                   \
    GassocSlot *slot;                                                                 \
                                                                                      \
    g_return_val_if_fail (key != NULL, 0);                                            \
                                                                                      \
    if (G_UNLIKELY (!find_quickly (object, key, GASSOC_KIND (name), &slot)))          \
      return get_##name##_slowly (object, key);                                       \
                                                                                      \
    return get_bits (key, slot).v_##name;                                             \
  }

GASSOC_ACCESSOR_TYPES (DEFINE_GETTER)

G_GNUC_NO_INLINE static guint64
get_word_slowly (gpointer object, GassocKey *key)
{
  GassocBits bits = gassoc_read (object, key, NULL);

  if (key->values.kind == GASSOC_KIND (custom) && bits.pointer != NULL)
    bits = gassoc_bits_from_pointer (g_value_peek_pointer (bits.pointer));

  return bits.word;
}

/* The getter of GASSOC_DEFINE_ASSOCIATION(), which names no accessor. */
guint64
gassoc_macro_get (gpointer object, GassocKey *key)
{
  const GassocKind *accessor = key->values.kind->accessor;
  GassocSlot *slot;

  if (G_UNLIKELY (accessor == GASSOC_KIND (custom)) ||
      G_UNLIKELY (!find_quickly (object, key, accessor, &slot)) || is_weak (slot))
    return get_word_slowly (object, key);

  return get_bits (key, slot).word;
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

  if (G_UNLIKELY (!find_quickly (object, key, GASSOC_KIND (pointer), &slot)))
    {
      if (!find_own (object, key, GASSOC_KIND (pointer), &slot, GASSOC_CRITICAL))
        return NULL;
      slot = follow (object, key, slot);
    }

  if (G_UNLIKELY (!gassoc_value_type_can_copy (&key->values)) && !gassoc_check_can_copy (key))
    return NULL;

  dup_slot (key, slot, &bits);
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
  if (G_LIKELY (gassoc_key_is_ours (key)) && G_LIKELY (!key->is_retired) &&
      G_LIKELY (gassoc_storage_peek (object, key->id, &slot)) && G_LIKELY (slot != NULL) &&
      G_LIKELY (gassoc_slot_is_surely_stored (slot)))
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
