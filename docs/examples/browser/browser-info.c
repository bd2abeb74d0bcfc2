/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GFileInfo has no properties, and GTK's sorters, filters and factories work through properties.
 * This category is all that stands between a GtkDirectoryList and the columns of browser.ui. */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

static gboolean
is_folder (GObject *info)
{
  return g_file_info_get_file_type (G_FILE_INFO (info)) == G_FILE_TYPE_DIRECTORY;
}

static void
get_is_folder (GObject *info, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_boolean (value, is_folder (info));
}

static void
get_is_hidden (GObject *info, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_boolean (value, g_file_info_get_attribute_boolean (
                                  G_FILE_INFO (info), G_FILE_ATTRIBUTE_STANDARD_IS_HIDDEN));
}

static void
get_name (GObject *info, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_string (value, g_file_info_get_display_name (G_FILE_INFO (info)));
}

static void
get_icon (GObject *info, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_object (value, g_file_info_get_icon (G_FILE_INFO (info)));
}

/* A folder's own size says nothing about what is in it. */
static guint64
size_of (GObject *info)
{
  return is_folder (info) ? 0
                          : g_file_info_get_attribute_uint64 (G_FILE_INFO (info),
                                                              G_FILE_ATTRIBUTE_STANDARD_SIZE);
}

static void
get_size (GObject *info, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_uint64 (value, size_of (info));
}

static void
get_size_text (GObject *info, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_take_string (value, is_folder (info) ? g_strdup ("—") : g_format_size (size_of (info)));
}

static void
get_date (GObject *info, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int64 (value, (gint64) g_file_info_get_attribute_uint64 (
                                G_FILE_INFO (info), G_FILE_ATTRIBUTE_TIME_MODIFIED));
}

/* A file that may be listed but not examined has no date. */
static void
get_date_text (GObject *info, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_autoptr (GDateTime) date = g_file_info_get_modification_date_time (G_FILE_INFO (info));
  g_autoptr (GDateTime) local = date != NULL ? g_date_time_to_local (date) : NULL;

  g_value_take_string (value, local != NULL ? g_date_time_format (local, "%-d %b %Y, %H:%M")
                                            : g_strdup ("—"));
}

GASSOC_DEFINE_CATEGORY (BrowserInfo, browser_info, "app", G_TYPE_FILE_INFO)
{
  gassoc_category_add_getter (category, "app-name", G_TYPE_STRING, get_name, NULL, NULL);
  gassoc_category_add_getter (category, "app-icon", G_TYPE_ICON, get_icon, NULL, NULL);
  gassoc_category_add_getter (category, "app-size", G_TYPE_UINT64, get_size, NULL, NULL);
  gassoc_category_add_getter (category, "app-size-text", G_TYPE_STRING, get_size_text, NULL, NULL);
  gassoc_category_add_getter (category, "app-date", G_TYPE_INT64, get_date, NULL, NULL);
  gassoc_category_add_getter (category, "app-date-text", G_TYPE_STRING, get_date_text, NULL, NULL);
  gassoc_category_add_getter (category, "app-is-folder", G_TYPE_BOOLEAN, get_is_folder, NULL, NULL);
  gassoc_category_add_getter (category, "app-is-hidden", G_TYPE_BOOLEAN, get_is_hidden, NULL, NULL);
}
