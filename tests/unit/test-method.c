/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

typedef char *(*Describe) (GObject *self, int number);

static GassocSelector *describe;
static GType middle_type;

static char *
base_describe (GObject *self G_GNUC_UNUSED, int number)
{
  return g_strdup_printf ("base %d", number);
}

static char *
middle_describe (GObject *self, int number)
{
  g_autofree char *inherited =
      ((Describe) gassoc_lookup_method (g_type_parent (middle_type), describe)) (self, number);

  return g_strconcat ("middle, ", inherited, NULL);
}

static char *
class_describe (GType type, int number)
{
  return g_strdup_printf ("%s %d", g_type_name (type), number);
}

static GassocCategory *
describing_category_new (GType target, Describe method)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  gassoc_category_add_method (category, describe, G_CALLBACK (method));

  return category;
}

static void
assert_describes (GType type, GType from, const char *expected)
{
  g_autoptr (GObject) object = g_object_new (type, NULL);
  g_autofree char *direct =
      ((Describe) gassoc_lookup_method (from != G_TYPE_NONE ? from : type, describe)) (object, 4);
  g_auto (GValue) argument = G_VALUE_INIT;
  g_auto (GValue) result = G_VALUE_INIT;

  g_assert_cmpstr (direct, ==, expected);

  g_value_set_double (g_value_init (&argument, G_TYPE_DOUBLE), 4);
  g_assert_true (gassoc_invoke_method (object, from, describe, 1, &argument, &result, NULL));
  g_assert_cmpstr (g_value_get_string (&result), ==, expected);
}

static void
test_most_derived_wins (void)
{
  GType base = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType leaf;

  middle_type = test_type_new (base, NULL, 0);
  leaf = test_type_new (middle_type, NULL, 0);
  g_assert_null (gassoc_lookup_method (leaf, describe));
  g_assert_null (gassoc_lookup_method (G_TYPE_INVALID, describe));
  g_assert_false (gassoc_has_method (leaf, describe));

  test_install (describing_category_new (base, base_describe));
  g_assert_null (g_type_class_peek (base));
  assert_describes (leaf, G_TYPE_NONE, "base 4");

  test_install (describing_category_new (middle_type, middle_describe));
  assert_describes (leaf, G_TYPE_NONE, "middle, base 4");
  assert_describes (leaf, base, "base 4");
  assert_describes (base, G_TYPE_NONE, "base 4");
  g_assert_false (gassoc_has_class_method (leaf, describe));
}

static void
test_class_method (void)
{
  GassocCategory *category = describing_category_new (G_TYPE_INPUT_STREAM, base_describe);
  g_auto (GValue) argument = G_VALUE_INIT;
  g_auto (GValue) result = G_VALUE_INIT;

  gassoc_category_add_class_method (category, describe, G_CALLBACK (class_describe));
  test_install (category);

  g_assert_true (gassoc_lookup_class_method (G_TYPE_DATA_INPUT_STREAM, describe) ==
                 G_CALLBACK (class_describe));
  g_assert_true (gassoc_invoke_class_method (G_TYPE_DATA_INPUT_STREAM, G_TYPE_NONE, describe, 1,
                                             g_value_init (&argument, G_TYPE_INT), &result, NULL));
  g_assert_cmpstr (g_value_get_string (&result), ==, "GDataInputStream 0");
}

static void
test_interface (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType other = test_interface_new (G_TYPE_OBJECT);
  GType present = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType later = test_type_new (G_TYPE_OBJECT, NULL, 0);

  test_type_implement (present, iface);
  test_type_implement (present, other);
  g_assert_null (gassoc_lookup_method (present, describe));
  test_install (describing_category_new (iface, base_describe));
  assert_describes (present, G_TYPE_NONE, "base 4");

  g_assert_null (gassoc_lookup_method (later, describe));
  test_type_implement (later, iface);
  middle_type = test_type_new (later, NULL, 0);
  test_install (describing_category_new (middle_type, middle_describe));
  assert_describes (middle_type, G_TYPE_NONE, "middle, base 4");

  test_install_fails (describing_category_new (iface, base_describe), GASSOC_ERROR_CLASH,
                      "*method 'app-describe'*category 'app' on TestInterface*");
  test_install_fails (describing_category_new (other, base_describe), GASSOC_ERROR_CLASH,
                      "*TestType* has it already*");
  test_install_fails (describing_category_new (present, base_describe), GASSOC_ERROR_CLASH,
                      "*TestType* has it already*");
}

static void
count_call (gpointer receiver G_GNUC_UNUSED, guint *count)
{
  (*count)++;
}

