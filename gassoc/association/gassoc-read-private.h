/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-key-private.h"

/* What a value is to users: for a weak one, the object. The caller keeps @held from being freed. */
GassocBits gassoc_held_borrow (GassocHeld held);
GassocBits gassoc_held_dup (GassocKey *key, GassocHeld held);
gboolean gassoc_held_is_there (GassocKey *key, GassocHeld held);
gboolean gassoc_held_steal (GassocKey *key, GassocHeld held, gpointer *value);

/* The same for what is in a @slot of @key's, or for the default if that is NULL. The last two say
 * whether there is a value. */
GassocBits gassoc_read_borrow (GassocKey *key, GassocSlot *slot);
gboolean gassoc_read_dup (GassocKey *key, GassocSlot *slot, GassocBits *bits);
gboolean gassoc_read_slot_value (GassocKey *key, GassocSlot *slot, GValue *value);

/* Whole reads, with their checks. */
GassocBits gassoc_read (gpointer object, GassocKey *key, const GassocKind *accessor);
gboolean gassoc_read_has (gpointer object, GassocKey *key, GError **error);
gboolean gassoc_read_value (GObject *object, GassocKey *key, GValue *value, GError **error);

static inline gboolean
gassoc_read_slot_has (GassocKey *key, GassocSlot *slot)
{
  return slot != NULL &&
         (gassoc_slot_is_surely_stored (slot) || gassoc_slot_has_value (slot, key->fallback));
}
