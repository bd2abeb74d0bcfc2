/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-check-private.h"
#include "gassoc-owner-private.h"

/* Reading and writing one association, for callers that have made their checks. A @slot is what
 * gassoc_owner_lookup() returned, and may be NULL. */

gpointer gassoc_read_weak (GassocKey *key, GassocSlot *slot);
gpointer gassoc_read_dup (GassocKey *key, GassocSlot *slot);
gboolean gassoc_read_has (GassocKey *key, GassocSlot *slot);

void gassoc_write_fully (GObject *owner,
                         GassocKey *key,
                         GassocSlot *slot,
                         GassocHeld held,
                         const char *original);
void gassoc_write_scalar (GObject *owner, GassocKey *key, GassocSlot *slot, GassocBits bits);
void gassoc_write_property (GObject *owner, GassocKey *key, const GValue *value, GParamSpec *pspec);
gboolean gassoc_write_if (GObject *owner,
                          GassocKey *key,
                          GassocSlot *slot,
                          gconstpointer expected,
                          gboolean only_if_absent,
                          GassocHeld held);
GassocHeld gassoc_write_none (GassocKey *key, GassocSlot *slot);
void gassoc_write_announce_none (GObject *owner, GassocKey *key, GassocHeld old);

/* Ends a gassoc_slot_read() that pinned. */
G_ALWAYS_INLINE static inline void
gassoc_read_unpin (GassocKey *key, GassocSlot *slot, GassocHeld held)
{
  if ((held.hold & GASSOC_HOLD_OWNED) && gassoc_slot_unpin (slot, held))
    gassoc_held_release (key, held);
}

static inline GassocBits
gassoc_read_bits (GassocKey *key, GassocSlot *slot)
{
  return slot != NULL ? gassoc_slot_get_bits (slot) : key->fallback;
}

/* A borrowed pointer. */
static inline gpointer
gassoc_read (GassocKey *key, GassocSlot *slot)
{
  if (slot != NULL && G_UNLIKELY (gassoc_slot_get_state (slot) & GASSOC_HOLD_WEAK))
    return gassoc_read_weak (key, slot);

  return gassoc_read_bits (key, slot).pointer;
}

/* A slot that held an object has seen to this already. */
static inline void
gassoc_write_watch (GObject *owner, GassocKey *key, GassocHeld old, GassocHeld held)
{
  if (G_UNLIKELY (!gassoc_hold_retains_object (key, old.hold) &&
                  gassoc_hold_retains_object (key, held.hold)))
    gassoc_owner_watch_dispose (owner);
}

/* Ends a write to a key that is no property's. */
G_ALWAYS_INLINE static inline void
gassoc_write_finish (GObject *owner, GassocKey *key, GassocHeld old, GassocHeld held)
{
  gassoc_write_watch (owner, key, old, held);
  gassoc_held_release (key, old);
}

/* Stores @held. If it is a copy of a string that outlasts the call, that is @original. */
G_ALWAYS_INLINE static inline void
gassoc_write (GObject *owner,
              GassocKey *key,
              GassocSlot *slot,
              GassocHeld held,
              const char *original)
{
  if (G_LIKELY (slot != NULL && key->pspec == NULL))
    gassoc_write_finish (owner, key, gassoc_slot_exchange (slot, held), held);
  else
    gassoc_write_fully (owner, key, slot, held, original);
}

/* Whether a read is sure to pass its checks. This calls nothing, so it needs no stack frame. */
static inline gboolean
gassoc_can_read (gpointer object, GassocKey *key, GassocSlot *slot, GType accessor)
{
  return key->accessor == accessor && (slot != NULL || gassoc_subtypes_know (key->owners, object));
}

/* Finds the slot for a public call, making the checks that its absence calls for. */
G_ALWAYS_INLINE static inline gboolean
gassoc_find (gpointer object, GassocKey *key, GassocSlot **slot, GError **error)
{
  *slot = gassoc_owner_lookup (object, key);

  return G_LIKELY (*slot != NULL) || gassoc_check_owner (object, key, error);
}
