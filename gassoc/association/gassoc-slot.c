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
static GassocLock shared_lock; /* may be taken under a slot's lock */

void
gassoc_slot_share (guint key, gpointer value, guint n_sharers)
{
  Shared *shared = g_new (Shared, 1);

  gassoc_lock (&shared_lock);
  *shared = (Shared){ shared_values, value, key, n_sharers };
  shared_values = shared;
  gassoc_unlock (&shared_lock);
}

/* Gives up a share in a displaced value. Returns whether the caller must now release it. */
gboolean
gassoc_slot_disown (guint key, GassocHeld shared)
{
  Shared **link = &shared_values;
  Shared *last = NULL;

  gassoc_lock (&shared_lock);
  while ((*link)->key != key || (*link)->value != shared.bits.pointer)
    link = &(*link)->next;
  if (--(*link)->n_sharers == 0)
    {
      last = *link;
      *link = last->next;
    }
  gassoc_unlock (&shared_lock);

  if (last == NULL)
    return FALSE;

  g_free (last);
  return TRUE;
}

/* Gives an unclaimed slot to @key. Returns whether it is that key's now, by whichever thread. */
gboolean
gassoc_slot_claim (GassocSlot *slot, guint key, GassocBits fallback)
{
  if (gassoc_slot_get_key (slot) == 0)
    {
      guint state = gassoc_lock (&slot->state);

      if (gassoc_slot_get_key (slot) == 0)
        {
          gassoc_slot_put_bits (slot, fallback);
          /* Release: pairs with gassoc_slot_get_key(). */
          atomic_store_explicit (&slot->key, key, memory_order_release);
        }
      gassoc_unlock_to (&slot->state, state);
    }

  return gassoc_slot_get_key (slot) == key;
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
