/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-access-private.h"

gpointer
gassoc_read_weak (GassocKey *key, GassocSlot *slot)
{
  guint state = gassoc_lock (&slot->state);
  GassocHeld held = { gassoc_slot_get_bits (slot), state };
  gpointer value = state & GASSOC_HOLD_WEAK
                       ? gassoc_weak_cell_peek (gassoc_held_get_cell (key, held))
                       : held.bits.pointer;

  gassoc_unlock_to (&slot->state, state);
  if (G_LIKELY (value != NULL))
    return value;

  held = gassoc_slot_read (slot, TRUE);
  value = gassoc_held_get (key, held);
  gassoc_read_unpin (key, slot, held);

  return value;
}

/* An owned pointer. The key must be able to copy. */
gpointer
gassoc_read_dup (GassocKey *key, GassocSlot *slot)
{
  GassocHeld held;
  gpointer value;

  if (slot == NULL)
    return gassoc_held_dup (key, gassoc_held_none (key));

  /* With no rival thread, only a call back from the copy could displace the value. Copying a string
   * makes none, and an object has its reference before a toggle notification runs. */
  held.hold = gassoc_slot_get_state (slot);
  if ((held.hold & (GASSOC_HOLD_OWNED | GASSOC_HOLD_ATOMIC)) == GASSOC_HOLD_OWNED &&
      (key->kind == GASSOC_KIND_STRING || key->kind == GASSOC_KIND_OBJECT))
    return key->copy (gassoc_slot_get_bits (slot).pointer);

  held = gassoc_slot_read (slot, TRUE);
  value = gassoc_held_dup (key, held);
  gassoc_read_unpin (key, slot, held);

  return value;
}

gboolean
gassoc_read_has (GassocKey *key, GassocSlot *slot)
{
  GassocHeld held;

  if (slot == NULL)
    return FALSE;

  /* The value on both sides of the state, so that the two belong together. Otherwise the link to a
   * dead value, with the state that its removal leaves, would pass for an assigned pointer. */
  held.bits = gassoc_slot_get_bits (slot);
  held.hold = gassoc_slot_get_state (slot);
  if (G_UNLIKELY ((held.hold & GASSOC_LOCKED) ||
                  gassoc_slot_get_bits (slot).word != held.bits.word))
    held = gassoc_slot_read (slot, FALSE);

  if (held.hold & GASSOC_HOLD_WEAK)
    return gassoc_read_weak (key, slot) != NULL;

  return gassoc_held_is_stored (held, key->fallback);
}
