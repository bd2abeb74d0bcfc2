/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "driver.h"

/* Returns the button's one shortcut that is served in the whole window, or NULL. */
static GtkShortcut *
find_shortcut (GtkWidget *button)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (button);
  GtkShortcut *found = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) each = g_list_model_get_item (controllers, i);

      if (GTK_IS_SHORTCUT_CONTROLLER (each) &&
          gtk_shortcut_controller_get_scope (GTK_SHORTCUT_CONTROLLER (each)) ==
              GTK_SHORTCUT_SCOPE_GLOBAL)
        {
          g_assert_null (found);
          found = g_list_model_get_item (G_LIST_MODEL (each), 0);
        }
    }

  return found;
}

static void
assert_trigger (GtkWidget *button, const char *expected)
{
  g_autoptr (GtkShortcut) shortcut = find_shortcut (button);
  g_autofree char *trigger =
      shortcut != NULL ? gtk_shortcut_trigger_to_string (gtk_shortcut_get_trigger (shortcut))
                       : NULL;

  g_assert_cmpstr (trigger, ==, expected);
}

void
drive_start (gconstpointer data)
{
  GtkWidget *button = gtk_window_get_child ((GtkWindow *) data);
  g_autoptr (GtkShortcut) shortcut = NULL;

  assert_trigger (button, "<Control>q");
  g_object_set (button, "app-shortcut", NULL, NULL);
  assert_trigger (button, NULL);
  g_object_set (button, "app-shortcut", "F2", NULL);
  g_object_set (button, "app-shortcut", "F3", NULL);
  assert_trigger (button, "F3");

  /* This closes the window, and so ends the program. */
  shortcut = find_shortcut (button);
  g_assert_true (
      gtk_shortcut_action_activate (gtk_shortcut_get_action (shortcut), 0, button, NULL));
}
