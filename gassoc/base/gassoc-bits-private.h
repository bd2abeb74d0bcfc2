/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* The scalar types: fundamental type, name in GValue's accessors, C type, and range if integral. */
#define GASSOC_INTEGER_TYPES(X)                           \
  X (G_TYPE_CHAR, schar, gint8, G_MININT8, G_MAXINT8)     \
  X (G_TYPE_UCHAR, uchar, guchar, 0, G_MAXUINT8)          \
  X (G_TYPE_INT, int, int, G_MININT, G_MAXINT)            \
  X (G_TYPE_UINT, uint, guint, 0, G_MAXUINT)              \
  X (G_TYPE_LONG, long, glong, G_MINLONG, G_MAXLONG)      \
  X (G_TYPE_ULONG, ulong, gulong, 0, G_MAXULONG)          \
  X (G_TYPE_INT64, int64, gint64, G_MININT64, G_MAXINT64) \
  X (G_TYPE_UINT64, uint64, guint64, 0, G_MAXUINT64)      \
  X (G_TYPE_ENUM, enum, int, G_MININT, G_MAXINT)          \
  X (G_TYPE_FLAGS, flags, guint, 0, G_MAXUINT)

#define GASSOC_SCALAR_TYPES(X)                \
  GASSOC_INTEGER_TYPES (X)                    \
  X (G_TYPE_BOOLEAN, boolean, gboolean, 0, 0) \
  X (G_TYPE_FLOAT, float, float, 0, 0)        \
  X (G_TYPE_DOUBLE, double, double, 0, 0)

/* Those that have public accessors of their own. */
#define GASSOC_ACCESSOR_TYPES(X) \
  X (boolean, gboolean)          \
  X (int, int)                   \
  X (uint, guint)                \
  X (int64, gint64)              \
  X (uint64, guint64) X (float, float) X (double, double) X (enum, int) X (flags, guint)

/* Any scalar or pointer as one word. Bits that its type does not use are zero, so equal words are
 * equal values. */
typedef union
{
  guint64 word;
  gpointer pointer;
#define MEMBER(fundamental, name, CType, min, max) CType v_##name;
  GASSOC_SCALAR_TYPES (MEMBER)
#undef MEMBER
} GassocBits;

static_assert (sizeof (GassocBits) == sizeof (guint64));

static inline GassocBits
gassoc_bits_from_pointer (gconstpointer pointer)
{
  GassocBits bits = {};

  bits.pointer = (gpointer) pointer;
  return bits;
}

/* Any true value becomes TRUE. */
#define FROM(fundamental, name, CType, min, max)                                    \
  static inline GassocBits gassoc_bits_from_##name (CType value)                    \
  {                                                                                 \
    GassocBits bits = {};                                                           \
                                                                                    \
    bits.v_##name = (fundamental) == G_TYPE_BOOLEAN ? (CType) (value != 0) : value; \
    return bits;                                                                    \
  }
GASSOC_SCALAR_TYPES (FROM)
#undef FROM
