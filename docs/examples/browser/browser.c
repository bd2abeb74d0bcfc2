/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A file browser: the window and its navigation. The columns, sorters and filters are in
 * browser.ui. */

#include "browser-info.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE (BrowserWindow, browser_window, BROWSER, WINDOW, GtkApplicationWindow)

struct _BrowserWindow
{
  GtkApplicationWindow parent_instance;

  GtkDirectoryList *files;
  GtkFilterListModel *filtered;
  GListModel *rows;
  GtkMultiSorter *sorter;
  GtkSorter *by_name;
  GtkColumnView *view;
  GtkColumnViewColumn *name_column;
  GtkEditable *search;
  GtkWidget *up;
  GtkLabel *message;
};

G_DEFINE_FINAL_TYPE (BrowserWindow, browser_window, GTK_TYPE_APPLICATION_WINDOW)

static void
open_folder (BrowserWindow *self, GFile *folder)
{
  g_autofree char *name = g_file_get_basename (folder);
  g_autofree char *title = g_filename_display_name (name != NULL ? name : "");

  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_widget_set_sensitive (self->up, g_file_has_parent (folder, NULL));
  gtk_editable_set_text (self->search, "");
  gtk_directory_list_set_file (self->files, folder);
}

static void
go_up (BrowserWindow *self)
{
  g_autoptr (GFile) parent = g_file_get_parent (gtk_directory_list_get_file (self->files));

  open_folder (self, parent);
}

static void
activate_row (BrowserWindow *self, guint position)
{
  g_autoptr (GFileInfo) info = g_list_model_get_item (self->rows, position);

  if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY)
    open_folder (self, G_FILE (g_file_info_get_attribute_object (info, "standard::file")));
}

static void
update_message (BrowserWindow *self)
{
  const GError *error = gtk_directory_list_get_error (self->files);
  const char *text = "";

  if (error != NULL)
    text = error->message;
  else if (gtk_directory_list_is_loading (self->files))
    text = "Loading…";
  else if (g_list_model_get_n_items (self->rows) == 0)
    text = *gtk_editable_get_text (self->search) != '\0' ? "No matches" : "This folder is empty";

  gtk_label_set_text (self->message, text);
  gtk_widget_set_visible (GTK_WIDGET (self->message), *text != '\0');
}

/* A view follows its first row, so it would scroll away as a long folder was sorted in around
 * that. */
static void
show_when_loaded (BrowserWindow *self)
{
  gboolean is_loading = gtk_directory_list_is_loading (self->files);

  gtk_filter_list_model_set_model (self->filtered, is_loading ? NULL : G_LIST_MODEL (self->files));
  update_message (self);
}

static void
browser_window_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), browser_window_get_type ());

  G_OBJECT_CLASS (browser_window_parent_class)->dispose (object);
}

static void
browser_window_class_init (BrowserWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = browser_window_dispose;

  browser_info_ensure ();
  gtk_widget_class_set_template_from_resource (widget_class, "/org/example/Browser/browser.ui");

  gtk_widget_class_bind_template_child (widget_class, BrowserWindow, files);
  gtk_widget_class_bind_template_child (widget_class, BrowserWindow, filtered);
  gtk_widget_class_bind_template_child (widget_class, BrowserWindow, rows);
  gtk_widget_class_bind_template_child (widget_class, BrowserWindow, sorter);
  gtk_widget_class_bind_template_child (widget_class, BrowserWindow, by_name);
  gtk_widget_class_bind_template_child (widget_class, BrowserWindow, view);
  gtk_widget_class_bind_template_child (widget_class, BrowserWindow, name_column);
  gtk_widget_class_bind_template_child (widget_class, BrowserWindow, search);
  gtk_widget_class_bind_template_child (widget_class, BrowserWindow, up);
  gtk_widget_class_bind_template_child (widget_class, BrowserWindow, message);
}

static void
browser_window_init (BrowserWindow *self)
{
  GCallback update = G_CALLBACK (update_message);

  gtk_widget_init_template (GTK_WIDGET (self));

  /* Folders come first, then the chosen column decides, and then the name. */
  gtk_multi_sorter_append (self->sorter, g_object_ref (gtk_column_view_get_sorter (self->view)));
  gtk_multi_sorter_append (self->sorter, g_object_ref (self->by_name));
  gtk_column_view_sort_by_column (self->view, self->name_column, GTK_SORT_ASCENDING);

  g_signal_connect_object (self->up, "clicked", G_CALLBACK (go_up), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "activate", G_CALLBACK (activate_row), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->files, "notify", G_CALLBACK (show_when_loaded), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->rows, "items-changed", update, self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search, "changed", update, self, G_CONNECT_SWAPPED);
}

static void
open_windows (GtkApplication *application, GFile **folders, int n_folders)
{
  for (int i = 0; i < n_folders; i++)
    {
      BrowserWindow *window =
          g_object_new (browser_window_get_type (), "application", application, NULL);

      open_folder (window, folders[i]);
      gtk_window_present (GTK_WINDOW (window));
    }
}

static void
open_current_folder (GtkApplication *application)
{
  g_autoptr (GFile) folder = g_file_new_for_path (".");

  open_windows (application, &folder, 1);
}

int
main (int argc, char **argv)
{
  g_autoptr (GtkApplication) application =
      gtk_application_new (NULL, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);

  g_signal_connect (application, "open", G_CALLBACK (open_windows), NULL);
  g_signal_connect (application, "activate", G_CALLBACK (open_current_folder), NULL);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
