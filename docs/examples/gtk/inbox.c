/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A category that a .ui file loads, sets, binds and connects to. No code here installs it. */

#include <gassoc/gassoc.h>
#include <gtk/gtk.h>

static void
get_caption (GObject *widget, GValue *value, gpointer data G_GNUC_UNUSED)
{
  int unread;

  g_object_get (widget, "app-unread", &unread, NULL);
  g_value_take_string (value, g_strdup_printf ("%d unread", unread));
}

GASSOC_DEFINE_CATEGORY (AppUnread, app_unread, "app", GTK_TYPE_WIDGET)
{
  gassoc_category_add (category, "app-unread", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add_getter (category, "app-caption", G_TYPE_STRING, get_caption, NULL, NULL);
  gassoc_category_add_dependency (category, "app-caption", "app-unread");
  gassoc_category_add_signal (category, "app-all-read", G_SIGNAL_RUN_LAST, G_TYPE_NONE, 0);
}

GASSOC_DEFINE_ACCESSORS (app_unread, count, "app-unread", GtkWidget *, int, int)

G_MODULE_EXPORT void read_one (GtkWidget *button);

void
read_one (GtkWidget *button)
{
  app_unread_set_count (button, app_unread_get_count (button) - 1);
  if (app_unread_get_count (button) == 0)
    g_signal_emit_by_name (button, "app-all-read");
}

int
main (void)
{
  g_autoptr (GtkBuilder) builder = NULL;

  gtk_init ();
  builder = gtk_builder_new_from_resource ("/org/example/inbox.ui");
  gtk_window_present (GTK_WINDOW (gtk_builder_get_object (builder, "window")));

  while (g_list_model_get_n_items (gtk_window_get_toplevels ()) > 0)
    g_main_context_iteration (NULL, TRUE);

  return 0;
}
