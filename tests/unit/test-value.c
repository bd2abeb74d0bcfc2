/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support.h"

#include <math.h>
#include <string.h>

/* Returns what a key of @type holds after it is set to @value, as text, or NULL if it is
 * refused. */
static char *
convert (GValue *value, GType type)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GValue) result = G_VALUE_INIT;
  GassocKey *key = gassoc_key_new ("target", type);
  gboolean accepted = gassoc_try_set_value (owner, key, value, GASSOC_POLICY_RETAIN, &error);

  g_value_unset (value);
  g_assert_cmpint (gassoc_get_value (owner, key, &result), ==, accepted);
  if (!accepted)
    assert_matches (error->message, "*'target'*does not fit*");

  return accepted ? g_strdup_value_contents (&result) : NULL;
}

#define assert_converts(name, from, datum, to, expected)     \
  G_STMT_START                                               \
  {                                                          \
    GValue value = G_VALUE_INIT;                             \
    g_autofree char *text = NULL;                            \
                                                             \
    g_value_set_##name (g_value_init (&value, from), datum); \
    text = convert (&value, to);                             \
    g_assert_cmpstr (text, ==, expected);                    \
  }                                                          \
  G_STMT_END

static void
test_numbers_that_fit (void)
{
  assert_converts (int, G_TYPE_INT, -5, G_TYPE_INT64, "-5");
  assert_converts (int, G_TYPE_INT, -128, G_TYPE_CHAR, "-128");
  assert_converts (schar, G_TYPE_CHAR, 9, G_TYPE_UCHAR, "9");
  assert_converts (uchar, G_TYPE_UCHAR, 255, G_TYPE_LONG, "255");
  assert_converts (long, G_TYPE_LONG, 7, G_TYPE_ULONG, "7");
  assert_converts (ulong, G_TYPE_ULONG, 7, G_TYPE_UINT, "7");
  assert_converts (uint, G_TYPE_UINT, G_MAXUINT, G_TYPE_UINT64, "4294967295");
  assert_converts (uint64, G_TYPE_UINT64, G_MAXINT64, G_TYPE_INT64, "9223372036854775807");
  assert_converts (double, G_TYPE_DOUBLE, -9223372036854775808.0, G_TYPE_INT64,
                   "-9223372036854775808");
  assert_converts (double, G_TYPE_DOUBLE, 0.5, G_TYPE_FLOAT, "0.500000");
  assert_converts (float, G_TYPE_FLOAT, 3, G_TYPE_INT, "3");
  assert_converts (int64, G_TYPE_INT64, -2, G_TYPE_DOUBLE, "-2.000000");
  assert_converts (int, G_TYPE_INT, 2, G_TYPE_FILE_TYPE, "((GFileType) G_FILE_TYPE_DIRECTORY)");
  assert_converts (int, G_TYPE_INT, 2, G_TYPE_FILE_COPY_FLAGS,
                   "((GFileCopyFlags) G_FILE_COPY_BACKUP)");
  assert_converts (enum, G_TYPE_FILE_TYPE, 2, G_TYPE_INT, "2");
  assert_converts (flags, G_TYPE_FILE_COPY_FLAGS, 2, G_TYPE_INT, "2");
}

static void
test_values_that_do_not_fit (void)
{
  assert_converts (int, G_TYPE_INT, -1, G_TYPE_UINT64, NULL);
  assert_converts (int, G_TYPE_INT, 128, G_TYPE_CHAR, NULL);
  assert_converts (int64, G_TYPE_INT64, G_GINT64_CONSTANT (1) << 40, G_TYPE_INT, NULL);
  assert_converts (uint64, G_TYPE_UINT64, G_MAXUINT64, G_TYPE_INT64, NULL);
  assert_converts (double, G_TYPE_DOUBLE, 1.5, G_TYPE_INT, NULL);
  assert_converts (double, G_TYPE_DOUBLE, NAN, G_TYPE_INT, NULL);
  assert_converts (double, G_TYPE_DOUBLE, 1e20, G_TYPE_UINT64, NULL);
  assert_converts (double, G_TYPE_DOUBLE, 1e300, G_TYPE_FLOAT, NULL);
  assert_converts (int, G_TYPE_INT, 99, G_TYPE_FILE_TYPE, NULL);
  assert_converts (int, G_TYPE_INT, 1 << 20, G_TYPE_FILE_COPY_FLAGS, NULL);
  assert_converts (enum, G_TYPE_SOCKET_TYPE, 1, G_TYPE_FILE_TYPE, NULL);
  assert_converts (int, G_TYPE_INT, 1, G_TYPE_STRING, NULL);
  assert_converts (string, G_TYPE_STRING, "1", G_TYPE_INT, NULL);
}

