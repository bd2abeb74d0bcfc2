/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-slot-private.h"

/* A value that was displaced while pinned. Pins on one value are interchangeable, so a sharer needs
 * no more than the key and the value to find a record. There are no more records than readers. */
typedef struct _Shared Shared;
struct _Shared
{
  Shared *next;
  gpointer value;
  guint key;
  guint n_sharers;
};

static Shared *shared_values;
static GMutex shared_lock; /* may be taken under a slot's lock */

void
gassoc_slot_share (guint key, gpointer value, guint n_sharers)
{
  Shared *shared = g_new (Shared, 1);

  g_mutex_lock (&shared_lock);
  *shared = (Shared){ shared_values, value, key, n_sharers };
  shared_values = shared;
  g_mutex_unlock (&shared_lock);
}

/* Gives up a share in a displaced value. Returns whether the caller must now release it. */
gboolean
gassoc_slot_disown (guint key, GassocHeld shared)
{
  Shared **link = &shared_values;
  Shared *last = NULL;

  g_mutex_lock (&shared_lock);
  while ((*link)->key != key || (*link)->value != shared.bits.pointer)
    link = &(*link)->next;
  if (--(*link)->n_sharers == 0)
    {
      last = *link;
      *link = last->next;
    }
  g_mutex_unlock (&shared_lock);

  if (last == NULL)
    return FALSE;

  g_free (last);
  return TRUE;
}

/* Calls @func under the slot's lock, which keeps an ATOMIC value in place. It must be quick, and
 * run no foreign code. */
void
gassoc_slot_inspect (GassocSlot *slot, GassocHeldFunc func, gpointer data)
{
  guint state = gassoc_lock (&slot->state);

  func ((GassocHeld){ gassoc_slot_get_bits (slot), state & GASSOC_HOLD_MASK }, data);
  gassoc_unlock_to (&slot->state, state);
}

GassocHeld
gassoc_slot_read_locked (GassocSlot *slot)
{
  guint state = gassoc_lock (&slot->state);
  GassocHeld held = { gassoc_slot_get_bits (slot), state & GASSOC_HOLD_MASK };

  gassoc_unlock_to (&slot->state, state);
  return held;
}

/* Reads a value together with its hold, for a caller that will not follow it. */
GassocHeld
gassoc_slot_read (GassocSlot *slot)
{
  /* The value on both sides of the state, so that the two belong together. Otherwise the link to a
   * dead value, with the state that its removal leaves, would pass for an assigned pointer. */
  GassocBits bits = gassoc_slot_get_bits (slot);
  guint state = gassoc_slot_get_state (slot);
  GassocHeld held = { bits, state & GASSOC_HOLD_MASK };

  if (G_UNLIKELY ((state & GASSOC_LOCKED) || gassoc_slot_get_bits (slot).word != bits.word))
    return gassoc_slot_read_locked (slot);

  return held;
}

/* Borrows the value of a slot that was just seen to hold it weakly. */
gpointer
gassoc_slot_get_weak (GassocSlot *slot)
{
  guint state = gassoc_lock (&slot->state);
  GassocHeld held = { gassoc_slot_get_bits (slot), state & GASSOC_HOLD_MASK };
  gboolean is_weak = state & GASSOC_HOLD_WEAK;
  gpointer value = is_weak ? gassoc_weak_link_peek (held.bits.pointer) : held.bits.pointer;

  if (G_LIKELY (value != NULL || !is_weak))
    {
      gassoc_unlock_to (&slot->state, state);
      return value;
    }

  /* Only GLib can tell, and that may run foreign code. */
  gassoc_unlock_to (&slot->state, state + GASSOC_SLOT_PIN);
  value = gassoc_weak_link_get (held.bits.pointer);
  if (gassoc_slot_unpin (slot, held))
    gassoc_weak_link_release (held.bits.pointer);

  return value;
}

gboolean
gassoc_slot_has_value (GassocSlot *slot, GassocBits fallback)
{
  GassocHeld held = gassoc_slot_read (slot);

  if (G_UNLIKELY (held.hold & GASSOC_HOLD_WEAK))
    return gassoc_slot_get_weak (slot) != NULL;

  return gassoc_held_is_stored (held, fallback);
}

/* Stores @held if the slot still has @seen. On success the caller's pin, if any, is spent, and
 * @seen becomes the displaced value, for the caller to release. */
gboolean
gassoc_slot_compare_exchange (GassocSlot *slot,
                              GassocHeld *seen,
                              gboolean is_pinned,
                              GassocHeld held)
{
  guint own_pin = is_pinned ? GASSOC_SLOT_PIN : 0;
  guint state;

  g_assert (gassoc_slot_state_is_valid (held.hold, held.bits));

  if (held.hold == GASSOC_HOLD_STORED && seen->hold == held.hold &&
      gassoc_slot_get_state (slot) == held.hold)
    return gassoc_slot_swap_bits (slot, seen->bits, held.bits);

  state = gassoc_lock (&slot->state);
  if ((state & GASSOC_HOLD_MASK) != seen->hold || state < own_pin ||
      (state & GASSOC_HOLD_OWNED ? gassoc_slot_get_bits (slot).word != seen->bits.word
                                 : !gassoc_slot_swap_bits (slot, seen->bits, held.bits)))
    {
      gassoc_unlock_to (&slot->state, state);
      return FALSE;
    }

  if (state & GASSOC_HOLD_OWNED)
    gassoc_slot_put_bits (slot, held.bits);

  *seen = gassoc_slot_finish_write (slot, state - own_pin, seen->bits, held.hold);
  return TRUE;
}
