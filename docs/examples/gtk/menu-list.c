/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An adapter lets a GtkListView show a GMenuModel, which is not a GListModel. */

#include <gassoc/gassoc.h>
#include <gtk/gtk.h>

static GASSOC_DEFINE_KEY (adapted-menu, adapted_menu, G_TYPE_MENU_MODEL);

static void
mirror_change (GMenuModel *menu, int position, int n_removed, int n_added, GListStore *store)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; i < n_added; i++)
    g_ptr_array_add (added, g_menu_item_new_from_model (menu, position + i));

  g_list_store_splice (store, position, n_removed, added->pdata, added->len);
}

static gpointer
menu_to_list (GObject *object, gpointer data G_GNUC_UNUSED)
{
  GMenuModel *menu = G_MENU_MODEL (object);
  GListStore *store = g_list_store_new (G_TYPE_MENU_ITEM);

  /* The menu lives as long as a view shows it. */
  gassoc_set (store, adapted_menu_key (), menu, GASSOC_POLICY_RETAIN);

  mirror_change (menu, 0, 0, g_menu_model_get_n_items (menu), store);
  g_signal_connect_object (menu, "items-changed", G_CALLBACK (mirror_change), store, 0);

  return store;
}

GASSOC_DEFINE_CATEGORY (AppMenu, app_menu, "app", G_TYPE_MENU_MODEL)
{
  gassoc_category_add_adapter (category, G_TYPE_LIST_MODEL, menu_to_list, NULL, NULL);
}

static void
get_label (GObject *item, GValue *value, gpointer data G_GNUC_UNUSED)
{
  char *label = NULL;

  g_menu_item_get_attribute (G_MENU_ITEM (item), G_MENU_ATTRIBUTE_LABEL, "s", &label);
  g_value_take_string (value, label);
}

GASSOC_DEFINE_CATEGORY (AppMenuItem, app_menu_item, "app", G_TYPE_MENU_ITEM)
{
  gassoc_category_add_getter (category, "app-label", G_TYPE_STRING, get_label, NULL, NULL);
}

static void
show_menu (GtkNoSelection *selection, GMenuModel *menu)
{
  g_autoptr (GListModel) items = NULL;

  app_menu_ensure ();
  items = gassoc_adapt (menu, G_TYPE_LIST_MODEL);
  gtk_no_selection_set_model (selection, items);
}

static void
activate (GtkApplication *application)
{
  g_autoptr (GtkBuilder) builder = NULL;
  GtkWindow *window;

  app_menu_item_ensure ();
  builder = gtk_builder_new_from_resource ("/org/example/menu-list.ui");
  show_menu (GTK_NO_SELECTION (gtk_builder_get_object (builder, "selection")),
             G_MENU_MODEL (gtk_builder_get_object (builder, "menu")));

  window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  gtk_application_add_window (application, window);
  gtk_window_present (window);
}

int
main (int argc, char **argv)
{
  g_autoptr (GtkApplication) application = gtk_application_new (NULL, G_APPLICATION_NON_UNIQUE);

  g_signal_connect (application, "activate", G_CALLBACK (activate), NULL);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
