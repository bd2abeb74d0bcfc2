/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

static GassocCategory *
category_new (GType target, GType iface)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  gassoc_category_add_interface (category, iface, NULL);

  return category;
}

static goffset
tell (GSeekable *seekable G_GNUC_UNUSED)
{
  return 42;
}

static void
seekable_init (gpointer iface, gpointer data G_GNUC_UNUSED)
{
  ((GSeekableIface *) iface)->tell = tell;
}

static void
test_is_real (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType child = test_type_new (type, NULL, 0);
  GType needs_seekable = test_interface_new (G_TYPE_SEEKABLE);
  GassocCategory *category = category_new (type, needs_seekable);
  g_autoptr (GObject) object = NULL;

  gassoc_category_add_interface (category, G_TYPE_SEEKABLE, seekable_init);
  test_install (category);
  install_count (needs_seekable);

  object = g_object_new (child, NULL);
  g_assert_cmpint (g_seekable_tell (G_SEEKABLE (object)), ==, 42);
  g_assert_cmpint (get_int_property (object, "app-count"), ==, 7);
}

static void
test_points_to_adapters (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = counting_category_new (type, NULL);

  gassoc_category_add_interface (category, G_TYPE_SEEKABLE, NULL);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER,
                      "*'GSeekable'*properties or signals*adapter*");

  category = category_new (type, G_TYPE_SEEKABLE);
  gassoc_category_add_interface (category, G_TYPE_ACTION, NULL);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*'GAction'*has properties*adapter*");

  test_install_fails (category_new (type, G_TYPE_LOADABLE_ICON), GASSOC_ERROR_INVALID_MEMBER,
                      "*prerequisite GIcon*adapter*");
  test_install_fails (category_new (G_TYPE_FILE, G_TYPE_SEEKABLE), GASSOC_ERROR_INVALID_TARGET,
                      "*adapter*");
  test_install_fails (category_new (type, G_TYPE_INT), GASSOC_ERROR_INVALID_MEMBER,
                      "*'gint'*not an interface");

  g_assert_null (g_type_class_peek (type));
  g_type_class_ref (type);
  test_install_fails (category_new (type, G_TYPE_SEEKABLE), GASSOC_ERROR_INVALID_TARGET,
                      "*initialised already*adapter*");
  g_assert_false (g_type_is_a (type, G_TYPE_SEEKABLE));
}

static void
test_clashes (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType above = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType holder = test_type_new (above, NULL, 0);
  g_autofree char *pattern = g_strdup_printf ("*%s * it already*", g_type_name (holder));

  test_install (category_new (holder, iface));
  test_install_fails (category_new (holder, iface), GASSOC_ERROR_CLASH, pattern);
  test_install_fails (category_new (above, iface), GASSOC_ERROR_CLASH, pattern);
  test_install_fails (category_new (test_type_new (holder, NULL, 0), iface), GASSOC_ERROR_CLASH,
                      pattern);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/interface/is-real", test_is_real);
  g_test_add_func ("/interface/points-to-adapters", test_points_to_adapters);
  g_test_add_func ("/interface/clashes", test_clashes);

  return g_test_run ();
}
