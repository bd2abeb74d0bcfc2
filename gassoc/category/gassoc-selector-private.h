/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-category-private.h"
#include "gassoc-signature-private.h"

#include "gassoc/base/gassoc-type-table-private.h"

#include <gassoc/gassoc-method.h>

/* The values in a selector's tables. */
typedef struct
{
  GassocMember member;
  GassocSelector *selector;
  GCallback function; /* NULL if the method was given as a closure */
  GassocCallback closure;
} GassocMethod;

struct _GassocSelector
{
  GassocTypeTable methods;
  GassocTypeTable class_methods;
  const char *name; /* interned */
  GassocSignature signature;

  /* A name that only scripts have interned can pass to another signature, once its categories have
   * failed or been uninstalled. These are under the lock of the selectors. */
  guint8 is_kept;    /* C has interned it */
  guint8 was_added;  /* to a category */
  guint n_installed; /* methods */
  atomic_bool is_replaced;
  GassocSelector *replaced; /* keeps the one before it reachable */
};

GassocSelector *gassoc_selector_intern_full (const char *name,
                                             const GassocSignature *signature,
                                             gboolean keep,
                                             GError **error);
void gassoc_selector_count_methods (GassocSelector *selector, int change);