static void
test_object_goes_by_its_own_type (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GFile) file = g_file_new_for_path ("/a");
  g_auto (GValue) value = G_VALUE_INIT;
  GassocKey *key = gassoc_key_new ("file", G_TYPE_FILE);

  g_value_set_object (g_value_init (&value, G_TYPE_OBJECT), file);
  gassoc_set_value (owner, key, &value, GASSOC_POLICY_ASSIGN);
  g_value_set_object (&value, owner);
  assert_refused ("*'file'*does not fit*GFile",
                  gassoc_set_value (owner, key, &value, GASSOC_POLICY_WEAK));
  g_assert_true (gassoc_get (owner, key) == file);
}

static void
test_interface_without_prerequisite (void)
{
  GType iface = test_interface_new (G_TYPE_INVALID);
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocKey *key = gassoc_key_new ("bare-interface", iface);
  g_autoptr (GObject) owner = test_object_new ();
  g_auto (GValue) in = G_VALUE_INIT;
  g_auto (GValue) out = G_VALUE_INIT;

  test_type_implement (type, iface);
  g_value_take_object (g_value_init (&in, type), g_object_new (type, NULL));
  gassoc_set_value (owner, key, &in, GASSOC_POLICY_RETAIN);

  g_assert_true (gassoc_get_value (owner, key, &out));
  g_assert_true (g_value_get_object (&out) == g_value_get_object (&in));
}

static void
test_null_removes (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  GassocKey *number = gassoc_key_new ("number", G_TYPE_INT);
  GassocKey *text = gassoc_key_new ("text", G_TYPE_STRING);
  GValue none = G_VALUE_INIT;
  const GValue *nulls[] = { NULL, &none };

  assert_refused ("*'text'*not initialised",
                  gassoc_set_value (owner, text, &none, GASSOC_POLICY_COPY));
  g_value_init (&none, G_TYPE_POINTER);

  for (gsize i = 0; i < G_N_ELEMENTS (nulls); i++)
    {
      gassoc_set_int (owner, number, 1);
      gassoc_set (owner, text, "a", GASSOC_POLICY_COPY);
      assert_refused ("*'number'*unknown*", gassoc_set_value (owner, number, nulls[i], 2));
      g_assert_true (gassoc_has (owner, number));

      gassoc_set_value (owner, number, nulls[i], GASSOC_POLICY_COPY);
      gassoc_set_value (owner, text, nulls[i], GASSOC_POLICY_COPY);
      g_assert_false (gassoc_has (owner, number) || gassoc_has (owner, text));
    }
}

static void
test_always_initialises (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  GassocKey *key = gassoc_key_new ("text", G_TYPE_STRING);
  GValue value;

  memset (&value, 0xff, sizeof value);
  g_assert_false (gassoc_get_value (owner, key, &value));
  g_assert_null (g_value_get_string (&value));

  memset (&value, 0xff, sizeof value);
  assert_refused ("*not a GObject", g_assert_false (gassoc_get_value (NULL, key, &value)));
  g_assert_null (g_value_get_string (&value));

  assert_refused ("*key != NULL*", g_assert_false (gassoc_get_value (owner, NULL, &value)));
  g_assert_null (g_value_get_pointer (&value));
}

static void
test_scripts_cannot_dangle (void)
{
  const GType types[] = { G_TYPE_STRING,  G_TYPE_OBJECT, G_TYPE_BYTES,
                          G_TYPE_VARIANT, G_TYPE_PARAM,  G_TYPE_POINTER };
  g_autoptr (GObject) owner = test_object_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (gassoc_try_set_value (owner, gassoc_key_new ("k", types[i]), NULL,
                                            GASSOC_POLICY_ASSIGN, &error));
      assert_matches (error->message, "*'k'*could dangle*");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/value/numbers-that-fit", test_numbers_that_fit);
  g_test_add_func ("/value/values-that-do-not-fit", test_values_that_do_not_fit);
  g_test_add_func ("/value/object-goes-by-its-own-type", test_object_goes_by_its_own_type);
  g_test_add_func ("/value/interface-without-prerequisite", test_interface_without_prerequisite);
  g_test_add_func ("/value/null-removes", test_null_removes);
  g_test_add_func ("/value/always-initialises", test_always_initialises);
  g_test_add_func ("/value/scripts-cannot-dangle", test_scripts_cannot_dangle);

  return g_test_run ();
}
