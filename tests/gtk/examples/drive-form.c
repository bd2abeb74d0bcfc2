/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "driver.h"

static GtkWidget *window;

static gpointer
find (GType type, const char *id)
{
  g_autoptr (GPtrArray) widgets = test_find_widgets (window, type);

  for (guint i = 0; i < widgets->len; i++)
    if (g_strcmp0 (gtk_buildable_get_buildable_id (widgets->pdata[i]), id) == 0)
      return widgets->pdata[i];

  g_error ("The form has no '%s'", id);
}

static GtkEditable *
find_entry (const char *id)
{
  return find (GTK_TYPE_ENTRY, id);
}

static void
assert_locked (gboolean is_locked)
{
  g_assert_false (gtk_editable_get_editable (find_entry ("number")));
  g_assert_false (gtk_editable_get_editable (find_entry ("item")));
  g_assert_cmpint (gtk_editable_get_editable (find_entry ("name")), ==, !is_locked);
  g_assert_cmpint (gtk_editable_get_editable (find_entry ("postcode")), ==, !is_locked);
  g_assert_cmpint (gtk_widget_get_sensitive (find (GTK_TYPE_CHECK_BUTTON, "neighbour")), ==,
                   !is_locked);
  g_assert_true (gtk_editable_get_editable (find_entry ("note")));
}

static void
test_lock (void)
{
  GtkWidget *lock = find (GTK_TYPE_TOGGLE_BUTTON, "lock");

  assert_locked (FALSE);
  g_signal_emit_by_name (lock, "clicked");
  assert_locked (TRUE);
  g_signal_emit_by_name (lock, "clicked");
  assert_locked (FALSE);
}

/* As a click does, and unlike the Tab key, this selects nothing by itself. */
static GtkEditable *
click (const char *id)
{
  GtkEditable *entry = find_entry (id);

  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (entry));
  gtk_editable_set_position (entry, 2);

  return entry;
}

/* GTK 4 has no way to make a key event, so this runs the window's shortcut for the key. */
static void
press_f1 (void)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (window);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) each = g_list_model_get_item (controllers, i);
      guint n_shortcuts =
          GTK_IS_SHORTCUT_CONTROLLER (each) ? g_list_model_get_n_items (G_LIST_MODEL (each)) : 0;

      for (guint j = 0; j < n_shortcuts; j++)
        {
          g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (G_LIST_MODEL (each), j);
          g_autofree char *key =
              gtk_shortcut_trigger_to_string (gtk_shortcut_get_trigger (shortcut));

          if (g_str_equal (key, "F1"))
            gtk_shortcut_action_activate (gtk_shortcut_get_action (shortcut), 0, window, NULL);
        }
    }
}

static void
assert_help (const char *id, const char *start)
{
  click (id);
  press_f1 ();
  g_assert_true (g_str_has_prefix (gtk_label_get_text (find (GTK_TYPE_LABEL, "help")), start));
}

static void
test_help (void)
{
  assert_help ("item", "The shop fills in");
  assert_help ("street", "Where the parcel goes");
  assert_help ("postcode", "A postcode");
  assert_help ("note", "This form");
}

static gboolean
note_frame (GtkWidget *widget G_GNUC_UNUSED, GdkFrameClock *clock G_GNUC_UNUSED, gpointer has_come)
{
  *(gboolean *) has_come = TRUE;

  return G_SOURCE_REMOVE;
}

static int
count_selected_by_click (const char *id)
{
  GtkEditable *entry = click (id);
  gboolean has_frame = FALSE;
  int start, end;

  gtk_widget_add_tick_callback (window, note_frame, &has_frame, NULL);
  wait_until (has_frame);
  gtk_editable_get_selection_bounds (entry, &start, &end);

  return end - start;
}

static void
test_select_on_focus (void)
{
  g_assert_cmpint (count_selected_by_click ("postcode"), ==, strlen ("SW1Y 4JH"));
  g_assert_cmpint (count_selected_by_click ("street"), ==, 0);

  g_object_set (find_entry ("postcode"), "app-select-on-focus", FALSE, NULL);
  g_assert_cmpint (count_selected_by_click ("postcode"), ==, 0);
}

void
drive_form (gconstpointer data)
{
  window = (GtkWidget *) data;

  test_lock ();
  test_select_on_focus ();
  test_help ();
  gtk_window_close (GTK_WINDOW (window));
}
