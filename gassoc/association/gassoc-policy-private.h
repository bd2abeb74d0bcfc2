/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-kind-private.h"
#include "gassoc/storage/gassoc-storage-private.h"

#include <gassoc/gassoc-policy.h>

GBoxedCopyFunc gassoc_copier_for (GType type);
const char *gassoc_copy_objection (const GassocValueType *values);
const char *gassoc_alias_objection (const GassocValueType *values);
const char *gassoc_hold_get_nick (guint hold);

/* Returns 0 for a number that is no policy. A switch would cost each write several jumps. */
static inline guint
gassoc_hold_of (GassocPolicy policy)
{
#define OWNED (GASSOC_HOLD_STORED | GASSOC_HOLD_OWNED)
  static const guint8 holds[] = {
    [GASSOC_POLICY_ASSIGN] = GASSOC_HOLD_STORED,
    [GASSOC_POLICY_RETAIN_NONATOMIC] = OWNED,
    [GASSOC_POLICY_COPY_NONATOMIC] = OWNED | GASSOC_HOLD_COPIED,
    [GASSOC_POLICY_RETAIN] = OWNED | GASSOC_HOLD_ATOMIC,
    [GASSOC_POLICY_COPY] = OWNED | GASSOC_HOLD_COPIED | GASSOC_HOLD_ATOMIC,
    [GASSOC_POLICY_WEAK] = OWNED | GASSOC_HOLD_WEAK | GASSOC_HOLD_ATOMIC,
  };
#undef OWNED

  return G_LIKELY ((guint) policy < sizeof holds) ? holds[policy] : 0;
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
