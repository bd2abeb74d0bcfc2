/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support.h"

static void
test_new_is_distinct (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autofree char *name = g_strdup ("same");
  GassocKey *first = gassoc_key_new (name, G_TYPE_STRING);
  GassocKey *second = gassoc_key_new (name, G_TYPE_STRING);

  name[0] = 'X';
  gassoc_set (owner, first, "first", GASSOC_POLICY_COPY);

  g_assert_null (gassoc_get (owner, second));
  g_assert_true (gassoc_key_intern ("same", G_TYPE_STRING) != first);
  g_assert_cmpstr (gassoc_key_get_name (first), ==, "same");
  g_assert_cmpuint (gassoc_key_get_value_type (first), ==, G_TYPE_STRING);
}

static void
test_intern (void)
{
  GassocKey *key = gassoc_key_intern ("my_key", G_TYPE_INT);
  g_autoptr (GError) error = NULL;

  g_assert_true (gassoc_key_intern ("my_key", G_TYPE_INT) == key);
  g_assert_true (gassoc_key_intern ("my-key", G_TYPE_INT) == key);
  g_assert_true (gassoc_key_intern ("my-other-key", G_TYPE_INT) != key);

  assert_refused ("*'my_key'*gint, not guint",
                  g_assert_null (gassoc_key_intern ("my-key", G_TYPE_UINT)));
  g_assert_null (gassoc_key_try_intern ("my-key", G_TYPE_UINT, &error));
  g_assert_error (error, GASSOC_ERROR, GASSOC_ERROR_REFUSED);
}

static void
test_bad_type (void)
{
  const GType types[] = { G_TYPE_INVALID, G_TYPE_NONE, G_TYPE_ENUM, G_TYPE_BOXED,
                          G_TYPE_INTERFACE };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      assert_refused ("*'bad'*no values", g_assert_null (gassoc_key_new ("bad", types[i])));
      assert_refused ("*'bad'*no values", g_assert_null (gassoc_key_intern ("bad", types[i])));
    }

  g_assert_nonnull (gassoc_key_intern ("bad", G_TYPE_INT));
}

static void
test_policy (void)
{
  g_assert_cmpint (gassoc_key_get_policy (gassoc_key_new ("k", G_TYPE_INT)), ==,
                   GASSOC_POLICY_ASSIGN);
  g_assert_cmpint (gassoc_key_get_policy (gassoc_key_new ("k", G_TYPE_FILE)), ==,
                   GASSOC_POLICY_RETAIN);
  g_assert_cmpint (gassoc_key_get_policy (gassoc_key_new_pointer ("k", NULL, g_free)), ==,
                   GASSOC_POLICY_ASSIGN);
  g_assert_cmpint (
      gassoc_key_get_policy (gassoc_key_new_pointer ("k", (GBoxedCopyFunc) g_strdup, g_free)), ==,
      GASSOC_POLICY_RETAIN);
}

static void
test_types (void)
{
  GassocKey *key = gassoc_key_new ("boxed", G_TYPE_INT);
  g_autoptr (GEnumClass) policies = g_type_class_ref (GASSOC_TYPE_POLICY);
  g_autoptr (GEnumClass) errors = g_type_class_ref (GASSOC_TYPE_ERROR);

  g_boxed_free (GASSOC_TYPE_KEY, key);
  g_assert_true (g_boxed_copy (GASSOC_TYPE_KEY, key) == key);

  g_assert_cmpint (g_enum_get_value_by_nick (policies, "retain")->value, ==, 01401);
  g_assert_cmpint (g_enum_get_value_by_nick (policies, "copy")->value, ==, 01403);
  g_assert_cmpint (g_enum_get_value_by_nick (policies, "weak")->value, ==, 01404);
  g_assert_cmpuint (errors->n_values, ==, GASSOC_ERROR_IN_USE + 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/key/new-is-distinct", test_new_is_distinct);
  g_test_add_func ("/key/intern", test_intern);
  g_test_add_func ("/key/bad-type", test_bad_type);
  g_test_add_func ("/key/policy", test_policy);
  g_test_add_func ("/key/types", test_types);

  return g_test_run ();
}
