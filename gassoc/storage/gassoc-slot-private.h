/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-cell-private.h"
#include "gassoc/base/gassoc-bits-private.h"

/* A slot is one association: a value, and a state that says how it is held.
 *
 *   State                      Value                     A write that keeps the state
 *   -------------------------  ------------------------  ----------------------------
 *   0                          none: the key's default   takes the lock
 *   0                          a scalar or bare pointer  (left by a plain store; counts as STORED)
 *   STORED                     a scalar or bare pointer  is a plain store
 *   STORED ATOMIC              a scalar or bare pointer  takes the lock, to learn the old value
 *   STORED OWNED               a reference or a copy     is a plain store: no thread may race
 *   STORED OWNED ATOMIC        a reference or a copy     takes the lock
 *   STORED OWNED ATOMIC WEAK   a GassocWeakLink          takes the lock
 *
 * COPIED may go with OWNED, and is only for diagnostics.
 *
 * - A slot never moves or changes key while its owner lives, so a pointer to it stays good.
 * - An empty slot holds its key's default, so a read of the value alone is always right.
 * - The state changes only under the slot's lock.
 * - A reader that must follow the value pins it. A writer that displaces a pinned value does not
 *   wait: the readers and the writer share it, and the last of them releases it. */

enum
{
  GASSOC_HOLD_STORED = 1 << 1,
  GASSOC_HOLD_OWNED = 1 << 2,
  GASSOC_HOLD_COPIED = 1 << 3,
  GASSOC_HOLD_ATOMIC = 1 << 4,
  GASSOC_HOLD_WEAK = 1 << 5,
  GASSOC_HOLD_MASK = (1 << 6) - 2,

  /* Only outside a slot: the value was displaced while pinned. See gassoc_slot_disown(). */
  GASSOC_HOLD_SHARED = 1 << 0,

  /* A slot's state is its lock bit, its hold, and a count of pins in these units. */
  GASSOC_SLOT_PIN = 1 << 6,
};

typedef struct
{
  alignas (8) _Atomic (guint64) value;
  atomic_uint key; /* a key's id, or 0 until the slot is claimed */
  GassocLock state;
} GassocSlot;

/* A value on its way into or out of a slot. */
typedef struct
{
  GassocBits bits;
  gsize hold; /* a whole word: reading it back together with padding would stall the processor */
} GassocHeld;

typedef void (*GassocHeldFunc) (GassocHeld held, gpointer data);

GassocHeld gassoc_slot_read (GassocSlot *slot);
GassocHeld gassoc_slot_read_locked (GassocSlot *slot);
void gassoc_slot_inspect (GassocSlot *slot, GassocHeldFunc func, gpointer data);
gboolean gassoc_slot_has_value (GassocSlot *slot, GassocBits fallback);
gpointer gassoc_slot_get_weak (GassocSlot *slot);
gboolean gassoc_slot_compare_exchange (GassocSlot *slot,
                                       GassocHeld *seen,
                                       gboolean is_pinned,
                                       GassocHeld held);
gboolean gassoc_slot_disown (guint key, GassocHeld shared);

/* For this folder alone. */
void gassoc_slot_share (guint key, gpointer value, guint n_sharers);

/* Whether a state, without its lock bit, and a value make a row of the table above. */
static inline gboolean
gassoc_slot_state_is_valid (guint state, GassocBits bits)
{
  if (!(state & GASSOC_HOLD_OWNED))
    return state == 0 || (state & ~GASSOC_HOLD_ATOMIC) == GASSOC_HOLD_STORED;
  if ((state & GASSOC_HOLD_WEAK) &&
      (state & (GASSOC_HOLD_ATOMIC | GASSOC_HOLD_COPIED)) != GASSOC_HOLD_ATOMIC)
    return FALSE;

  return (state & (GASSOC_HOLD_STORED | GASSOC_LOCKED)) == GASSOC_HOLD_STORED &&
         bits.pointer != NULL;
}

static inline gboolean
gassoc_held_is_stored (GassocHeld held, GassocBits fallback)
{
  return held.hold != 0 || held.bits.word != fallback.word;
}

static inline guint
gassoc_slot_get_key (GassocSlot *slot)
{
  /* Acquire: the default is written before the key. */
  return atomic_load_explicit (&slot->key, memory_order_acquire);
}

static inline GassocBits
gassoc_slot_get_bits (GassocSlot *slot)
{
  /* Acquire: see what the writer did to the value before storing it. */
  return (GassocBits) { atomic_load_explicit (&slot->value, memory_order_acquire) };
}

/* The hold, with bits beside it while the slot is locked or pinned. */
static inline guint
gassoc_slot_get_state (GassocSlot *slot)
{
  /* Acquire: the value that goes with a state is written before it. */
  return atomic_load_explicit (&slot->state, memory_order_acquire);
}

/* FALSE proves nothing. */
static inline gboolean
gassoc_slot_is_surely_stored (GassocSlot *slot)
{
  return (gassoc_slot_get_state (slot) & (GASSOC_HOLD_STORED | GASSOC_HOLD_WEAK)) ==
         GASSOC_HOLD_STORED;
}

static inline void
gassoc_slot_put_bits (GassocSlot *slot, GassocBits bits)
{
  /* Release: pairs with gassoc_slot_get_bits(). */
  atomic_store_explicit (&slot->value, bits.word, memory_order_release);
}

