/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

static guint n_made;

/* A list of the one object, which it thereby retains. */
static gpointer
make_list (GObject *object, gpointer data G_GNUC_UNUSED)
{
  GListStore *store = g_list_store_new (G_TYPE_OBJECT);

  g_list_store_append (store, object);
  n_made++;

  return store;
}

static gpointer
make_of_type (GObject *object G_GNUC_UNUSED, gpointer type)
{
  return type != NULL ? g_object_new (GPOINTER_TO_SIZE (type), NULL) : NULL;
}

static GassocCategory *
category_new (GType target, GType iface, GassocFactory factory, GType type)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  gassoc_category_add_adapter (category, iface, factory, GSIZE_TO_POINTER (type), NULL);

  return category;
}

static void
test_is_remembered_weakly (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  gboolean finalized;
  GObject *object = test_object_new_tracked (test_type_new (type, NULL, 0), &finalized);
  g_autofree GassocKey **keys = NULL;
  GListModel *first;
  GListModel *second;

  g_assert_null (gassoc_adapt (object, G_TYPE_LIST_MODEL));
  test_install (category_new (type, G_TYPE_LIST_MODEL, make_list, 0));

  first = gassoc_adapt (object, G_TYPE_LIST_MODEL);
  g_assert_cmpuint (g_list_model_get_n_items (first), ==, 1);

  keys = gassoc_list_keys (object, NULL);
  g_assert_null (keys[0]);
  gassoc_remove_all (object);

  second = gassoc_adapt (object, G_TYPE_LIST_MODEL);
  g_assert_true (second == first);
  g_object_unref (first);
  g_object_unref (second);

  first = gassoc_adapt (object, G_TYPE_LIST_MODEL);
  g_assert_cmpuint (n_made, ==, 2);
  g_object_unref (object);
  g_object_unref (first);
  g_assert_true (finalized);
}

static void
test_conforming_object (void)
{
  g_autoptr (GListStore) store = g_list_store_new (G_TYPE_OBJECT);
  g_autoptr (GListModel) adapted = gassoc_adapt (store, G_TYPE_LIST_MODEL);

  g_assert_true (adapted == G_LIST_MODEL (store));
  g_assert_cmpuint (test_ref_count (store), ==, 2);
}

static void
test_most_derived_wins (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("/a");
  g_autoptr (GObject) adapted = NULL;

  test_install (category_new (G_TYPE_OBJECT, G_TYPE_ACTION_GROUP, make_of_type, 0));
  g_assert_null (gassoc_adapt (file, G_TYPE_ACTION_GROUP));

  test_install (
      category_new (G_TYPE_FILE, G_TYPE_ACTION_GROUP, make_of_type, G_TYPE_SIMPLE_ACTION_GROUP));
  adapted = gassoc_adapt (file, G_TYPE_ACTION_GROUP);
  g_assert_true (G_IS_SIMPLE_ACTION_GROUP (adapted));
}

static void
test_mistakes (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();

  test_install_fails (category_new (G_TYPE_FILE_INFO, G_TYPE_OBJECT, make_list, 0),
                      GASSOC_ERROR_INVALID_MEMBER, "*not an interface");
  test_install_fails (category_new (G_TYPE_FILE_INFO, G_TYPE_ICON, NULL, 0),
                      GASSOC_ERROR_INVALID_MEMBER, "*no factory");

  test_install (
      category_new (G_TYPE_FILE_INFO, G_TYPE_ICON, make_of_type, G_TYPE_INITIALLY_UNOWNED));
  test_install_fails (category_new (G_TYPE_FILE_INFO, G_TYPE_ICON, make_list, 0),
                      GASSOC_ERROR_CLASH, "*adapter 'GIcon'*category 'app'*");
  assert_refused ("*GFileInfo does not implement GIcon",
                  g_assert_null (gassoc_adapt (info, G_TYPE_ICON)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/adapter/is-remembered-weakly", test_is_remembered_weakly);
  g_test_add_func ("/adapter/conforming-object", test_conforming_object);
  g_test_add_func ("/adapter/most-derived-wins", test_most_derived_wins);
  g_test_add_func ("/adapter/mistakes", test_mistakes);

  return g_test_run ();
}
