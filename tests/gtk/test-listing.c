/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A listed property leaves GTK working on every target that accepts it. GtkSettings indexes an
 * array by the id of each property in its list, so it never lists one. */

#include "targets.h"

static gboolean
install (GassocCategory *category, GType target)
{
  gassoc_category_set_listed (category, "app-name");
  gassoc_category_set_listed (category, "app-length");

  if (target == G_TYPE_OBJECT || target == GTK_TYPE_SETTINGS)
    {
      g_autofree char *pattern = g_strdup_printf ("*%s*", g_type_name (target));

      test_install_fails (category, GASSOC_ERROR_INVALID_TARGET, pattern);
      return FALSE;
    }

  test_install (category);
  return TRUE;
}

static gboolean
lists (GType type)
{
  return type != GTK_TYPE_SETTINGS;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  targets_add_tests ("/listing", install, lists);

  return g_test_run ();
}
