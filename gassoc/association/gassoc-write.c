/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A write has three steps: the value enters its slot, a property notifies, and the displaced value
 * is released. The last two run foreign code, so the slot is not touched after the first, nor the
 * owner after the second. */

#include "gassoc-access-private.h"

/* A property's new value, to compare with the one it displaces. Once it is in the slot another
 * thread may free it, so one that is compared by content needs a copy of its own. */
typedef struct
{
  GassocBits bits;
  gboolean is_copy;
} Witness;

G_ALWAYS_INLINE static inline Witness
witness_new (GassocKey *key, GassocHeld held, const char *original)
{
  if (held.hold & GASSOC_HOLD_WEAK)
    return (Witness){ gassoc_bits_from_pointer (gassoc_held_get_cell (key, held)->target), FALSE };
  if (key->kind == GASSOC_KIND_STRING && original != NULL)
    return (Witness){ gassoc_bits_from_pointer (original), FALSE };
  if (key->kind == GASSOC_KIND_STRING || key->kind == GASSOC_KIND_VARIANT ||
      key->kind == GASSOC_KIND_CUSTOM)
    return (Witness){ gassoc_bits_from_pointer (gassoc_held_dup (key, held)), TRUE };

  return (Witness){ held.bits, FALSE };
}

static inline void
witness_clear (GassocKey *key, Witness witness)
{
  if (witness.is_copy && witness.bits.pointer != NULL)
    key->free (witness.bits.pointer);
}

G_ALWAYS_INLINE static inline void
notify_if_changed (GObject *owner, GassocKey *key, GassocHeld old, Witness witness)
{
  if (!gassoc_held_equals (key, old, witness.bits))
    gassoc_owner_notify (owner, key);
  witness_clear (key, witness);
}

G_ALWAYS_INLINE static inline void
write_held (GObject *owner, GassocKey *key, GassocSlot *slot, GassocHeld held, const char *original)
{
  Witness witness = { { 0 }, FALSE };
  GassocHeld old;

  /* Acquiring the value ran foreign code, which may have made the slot since it was looked for. */
  if (G_UNLIKELY (slot == NULL))
    slot = held.hold != 0 ? gassoc_owner_ensure (owner, key) : gassoc_owner_lookup (owner, key);
  if (G_UNLIKELY (slot == NULL))
    {
      gassoc_held_release (key, held);
      return;
    }

  if (key->pspec != NULL)
    witness = witness_new (key, held, original);
  else if (key->kind == GASSOC_KIND_SCALAR)
    {
      gassoc_slot_put_scalar (slot, held.bits);
      return;
    }
  else if (held.hold == GASSOC_HOLD_STORED && gassoc_slot_try_assign (slot, held.bits, TRUE))
    return;

  old = gassoc_slot_exchange (slot, held);
  gassoc_write_watch (owner, key, old, held);
  if (key->pspec != NULL)
    notify_if_changed (owner, key, old, witness);
  gassoc_held_release (key, old);
}

void
gassoc_write_fully (GObject *owner,
                    GassocKey *key,
                    GassocSlot *slot,
                    GassocHeld held,
                    const char *original)
{
  write_held (owner, key, slot, held, original);
}

/* Stores a scalar, which needs no lock even for a property: there is nothing to release. */
void
gassoc_write_scalar (GObject *owner, GassocKey *key, GassocSlot *slot, GassocBits bits)
{
  GassocHeld old = { gassoc_read_bits (key, slot), 0 };

  /* An equal value is not written: that could undo a racing write which has been announced. */
  if (slot != NULL && old.bits.word == bits.word &&
      gassoc_slot_get_state (slot) == GASSOC_HOLD_STORED)
    return;

  if (G_UNLIKELY (slot == NULL || bits.word == old.bits.word ||
                  !gassoc_slot_try_assign (slot, bits, FALSE)))
    gassoc_write_fully (owner, key, slot, (GassocHeld){ bits, GASSOC_HOLD_STORED }, NULL);
  else if (key->pspec != NULL && !gassoc_held_equals (key, old, bits))
    gassoc_owner_notify (owner, key);
}

/* The commonest property after a number, without the tests for other kinds of value. */
G_GNUC_NO_INLINE static void
write_string_property (GObject *owner,
                       GassocKey *key,
                       GassocSlot *slot,
                       const char *string,
                       GParamSpec *pspec)
{
  guint hold = gassoc_hold_of (key->policy);
  GassocHeld old = gassoc_slot_exchange (
      slot, (GassocHeld){ gassoc_bits_from_pointer (g_strdup (string)), hold });

  if (old.bits.pointer == NULL || strcmp (old.bits.pointer, string) != 0)
    g_object_notify_by_pspec (owner, pspec);
  gassoc_held_release (key, old);
}

