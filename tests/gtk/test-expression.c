/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GtkExpression over injected properties. */

#include "badge.h"

static void
increment (gpointer count)
{
  (*(guint *) count)++;
}

static void
test_watch (void)
{
  g_autoptr (GtkWidget) label = test_widget_new (GTK_TYPE_LABEL);
  g_autoptr (GtkExpression) expression =
      gtk_property_expression_new (GTK_TYPE_LABEL, NULL, "test-summary");
  g_auto (GValue) value = G_VALUE_INIT;
  guint n_changes = 0;
  GtkExpressionWatch *watch = gtk_expression_watch (expression, label, increment, &n_changes, NULL);

  g_object_set (label, "test-text", "both", "test-count", 2, NULL);
  g_assert_cmpuint (n_changes, ==, 1);
  g_assert_true (gtk_expression_watch_evaluate (watch, &value));
  g_assert_cmpstr (g_value_get_string (&value), ==, "both (2)");

  gtk_expression_watch_unwatch (watch);
}

static void
test_chain (void)
{
  g_autoptr (GtkBuilder) builder = test_build ("<object class='GtkLabel' id='label'>"
                                               "  <binding name='test-text'>"
                                               "    <lookup name='test-summary' type='GtkWidget'>"
                                               "      <lookup name='test-buddy'>label</lookup>"
                                               "    </lookup>"
                                               "  </binding>"
                                               "</object>");
  g_autoptr (GtkWidget) buddy = test_widget_new (GTK_TYPE_BUTTON);
  GObject *label = test_built (builder, "label");

  g_object_set (label, "test-buddy", buddy, NULL);
  assert_property (label, "test-text", "none (0)");

  g_object_set (buddy, "test-double", 6, NULL);
  assert_property (label, "test-text", "none (3)");

  g_object_set (label, "test-text", "one way", NULL);
  assert_property (buddy, "test-summary", "none (3)");
}

static void
test_weak_link_dies (void)
{
  g_autoptr (GtkWidget) label = test_widget_new (GTK_TYPE_LABEL);
  GtkWidget *buddy = test_widget_new (GTK_TYPE_BUTTON);
  g_autoptr (GtkExpression) expression = gtk_property_expression_new (
      GTK_TYPE_WIDGET, gtk_property_expression_new (GTK_TYPE_WIDGET, NULL, "test-buddy"),
      "test-count");
  g_auto (GValue) value = G_VALUE_INIT;
  guint n_changes = 0;
  GtkExpressionWatch *watch;

  g_object_set (label, "test-buddy", buddy, NULL);
  watch = gtk_expression_watch (expression, label, increment, &n_changes, NULL);
  g_object_unref (buddy);

  g_assert_cmpuint (n_changes, ==, 1);
  g_assert_false (gtk_expression_watch_evaluate (watch, &value));

  gtk_expression_watch_unwatch (watch);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  test_badge_ensure ();

  g_test_add_func ("/expression/watch", test_watch);
  g_test_add_func ("/expression/chain", test_chain);
  g_test_add_func ("/expression/weak-link-dies", test_weak_link_dies);

  return g_test_run ();
}
