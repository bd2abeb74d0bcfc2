/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The README's example. */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

static void
star (GFileInfo *info, GFile *file, GAction *action, GError **error)
{
  GassocKey *origin = gassoc_key_intern ("app-origin", G_TYPE_FILE);
  g_autoptr (GassocCategory) app = gassoc_category_new ("app", G_TYPE_FILE_INFO);

  /* A typed value on an object that is not yours. It is released with its owner. */
  gassoc_set (info, origin, file, GASSOC_POLICY_RETAIN);

  /* A real property on a class that is not yours. */
  gassoc_category_add (app, "app-starred", G_TYPE_BOOLEAN, NULL, GASSOC_POLICY_ASSIGN);
  if (gassoc_category_install (app, error))
    g_object_bind_property (info, "app-starred", action, "enabled", G_BINDING_SYNC_CREATE);
}

int
main (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_autoptr (GFile) file = g_file_new_for_path ("notes.txt");
  g_autoptr (GSimpleAction) action = g_simple_action_new ("unstar", NULL);
  g_autoptr (GError) error = NULL;

  star (info, file, G_ACTION (action), &error);
  g_assert_no_error (error);
  g_assert_false (g_action_get_enabled (G_ACTION (action)));

  g_object_set (info, "app-starred", TRUE, NULL);
  g_assert_true (g_action_get_enabled (G_ACTION (action)));
  g_assert_true (gassoc_get (info, gassoc_key_intern ("app-origin", G_TYPE_FILE)) == file);

  return 0;
}
