/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The examples are tested as the programs that they are, in whichever language. GIO loads this
 * module into one, through GIO_EXTRA_MODULES, and it takes over once the program's main loop
 * runs. */

#include "driver.h"

static gboolean
drive (gpointer data G_GNUC_UNUSED)
{
  static char name[] = "driver";
  static char *arguments[] = { name, NULL };
  char **argv = arguments;
  int argc = 1;
  const char *example = g_getenv ("EXAMPLE");
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWindow *window;

  if (g_list_model_get_n_items (windows) == 0)
    return G_SOURCE_CONTINUE;

  /* A reference would keep the window from being disposed when it closes. */
  window = g_list_model_get_item (windows, 0);
  g_object_unref (window);

  g_test_init (&argc, &argv, NULL);
  if (g_strcmp0 (example, "browser") == 0)
    g_test_add_data_func ("/examples/browser", window, drive_browser);
  else if (g_strcmp0 (example, "form") == 0)
    g_test_add_data_func ("/examples/form", window, drive_form);
  else if (g_strcmp0 (example, "inbox") == 0)
    g_test_add_data_func ("/examples/inbox", window, drive_inbox);
  else if (g_strcmp0 (example, "menu-list") == 0)
    g_test_add_data_func ("/examples/menu-list", window, drive_menu_list);
  else if (g_strcmp0 (example, "start") == 0)
    g_test_add_data_func ("/examples/start", window, drive_start);
  else
    g_error ("There is no driver for EXAMPLE=%s", example);

  g_assert_cmpint (g_test_run (), ==, 0);

  return G_SOURCE_REMOVE;
}

void
g_io_module_load (GIOModule *module)
{
  g_type_module_use (G_TYPE_MODULE (module));
  g_idle_add (drive, NULL);
}

void
g_io_module_unload (GIOModule *module G_GNUC_UNUSED)
{
  g_assert_not_reached ();
}
