/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Inherited objects, other values that are more than a number, and what depends on them. */

#include "scene.h"

static GObject *root, *child;

static void
begin (GType type, GassocPolicy policy)
{
  scene_begin (type, policy);
  scene_install_inherited ();
  root = scene_add (NULL, "a");
  child = scene_add (root, "b");
}

/* Gives the root an object, and returns the caller's reference on it. */
static GObject *
give_context (const char *name, gboolean *is_finalized)
{
  GObject *context = test_object_new_tracked (G_TYPE_OBJECT, is_finalized);

  g_object_set_data (context, "name", (gpointer) name);
  gassoc_set (root, scene.key, context, gassoc_key_get_policy (scene.key));

  return context;
}

static void
test_retained (void)
{
  gboolean first_is_gone, second_is_gone;

  begin (G_TYPE_OBJECT, GASSOC_POLICY_RETAIN);
  g_object_unref (give_context ("x", &first_is_gone));
  assert_log ("a:NULL>x a=x b:NULL>x b=x");
  g_assert_cmpuint (test_ref_count (gassoc_get (child, scene.key)), ==, 1);

  g_object_unref (give_context ("y", &second_is_gone));
  assert_log ("a:x>y a=y b:x>y b=y");
  g_assert_true (first_is_gone);

  gassoc_set (child, scene.key, NULL, GASSOC_POLICY_RETAIN);
  assert_log ("b:y>NULL b=NULL");
  gassoc_remove (root, scene.key);
  g_assert_true (second_is_gone);
}

static void
test_retained_outlives_dispose (void)
{
  static gboolean is_gone;
  g_autoptr (GObject) context = NULL;

  begin (G_TYPE_OBJECT, GASSOC_POLICY_RETAIN);
  context = give_context ("x", &is_gone);
  assert_log ("a:NULL>x a=x b:NULL>x b=x");

  g_object_run_dispose (context);
  gassoc_set (root, scene.key, context, GASSOC_POLICY_RETAIN);
  assert_log ("");
  scene_add (child, "c");
  assert_log ("c:NULL>x c=x");
}

static void
test_context_holds_a_descendant (void)
{
  gboolean is_gone;
  GObject *context;

  begin (G_TYPE_OBJECT, GASSOC_POLICY_RETAIN);
  context = give_context ("x", &is_gone);
  g_object_set_data_full (context, "view", g_object_ref (child), g_object_unref);
  g_object_unref (context);

  g_ptr_array_set_size (scene.objects, 0);
  g_assert_true (is_gone);
}

static void
test_weak_death_uncovers_ancestor (void)
{
  static gboolean is_gone;
  GObject *inner;

  begin (G_TYPE_OBJECT, GASSOC_POLICY_WEAK);
  g_ptr_array_add (scene.objects, give_context ("x", &is_gone));
  root = child;
  inner = give_context ("y", &is_gone);
  scene_add (child, "c");
  g_string_truncate (scene.log, 0);

  g_object_unref (inner);
  assert_log ("b:NULL>x b=x c:NULL>x c=x");
}

static void
test_boxed (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new ("x", 1);
  static guint n_notified;

  begin (G_TYPE_BYTES, GASSOC_POLICY_RETAIN);
  test_count_notify (child, "app-value", &n_notified);

  gassoc_set (root, scene.key, bytes, GASSOC_POLICY_RETAIN);
  g_assert_true (gassoc_get (child, scene.key) == bytes);
  gassoc_reparented (child);
  g_assert_cmpuint (n_notified, ==, 1);

  tree_detach (child);
  g_assert_null (gassoc_get (child, scene.key));
  g_assert_cmpuint (n_notified, ==, 2);
}

static void
test_doubles (void)
{
  static guint n_notified;

  begin (G_TYPE_DOUBLE, GASSOC_POLICY_ASSIGN);
  test_count_notify (child, "app-value", &n_notified);

  gassoc_set_double (root, scene.key, -0.0);
  g_assert_cmpuint (n_notified, ==, 0);
  gassoc_set_double (root, scene.key, G_MINDOUBLE);
  g_assert_cmpuint (n_notified, ==, 1);
}

static void
get_double (GObject *object, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int (value, 2 * scene_get (object));
}

static void
log_double (GObject *object)
{
  int value;

  g_object_get (object, "app-double", &value, NULL);
  scene_log ("double=%d", value);
}

static void
test_computed (void)
{
  g_autoptr (GObject) object = NULL;

  scene_begin_with_number ();
  gassoc_category_add_getter (scene.category, "app-double", G_TYPE_INT, get_double, NULL, NULL);
  gassoc_category_add_dependency (scene.category, "app-double", "app-value");
  scene_install_inherited ();
  root = scene_add (NULL, "a");
  object = tree_node_new (scene.target);
  g_signal_connect (object, "notify::app-double", G_CALLBACK (log_double), NULL);

  tree_attach (root, object);
  g_object_set (root, "app-value", 2, NULL);
  assert_log ("a:7>2 a=2 double=4");
  tree_detach (object);
  assert_log ("double=14");
}

void
add_context_tests (void)
{
  scene_add_test ("/context/retained", test_retained);
  scene_add_test ("/context/retained-outlives-dispose", test_retained_outlives_dispose);
  scene_add_test ("/context/holds-a-descendant", test_context_holds_a_descendant);
  scene_add_test ("/context/weak-death-uncovers-ancestor", test_weak_death_uncovers_ancestor);
  scene_add_test ("/context/boxed", test_boxed);
  scene_add_test ("/context/doubles", test_doubles);
  scene_add_test ("/context/computed", test_computed);
}
