/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "toolkit.h"

/* @objects is the inside of an <interface>. Signal handlers are found by their symbols. */
GtkBuilder *
test_build (const char *objects)
{
  g_autofree char *xml = g_strconcat ("<interface>", objects, "</interface>", NULL);
  GtkBuilder *builder = gtk_builder_new_from_string (xml, -1);

#if GTK_MAJOR_VERSION == 3
  gtk_builder_connect_signals (builder, NULL);
#endif

  return builder;
}

gpointer
test_built (GtkBuilder *builder, const char *id)
{
  GObject *object = gtk_builder_get_object (builder, id);

  g_assert_nonnull (object);

  return object;
}

/* Returns a full reference. */
gpointer
test_widget_new (GType type)
{
  return g_object_ref_sink (g_object_new (type, NULL));
}

/* Returns GTK's types, up to a zero. */
GType *
test_initialise_gtk_classes (void)
{
  GType *types;

  gtk_test_register_all_types ();
  types = (GType *) gtk_test_list_all_types (NULL);

  for (GType *type = types; *type != G_TYPE_INVALID; type++)
    if (G_TYPE_IS_OBJECT (*type))
      g_type_class_ref (*type);

  return types;
}

/* For a test that does something before GTK is initialised. A second call does nothing. */
void
test_init_gtk (void)
{
#if GTK_MAJOR_VERSION == 3
  gtk_init (NULL, NULL);
#else
  gtk_init ();
#endif
}

static gboolean
count_frame (GtkWidget *widget G_GNUC_UNUSED, GdkFrameClock *clock G_GNUC_UNUSED, gpointer n_left)
{
  return --*(guint *) n_left > 0;
}

/* The second frame starts when the first has been laid out and painted. */
static void
wait_for_paint (GtkWidget *window)
{
  guint n_left = 2;

  gtk_widget_add_tick_callback (window, count_frame, &n_left, NULL);
  wait_until (n_left == 0);
}

/* Opens a window with a button. GTK has the reference. */
GtkWidget *
test_open_window (void)
{
  GtkWidget *window =
      g_object_new (GTK_TYPE_WINDOW, "child", gtk_button_new_with_label ("A button"), NULL);

#if GTK_MAJOR_VERSION == 3
  gtk_widget_show_all (window);
#endif
  gtk_window_present (GTK_WINDOW (window));
  wait_for_paint (window);

  return window;
}

/* Opens a window, and has GtkSettings go through its properties: it does so for each instance. */
void
test_assert_gtk_works (void)
{
  GtkWidget *window = test_open_window ();
  GtkSettings *settings = gtk_widget_get_settings (window);
  g_autoptr (GtkSettings) another = g_object_new (GTK_TYPE_SETTINGS, NULL);

  g_object_set (settings, "gtk-font-name", "Sans 14", "gtk-double-click-time", 321, NULL);
  wait_for_paint (window);

  assert_property (settings, "gtk-double-click-time", "321");
  g_assert_true (another != settings);
  g_assert_true (gtk_widget_get_mapped (window));
  g_assert_cmpint (gtk_widget_get_allocated_width (window), >, 1);
}

char *
test_read_property (gpointer object, const char *name)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_STRING);
  g_object_get_property (object, name, &value);

  return g_value_dup_string (&value);
}

#if GTK_MAJOR_VERSION == 4
static void
collect_widgets (GtkWidget *widget, GType type, GPtrArray *found)
{
  if (!gtk_widget_get_visible (widget) || !gtk_widget_get_child_visible (widget))
    return;

  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
    g_ptr_array_add (found, widget);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect_widgets (child, type, found);
}

/* The widgets of a type that are not hidden, in the order of the tree. */
GPtrArray *
test_find_widgets (gpointer root, GType type)
{
  GPtrArray *found = g_ptr_array_new ();

  collect_widgets (root, type, found);

  return found;
}

gpointer
test_find_widget (gpointer root, GType type)
{
  g_autoptr (GPtrArray) found = test_find_widgets (root, type);

  return found->len > 0 ? found->pdata[0] : NULL;
}

/* The text that a user sees, with a bar between labels. */
char *
test_read_labels (gpointer root)
{
  g_autoptr (GPtrArray) labels = test_find_widgets (root, GTK_TYPE_LABEL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < labels->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "|" : "", gtk_label_get_text (labels->pdata[i]));

  return g_string_free (text, FALSE);
}

/* @expected is a glob. Each other text on the way is logged, to explain a timeout. */
void
test_wait_for_labels (gpointer root, const char *expected)
{
  g_autofree char *shown = NULL;

  for (;;)
    {
      g_autofree char *previous = g_steal_pointer (&shown);

      shown = test_read_labels (root);
      if (g_pattern_match_simple (expected, shown))
        return;
      if (g_strcmp0 (shown, previous) != 0)
        g_test_message ("Waiting for '%s', and seeing '%s'", expected, shown);

      g_main_context_iteration (NULL, TRUE);
    }
}
#endif
