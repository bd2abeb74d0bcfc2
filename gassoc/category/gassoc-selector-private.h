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
  GClosure *closure;
} GassocMethod;

struct _GassocSelector
{
  GassocTypeTable methods;
  GassocTypeTable class_methods;
  const char *name; /* interned */
  GassocSignature signature;
};
