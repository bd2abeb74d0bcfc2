/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The model's small numbers, as values of each type that has a scalar accessor. */

#include "model.h"

#define WIDE(number) ((number) * G_GUINT64_CONSTANT (0x100000001))

#define EACH_SCALAR(X)                             \
  X (G_TYPE_BOOLEAN, boolean, number != 0)         \
  X (G_TYPE_INT, int, -(int) number)               \
  X (G_TYPE_UINT64, uint64, WIDE (number))         \
  X (G_TYPE_DOUBLE, double, number / 4.0)          \
  X (G_TYPE_UINT, uint, number)                    \
  X (G_TYPE_INT64, int64, -(gint64) WIDE (number)) \
  X (G_TYPE_FLOAT, float, (float) number / 2)      \
  X (G_TYPE_FILE_TYPE, enum, (int) number)         \
  X (G_TYPE_FILE_COPY_FLAGS, flags, number)

void
scalar_to_value (guint number, GValue *value)
{
#define X(type, name, scalar)       \
  if (G_VALUE_TYPE (value) == type) \
    g_value_set_##name (value, scalar);
  EACH_SCALAR (X)
#undef X
}

void
scalar_assert_value (const GValue *value, guint number)
{
#define X(type, name, scalar)       \
  if (G_VALUE_TYPE (value) == type) \
    g_assert_true (g_value_get_##name (value) == (scalar));
  EACH_SCALAR (X)
#undef X
}

void
scalar_set (Node *owner, GassocKey *key, guint number)
{
#define X(type, name, scalar)                  \
  if (gassoc_key_get_value_type (key) == type) \
    gassoc_set_##name (owner, key, scalar);
  EACH_SCALAR (X)
#undef X
}

void
scalar_assert (Node *owner, GassocKey *key, guint number)
{
#define X(type, name, scalar)                  \
  if (gassoc_key_get_value_type (key) == type) \
    g_assert_true (gassoc_get_##name (owner, key) == (scalar));
  EACH_SCALAR (X)
#undef X
}
