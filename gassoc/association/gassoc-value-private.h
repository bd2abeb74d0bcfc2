/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-access-private.h"

/* An interface that does not require GObject is no value type, though its keys hold objects. */
static inline GType
gassoc_key_get_gvalue_type (GassocKey *key)
{
  return key->kind == GASSOC_KIND_OBJECT && !G_TYPE_IS_VALUE_TYPE (key->type) ? G_TYPE_OBJECT
                                                                              : key->type;
}

gboolean gassoc_read_value (GassocKey *key, GassocSlot *slot, GValue *value);
