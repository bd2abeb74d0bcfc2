/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The parts of GLib that work on properties work on injected ones. */

#include "fixtures.h"

static GassocKey *key;

static void
test_binding (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_autoptr (GObject) native = g_object_new (native_type_new (G_TYPE_OBJECT), NULL);

  g_object_bind_property (info, "app-count", native, "own",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_assert_cmpint (get_int_property (native, "own"), ==, 7);

  gassoc_set_int (info, key, 8);
  g_assert_cmpint (get_int_property (native, "own"), ==, 8);
  g_object_set (native, "own", 9, NULL);
  g_assert_cmpint (gassoc_get_int (info, key), ==, 9);
}

static void
test_binding_group (void)
{
  GBindingGroup *group = g_binding_group_new ();
  g_autoptr (GFileInfo) first = g_object_new (G_TYPE_FILE_INFO, "app-count", 1, NULL);
  g_autoptr (GFileInfo) second = g_object_new (G_TYPE_FILE_INFO, "app-count", 2, NULL);
  g_autoptr (GFileInfo) target = g_file_info_new ();

  g_binding_group_bind (group, "app-count", target, "app-count", G_BINDING_DEFAULT);
  g_binding_group_set_source (group, first);
  g_assert_cmpint (gassoc_get_int (target, key), ==, 1);

  g_binding_group_set_source (group, second);
  gassoc_set_int (first, key, 3);
  g_assert_cmpint (gassoc_get_int (target, key), ==, 2);

  g_object_unref (group);
}

static void
test_settings (void)
{
  g_autoptr (GSettings) settings = g_settings_new ("org.example.gassoc");
  g_autoptr (GFileInfo) info = g_file_info_new ();

  g_settings_bind (settings, "count", info, "app-count", G_SETTINGS_BIND_DEFAULT);
  g_assert_cmpint (gassoc_get_int (info, key), ==, 3);

  g_settings_set_int (settings, "count", 4);
  g_assert_cmpint (gassoc_get_int (info, key), ==, 4);
  gassoc_set_int (info, key, 5);
  g_assert_cmpint (g_settings_get_int (settings, "count"), ==, 5);
}

static void
test_property_action (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_autoptr (GPropertyAction) action = g_property_action_new ("count", info, "app-count");
  g_autoptr (GVariant) state = NULL;
  guint n_notified;

  g_action_activate (G_ACTION (action), g_variant_new_int32 (11));
  g_assert_cmpint (gassoc_get_int (info, key), ==, 11);

  test_count_notify (action, "state", &n_notified);
  gassoc_set_int (info, key, 12);
  state = g_action_get_state (G_ACTION (action));
  g_assert_cmpint (g_variant_get_int32 (state), ==, 12);
  g_assert_cmpuint (n_notified, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  key = install_count (G_TYPE_FILE_INFO);

  g_test_add_func ("/property-users/binding", test_binding);
  g_test_add_func ("/property-users/binding-group", test_binding_group);
  g_test_add_func ("/property-users/settings", test_settings);
  g_test_add_func ("/property-users/property-action", test_property_action);

  return g_test_run ();
}
