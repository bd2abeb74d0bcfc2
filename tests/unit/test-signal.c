/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

static int
add (GObject *object G_GNUC_UNUSED, int argument, gpointer data)
{
  return argument + GPOINTER_TO_INT (data);
}

static gboolean
sum (GSignalInvocationHint *hint G_GNUC_UNUSED, GValue *total, const GValue *result, gpointer data)
{
  g_value_set_int (total,
                   g_value_get_int (total) + g_value_get_int (result) * GPOINTER_TO_INT (data));

  return TRUE;
}

static void
install_sum (GType target)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  gassoc_category_add_signal (category, "app_sum", G_SIGNAL_DETAILED, G_TYPE_INT, 1, G_TYPE_INT);
  gassoc_category_set_default_handler (
      category, "app-sum", g_cclosure_new (G_CALLBACK (add), GINT_TO_POINTER (100), NULL));
  gassoc_category_set_accumulator (category, "app-sum", sum, GINT_TO_POINTER (2), NULL);
  test_install (category);
}

static void
assert_sums (GObject *object)
{
  int result = 0;

  g_signal_connect (object, "app-sum::detail", G_CALLBACK (add), GINT_TO_POINTER (10));

  g_signal_emit_by_name (object, "app-sum", 1, &result);
  g_assert_cmpint (result, ==, 2 * 101);
  g_signal_emit_by_name (object, "app_sum::detail", 1, &result);
  g_assert_cmpint (result, ==, 2 * (101 + 11));
}

static void
test_live_class (void)
{
  GType base = test_type_new (G_TYPE_OBJECT, NULL, 0);
  g_autoptr (GObject) object = g_object_new (test_type_new (base, NULL, 0), NULL);

  install_sum (base);
  assert_sums (object);
}

static void
test_interface (void)
{
  g_autoptr (GFile) present = g_file_new_for_path ("/a");
  g_autoptr (GFile) later = NULL;

  install_sum (G_TYPE_FILE);
  later = g_file_new_for_uri ("resource:///a");

  assert_sums (G_OBJECT (present));
  assert_sums (G_OBJECT (later));
}

static void
assert_bad_signal (const char *name,
                   GSignalFlags flags,
                   GType return_type,
                   GType param_type,
                   GassocError code,
                   const char *pattern)
{
  GassocCategory *category = gassoc_category_new ("app", G_TYPE_FILE_INFO);

  gassoc_category_add_signal (category, name, flags, return_type, 1, param_type);
  gassoc_category_set_accumulator (category, name, sum, NULL, NULL);
  gassoc_category_set_default_handler (category, name,
                                       g_cclosure_new (G_CALLBACK (add), NULL, NULL));
  test_install_fails (category, code, pattern);
}

static void
test_mistakes (void)
{
  GassocCategory *category = gassoc_category_new ("app", G_TYPE_LIST_MODEL);

  assert_bad_signal ("bare", 0, G_TYPE_INT, G_TYPE_INT, GASSOC_ERROR_INVALID_NAME,
                     "*signal 'bare'*'app-'*");
  assert_bad_signal ("app-a::b", 0, G_TYPE_INT, G_TYPE_INT, GASSOC_ERROR_INVALID_NAME,
                     "*signal 'app-a::b'*");
  assert_bad_signal ("app-a", 0, G_TYPE_ENUM, G_TYPE_INT, GASSOC_ERROR_INVALID_MEMBER,
                     "*return type GEnum*");
  assert_bad_signal ("app-a", 0, G_TYPE_INT, G_TYPE_NONE, GASSOC_ERROR_INVALID_MEMBER,
                     "*parameter 1*");
  assert_bad_signal ("app-a", 0, G_TYPE_NONE, G_TYPE_INT, GASSOC_ERROR_INVALID_MEMBER,
                     "*accumulator*");
  assert_bad_signal ("app-a", 1 << 17, G_TYPE_INT, G_TYPE_INT, GASSOC_ERROR_INVALID_MEMBER,
                     "*not flags*");

  gassoc_category_allow_bare_names (category);
  gassoc_category_add_signal (category, "items-changed", 0, G_TYPE_NONE, 0);
  test_install_fails (category, GASSOC_ERROR_CLASH, "*GListModel has it already");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/signal/live-class", test_live_class);
  g_test_add_func ("/signal/interface", test_interface);
  g_test_add_func ("/signal/mistakes", test_mistakes);

  return g_test_run ();
}
