/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gassoc/gassoc.h>
#include <json-glib/json-glib.h>

GASSOC_DEFINE_CATEGORY (AppNotes, app_notes, "app", G_TYPE_FILE_INFO)
{
  gassoc_category_add (category, "app-note", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  gassoc_category_set_listed (category, "app-note");
}
GASSOC_DEFINE_ACCESSORS (app_notes, note, "app-note", GFileInfo *, const char *, string)

static GFileInfo *
save_and_load (GFileInfo *info, GError **error)
{
  g_autofree char *json = json_gobject_to_data (G_OBJECT (info), NULL);
  GObject *loaded = json_gobject_from_data (G_TYPE_FILE_INFO, json, -1, error);

  return G_FILE_INFO (loaded);
}

int
main (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_autoptr (GFileInfo) loaded = NULL;

  app_notes_set_note (info, "read me");
  loaded = save_and_load (info, NULL);
  g_assert_cmpstr (app_notes_get_note (loaded), ==, "read me");

  return 0;
}
