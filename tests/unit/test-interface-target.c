/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

static GType
native_implementor_new (GType iface)
{
  GType type = native_type_new (G_TYPE_OBJECT);

  test_type_implement (type, iface);

  return type;
}

static void
assert_reached (GType type, GassocKey *key)
{
  g_autoptr (GObject) object = g_object_new (type, "app-count", 1, NULL);
  guint n_notified;

  g_assert_false (test_is_listed (type, "app-count"));
  g_assert_true (gassoc_find_key (type, "app-count") == key);
  g_assert_cmpint (gassoc_get_int (object, key), ==, 1);

  test_count_notify (object, "app-count", &n_notified);
  gassoc_set_int (object, key, 2);
  g_assert_cmpint (get_int_property (object, "app-count"), ==, 2);
  g_assert_cmpuint (n_notified, ==, 1);
}

static void
test_every_implementor_once (void)
{
  GType base = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType iface = test_interface_new (base);
  GType present = implementor_new (base, iface);
  GType again = implementor_new (present, iface);
  GType registered = implementor_new (base, iface);
  GassocKey *key;
  GType future;

  g_type_class_ref (again);
  key = install_count (iface);
  future = implementor_new (base, iface);
  test_type_implement (future, test_interface_new (G_TYPE_OBJECT));

  g_assert_null (g_type_class_peek (registered));
  assert_reached (present, key);
  assert_reached (again, key);
  assert_reached (registered, key);
  assert_reached (implementor_new (future, iface), key);
  assert_reached (future, key);
  g_assert_cmpuint (find_property (again, "app-count")->owner_type, ==, iface);
  g_assert_true (find_property (future, "app-count") == find_property (present, "app-count"));
  g_assert_null (find_property (base, "app-count"));
}

static void
test_gio (void)
{
  g_autoptr (GFile) local = g_file_new_for_path ("/a");
  g_autoptr (GFile) resource = NULL;
  GassocKey *file_key = install_count (G_TYPE_FILE);

  resource = g_file_new_for_uri ("resource:///a");
  g_object_set (resource, "app-count", 3, NULL);
  g_assert_cmpint (gassoc_get_int (resource, file_key), ==, 3);
  g_assert_cmpint (get_int_property (local, "app-count"), ==, 7);

  assert_reached (G_TYPE_LIST_STORE, install_count (G_TYPE_LIST_MODEL));
}

static GassocCategory *
rival_new (GType iface, GassocKey **key)
{
  GassocCategory *category = counting_category_new (iface, NULL);

  *key = gassoc_category_add (category, "app-taken", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add_signal (category, "app-taken", 0, G_TYPE_INT, 0);

  return category;
}

static void
test_present_clash (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType innocent = implementor_new (G_TYPE_OBJECT, iface);
  GType holder = native_implementor_new (iface);
  g_autofree char *pattern =
      g_strdup_printf ("*'app-taken': %s has it already", g_type_name (holder));
  GassocKey *key;

  g_type_class_ref (innocent);
  g_type_class_ref (holder);
  test_install_fails (rival_new (iface, &key), GASSOC_ERROR_CLASH, pattern);

  g_assert_null (find_property (innocent, "app-count"));
  g_assert_null (find_property (implementor_new (G_TYPE_OBJECT, iface), "app-count"));
}

static void
test_later_implementor_keeps_its_own (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  g_autoptr (GObject) object = NULL;
  GSignalQuery query;
  GassocKey *key;
  guint n_notified;

  test_install (rival_new (iface, &key));
  object = g_object_new (native_implementor_new (iface), "app-taken", 1, "app-count", 2, NULL);

  test_count_notify (object, "app-taken", &n_notified);
  gassoc_set_int (object, key, 3);
  g_assert_cmpuint (n_notified, ==, 0);
  g_assert_cmpint (get_int_property (object, "app-taken"), ==, 1);
  g_assert_null (gassoc_find_key (G_OBJECT_TYPE (object), "app-taken"));

  g_signal_query (g_signal_lookup ("app-taken", G_OBJECT_TYPE (object)), &query);
  g_assert_cmpuint (query.return_type, ==, G_TYPE_NONE);
}

static void
test_clash_without_implementors (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GassocCategory *category = gassoc_category_new ("app", G_TYPE_POWER_PROFILE_MONITOR);

  install_count (iface);
  test_install_fails (counting_category_new (iface, NULL), GASSOC_ERROR_CLASH,
                      "*'app-count'*from the category 'app'*");

  gassoc_category_allow_bare_names (category);
  gassoc_category_add (category, "power-saver-enabled", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  test_install_fails (category, GASSOC_ERROR_CLASH, "*GPowerProfileMonitor has it already");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/interface-target/every-implementor-once", test_every_implementor_once);
  g_test_add_func ("/interface-target/gio", test_gio);
  g_test_add_func ("/interface-target/present-clash", test_present_clash);
  g_test_add_func ("/interface-target/later-implementor-keeps-its-own",
                   test_later_implementor_keeps_its_own);
  g_test_add_func ("/interface-target/clash-without-implementors", test_clash_without_implementors);

  return g_test_run ();
}
