/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-version.h>

G_BEGIN_DECLS

#define GASSOC_TYPE_POLICY (gassoc_policy_get_type ())

/**
 * GassocPolicy:
 * @GASSOC_POLICY_ASSIGN: keep the bare pointer, or the scalar, and own nothing
 * @GASSOC_POLICY_RETAIN_NONATOMIC: as %GASSOC_POLICY_RETAIN, for a key that no threads race on
 * @GASSOC_POLICY_COPY_NONATOMIC: as %GASSOC_POLICY_COPY, for a key that no threads race on
 * @GASSOC_POLICY_RETAIN: keep a reference, or a copy of a value that has no reference count
 * @GASSOC_POLICY_COPY: keep what the type's copier makes of the value
 * @GASSOC_POLICY_WEAK: keep an object for as long as something else keeps it alive
 *
 * How an owner holds a value. The first five have the numbers of `objc_AssociationPolicy`.
 *
 * Since: 1.0
 */
typedef enum
{
  GASSOC_POLICY_ASSIGN = 0,
  GASSOC_POLICY_RETAIN_NONATOMIC = 1,
  GASSOC_POLICY_COPY_NONATOMIC = 3,
  GASSOC_POLICY_RETAIN = 769,
  GASSOC_POLICY_COPY = 771,
  GASSOC_POLICY_WEAK = 772,
} GassocPolicy;

GASSOC_API
GType gassoc_policy_get_type (void);
GASSOC_API
void gassoc_register_copier (GType type, GBoxedCopyFunc copy);

G_END_DECLS
