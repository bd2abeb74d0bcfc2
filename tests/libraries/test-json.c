/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "checks.h"

#include <json-glib/json-glib.h>

static void
test_output_is_unchanged (void)
{
  g_autoptr (GMountOperation) object =
      g_object_new (G_TYPE_MOUNT_OPERATION, "username", "me", NULL);
  g_autofree char *before = json_gobject_to_data (G_OBJECT (object), NULL);
  g_autofree char *after = NULL;
  GassocCategory *category = gassoc_category_new ("app", G_TYPE_OBJECT);

  gassoc_category_add (category, "app-secret", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  test_install (category);
  g_object_set (object, "app-secret", "hidden", NULL);

  after = json_gobject_to_data (G_OBJECT (object), NULL);
  assert_matches (before, "*\"username\"*\"me\"*");
  g_assert_cmpstr (after, ==, before);
}

/* A serialiser that saw both links would go round for ever. */
static void
test_weak_parent (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);
  g_autoptr (GObject) parent = g_object_new (type, NULL);
  g_autoptr (GObject) child = g_object_new (type, NULL);
  g_autoptr (JsonNode) node = NULL;

  gassoc_category_add (category, "app-parent", type, NULL, GASSOC_POLICY_WEAK);
  gassoc_category_add (category, "app-child", type, NULL, GASSOC_POLICY_RETAIN);
  test_install (category);
  g_object_set (parent, "app-child", child, NULL);
  g_object_set (child, "app-parent", parent, NULL);

  node = json_gobject_serialize (parent);
  g_assert_cmpuint (json_object_get_size (json_node_get_object (node)), ==, 0);
}

static void
test_found_by_name (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *key =
      gassoc_category_add (category, "app-size", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  g_autoptr (GObject) object = NULL;

  test_install (category);
  object = json_gobject_from_data (type, "{ \"app-size\": 3 }", -1, NULL);
  g_assert_cmpint (gassoc_get_int (object, key), ==, 3);
}

static void
test_object_is_no_snapshot (void)
{
  g_autoptr (JsonObject) object = json_object_new ();

  test_assert_copy_refused (JSON_TYPE_OBJECT, object);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/output-is-unchanged", test_output_is_unchanged);
  g_test_add_func ("/json/weak-parent", test_weak_parent);
  g_test_add_func ("/json/found-by-name", test_found_by_name);
  g_test_add_func ("/json/object-is-no-snapshot", test_object_is_no_snapshot);

  return g_test_run ();
}
