/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Uses the plug-in example as a user would. The linker's --wrap=main makes the example's main() a
 * function that this can call. */

#include "toolkit.h"

#include <string.h>

int __real_main (int argc, char **argv);
int __wrap_main (int argc, char **argv);

static GString *printed;

static void
collect (const char *text)
{
  g_string_append (printed, text);
}

static const char *
ask (GtkWidget *button)
{
  g_signal_emit_by_name (button, "clicked");

  return gtk_label_get_text (GTK_LABEL (gtk_widget_get_next_sibling (button)));
}

/* Returns the height, which timing must not change. */
static int
measure_afresh (GtkWidget *window, GPtrArray *widgets)
{
  int height;

  g_ptr_array_foreach (widgets, (GFunc) (GCallback) gtk_widget_queue_resize, NULL);
  gtk_widget_measure (window, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);

  return height;
}

static void
switch_on_and_off (GtkWidget *window)
{
  g_autoptr (GPtrArray) widgets = test_find_widgets (window, GTK_TYPE_WIDGET);
  GtkSwitch *toggle = test_find_widget (window, GTK_TYPE_SWITCH);
  GtkWidget *button = test_find_widget (window, GTK_TYPE_BUTTON);
  GtkWidgetClass *label_class = g_type_class_peek (GTK_TYPE_LABEL);
  GtkWidgetClass before = *label_class;
  int height = measure_afresh (window, widgets);
  GPrintFunc old_handler;

  gtk_switch_set_active (toggle, TRUE);
  g_assert_true (gtk_switch_get_state (toggle));
  g_assert_cmpstr (ask (button), ==, "GtkButton: measured 0 times in 0 us");

  g_assert_cmpint (measure_afresh (window, widgets), ==, height);
  g_assert_true (g_regex_match_simple ("^GtkButton: measured [1-9]", ask (button), 0, 0));

  printed = g_string_new (NULL);
  old_handler = g_set_print_handler (collect);
  gtk_switch_set_active (toggle, FALSE);
  g_set_print_handler (old_handler);

  g_assert_cmpstr (ask (button), ==, "The button has no such property");
  g_assert_true (label_class->measure == before.measure);
  for (guint i = 0; i < widgets->len; i++)
    if (gtk_widget_get_visible (widgets->pdata[i]) &&
        strstr (printed->str, G_OBJECT_TYPE_NAME (widgets->pdata[i])) == NULL)
      g_error ("A %s was not timed:\n%s", G_OBJECT_TYPE_NAME (widgets->pdata[i]), printed->str);
  g_string_free (printed, TRUE);
}

static gboolean
drive (gpointer n_rounds)
{
  GtkWidget *window = g_list_model_get_item (gtk_window_get_toplevels (), 0);

  g_object_unref (window);
  for (; *(guint *) n_rounds < 3; ++*(guint *) n_rounds)
    switch_on_and_off (window);
  gtk_window_destroy (GTK_WINDOW (window));

  return G_SOURCE_REMOVE;
}

static void
test_plugin (void)
{
  char name[] = "plugin-host";
  guint n_rounds = 0;

  g_idle_add (drive, &n_rounds);
  g_assert_cmpint (__real_main (1, (char *[]){ name, NULL }), ==, 0);
  g_assert_cmpuint (n_rounds, ==, 3);
}

int
__wrap_main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/examples/plugin", test_plugin);

  return g_test_run ();
}
