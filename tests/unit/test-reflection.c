/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

static void
test_list_categories (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType base = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType leaf = test_type_new (base, NULL, 0);
  g_autofree GassocCategory **of_leaf = NULL;
  g_autofree GassocCategory **of_base = NULL;
  guint n;

  test_type_implement (leaf, iface);
  test_install (gassoc_category_new ("on_leaf", leaf));
  test_install (gassoc_category_new ("on-iface", iface));
  test_install (gassoc_category_new ("on-base", base));

  of_leaf = gassoc_list_categories (leaf, &n);
  g_assert_cmpuint (n, ==, 3);
  g_assert_cmpstr (gassoc_category_get_name (of_leaf[0]), ==, "on-leaf");
  g_assert_cmpuint (gassoc_category_get_target (of_leaf[1]), ==, iface);

  of_base = gassoc_list_categories (base, NULL);
  g_assert_true (of_base[0] == of_leaf[2]);
  g_assert_null (of_base[1]);
}

static void
test_list_members (void)
{
  g_autoptr (GassocCategory) category = counting_category_new (G_TYPE_OBJECT, NULL);
  GassocSelector *selector = gassoc_selector_intern ("app-method", G_TYPE_NONE, 0);
  const char *expected[] = {
    [GASSOC_MEMBER_PROPERTY] = "app-count app-second",
    [GASSOC_MEMBER_COMPUTED] = "app-computed",
    [GASSOC_MEMBER_DEPENDENCY] = "app-computed:app-count",
    [GASSOC_MEMBER_SIGNAL] = "app-signal",
    [GASSOC_MEMBER_METHOD] = "app-method",
    [GASSOC_MEMBER_CLASS_METHOD] = "",
    [GASSOC_MEMBER_INTERFACE] = "GSeekable",
    [GASSOC_MEMBER_ADAPTER] = "GIcon",
  };

  gassoc_category_add_signal (category, "app_signal", 0, G_TYPE_NONE, 0);
  gassoc_category_add (category, "app_second", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add_getter (category, "app-computed", G_TYPE_INT, NULL, NULL, NULL);
  gassoc_category_add_dependency (category, "app_computed", "app_count");
  gassoc_category_add_method (category, selector, test_list_categories);
  gassoc_category_add_interface (category, G_TYPE_SEEKABLE, NULL);
  gassoc_category_add_adapter (category, G_TYPE_ICON, NULL, NULL, NULL);

  for (guint kind = 0; kind < G_N_ELEMENTS (expected); kind++)
    {
      g_auto (GStrv) names = gassoc_category_list_members (category, kind);
      g_autofree char *joined = g_strjoinv (" ", names);

      g_assert_cmpstr (joined, ==, expected[kind]);
    }
}

static void
test_find_key (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType type = native_type_new (G_TYPE_OBJECT);
  GassocKey *on_type = install_count (type);
  GassocKey *on_iface = install_count (iface);

  g_assert_true (gassoc_find_key (type, "app_count") == on_type);
  g_assert_true (gassoc_find_key (test_type_new (type, NULL, 0), "app_count") == on_type);
  g_assert_true (gassoc_find_key (iface, "app-count") == on_iface);

  g_assert_null (gassoc_find_key (type, "own"));
  g_assert_null (gassoc_find_key (iface, "app-never-named"));
  g_assert_null (gassoc_find_key (G_TYPE_OBJECT, "app-count"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reflection/list-categories", test_list_categories);
  g_test_add_func ("/reflection/list-members", test_list_members);
  g_test_add_func ("/reflection/find-key", test_find_key);

  return g_test_run ();
}
