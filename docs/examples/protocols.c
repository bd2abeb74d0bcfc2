/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

static gboolean
initialise (GInitable *self, GCancellable *cancellable G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  g_menu_append (G_MENU (self), "Quit", "app.quit");
  return TRUE;
}

static void
initable_init (gpointer iface, gpointer data G_GNUC_UNUSED)
{
  ((GInitableIface *) iface)->init = initialise;
}

GASSOC_DEFINE_CATEGORY (AppMenu, app_menu, "app", G_TYPE_MENU)
{
  gassoc_category_add_interface (category, G_TYPE_INITABLE, initable_init);
}

static gpointer
file_as_icon (GObject *file, gpointer data G_GNUC_UNUSED)
{
  return g_file_icon_new (G_FILE (file));
}

GASSOC_DEFINE_CATEGORY (AppFile, app_file, "app", G_TYPE_FILE)
{
  gassoc_category_add_adapter (category, G_TYPE_ICON, file_as_icon, NULL, NULL);
}

int
main (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("photo.png");
  g_autoptr (GMenuModel) menu = NULL;
  g_autoptr (GIcon) icon = NULL;

  app_menu_ensure ();
  menu = g_initable_new (G_TYPE_MENU, NULL, NULL, NULL);
  g_assert_cmpint (g_menu_model_get_n_items (menu), ==, 1);

  app_file_ensure ();
  icon = gassoc_adapt (file, G_TYPE_ICON);
  g_assert_true (g_file_icon_get_file (G_FILE_ICON (icon)) == file);

  return 0;
}
