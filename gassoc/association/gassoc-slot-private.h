/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/base/gassoc-bits-private.h"
#include "gassoc/base/gassoc-lock-private.h"

/* A slot is one association: a value and how it is held.
 *
 * - It never moves or changes key while its owner lives, so a pointer to it stays good.
 * - An empty slot holds its key's fallback, so a read of the value alone is always right.
 * - The state changes only under the slot's lock. A write that would leave the state as it is may
 *   skip the lock, if it releases nothing (ASSIGN) or has no rival (NONATOMIC).
 * - A reader that must follow the value pins it. A writer that displaces a pinned value does not
 *   wait: the readers and the writer share it, and the last of them releases it. */

/* How a value is held. ASSIGN is GASSOC_HOLD_STORED alone, and no value is 0. */
enum
{
  GASSOC_HOLD_STORED = 1 << 1,
  GASSOC_HOLD_OWNED = 1 << 2,
  GASSOC_HOLD_COPIED = 1 << 3,
  GASSOC_HOLD_ATOMIC = 1 << 4,
  GASSOC_HOLD_WEAK = 1 << 5, /* what is owned is a weak link, not the object */
  GASSOC_HOLD_MASK = (1 << 6) - 2,

  /* Only outside a slot: the value was displaced while pinned. See gassoc_slot_disown(). */
  GASSOC_HOLD_SHARED = 1 << 0,

  /* A slot's state is its lock bit, its hold, and a count of pins in these units. */
  GASSOC_SLOT_PIN = 1 << 6,
};

typedef struct
{
  _Alignas(8) _Atomic (guint64) value;
  atomic_uint key; /* a key's id, or 0 until the slot is claimed */
  GassocLock state;
} GassocSlot;

/* A value on its way into or out of a slot. */
typedef struct
{
  GassocBits bits;
  gsize hold; /* a whole word: reading it back together with padding would stall the processor */
} GassocHeld;

gboolean gassoc_slot_claim (GassocSlot *slot, guint key, GassocBits fallback);
void gassoc_slot_share (guint key, gpointer value, guint n_sharers);
gboolean gassoc_slot_compare_exchange (GassocSlot *slot,
                                       GassocHeld *seen,
                                       gboolean is_pinned,
                                       GassocHeld held);
gboolean gassoc_slot_disown (guint key, GassocHeld shared);

static inline guint
gassoc_slot_get_key (GassocSlot *slot)
{
  /* Acquire: the fallback is written before the key. */
  return atomic_load_explicit (&slot->key, memory_order_acquire);
}

static inline GassocBits
gassoc_slot_get_bits (GassocSlot *slot)
{
  /* Acquire: see what the writer did to the value before storing it. */
  return (GassocBits){ atomic_load_explicit (&slot->value, memory_order_acquire) };
}

static inline guint
gassoc_slot_get_state (GassocSlot *slot)
{
  /* Acquire: the value that goes with a state is written before it. */
  return atomic_load_explicit (&slot->state, memory_order_acquire);
}

static inline void
gassoc_slot_put_bits (GassocSlot *slot, GassocBits bits)
{
  /* Release: pairs with gassoc_slot_get_bits(). */
  atomic_store_explicit (&slot->value, bits.word, memory_order_release);
}

/* For an unowned value, which ASSIGN may write at any time. Ordered as a get and a put. */
static inline gboolean
gassoc_slot_swap_bits (GassocSlot *slot, GassocBits expected, GassocBits bits)
{
  return atomic_compare_exchange_strong_explicit (&slot->value, &expected.word, bits.word,
                                                  memory_order_acq_rel, memory_order_relaxed);
}

/* Stores an unowned value without the lock, if the slot owns nothing. A value other than the
 * fallback shows by itself that it is there, which is what keeps it if this races with a removal.
 *
 * A pointer here is never the fallback, so it may go into an empty slot. A scalar may not: a rival
 * that saw the slot before it was emptied could write the fallback over it, and leave no value. */
