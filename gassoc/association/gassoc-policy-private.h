/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-key-private.h"
#include "gassoc-slot-private.h"

GBoxedCopyFunc gassoc_copier_for (GType type);
const char *gassoc_policy_objection (GassocKey *key, GassocPolicy policy, GType value_type);
const char *gassoc_hold_get_nick (guint hold);

/* Returns 0 for a number that is no policy. */
static inline guint
gassoc_hold_of (GassocPolicy policy)
{
  const guint owned = GASSOC_HOLD_STORED | GASSOC_HOLD_OWNED;

  switch (policy)
    {
    case GASSOC_POLICY_ASSIGN:
      return GASSOC_HOLD_STORED;
    case GASSOC_POLICY_RETAIN_NONATOMIC:
      return owned;
    case GASSOC_POLICY_COPY_NONATOMIC:
      return owned | GASSOC_HOLD_COPIED;
    case GASSOC_POLICY_RETAIN:
      return owned | GASSOC_HOLD_ATOMIC;
    case GASSOC_POLICY_COPY:
      return owned | GASSOC_HOLD_COPIED | GASSOC_HOLD_ATOMIC;
    case GASSOC_POLICY_WEAK:
      return owned | GASSOC_HOLD_WEAK | GASSOC_HOLD_ATOMIC;
    default:
      return 0;
    }
}

/* Whether a value held so is an object that is kept alive. */
static inline gboolean
gassoc_hold_retains_object (GassocKey *key, guint hold)
{
  return key->holds_objects && (hold & (GASSOC_HOLD_OWNED | GASSOC_HOLD_WEAK)) == GASSOC_HOLD_OWNED;
}
