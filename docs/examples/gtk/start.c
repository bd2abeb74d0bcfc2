/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The program of "Getting started": a shortcut that a .ui file can give to any widget. */

#include <gassoc/gassoc.h>
#include <gtk/gtk.h>

/* clang-format off */
GASSOC_DEFINE_ASSOCIATION (widget, keys, GtkWidget *, GtkEventController *,
                           GTK_TYPE_EVENT_CONTROLLER, GASSOC_POLICY_WEAK)
/* clang-format on */

static GtkEventController *
keys_new (const char *shortcut)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (keys), GTK_SHORTCUT_SCOPE_GLOBAL);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcut),
                        gtk_shortcut_action_parse_string ("activate")));

  return keys;
}

static void
apply_shortcut (GObject *object,
                const GValue *old_value G_GNUC_UNUSED,
                const GValue *new_value,
                gpointer data G_GNUC_UNUSED)
{
  GtkWidget *widget = GTK_WIDGET (object);
  const char *shortcut = g_value_get_string (new_value);

  if (widget_get_keys (widget) != NULL)
    gtk_widget_remove_controller (widget, widget_get_keys (widget));

  if (shortcut != NULL)
    {
      GtkEventController *keys = keys_new (shortcut);

      gtk_widget_add_controller (widget, keys);
      widget_set_keys (widget, keys);
    }
}

GASSOC_DEFINE_CATEGORY (AppKeys, app_keys, "app", GTK_TYPE_WIDGET)
{
  gassoc_category_add (category, "app-shortcut", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  gassoc_category_on_changed (category, "app-shortcut", apply_shortcut, NULL, NULL);
}

int
main (void)
{
  g_autoptr (GtkBuilder) builder = NULL;

  gtk_init ();
  app_keys_ensure ();
  builder = gtk_builder_new_from_file ("start.ui");
  gtk_window_present (GTK_WINDOW (gtk_builder_get_object (builder, "window")));

  while (g_list_model_get_n_items (gtk_window_get_toplevels ()) > 0)
    g_main_context_iteration (NULL, TRUE);

  return 0;
}
