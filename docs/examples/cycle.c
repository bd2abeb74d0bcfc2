/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

int
main (void)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_auto (GStrv) cycles = NULL;

  gassoc_set (info, gassoc_key_new ("menu", G_TYPE_MENU), menu, GASSOC_POLICY_RETAIN);
  gassoc_set (menu, gassoc_key_new ("subject", G_TYPE_FILE_INFO), info, GASSOC_POLICY_RETAIN);

  cycles = gassoc_debug_find_cycles ();
  g_print ("%s\n", cycles[0]);

  g_assert_cmpuint (g_strv_length (cycles), ==, 1);
  g_object_run_dispose (G_OBJECT (menu));

  return 0;
}
