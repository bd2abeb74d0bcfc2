/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The README's example. */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

/* A typed value on objects that are not yours. It is released with its owner. */
GASSOC_DEFINE_ASSOCIATION (info, origin, GFileInfo *, GFile *, G_TYPE_FILE, GASSOC_POLICY_RETAIN)

/* A real property on a class that is not yours. */
GASSOC_DEFINE_CATEGORY (AppStars, app_stars, "app", G_TYPE_FILE_INFO)
{
  gassoc_category_add (category, "app-starred", G_TYPE_BOOLEAN, NULL, GASSOC_POLICY_ASSIGN);
}
GASSOC_DEFINE_ACCESSORS (app_stars, starred, "app-starred", GFileInfo *, gboolean, boolean)

static void
star (GFileInfo *info, GFile *file, GAction *unstar)
{
  info_set_origin (info, file);
  app_stars_set_starred (info, TRUE);
  g_object_bind_property (info, "app-starred", unstar, "enabled", G_BINDING_SYNC_CREATE);
}

int
main (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_autoptr (GFile) file = g_file_new_for_path ("notes.txt");
  g_autoptr (GSimpleAction) action = g_simple_action_new ("unstar", NULL);

  star (info, file, G_ACTION (action));
  g_assert_true (info_get_origin (info) == file);
  g_assert_true (g_action_get_enabled (G_ACTION (action)));

  g_object_set (info, "app-starred", FALSE, NULL);
  g_assert_false (g_action_get_enabled (G_ACTION (action)));

  return 0;
}
