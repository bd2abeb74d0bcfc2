/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support.h"

/* Zero is a value, the extremes survive, and a GValue sees the same. */
#define DEFINE_TEST(name, type, low, high)                       \
  static void test_##name (void)                                 \
  {                                                              \
    g_autoptr (GObject) owner = test_object_new ();              \
    g_auto (GValue) value = G_VALUE_INIT;                        \
    GassocKey *key = gassoc_key_new (#name, type);               \
                                                                 \
    g_assert_true (gassoc_get_##name (owner, key) == 0);         \
    gassoc_set_##name (owner, key, 0);                           \
    g_assert_true (gassoc_has (owner, key));                     \
    gassoc_set_##name (owner, key, low);                         \
    g_assert_true (gassoc_get_##name (owner, key) == (low));     \
    gassoc_set_##name (owner, key, high);                        \
    g_assert_true (gassoc_get_value (owner, key, &value));       \
    g_assert_true (g_value_get_##name (&value) == (high));       \
                                                                 \
    g_assert_true (gassoc_remove (owner, key));                  \
    g_assert_false (gassoc_has (owner, key));                    \
    g_assert_true (gassoc_get_##name (owner, key) == 0);         \
    gassoc_set_value (owner, key, &value, GASSOC_POLICY_ASSIGN); \
    g_assert_true (gassoc_get_##name (owner, key) == (high));    \
    gassoc_set_##name (owner, key, 0);                           \
    g_assert_true (gassoc_has (owner, key));                     \
  }

DEFINE_TEST (boolean, G_TYPE_BOOLEAN, FALSE, TRUE)
DEFINE_TEST (int, G_TYPE_INT, G_MININT, G_MAXINT)
DEFINE_TEST (uint, G_TYPE_UINT, 1, G_MAXUINT)
DEFINE_TEST (int64, G_TYPE_INT64, G_MININT64, G_MAXINT64)
DEFINE_TEST (uint64, G_TYPE_UINT64, 1, G_MAXUINT64)
DEFINE_TEST (float, G_TYPE_FLOAT, -0.5F, G_MAXFLOAT)
DEFINE_TEST (double, G_TYPE_DOUBLE, -0.5, G_MAXDOUBLE)
DEFINE_TEST (enum, G_TYPE_FILE_TYPE, G_FILE_TYPE_REGULAR, G_FILE_TYPE_MOUNTABLE)
DEFINE_TEST (flags, G_TYPE_FILE_COPY_FLAGS, G_FILE_COPY_BACKUP, G_FILE_COPY_ALL_METADATA)

static void
test_truth (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  GassocKey *key = gassoc_key_new ("truth", G_TYPE_BOOLEAN);

  gassoc_set_boolean (owner, key, 256);
  g_assert_cmpint (gassoc_get_boolean (owner, key), ==, TRUE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scalar/boolean", test_boolean);
  g_test_add_func ("/scalar/int", test_int);
  g_test_add_func ("/scalar/uint", test_uint);
  g_test_add_func ("/scalar/int64", test_int64);
  g_test_add_func ("/scalar/uint64", test_uint64);
  g_test_add_func ("/scalar/float", test_float);
  g_test_add_func ("/scalar/double", test_double);
  g_test_add_func ("/scalar/enum", test_enum);
  g_test_add_func ("/scalar/flags", test_flags);
  g_test_add_func ("/scalar/truth", test_truth);

  return g_test_run ();
}