static void
test_closures (void)
{
  static guint n_calls;
  GassocSelector *poke = gassoc_selector_intern ("app-poke", G_TYPE_NONE, 0);
  GassocCategory *category = gassoc_category_new ("app", G_TYPE_FILE_INFO);
  g_autoptr (GFileInfo) info = g_file_info_new ();
  GValue result;

  gassoc_category_add_method_closure (category, poke,
                                      g_cclosure_new (G_CALLBACK (count_call), &n_calls, NULL));
  gassoc_category_add_class_method_closure (
      category, poke, g_cclosure_new (G_CALLBACK (count_call), &n_calls, NULL));
  test_install (category);

  g_assert_true (gassoc_invoke_method (G_OBJECT (info), G_TYPE_NONE, poke, 0, NULL, NULL, NULL));
  g_assert_true (
      gassoc_invoke_class_method (G_TYPE_FILE_INFO, G_TYPE_INVALID, poke, 0, NULL, &result, NULL));
  g_assert_null (g_value_get_pointer (&result));
  g_assert_cmpuint (n_calls, ==, 2);

  g_assert_true (gassoc_has_method (G_TYPE_FILE_INFO, poke));
  assert_refused ("*'app-poke'*closure*",
                  g_assert_null (gassoc_lookup_method (G_TYPE_FILE_INFO, poke)));
}

static void
assert_bad_call (GObject *object,
                 GType from,
                 guint n_args,
                 GType arg_type,
                 GassocError code,
                 const char *pattern)
{
  g_autoptr (GError) error = NULL;
  g_auto (GValue) argument = G_VALUE_INIT;
  g_auto (GValue) result = G_VALUE_INIT;

  g_assert_false (gassoc_invoke_method (object, from, describe, n_args,
                                        g_value_init (&argument, arg_type), &result, &error));
  g_assert_error (error, GASSOC_ERROR, (int) code);
  assert_matches (error->message, pattern);
  g_assert_null (g_value_get_string (&result));
}

static void
test_bad_calls (void)
{
  g_autoptr (GObject) object = g_object_new (test_type_new (G_TYPE_OBJECT, NULL, 0), NULL);

  assert_bad_call (object, G_TYPE_NONE, 1, G_TYPE_INT, GASSOC_ERROR_NO_METHOD,
                   "TestType* has no method 'app-describe'");

  test_install (describing_category_new (G_OBJECT_TYPE (object), base_describe));
  assert_bad_call (object, G_TYPE_NONE, 0, G_TYPE_INT, GASSOC_ERROR_REFUSED,
                   "*takes 1 arguments, not 0");
  assert_bad_call (object, G_TYPE_NONE, 1, G_TYPE_STRING, GASSOC_ERROR_REFUSED,
                   "Argument 1*does not fit*");
  assert_bad_call (object, G_TYPE_FILE, 1, G_TYPE_INT, GASSOC_ERROR_REFUSED,
                   "*of GFile cannot be called on TestType*");
}

static void
test_selectors (void)
{
  GassocCategory *category = gassoc_category_new ("other", G_TYPE_MENU);
  guint n_params;

  g_assert_true (gassoc_selector_intern ("app-describe", G_TYPE_STRING, 1, G_TYPE_INT) == describe);
  g_assert_true (g_boxed_copy (GASSOC_TYPE_SELECTOR, gassoc_selector_find ("app_describe")) ==
                 describe);
  g_assert_null (gassoc_selector_find ("app-never-named"));
  g_assert_cmpstr (gassoc_selector_get_name (describe), ==, "app-describe");
  g_assert_cmpuint (gassoc_selector_get_return_type (describe), ==, G_TYPE_STRING);
  g_assert_cmpuint (gassoc_selector_get_param_types (describe, &n_params)[0], ==, G_TYPE_INT);
  g_assert_cmpuint (n_params, ==, 1);

  assert_refused ("*another signature", g_assert_null (gassoc_selector_intern (
                                            "app-describe", G_TYPE_STRING, 1, G_TYPE_UINT)));
  assert_refused ("*parameter 1*",
                  g_assert_null (gassoc_selector_intern ("app-bad", G_TYPE_NONE, 1, G_TYPE_NONE)));

  gassoc_category_add_method (category, describe, G_CALLBACK (base_describe));
  test_install_fails (category, GASSOC_ERROR_INVALID_NAME, "*method 'app-describe'*'other-'*");
  test_install_fails (describing_category_new (G_TYPE_MENU, NULL), GASSOC_ERROR_INVALID_MEMBER,
                      "*'app-describe'*needs*function");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  describe = gassoc_selector_intern ("app_describe", G_TYPE_STRING, 1, G_TYPE_INT);

  g_test_add_func ("/method/most-derived-wins", test_most_derived_wins);
  g_test_add_func ("/method/class-method", test_class_method);
  g_test_add_func ("/method/interface", test_interface);
  g_test_add_func ("/method/closures", test_closures);
  g_test_add_func ("/method/bad-calls", test_bad_calls);
  g_test_add_func ("/method/selectors", test_selectors);

  return g_test_run ();
}
