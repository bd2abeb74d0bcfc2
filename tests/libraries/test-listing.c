/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A listed property is for those who walk a class's properties. */

#include "preset.h"

#include <json-glib/json-glib.h>

static void
install_listed_and_hidden (GType type)
{
  GassocCategory *category = gassoc_category_new ("app", type);

  gassoc_category_add (category, "app-listed", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add (category, "app-hidden", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_set_listed (category, "app-listed");
  test_install (category);
}

static void
test_json (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  g_autoptr (GObject) original = NULL;
  g_autoptr (GObject) copy = NULL;
  g_autofree char *text = NULL;

  install_listed_and_hidden (type);
  original = g_object_new (type, "app-listed", 1, "app-hidden", 2, NULL);
  text = json_gobject_to_data (original, NULL);
  copy = json_gobject_from_data (type, text, -1, NULL);

  g_assert_cmpint (gassoc_get_int (copy, gassoc_find_key (type, "app-listed")), ==, 1);
  g_assert_cmpint (gassoc_get_int (copy, gassoc_find_key (type, "app-hidden")), ==, 0);
}

static void
test_preset (void)
{
  GType type = preset_type_new ();

  install_listed_and_hidden (type);
  g_assert_true (preset_saves (type, "app-listed"));
  g_assert_false (preset_saves (type, "app-hidden"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  gst_init (NULL, NULL);

  g_test_add_func ("/listing/json", test_json);
  g_test_add_func ("/listing/preset", test_preset);

  return g_test_run ();
}
