/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A widget's class_init is where an application installs its categories. That class is a copy of
 * its parent by then, but GLib does not list it as initialised. */

#include "support.h"
#include "toolkit.h"

static void
get_greyed (GObject *widget, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_boolean (value, !gtk_widget_get_sensitive (GTK_WIDGET (widget)));
}

GASSOC_DEFINE_CATEGORY (TestState, test_state, "test", GTK_TYPE_WIDGET)
{
  gassoc_category_add_getter (category, "test-greyed", G_TYPE_BOOLEAN, get_greyed, NULL, NULL);
  gassoc_category_add_dependency (category, "test-greyed", "sensitive");
}

static void
install_from_class_init (gpointer klass G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  test_state_ensure ();
}

static void
assert_follows_sensitive (GtkWidget *widget)
{
  guint n_notified;

  test_count_notify (widget, "test-greyed", &n_notified);
  gtk_widget_set_sensitive (widget, FALSE);

  g_assert_cmpuint (n_notified, ==, 1);
  assert_property (widget, "test-greyed", "TRUE");
}

static void
test_final_class_init (void)
{
  g_autoptr (GtkWidget) older = test_widget_new (GTK_TYPE_LABEL);
  g_autoptr (GtkWidget) own =
      test_widget_new (test_type_new (GTK_TYPE_BOX, install_from_class_init, G_TYPE_FLAG_FINAL));
  g_autoptr (GtkWidget) newer = test_widget_new (GTK_TYPE_SPINNER);

  assert_follows_sensitive (own);
  assert_follows_sensitive (older);
  assert_follows_sensitive (newer);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  g_test_add_func ("/subclass/final-class-init", test_final_class_init);

  return g_test_run ();
}
