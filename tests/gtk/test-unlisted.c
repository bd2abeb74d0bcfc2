/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A property on any target leaves GTK working, and is in no class's list. */

#include "targets.h"

static gboolean
install (GassocCategory *category, GType target G_GNUC_UNUSED)
{
  test_install (category);

  return TRUE;
}

static gboolean
lists (GType type G_GNUC_UNUSED)
{
  return FALSE;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  targets_add_tests ("/unlisted", install, lists);

  return g_test_run ();
}
