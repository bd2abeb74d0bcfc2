/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

static void
round_to_ten (GObject *object G_GNUC_UNUSED, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_uint (value, g_value_get_uint (value) / 10 * 10);
}

GASSOC_DEFINE_CATEGORY (AppZoom, app_zoom, "app", G_TYPE_FILE_INFO)
{
  gassoc_category_add_with_default (category, "app-zoom", G_TYPE_UINT, GASSOC_POLICY_ASSIGN, 100);
  gassoc_category_set_coercion (category, "app-zoom", round_to_ten, NULL, NULL);
}
GASSOC_DEFINE_ACCESSORS (app_zoom, percent, "app-zoom", GFileInfo *, guint, uint)

int
main (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();

  g_assert_cmpuint (app_zoom_get_percent (info), ==, 100);
  g_object_set (info, "app-zoom", 125, NULL);
  g_assert_cmpuint (app_zoom_get_percent (info), ==, 120);

  return 0;
}
