/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-access-private.h"

#include <gassoc/gassoc-scalar.h>

/**
 * SECTION:gassoc-scalar
 * @title: Scalars
 * @short_description: Attach numbers, booleans, enumerations and flags
 *
 * A scalar is stored by value, so it needs no policy, and zero is a value like any other:
 * gassoc_has() tells it from no value, and gassoc_remove() removes it. An accessor that does not
 * match its key's type is refused. No value tears, 64-bit ones on 32-bit machines included.
 *
 * Characters, longs and #GType values are scalars too, and go through gassoc_set_value().
 */

/* The slow halves are apart so that the quick ones need no stack frame. */

G_GNUC_NO_INLINE static void
set_slowly (gpointer object, GassocKey *key, GType accessor, GassocBits bits)
{
  GassocSlot *slot;

  if (gassoc_check_accessor (key, accessor) && gassoc_find (object, key, &slot, NULL) &&
      gassoc_check_range (key, bits, NULL))
    gassoc_write_scalar (object, key, slot, bits);
}

G_GNUC_NO_INLINE static GassocBits
get_slowly (gpointer object, GassocKey *key, GType accessor)
{
  GassocSlot *slot;

  if (gassoc_check_accessor (key, accessor) && gassoc_find (object, key, &slot, NULL))
    return gassoc_read_bits (key, slot);

  return (GassocBits){ 0 };
}

G_ALWAYS_INLINE static inline void
set_scalar (gpointer object, GassocKey *key, GType accessor, GassocBits bits)
{
  GassocSlot *slot = gassoc_owner_lookup (object, key);

  if (G_UNLIKELY (slot == NULL || key->accessor != accessor || key->pspec != NULL ||
                  !gassoc_slot_try_assign (slot, bits, FALSE)))
    set_slowly (object, key, accessor, bits);
}

G_ALWAYS_INLINE static inline GassocBits
get_scalar (gpointer object, GassocKey *key, GType accessor)
{
  GassocSlot *slot = gassoc_owner_lookup (object, key);

  return G_LIKELY (gassoc_can_read (object, key, slot, accessor))
             ? gassoc_read_bits (key, slot)
             : get_slowly (object, key, accessor);
}

#define DEFINE_ACCESSORS(name, CType, accessor)                                  \
  void gassoc_set_##name (gpointer object, GassocKey *key, CType value)          \
  {                                                                              \
    GassocBits bits = { 0 };                                                     \
                                                                                 \
    g_return_if_fail (key != NULL);                                              \
                                                                                 \
    bits.v_##name = (accessor) == G_TYPE_BOOLEAN ? (CType) (value != 0) : value; \
    set_scalar (object, key, accessor, bits);                                    \
  }                                                                              \
                                                                                 \
  CType gassoc_get_##name (gpointer object, GassocKey *key)                      \
  {                                                                              \
    g_return_val_if_fail (key != NULL, 0);                                       \
                                                                                 \
    return get_scalar (object, key, accessor).v_##name;                          \
  }

DEFINE_ACCESSORS (boolean, gboolean, G_TYPE_BOOLEAN)
DEFINE_ACCESSORS (int, int, G_TYPE_INT)
DEFINE_ACCESSORS (uint, guint, G_TYPE_UINT)
DEFINE_ACCESSORS (int64, gint64, G_TYPE_INT64)
DEFINE_ACCESSORS (uint64, guint64, G_TYPE_UINT64)
DEFINE_ACCESSORS (float, float, G_TYPE_FLOAT)
DEFINE_ACCESSORS (double, double, G_TYPE_DOUBLE)
DEFINE_ACCESSORS (enum, int, G_TYPE_ENUM)
DEFINE_ACCESSORS (flags, guint, G_TYPE_FLAGS)
