/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A category that watches and wraps what GMenu does, and then leaves. */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

static guint n_menus;
static int (*next_get_n_items) (GMenuModel *model);

static void
count_menu (GObject *menu G_GNUC_UNUSED, gpointer count)
{
  ++*(guint *) count;
}

static int
get_few_items (GMenuModel *model)
{
  int n_items = next_get_n_items (model);

  return MIN (n_items, 2);
}

static GassocCategory *
switch_on (GError **error)
{
  g_autoptr (GassocCategory) category = gassoc_category_new ("short", G_TYPE_MENU);

  gassoc_category_on_constructed (category, count_menu, &n_menus, NULL);
  /* clang-format off */
  GASSOC_OVERRIDE (category, G_TYPE_MENU_MODEL, GMenuModelClass, get_n_items,
                   get_few_items, &next_get_n_items);
  /* clang-format on */

  return gassoc_category_install (category, error) ? g_steal_pointer (&category) : NULL;
}

static void
switch_off (GassocCategory *category)
{
  g_autoptr (GError) error = NULL;

  if (!gassoc_category_uninstall (category, &error) &&
      g_error_matches (error, GASSOC_ERROR, GASSOC_ERROR_IN_USE))
    g_warning ("%s", error->message);
}

int
main (void)
{
  g_autoptr (GassocCategory) category = switch_on (NULL);
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < 5; i++)
    g_menu_append (menu, "Item", NULL);

  g_assert_cmpuint (n_menus, ==, 1);
  g_assert_cmpint (g_menu_model_get_n_items (G_MENU_MODEL (menu)), ==, 2);

#if GASSOC_CHECK_VERSION(1, 1, 0)
  switch_off (category);
#endif
  g_assert_cmpint (g_menu_model_get_n_items (G_MENU_MODEL (menu)), ==, 5);

  return 0;
}
