/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Stored properties through GObject's own calls. */

#include "fixtures.h"

static void
test_get_and_set (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  g_autoptr (GObject) before = g_object_new (type, NULL);
  g_autoptr (GObject) after = NULL;
  GParamSpec *pspec = int_pspec_new ("app_count", G_PARAM_READWRITE);
  GassocCategory *category = gassoc_category_new ("app", type);

  gassoc_category_add_property (category, pspec, GASSOC_POLICY_ASSIGN);
  test_install (category);
  after = g_object_new (type, "app-count", 1, NULL);

  g_assert_cmpint (get_int_property (before, "app-count"), ==, 7);
  g_object_set (before, "app_count", 2, NULL);
  g_assert_cmpint (get_int_property (before, "app-count"), ==, 2);
  g_assert_cmpint (get_int_property (after, "app_count"), ==, 1);

  g_assert_true (g_object_class_find_property (G_OBJECT_GET_CLASS (after), "app-count") == pspec);
  g_assert_cmpuint (pspec->owner_type, ==, type);
  g_assert_false (test_is_listed (type, "app-count"));
  g_assert_null (find_property (G_TYPE_OBJECT, "app-count"));
}

static void
test_notify (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  g_autoptr (GObject) object = g_object_new (type, NULL);
  guint n_notified;

  install_count (type);
  test_count_notify (object, "app-count", &n_notified);

  g_object_set (object, "app-count", 7, NULL);
  g_assert_cmpuint (n_notified, ==, 0);
  g_object_set (object, "app-count", 8, NULL);
  g_object_set (object, "app-count", 8, NULL);
  g_assert_cmpuint (n_notified, ==, 1);

  g_object_freeze_notify (object);
  g_object_set (object, "app-count", 9, NULL);
  g_object_set (object, "app-count", 10, NULL);
  g_assert_cmpuint (n_notified, ==, 1);
  g_object_thaw_notify (object);
  g_assert_cmpuint (n_notified, ==, 2);
}

static void
test_validation (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  g_autoptr (GObject) object = g_object_new (type, NULL);

  install_count (type);

  g_test_expect_message ("GLib-GObject",
                         glib_check_version (2, 76, 0) == NULL ? G_LOG_LEVEL_CRITICAL
                                                               : G_LOG_LEVEL_WARNING,
                         "*out of range*app-count*");
  g_object_set (object, "app-count", 101, NULL);
  g_test_assert_expected_messages ();
  g_assert_cmpint (get_int_property (object, "app-count"), ==, 7);
}

static void
test_flags (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *read_only = gassoc_category_add_property (
      category, int_pspec_new ("app-read", G_PARAM_READABLE), GASSOC_POLICY_ASSIGN);
  g_autoptr (GObject) given = NULL;
  g_autoptr (GObject) plain = NULL;

  gassoc_category_add_property (
      category,
      int_pspec_new ("app-built", G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS),
      GASSOC_POLICY_ASSIGN);
  test_install (category);

  given = g_object_new (type, "app-built", 3, NULL);
  plain = g_object_new (type, NULL);
  g_assert_cmpint (get_int_property (given, "app-built"), ==, 3);
  g_assert_cmpint (get_int_property (plain, "app-built"), ==, 7);

  gassoc_set_int (plain, read_only, 4);
  g_assert_cmpint (get_int_property (plain, "app-read"), ==, 4);
}

static void
test_template (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *key = gassoc_category_add_from_template (category, native_type_new (G_TYPE_OBJECT),
                                                      "app_taken", GASSOC_POLICY_ASSIGN);
  g_autoptr (GObject) object = g_object_new (type, NULL);
  GParamSpec *clone;

  test_install (category);
  clone = g_object_class_find_property (G_OBJECT_GET_CLASS (object), "app-taken");
  g_assert_cmpuint (clone->owner_type, ==, type);
  g_assert_cmpint (G_PARAM_SPEC_INT (clone)->maximum, ==, 100);

  g_assert_cmpint (get_int_property (object, "app-taken"), ==, 7);
  g_object_set (object, "app-taken", 8, NULL);
  g_assert_cmpint (gassoc_get_int (object, key), ==, 8);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/property/get-and-set", test_get_and_set);
  g_test_add_func ("/property/notify", test_notify);
  g_test_add_func ("/property/validation", test_validation);
  g_test_add_func ("/property/flags", test_flags);
  g_test_add_func ("/property/template", test_template);

  return g_test_run ();
}
