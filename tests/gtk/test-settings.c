/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* g_settings_bind() to a widget's injected properties. */

#include "badge.h"

static void
test_stored (void)
{
  g_autoptr (GSettings) settings = g_settings_new ("org.example.Badge");
  g_autoptr (GtkWidget) button = test_widget_new (GTK_TYPE_BUTTON);

  g_settings_bind (settings, "count", button, "test-count", G_SETTINGS_BIND_DEFAULT);
  assert_property (button, "test-count", "6");

  g_settings_set_int (settings, "count", 7);
  assert_property (button, "test-count", "7");

  gassoc_set_int (button, gassoc_find_key (GTK_TYPE_WIDGET, "test-count"), 8);
  g_assert_cmpint (g_settings_get_int (settings, "count"), ==, 8);
}

static void
test_computed (void)
{
  g_autoptr (GSettings) settings = g_settings_new ("org.example.Badge");
  g_autoptr (GtkWidget) label = test_widget_new (GTK_TYPE_LABEL);
  g_autofree char *saved = NULL;

  g_settings_bind (settings, "summary", label, "test-summary", G_SETTINGS_BIND_SET);
  g_object_set (label, "test-text", "saved", NULL);

  saved = g_settings_get_string (settings, "summary");
  g_assert_cmpstr (saved, ==, "saved (0)");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  test_badge_ensure ();

  g_test_add_func ("/settings/stored", test_stored);
  g_test_add_func ("/settings/computed", test_computed);

  return g_test_run ();
}
