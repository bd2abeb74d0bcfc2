/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gassoc/gassoc-gtk.h>

GASSOC_DEFINE_CATEGORY (AppContext, app_context, "app", GTK_TYPE_WIDGET)
{
  gassoc_category_set_widget_tree (category);
  gassoc_category_add (category, "app-document", G_TYPE_FILE, NULL, GASSOC_POLICY_RETAIN);
  gassoc_category_set_inherited (category, "app-document");
}
GASSOC_DEFINE_ACCESSORS (app_context, document, "app-document", GtkWidget *, GFile *, object)

int
main (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("notes.txt");
  GtkWidget *window;
  GtkWidget *button;

  gtk_init ();
  window = gtk_window_new ();
  button = gtk_button_new ();

  app_context_set_document (window, file);
  gtk_window_set_child (GTK_WINDOW (window), button);
  g_assert_true (app_context_get_document (button) == file);

  gtk_window_destroy (GTK_WINDOW (window));
  return 0;
}
