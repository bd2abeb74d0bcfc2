/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A category on one of GTK's interfaces reaches each implementor once, and nothing else.
 * GtkActionable requires GtkWidget, so it is a GtkWidget to g_type_is_a(); GtkOrientable has
 * implementors that are not widgets. */

#include "support.h"
#include "toolkit.h"

static void
get_described (GObject *object, GValue *value, gpointer source)
{
  g_value_take_string (value, test_read_property (object, source));
}

/* A stored property NAME-rank, a signal NAME-ranked, and NAME-described, which follows @source. */
static void
install (const char *name, GType iface, const char *source)
{
  GassocCategory *category = gassoc_category_new (name, iface);
  g_autofree char *rank = g_strconcat (name, "-rank", NULL);
  g_autofree char *ranked = g_strconcat (name, "-ranked", NULL);
  g_autofree char *described = g_strconcat (name, "-described", NULL);

  gassoc_category_add (category, rank, G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add_signal (category, ranked, 0, G_TYPE_NONE, 0);
  gassoc_category_add_getter (category, described, G_TYPE_STRING, get_described, (gpointer) source,
                              NULL);
  gassoc_category_add_dependency (category, described, source);
  test_install (category);
}

static GType
find_topmost_implementor (GType type, GType iface)
{
  GType topmost = G_TYPE_INVALID;

  for (; g_type_is_a (type, iface); type = g_type_parent (type))
    topmost = type;

  return topmost;
}

static void
assert_reach (GType iface, const char *property, const char *signal)
{
  guint n_reached = 0;

  for (GType *type = test_initialise_gtk_classes (); *type != G_TYPE_INVALID; type++)
    if (G_TYPE_IS_OBJECT (*type))
      {
        GParamSpec *pspec = g_object_class_find_property (g_type_class_peek (*type), property);
        GSignalQuery query = { 0 };
        GType topmost = find_topmost_implementor (*type, iface);

        g_signal_query (g_signal_lookup (signal, *type), &query);
        g_assert_cmpint (pspec != NULL, ==, topmost != G_TYPE_INVALID);
        g_assert_true (pspec == NULL || pspec->owner_type == iface);
        g_assert_cmpstr (g_type_name (query.itype), ==, g_type_name (topmost));
        n_reached += pspec != NULL;
      }

  g_assert_cmpuint (n_reached, >, 5);
}

static void
test_reach (void)
{
  g_type_class_ref (GTK_TYPE_TOGGLE_BUTTON);
  g_type_class_ref (GTK_TYPE_BOX);
  g_assert_null (g_type_class_peek (GTK_TYPE_SWITCH));
  g_assert_null (g_type_class_peek (GTK_TYPE_PANED));

  install ("act", GTK_TYPE_ACTIONABLE, "action-name");
  install ("turn", GTK_TYPE_ORIENTABLE, "orientation");

  assert_reach (GTK_TYPE_ACTIONABLE, "act-rank", "act-ranked");
  assert_reach (GTK_TYPE_ORIENTABLE, "turn-rank", "turn-ranked");
  g_assert_null (g_object_class_find_property (g_type_class_peek (GTK_TYPE_LABEL), "act-rank"));
}

static void
test_one_key (void)
{
  const GType types[] = { GTK_TYPE_BUTTON, GTK_TYPE_TOGGLE_BUTTON, GTK_TYPE_SWITCH };

  install ("key", GTK_TYPE_ACTIONABLE, "action-name");

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autoptr (GtkWidget) widget = test_widget_new (types[i]);
      guint n_rank;
      guint n_described;

      test_count_notify (widget, "key-rank", &n_rank);
      test_count_notify (widget, "key-described", &n_described);
      gassoc_set_int (widget, gassoc_find_key (GTK_TYPE_ACTIONABLE, "key-rank"), 2);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), "app.quit");

      assert_property (widget, "key-rank", "2");
      assert_property (widget, "key-described", "app.quit");
      g_assert_cmpuint (n_rank, ==, 1);
      g_assert_cmpuint (n_described, ==, 1);
    }
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  g_test_add_func ("/interface/reach", test_reach);
  g_test_add_func ("/interface/one-key", test_one_key);

  return g_test_run ();
}
