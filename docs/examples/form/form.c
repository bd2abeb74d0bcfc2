/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A form whose behaviour is set in form.ui. The code gives three properties to every widget, and
 * knows nothing of the form's fields. */

#include <gassoc/gassoc-gtk.h>

GASSOC_DEFINE_ASSOCIATION (form,
                           selector,
                           GtkWidget *,
                           GtkEventController *,
                           GTK_TYPE_EVENT_CONTROLLER,
                           GASSOC_POLICY_WEAK)

static void
apply_read_only (GObject *widget,
                 const GValue *old_value G_GNUC_UNUSED,
                 const GValue *new_value,
                 gpointer data G_GNUC_UNUSED)
{
  gboolean is_read_only = g_value_get_boolean (new_value);

  if (GTK_IS_CHECK_BUTTON (widget))
    gtk_widget_set_sensitive (GTK_WIDGET (widget), !is_read_only);
  if (!GTK_IS_ENTRY (widget))
    return;

  gtk_editable_set_editable (GTK_EDITABLE (widget), !is_read_only);
  gtk_entry_set_icon_from_icon_name (GTK_ENTRY (widget), GTK_ENTRY_ICON_SECONDARY,
                                     is_read_only ? "changes-prevent-symbolic" : NULL);
}

static gboolean
select_all (GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  gtk_editable_select_region (GTK_EDITABLE (widget), 0, -1);

  return G_SOURCE_REMOVE;
}

/* A click places the cursor after it has moved the focus, so the selection has to come later. */
static void
select_all_soon (GtkWidget *widget)
{
  gtk_widget_add_tick_callback (widget, select_all, NULL, NULL);
}

static void
apply_select_on_focus (GObject *object,
                       const GValue *old_value G_GNUC_UNUSED,
                       const GValue *new_value,
                       gpointer data G_GNUC_UNUSED)
{
  GtkWidget *widget = GTK_WIDGET (object);

  if (!GTK_IS_EDITABLE (widget))
    return;

  if (g_value_get_boolean (new_value))
    {
      GtkEventController *focus = gtk_event_controller_focus_new ();

      g_signal_connect_swapped (focus, "enter", G_CALLBACK (select_all_soon), widget);
      gtk_widget_add_controller (widget, focus);
      form_set_selector (widget, focus);
    }
  else
    gtk_widget_remove_controller (widget, form_get_selector (widget));
}

GASSOC_DEFINE_CATEGORY (AppForm, app_form, "app", GTK_TYPE_WIDGET)
{
  gassoc_category_set_widget_tree (category);

  gassoc_category_add (category, "app-read-only", G_TYPE_BOOLEAN, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_set_inherited (category, "app-read-only");
  gassoc_category_on_changed (category, "app-read-only", apply_read_only, NULL, NULL);

  gassoc_category_add (category, "app-help-topic", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  gassoc_category_set_inherited (category, "app-help-topic");

  gassoc_category_add (category, "app-select-on-focus", G_TYPE_BOOLEAN, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_on_changed (category, "app-select-on-focus", apply_select_on_focus, NULL, NULL);
}

GASSOC_DEFINE_ACCESSORS (app_form, help_topic, "app-help-topic", GtkWidget *, const char *, string)

static void
show_help (GtkLabel *help)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (help));
  GtkWidget *focus = gtk_root_get_focus (window);

  gtk_label_set_text (help, app_form_get_help_topic (focus != NULL ? focus : GTK_WIDGET (window)));
}

static void
open_window (GtkApplication *application)
{
  g_autoptr (GSimpleAction) help = g_simple_action_new ("help", NULL);
  g_autoptr (GtkBuilder) builder = NULL;
  GtkWindow *window;

  app_form_ensure ();
  builder = gtk_builder_new_from_resource ("/org/example/Form/form.ui");
  window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  g_signal_connect_object (help, "activate", G_CALLBACK (show_help),
                           gtk_builder_get_object (builder, "help"), G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (help));

  gtk_window_set_application (window, application);
  gtk_window_present (window);
}

int
main (int argc, char **argv)
{
  g_autoptr (GtkApplication) application = gtk_application_new (NULL, G_APPLICATION_NON_UNIQUE);

  g_signal_connect (application, "activate", G_CALLBACK (open_window), NULL);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