/* For an unowned value, which a plain store may replace at any time. Ordered as a get and a put. */
static inline gboolean
gassoc_slot_swap_bits (GassocSlot *slot, GassocBits expected, GassocBits bits)
{
  return atomic_compare_exchange_strong_explicit (&slot->value, &expected.word, bits.word,
                                                  memory_order_acq_rel, memory_order_relaxed);
}

/* Stores an unowned value without the lock, if the slot owns nothing. A value other than the
 * default shows by itself that it is there, which is what keeps it if this races with a removal.
 *
 * An empty slot is written too if @is_never_default: no writer of this key ever stores its default.
 * Otherwise a racing plain store could put the default over this value, and the slot would look
 * empty after two writes. */
static inline gboolean
gassoc_slot_try_assign (GassocSlot *slot, GassocBits bits, gboolean is_never_default)
{
  guint state = gassoc_slot_get_state (slot);

  if (G_UNLIKELY (state != GASSOC_HOLD_STORED && (state != 0 || !is_never_default)))
    return FALSE;

  gassoc_slot_put_bits (slot, bits);
  return TRUE;
}

/* Reads a value that is not followed. Only the default needs its hold, to be told from no value. */
static inline GassocHeld
gassoc_slot_read_unowned (GassocSlot *slot, GassocBits fallback)
{
  GassocHeld held = { gassoc_slot_get_bits (slot), 0 };

  return held.bits.word != fallback.word ? held : gassoc_slot_read_locked (slot);
}

/* As gassoc_slot_pin(), but gives all zeros unless the hold has the @needed bits. A thread that users
 * did not choose needs ATOMIC, since a NONATOMIC writer may have looked for pins already. */
static inline GassocHeld
gassoc_slot_pin_if (GassocSlot *slot, guint needed)
{
  guint state = gassoc_lock (&slot->state);
  GassocHeld held = { gassoc_slot_get_bits (slot), state & GASSOC_HOLD_MASK };

  g_assert (gassoc_slot_state_is_valid (state, held.bits));
  if ((state & needed) != needed)
    held = (GassocHeld) {};
  gassoc_unlock_to (&slot->state, held.hold & GASSOC_HOLD_OWNED ? state + GASSOC_SLOT_PIN : state);

  return held;
}

/* Reads a value together with its hold. If it is owned, it lasts until gassoc_slot_unpin(). */
static inline GassocHeld
gassoc_slot_pin (GassocSlot *slot)
{
  return gassoc_slot_pin_if (slot, 0);
}

/* Returns whether the value has been displaced, and the caller must release it. */
static inline gboolean
gassoc_slot_unpin (GassocSlot *slot, GassocHeld pinned)
{
  guint state;

  if (!(pinned.hold & GASSOC_HOLD_OWNED))
    return FALSE;

  state = gassoc_lock (&slot->state);
  if (G_LIKELY (state >= GASSOC_SLOT_PIN && gassoc_slot_get_bits (slot).word == pinned.bits.word))
    {
      gassoc_unlock_to (&slot->state, state - GASSOC_SLOT_PIN);
      return FALSE;
    }

  gassoc_unlock_to (&slot->state, state);
  return gassoc_slot_disown (gassoc_slot_get_key (slot), pinned);
}

/* Ends a write that displaced @old from a slot that was locked in @state. */
GASSOC_INLINE GassocHeld
gassoc_slot_finish_write (GassocSlot *slot, guint state, GassocBits old, guint hold)
{
  GassocHeld displaced = { old, state & GASSOC_HOLD_MASK };

  g_assert (gassoc_slot_state_is_valid (state, old));

  /* Before the unlock, since a reader that finds its value gone looks for the record at once. */
  if (G_UNLIKELY (state >= GASSOC_SLOT_PIN))
    {
      gassoc_slot_share (gassoc_slot_get_key (slot), old.pointer, state / GASSOC_SLOT_PIN + 1);
      displaced.hold |= GASSOC_HOLD_SHARED;
    }
  gassoc_unlock_to (&slot->state, hold);

  return displaced;
}

/* Stores @held, and returns what it displaced, for the caller to release. */
GASSOC_INLINE GassocHeld
gassoc_slot_exchange (GassocSlot *slot, GassocHeld held)
{
  GassocBits old;
  guint state;

  g_assert (gassoc_slot_state_is_valid (held.hold, held.bits));

  if ((held.hold & (GASSOC_HOLD_STORED | GASSOC_HOLD_ATOMIC)) == GASSOC_HOLD_STORED &&
      gassoc_slot_get_state (slot) == held.hold)
    {
      /* An equal value is not written: that could undo a racing write, and seem no change. */
      old = gassoc_slot_get_bits (slot);
      if (old.word != held.bits.word)
        gassoc_slot_put_bits (slot, held.bits);

      return (GassocHeld) { old, held.hold };
    }

  state = gassoc_lock (&slot->state);
  old = gassoc_slot_get_bits (slot);

  /* A removal must return the very value that it removes, and a plain store may race with it. The
   * exchange is ordered as a get and a put. */
  if (held.hold != 0 || (state & GASSOC_HOLD_OWNED))
    gassoc_slot_put_bits (slot, held.bits);
  else
    old.word = atomic_exchange_explicit (&slot->value, held.bits.word, memory_order_acq_rel);

  return gassoc_slot_finish_write (slot, state, old, held.hold);
}
