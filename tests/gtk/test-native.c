/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A target's own properties behave as before. GtkBox overrides GtkOrientable's orientation, so GLib
 * hands its set_property a pspec that GtkBox does not own. */

#include "badge.h"

static char *
describe (GObject *object, GParamSpec **pspecs, guint n_pspecs)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_pspecs; i++)
    if ((pspecs[i]->flags & (G_PARAM_READABLE | G_PARAM_DEPRECATED)) == G_PARAM_READABLE &&
        g_value_type_transformable (pspecs[i]->value_type, G_TYPE_STRING))
      {
        g_autofree char *value = test_read_property (object, pspecs[i]->name);

        g_string_append_printf (text, "%s=%s ", pspecs[i]->name, value != NULL ? value : "");
      }

  return g_string_free (text, FALSE);
}

static GObject *
box_new (void)
{
  return g_object_ref_sink (g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                          "spacing", 3, "name", "box", NULL));
}

static void
assert_native_writes_work (GObject *box)
{
  guint n_orientation;
  guint n_margin;

  test_count_notify (box, "orientation", &n_orientation);
  test_count_notify (box, "margin-top", &n_margin);

  for (guint i = 0; i < 2; i++)
    g_object_set (box, "orientation", GTK_ORIENTATION_HORIZONTAL, "margin-top", 4, NULL);

  g_assert_cmpint (gtk_orientable_get_orientation (GTK_ORIENTABLE (box)), ==,
                   GTK_ORIENTATION_HORIZONTAL);
  g_assert_cmpint (gtk_widget_get_margin_top (GTK_WIDGET (box)), ==, 4);
  g_assert_cmpuint (n_orientation, ==, 1);
  g_assert_cmpuint (n_margin, ==, 1);

  g_signal_handlers_disconnect_by_data (box, &n_orientation);
  g_signal_handlers_disconnect_by_data (box, &n_margin);
}

static void
get_is_row (GObject *box, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_boolean (value, gtk_orientable_get_orientation (GTK_ORIENTABLE (box)) ==
                                  GTK_ORIENTATION_HORIZONTAL);
}

GASSOC_DEFINE_CATEGORY (TestBox, test_box, "box", GTK_TYPE_BOX)
{
  gassoc_category_add (category, "box-weight", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add_getter (category, "box-is-row", G_TYPE_BOOLEAN, get_is_row, NULL, NULL);
  gassoc_category_add_dependency (category, "box-is-row", "orientation");
}

static void
test_unchanged (void)
{
  void (*const installs[]) (void) = { test_box_ensure, test_badge_ensure };
  g_autoptr (GObject) older = box_new ();
  guint n_pspecs;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (older), &n_pspecs);
  g_autofree char *before = describe (older, pspecs, n_pspecs);

  assert_matches (before, "*orientation=GTK_ORIENTATION_VERTICAL*");

  for (guint i = 0; i < G_N_ELEMENTS (installs); i++)
    {
      g_autoptr (GObject) newer = NULL;
      g_autofree char *after = NULL;

      installs[i]();
      newer = box_new ();
      g_object_set (newer, "box-weight", 9, NULL);

      after = describe (newer, pspecs, n_pspecs);
      g_assert_cmpstr (after, ==, before);
      assert_native_writes_work (newer);
      assert_property (newer, "box-weight", "9");
    }

  assert_native_writes_work (older);
}

static void
test_overridden_source (void)
{
  g_autoptr (GObject) box = box_new ();
  guint n_notified;

  test_box_ensure ();
  test_count_notify (box, "box-is-row", &n_notified);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (box), GTK_ORIENTATION_HORIZONTAL);

  g_assert_cmpuint (n_notified, ==, 1);
  assert_property (box, "box-is-row", "TRUE");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  g_test_add_func ("/native/unchanged", test_unchanged);
  g_test_add_func ("/native/overridden-source", test_overridden_source);

  return g_test_run ();
}
