/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-kind-private.h"
#include "gassoc/storage/gassoc-storage-private.h"

#include <gassoc/gassoc-policy.h>

GBoxedCopyFunc gassoc_copier_for (GType type);
const char *gassoc_copy_objection (const GassocValueType *values);
const char *gassoc_alias_objection (const GassocValueType *values);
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

/* Says why @values cannot be held as @hold, or returns NULL if they can. Without a value, nothing
 * is needed to copy one. */
static inline const char *
gassoc_hold_objection (guint hold, const GassocValueType *values, gboolean has_value)
{
  if (G_UNLIKELY (hold == 0))
    return "the policy is unknown";
  if (G_UNLIKELY ((hold & GASSOC_HOLD_WEAK) && values->kind != GASSOC_KIND (object)))
    return "the weak policy is for objects only";
  if (G_LIKELY (gassoc_value_type_can_copy (values) || !(hold & GASSOC_HOLD_OWNED) || !has_value))
    return NULL;
  if (values->free != NULL)
    return "a pointer cannot be retained or copied without a copy function; gassoc_take() hands "
           "one over";

  return "a pointer cannot be retained or copied without a copy function";
}
