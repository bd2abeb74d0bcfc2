/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "driver.h"

void
drive_inbox (gconstpointer data)
{
  GtkWidget *button = gtk_window_get_child ((GtkWindow *) data);

  assert_property (button, "label", "2 unread");
  g_signal_emit_by_name (button, "clicked");
  assert_property (button, "label", "1 unread");

  g_signal_emit_by_name (button, "clicked");
  g_assert_cmpuint (g_list_model_get_n_items (gtk_window_get_toplevels ()), ==, 0);
}