G_GNUC_NO_INLINE static void
write_pointer_property (GObject *owner, GassocKey *key, GassocSlot *slot, gconstpointer pointer)
{
  GassocHeld held;

  if (gassoc_held_acquire (owner, key, pointer, key->policy, &held, NULL))
    write_held (owner, key, slot, held, pointer);
}

/* For g_object_set(), which has referenced the owner, found its @pspec and validated @value. */
void
gassoc_write_property (GObject *owner, GassocKey *key, const GValue *value, GParamSpec *pspec)
{
  GassocSlot *slot = gassoc_owner_lookup (owner, key);
  gconstpointer pointer;

  if (key->kind == GASSOC_KIND_SCALAR)
    {
      gassoc_write_scalar (owner, key, slot, gassoc_bits_from_scalar (key->accessor, value));
      return;
    }

  pointer = gassoc_key_peek_pointer (key, value);
  if (key->kind == GASSOC_KIND_STRING && slot != NULL && pointer != NULL)
    write_string_property (owner, key, slot, pointer, pspec);
  else
    write_pointer_property (owner, key, slot, pointer);
}

/* Empties a slot, and returns the displaced value. The caller learns what it needs of that before
 * gassoc_write_announce_none(), whose handlers may let a weak value die, and releases it after. */
GassocHeld
gassoc_write_none (GassocKey *key, GassocSlot *slot)
{
  return slot != NULL ? gassoc_slot_exchange (slot, gassoc_held_none (key))
                      : gassoc_held_none (key);
}

void
gassoc_write_announce_none (GObject *owner, GassocKey *key, GassocHeld old)
{
  if (key->pspec != NULL && gassoc_held_is_stored (old, key->fallback) &&
      !gassoc_held_equals (key, old, key->fallback))
    gassoc_owner_notify (owner, key);
}

static gboolean
matches (GassocKey *key, GassocHeld seen, gconstpointer expected, gboolean only_if_absent)
{
  gboolean is_stored = gassoc_held_is_stored (seen, key->fallback);
  gconstpointer value = is_stored ? gassoc_held_get (key, seen) : NULL;

  if (only_if_absent && is_stored && !(seen.hold & GASSOC_HOLD_WEAK))
    return FALSE;

  return key->kind == GASSOC_KIND_STRING && value != NULL && expected != NULL
             ? g_str_equal (value, expected)
             : value == expected;
}

/* Stores @held if the slot has @expected. Then @seen is the displaced value. */
static gboolean
exchange_if (GassocKey *key,
             GassocSlot *slot,
             gconstpointer expected,
             gboolean only_if_absent,
             GassocHeld held,
             GassocHeld *seen)
{
  /* Only a string or a weak link is followed; anything else is compared by address. */
  gboolean may_follow = key->kind == GASSOC_KIND_STRING || key->kind == GASSOC_KIND_OBJECT;
  gboolean is_match = TRUE;

  /* The likely case needs no reading: that very address is there, under the same policy. */
  *seen = (GassocHeld){ gassoc_bits_from_pointer (expected), expected != NULL ? held.hold : 0 };
  if (key->pspec == NULL && !(seen->hold & GASSOC_HOLD_WEAK) &&
      gassoc_slot_compare_exchange (slot, seen, FALSE, held))
    return TRUE;

  while (is_match)
    {
      *seen = gassoc_slot_read (slot, may_follow);
      is_match = matches (key, *seen, expected, only_if_absent);
      if (is_match && gassoc_slot_compare_exchange (
                          slot, seen, may_follow && (seen->hold & GASSOC_HOLD_OWNED), held))
        return TRUE;
      if (may_follow)
        gassoc_read_unpin (key, slot, *seen);
    }

  return FALSE;
}

/* Stores @held if the stored value is @expected, and else releases it. NULL expects no value, or,
 * without @only_if_absent, a property's stored NULL. */
gboolean
gassoc_write_if (GObject *owner,
                 GassocKey *key,
                 GassocSlot *slot,
                 gconstpointer expected,
                 gboolean only_if_absent,
                 GassocHeld held)
{
  Witness witness = { { 0 }, FALSE };
  GassocHeld old;

  if (slot == NULL)
    slot = expected == NULL && held.hold != 0 ? gassoc_owner_ensure (owner, key)
                                              : gassoc_owner_lookup (owner, key);
  if (key->pspec != NULL)
    witness = witness_new (key, held, NULL);

  if (slot == NULL || !exchange_if (key, slot, expected, only_if_absent, held, &old))
    {
      witness_clear (key, witness);
      gassoc_held_release (key, held);
      return slot == NULL && expected == NULL;
    }

  gassoc_write_watch (owner, key, old, held);
  if (key->pspec != NULL)
    notify_if_changed (owner, key, old, witness);
  gassoc_held_release (key, old);

  return TRUE;
}
