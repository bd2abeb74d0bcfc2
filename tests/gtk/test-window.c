/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A link from a widget back to its window. */

#include "badge.h"

typedef struct
{
  GObject *window;
  GtkWidget *child;
  gboolean finalized;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  fixture->window = test_object_new_tracked (GTK_TYPE_WINDOW, &fixture->finalized);
  fixture->child = test_widget_new (GTK_TYPE_LABEL);
  g_object_set (fixture->window, "child", fixture->child, NULL);
}

static void
tear_down (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_object_unref (fixture->child);
}

static void
destroy_window (Fixture *fixture)
{
#if GTK_MAJOR_VERSION == 4
  gtk_window_destroy (GTK_WINDOW (fixture->window));
#else
  gtk_widget_destroy (GTK_WIDGET (fixture->window));
#endif
}

static void
test_weak (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  GassocKey *key = gassoc_key_new ("window", GTK_TYPE_WINDOW);

  gassoc_set (fixture->child, key, fixture->window, GASSOC_POLICY_WEAK);
  g_assert_true (gassoc_get (fixture->child, key) == fixture->window);

  destroy_window (fixture);
  g_assert_true (fixture->finalized);
  g_assert_null (gassoc_get (fixture->child, key));
}

static void
test_weak_property (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GtkWidget) outsider = test_widget_new (GTK_TYPE_BUTTON);
  g_autoptr (GtkWidget) buddy = NULL;
  guint n_notified;

  g_object_set (outsider, "test-buddy", fixture->window, NULL);
  test_count_notify (outsider, "test-buddy", &n_notified);

  destroy_window (fixture);
  g_object_get (outsider, "test-buddy", &buddy, NULL);
  g_assert_true (fixture->finalized);
  g_assert_null (buddy);
  g_assert_cmpuint (n_notified, ==, 1);
}

/* GTK 3 disposes a destroyed window and its children. GTK 4 only drops its own reference. */
static void
test_retained (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  GassocKey *key = gassoc_key_new ("window", GTK_TYPE_WINDOW);

  gassoc_set (fixture->child, key, fixture->window, GASSOC_POLICY_RETAIN);
  destroy_window (fixture);
  g_assert_cmpint (fixture->finalized, ==, GTK_MAJOR_VERSION == 3);

  gassoc_remove (fixture->child, key);
  g_assert_true (fixture->finalized);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  test_badge_ensure ();

  g_test_add ("/window/weak", Fixture, NULL, set_up, test_weak, tear_down);
  g_test_add ("/window/weak-property", Fixture, NULL, set_up, test_weak_property, tear_down);
  g_test_add ("/window/retained", Fixture, NULL, set_up, test_retained, tear_down);

  return g_test_run ();
}