static inline gboolean
gassoc_slot_try_assign (GassocSlot *slot, GassocBits bits, gboolean is_pointer)
{
  guint state = gassoc_slot_get_state (slot);

  if (G_UNLIKELY (state != GASSOC_HOLD_STORED && (state != 0 || !is_pointer)))
    return FALSE;

  gassoc_slot_put_bits (slot, bits);
  return TRUE;
}

/* Stores a scalar in any state, for a caller that has no use for the old one. */
static inline void
gassoc_slot_put_scalar (GassocSlot *slot, GassocBits bits)
{
  gassoc_lock (&slot->state);
  gassoc_slot_put_bits (slot, bits);
  gassoc_unlock_to (&slot->state, GASSOC_HOLD_STORED);
}

static inline gboolean
gassoc_held_is_stored (GassocHeld held, GassocBits fallback)
{
  return held.hold != 0 || held.bits.word != fallback.word;
}

/* Reads a value together with its hold. With @pin, an owned value lasts until it is unpinned. */
static inline GassocHeld
gassoc_slot_read (GassocSlot *slot, gboolean pin)
{
  guint state = gassoc_lock (&slot->state);
  GassocHeld held = { gassoc_slot_get_bits (slot), state & GASSOC_HOLD_MASK };

  gassoc_unlock_to (&slot->state,
                    pin && (state & GASSOC_HOLD_OWNED) ? state + GASSOC_SLOT_PIN : state);

  return held;
}

/* Returns whether the value has been displaced, and the caller must release it. */
static inline gboolean
gassoc_slot_unpin (GassocSlot *slot, GassocHeld pinned)
{
  guint state = gassoc_lock (&slot->state);
  gboolean in_place =
      state >= GASSOC_SLOT_PIN && gassoc_slot_get_bits (slot).word == pinned.bits.word;

  gassoc_unlock_to (&slot->state, in_place ? state - GASSOC_SLOT_PIN : state);

  return !in_place && gassoc_slot_disown (gassoc_slot_get_key (slot), pinned);
}

/* Ends a write that displaced @old from a slot locked in @state. */
G_ALWAYS_INLINE static inline GassocHeld
gassoc_slot_finish_write (GassocSlot *slot, guint state, GassocBits old, guint hold)
{
  guint n_pins = state / GASSOC_SLOT_PIN;

  /* Before the unlock, since a reader that finds its value gone looks for the record at once. */
  if (G_UNLIKELY (n_pins > 0))
    gassoc_slot_share (gassoc_slot_get_key (slot), old.pointer, n_pins + 1);
  gassoc_unlock_to (&slot->state, hold);

  return (GassocHeld){ old, (state & GASSOC_HOLD_MASK) | (n_pins > 0 ? GASSOC_HOLD_SHARED : 0) };
}

G_ALWAYS_INLINE static inline GassocHeld
gassoc_slot_exchange_locked (GassocSlot *slot, GassocHeld held)
{
  guint state = gassoc_lock (&slot->state);
  GassocBits old;

  /* Only ASSIGN writes without the lock, and it may race with nothing that owns a value. */
  if ((state | held.hold) & GASSOC_HOLD_OWNED)
    {
      old = gassoc_slot_get_bits (slot);
      gassoc_slot_put_bits (slot, held.bits);
    }
  else
    {
      /* Not atomic_exchange(): for i386, GCC 12 compiles that into storing the old value again. */
      do
        old = gassoc_slot_get_bits (slot);
      while (!gassoc_slot_swap_bits (slot, old, held.bits));
    }

  return gassoc_slot_finish_write (slot, state, old, held.hold);
}

/* Stores @held, and returns what it displaced, for the caller to release. */
G_ALWAYS_INLINE static inline GassocHeld
gassoc_slot_exchange (GassocSlot *slot, GassocHeld held)
{
  if ((held.hold & (GASSOC_HOLD_OWNED | GASSOC_HOLD_ATOMIC)) == GASSOC_HOLD_OWNED &&
      gassoc_slot_get_state (slot) == held.hold)
    {
      GassocHeld old = { gassoc_slot_get_bits (slot), held.hold };

      gassoc_slot_put_bits (slot, held.bits);
      return old;
    }

  return gassoc_slot_exchange_locked (slot, held);
}
