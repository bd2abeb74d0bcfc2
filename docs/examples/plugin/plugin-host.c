/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A program with a switch for a plug-in, which is named on its command line. It knows nothing of
 * gassoc. */

#include <gtk/gtk.h>

static const char *plugin_path = DEFAULT_PLUGIN;
static GModule *plugin;

static gboolean
call_plugin (const char *name, GError **error)
{
  gboolean (*function) (GError **error);

  if (plugin == NULL &&
      (plugin = g_module_open_full (plugin_path, G_MODULE_BIND_LOCAL, error)) == NULL)
    return FALSE;

  if (g_module_symbol (plugin, name, (gpointer *) &function))
    return function (error);

  g_set_error_literal (error, G_MODULE_ERROR, G_MODULE_ERROR_FAILED, g_module_error ());
  return FALSE;
}

static gboolean
switch_plugin (GtkSwitch *toggle G_GNUC_UNUSED, gboolean is_on, GtkLabel *status)
{
  g_autoptr (GError) error = NULL;

  if (!call_plugin (is_on ? "plugin_enable" : "plugin_disable", &error))
    {
      gtk_label_set_text (status, error->message);
      return GDK_EVENT_STOP;
    }

  if (!is_on)
    g_module_close (g_steal_pointer (&plugin));

  gtk_label_set_text (status, is_on ? "The plug-in is on" : "The plug-in is off");
  return GDK_EVENT_PROPAGATE;
}

static void
ask_button (GtkButton *button, GtkLabel *status)
{
  g_autofree char *report = NULL;

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (button), "stopwatch-report") != NULL)
    g_object_get (button, "stopwatch-report", &report, NULL);

  gtk_label_set_text (status, report != NULL ? report : "The button has no such property");
}

int
main (int argc, char **argv)
{
  GtkWidget *window, *box, *toggle, *button, *status;

  if (argc > 1)
    plugin_path = argv[1];

  gtk_init ();

  status = gtk_label_new ("The plug-in is off");
  toggle = g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_CENTER, NULL);
  button = gtk_button_new_with_label ("Read this button's stopwatch-report");
  g_signal_connect (toggle, "state-set", G_CALLBACK (switch_plugin), status);
  g_signal_connect (button, "clicked", G_CALLBACK (ask_button), status);

  box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12,
                      "margin-top", 24, "margin-bottom", 24, "margin-start", 24, "margin-end", 24,
                      NULL);
  gtk_box_append (GTK_BOX (box), toggle);
  gtk_box_append (GTK_BOX (box), button);
  gtk_box_append (GTK_BOX (box), status);

  window = g_object_new (GTK_TYPE_WINDOW, "title", "Plug-in", "child", box, NULL);
  gtk_window_present (GTK_WINDOW (window));

  while (g_list_model_get_n_items (gtk_window_get_toplevels ()) > 0)
    g_main_context_iteration (NULL, TRUE);

  return 0;
}
