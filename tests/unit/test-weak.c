/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support.h"

static GassocKey *key;
static GObject *watcher;
static GWeakRef model;
static guint n_checks;

static void
assert_agrees_with_weak_ref (void)
{
  g_autoptr (GObject) expected = g_weak_ref_get (&model);
  g_autoptr (GObject) dupped = gassoc_dup (watcher, key);

  g_assert_true (dupped == expected);
  g_assert_true (gassoc_get (watcher, key) == expected);
  g_assert_cmpint (gassoc_has (watcher, key), ==, expected != NULL);
  n_checks++;
}

static void
checking_dispose (GObject *object)
{
  assert_agrees_with_weak_ref ();
  G_OBJECT_CLASS (g_type_class_peek (G_TYPE_OBJECT))->dispose (object);
  assert_agrees_with_weak_ref ();
}

static void
checking_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->dispose = checking_dispose;
}

static void
test_dies_with_weak_ref (void)
{
  GObject *value = g_object_new (test_type_new (G_TYPE_OBJECT, checking_class_init, 0), NULL);

  watcher = test_object_new ();
  gassoc_set (watcher, key, value, GASSOC_POLICY_WEAK);
  g_weak_ref_init (&model, value);

  g_object_run_dispose (value);
  g_assert_null (gassoc_get (watcher, key));
  g_assert_false (gassoc_remove (watcher, key));

  /* It has outlived its dispose, so it can be held again. */
  gassoc_set (watcher, key, value, GASSOC_POLICY_WEAK);
  g_weak_ref_set (&model, value);
  g_assert_true (gassoc_get (watcher, key) == value);

  g_object_unref (value);
  g_assert_cmpuint (n_checks, ==, 4);
  g_assert_null (gassoc_steal (watcher, key));
  g_clear_object (&watcher);
}

static gpointer
make_object (GObject *owner G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return test_object_new ();
}

static void
test_dead_is_absent (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autofree GassocKey **keys = NULL;
  GObject *value = test_object_new ();

  gassoc_set (owner, key, value, GASSOC_POLICY_WEAK);
  g_assert_true (gassoc_ensure (owner, key, make_object, NULL) == value);
  g_object_unref (value);

  keys = gassoc_list_keys (owner, NULL);
  g_assert_null (keys[0]);
  value = gassoc_ensure (owner, key, make_object, NULL);
  g_assert_cmpuint (test_ref_count (value), ==, 1);
}

static void
test_value_stays_floating (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  GObject *value = g_object_new (G_TYPE_INITIALLY_UNOWNED, NULL);

  gassoc_set (owner, key, value, GASSOC_POLICY_WEAK);
  g_assert_true (g_object_is_floating (value));

  /* Being held weakly is none of the value's own associations. */
  gassoc_remove_all (value);
  g_assert_true (gassoc_get (owner, key) == value);

  g_object_unref (g_object_ref_sink (value));
}

static void
test_property_notifies (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *peer =
      gassoc_category_add (category, "app-peer", G_TYPE_OBJECT, NULL, GASSOC_POLICY_WEAK);
  g_autoptr (GObject) owner = NULL;
  GObject *first = test_object_new ();
  GObject *second = test_object_new ();
  guint n_notified;

  test_install (category);
  owner = g_object_new (type, "app-peer", first, NULL);
  test_count_notify (owner, "app-peer", &n_notified);

  g_object_set (owner, "app-peer", first, NULL);
  g_object_set (owner, "app-peer", second, NULL);
  g_object_unref (first);
  g_assert_cmpuint (n_notified, ==, 1);

  g_object_run_dispose (second);
  g_assert_cmpuint (n_notified, ==, 2);
  g_object_set (owner, "app-peer", NULL, NULL);
  g_assert_cmpuint (n_notified, ==, 2);

  gassoc_set (owner, peer, second, GASSOC_POLICY_WEAK);
  g_object_unref (second);
  g_assert_cmpuint (n_notified, ==, 4);
  g_assert_false (gassoc_has (owner, peer));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  key = gassoc_key_new ("weak", G_TYPE_OBJECT);

  g_test_add_func ("/weak/dies-with-weak-ref", test_dies_with_weak_ref);
  g_test_add_func ("/weak/dead-is-absent", test_dead_is_absent);
  g_test_add_func ("/weak/value-stays-floating", test_value_stays_floating);
  g_test_add_func ("/weak/property-notifies", test_property_notifies);

  return g_test_run ();
}
