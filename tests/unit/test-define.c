/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

#if !GASSOC_CHECK_VERSION(1, 0, 0) || \
    GASSOC_CHECK_VERSION(GASSOC_MAJOR_VERSION, GASSOC_MINOR_VERSION, GASSOC_MICRO_VERSION + 1)
#error "GASSOC_CHECK_VERSION is wrong"
#endif

static GASSOC_DEFINE_KEY (row-index, row_index, G_TYPE_INT);
static GASSOC_DEFINE_POINTER_KEY (scratch, scratch, g_strdup, g_free);

static guint n_defined;

GASSOC_DEFINE_CATEGORY (AppNaming, app_naming, "app", G_TYPE_FILE_INFO)
{
  gassoc_category_add (category, "app-name", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY_NONATOMIC);
  gassoc_category_add (category, "app-kind", G_TYPE_FILE_TYPE, NULL, GASSOC_POLICY_ASSIGN);
  n_defined++;
}

GASSOC_DEFINE_ACCESSORS (app_naming, name, "app-name", GFileInfo *, const char *, pointer)
GASSOC_DEFINE_ACCESSORS (app_naming, kind, "app_kind", GFileInfo *, GFileType, enum)

GASSOC_DEFINE_CATEGORY (AppRanking, app_ranking, "app", G_TYPE_OBJECT)
{
  gassoc_category_add (category, "app-rank", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
}

GASSOC_DEFINE_CATEGORY (AppBroken, app_broken, "app", G_TYPE_MENU)
{
  gassoc_category_add (category, "bare", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
}

static void
get_nothing (GObject *object G_GNUC_UNUSED,
             GValue *value G_GNUC_UNUSED,
             gpointer data G_GNUC_UNUSED)
{
  g_assert_not_reached ();
}

GASSOC_DEFINE_CATEGORY (AppSizing, app_sizing, "app", G_TYPE_MENU_ITEM)
{
  gassoc_category_add (category, "app-width", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add_getter (category, "app-area", G_TYPE_INT, get_nothing, NULL, NULL);
}

GASSOC_DEFINE_ACCESSORS (app_sizing, misspelt, "app-widht", GMenuItem *, int, int)
GASSOC_DEFINE_ACCESSORS (app_sizing, computed, "app-area", GMenuItem *, int, int)
GASSOC_DEFINE_ACCESSORS (app_sizing, missing, "app-label", GMenuItem *, const char *, pointer)

static void
test_keys (void)
{
  g_autoptr (GObject) owner = test_object_new ();

  gassoc_set_int (owner, row_index_key (), 3);
  gassoc_set (owner, scratch_key (), "text", GASSOC_POLICY_COPY);

  g_assert_cmpint (gassoc_get_int (owner, row_index_key ()), ==, 3);
  g_assert_cmpstr (gassoc_get (owner, scratch_key ()), ==, "text");
  g_assert_cmpstr (gassoc_key_get_name (row_index_key ()), ==, "row-index");
}

static void
test_accessors_install_once (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_autofree char *name = NULL;

  g_assert_cmpuint (n_defined, ==, 0);
  app_naming_set_name (info, "a name");
  app_naming_set_kind (info, G_FILE_TYPE_SPECIAL);
  app_naming_ensure ();
  g_assert_cmpuint (n_defined, ==, 1);

  g_object_get (info, "app-name", &name, NULL);
  g_assert_cmpstr (name, ==, "a name");
  g_assert_cmpstr (app_naming_get_name (info), ==, "a name");
  g_assert_cmpint (app_naming_get_kind (info), ==, G_FILE_TYPE_SPECIAL);
}

/* The marker is itself a subclass of this category's target. */
static void
test_marker (void)
{
  GType type = app_ranking_get_type ();
  g_autoptr (GObject) marker = NULL;

  g_assert_cmpstr (g_type_name (type), ==, "AppRanking");
  g_assert_null (gassoc_find_key (G_TYPE_OBJECT, "app-rank"));

  marker = g_object_new (type, "app-rank", 2, NULL);
  g_assert_cmpint (get_int_property (marker, "app-rank"), ==, 2);
}

static void
test_mistake (void)
{
  assert_refused ("*category 'app' on GMenu*'bare'*", app_broken_ensure ());
}

static void
test_accessors_of_no_stored_property (void)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (NULL, NULL);

  assert_refused ("*app-widht*", g_assert_cmpint (app_sizing_get_misspelt (item), ==, 0));
  assert_refused ("*stored property*", app_sizing_set_misspelt (item, 1));
  assert_refused ("*app-area*", g_assert_cmpint (app_sizing_get_computed (item), ==, 0));
  assert_refused ("*stored property*", app_sizing_set_computed (item, 1));
  assert_refused ("*app-label*", g_assert_null (app_sizing_get_missing (item)));
  assert_refused ("*stored property*", app_sizing_set_missing (item, "a"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/define/keys", test_keys);
  g_test_add_func ("/define/accessors-install-once", test_accessors_install_once);
  g_test_add_func ("/define/marker", test_marker);
  g_test_add_func ("/define/mistake", test_mistake);
  g_test_add_func ("/define/accessors-of-no-stored-property", test_accessors_of_no_stored_property);

  return g_test_run ();
}
