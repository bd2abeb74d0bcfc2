/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "driver.h"

#include <gassoc/gassoc.h>

void
drive_menu_list (gconstpointer data)
{
  GtkWindow *window = (GtkWindow *) data;
  GtkListView *view = test_find_widget (window, GTK_TYPE_LIST_VIEW);
  GtkMenuButton *button = test_find_widget (window, GTK_TYPE_MENU_BUTTON);
  GtkNoSelection *selection = GTK_NO_SELECTION (gtk_list_view_get_model (view));
  gpointer menu = gtk_menu_button_get_menu_model (button);
  GListModel *adapter = gassoc_adapt (menu, G_TYPE_LIST_MODEL);

  g_assert_true (adapter == gtk_no_selection_get_model (selection));
  test_wait_for_labels (view, "New|Open|Save");

  /* From here on, only the adapter holds the menu. */
  g_object_add_weak_pointer (menu, &menu);
  gtk_menu_button_set_menu_model (button, NULL);
  g_assert_nonnull (menu);

  g_menu_remove (menu, 0);
  g_menu_insert (menu, 1, "Print", NULL);
  test_wait_for_labels (view, "Open|Print|Save");

  gtk_window_close (window);
  g_assert_finalize_object (adapter);
  g_assert_null (menu);
}
