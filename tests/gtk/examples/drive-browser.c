/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The folder is the one that with-folder.sh makes. Its sizes and dates sort differently as text. */

#include "driver.h"

enum
{
  NAME,
  SIZE,
  DATE,
};

#define ARCHIVE "archive|—|5 May 2021, 08:00"
#define MUSIC "Music|—|1 Jan 2020, 00:00"
#define FILM "film.mp4|5.0?GB|9 Feb 2023, 09:30"
#define NOTES "Notes.txt|900?bytes|20 Dec 2022, 18:05"
#define PHOTO "photo.png|20.0?kB|10 Apr 2024, 12:00"
#define SECRET ".secret|1?byte|2 Mar 2019, 07:00"

static void
sort (GtkColumnView *view, guint position, GtkSortType order)
{
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (gtk_column_view_get_columns (view), position);

  gtk_column_view_sort_by_column (view, column, order);
}

static void
wait_for_message (GtkWindow *window, const char *expected)
{
  g_autofree char *pattern = g_strconcat ("Name|Size|Modified|", expected, NULL);

  test_wait_for_labels (gtk_window_get_child (window), pattern);
}

static void
check_sorting (GtkColumnView *view, GtkWidget *rows)
{
  sort (view, SIZE, GTK_SORT_ASCENDING);
  test_wait_for_labels (rows, ARCHIVE "|" MUSIC "|" NOTES "|" PHOTO "|" FILM);
  sort (view, SIZE, GTK_SORT_DESCENDING);
  test_wait_for_labels (rows, ARCHIVE "|" MUSIC "|" FILM "|" PHOTO "|" NOTES);
  sort (view, DATE, GTK_SORT_ASCENDING);
  test_wait_for_labels (rows, MUSIC "|" ARCHIVE "|" NOTES "|" FILM "|" PHOTO);
  sort (view, NAME, GTK_SORT_DESCENDING);
  test_wait_for_labels (rows, MUSIC "|" ARCHIVE "|" PHOTO "|" NOTES "|" FILM);
  sort (view, NAME, GTK_SORT_ASCENDING);
}

static void
check_filtering (GtkWindow *window, GtkWidget *rows)
{
  GtkEditable *search = test_find_widget (window, GTK_TYPE_SEARCH_ENTRY);
  GtkToggleButton *show_hidden = test_find_widget (window, GTK_TYPE_TOGGLE_BUTTON);

  gtk_editable_set_text (search, "OT");
  test_wait_for_labels (rows, NOTES "|" PHOTO);

  gtk_editable_set_text (search, "secret");
  wait_for_message (window, "No matches");
  gtk_toggle_button_set_active (show_hidden, TRUE);
  wait_for_message (window, SECRET);
  gtk_toggle_button_set_active (show_hidden, FALSE);

  gtk_editable_set_text (search, "music");
  test_wait_for_labels (rows, MUSIC);
}

static void
check_navigation (GtkWindow *window, GtkColumnView *view, GtkWidget *rows)
{
  GtkButton *up = test_find_widget (window, GTK_TYPE_BUTTON);

  g_signal_emit_by_name (view, "activate", 0);
  g_assert_cmpstr (gtk_window_get_title (window), ==, "Music");
  test_wait_for_labels (rows, "song.ogg|3?bytes|1 Jan 2020, 00:00");

  g_signal_emit_by_name (view, "activate", 0);
  g_assert_cmpstr (gtk_window_get_title (window), ==, "Music");

  g_signal_emit_by_name (up, "clicked");
  test_wait_for_labels (rows, ARCHIVE "|" MUSIC "|" FILM "|" NOTES "|" PHOTO);

  g_signal_emit_by_name (view, "activate", 0);
  wait_for_message (window, "This folder is empty");

  g_signal_emit_by_name (up, "clicked");
  test_wait_for_labels (rows, ARCHIVE "|" MUSIC "|" FILM "|" NOTES "|" PHOTO);
}

static GFile *
get_file (GtkColumnView *view, guint position)
{
  g_autoptr (GFileInfo) info =
      g_list_model_get_item (G_LIST_MODEL (gtk_column_view_get_model (view)), position);

  return G_FILE (g_file_info_get_attribute_object (info, "standard::file"));
}

static void
check_live_change (GtkColumnView *view, GtkWidget *rows)
{
  g_assert_true (g_file_delete (get_file (view, 3), NULL, NULL));
  test_wait_for_labels (rows, ARCHIVE "|" MUSIC "|" FILM "|" PHOTO);
}

/* The folder goes before the main loop can tell the list. */
static void
check_error (GtkWindow *window, GtkColumnView *view)
{
  g_assert_true (g_file_delete (get_file (view, 0), NULL, NULL));
  g_signal_emit_by_name (view, "activate", 0);
  wait_for_message (window, "*archive*No such file or directory");
}

void
drive_browser (gconstpointer data)
{
  GtkWindow *window = (GtkWindow *) data;
  GtkColumnView *view = test_find_widget (window, GTK_TYPE_COLUMN_VIEW);
  GtkWidget *rows = test_find_widget (view, GTK_TYPE_LIST_VIEW);
  GIcon *icon;

  test_wait_for_labels (rows, ARCHIVE "|" MUSIC "|" FILM "|" NOTES "|" PHOTO);
  icon = gtk_image_get_gicon (test_find_widget (rows, GTK_TYPE_IMAGE));
  g_assert_true (g_strv_contains (g_themed_icon_get_names (G_THEMED_ICON (icon)), "folder"));

  check_sorting (view, rows);
  check_filtering (window, rows);
  check_navigation (window, view, rows);
  check_live_change (view, rows);
  check_error (window, view);

  gtk_window_close (window);
}
