/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-key-private.h"
#include "gassoc/base/gassoc-instance-private.h"

void gassoc_release_guarded (gpointer value, const GassocValueType *type);
void gassoc_release_indirect (GassocKey *key, GassocHeld held);

/* Lets go of a value that has left its slot, or never entered it. It may run foreign code. */
GASSOC_INLINE void
gassoc_release (GassocKey *key, GassocHeld held)
{
  if (!(held.hold & GASSOC_HOLD_OWNED))
    return;

  if (G_UNLIKELY (held.hold & (GASSOC_HOLD_WEAK | GASSOC_HOLD_SHARED)))
    gassoc_release_indirect (key, held);
  else if (G_LIKELY (key->values.kind == GASSOC_KIND (object)) &&
           G_LIKELY (gassoc_object_outlives_unref (held.bits.pointer)))
    g_object_unref (held.bits.pointer);
  else if (key->values.kind->is_inert)
    key->values.kind->release (held.bits.pointer, &key->values);
  else
    gassoc_release_guarded (held.bits.pointer, &key->values);
}

/* Ends a gassoc_slot_pin(). */
GASSOC_INLINE void
gassoc_release_pin (GassocKey *key, GassocSlot *slot, GassocHeld pinned)
{
  if (G_UNLIKELY (gassoc_slot_unpin (slot, pinned)))
    gassoc_release (key, pinned);
}
