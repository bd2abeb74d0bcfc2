/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What an inherited property reads as, and who hears of a change. */

#include "scene.h"

/* Each is the parent of the next. */
static GObject *a, *b, *c;

static void
add_chain (void)
{
  a = scene_add (NULL, "a");
  b = scene_add (a, "b");
  c = scene_add (b, "c");
}

static void
begin (void)
{
  scene_begin_with_number ();
  scene_install_inherited ();
  add_chain ();
}

static void
begin_with_value (void)
{
  begin ();
  scene_set (a, 1);
  assert_log ("a:7>1 a=1 b:7>1 b=1 c:7>1 c=1");
}

static void
test_reads (void)
{
  g_auto (GValue) value = G_VALUE_INIT;

  begin ();
  g_assert_cmpint (scene_get (c), ==, DEFAULT);
  scene_set (a, 1);
  g_assert_cmpint (scene_get (c), ==, 1);
  scene_set (b, 2);
  g_assert_cmpint (scene_get (c), ==, 2);
  g_assert_cmpint (scene_get (a), ==, 1);

  g_assert_true (gassoc_has (b, scene.key));
  g_assert_false (gassoc_has (c, scene.key));
  g_assert_false (gassoc_remove (c, scene.key));
  g_assert_false (gassoc_get_value (c, scene.key, &value));
  g_assert_cmpint (g_value_get_int (&value), ==, 2);
}

static void
test_tree_before_install (void)
{
  scene_begin_with_number ();
  add_chain ();
  scene_install_inherited ();

  scene_set (a, 1);
  assert_log ("a:7>1 a=1 b:7>1 b=1 c:7>1 c=1");
}

static void
test_parents_first_by_name (void)
{
  begin ();
  scene_add (a, "d");

  g_object_set (a, "app-value", 1, NULL);
  assert_log ("a:7>1 b:7>1 c:7>1 d:7>1 a=1 b=1 c=1 d=1");
}

static void
test_freeze (void)
{
  begin_with_value ();

  g_object_freeze_notify (b);
  scene_set (a, 2);
  scene_set (a, 3);
  assert_log ("a:1>2 a=2 b:1>2 c:1>2 a:2>3 a=3 b:2>3 c:2>3");
  g_object_thaw_notify (b);
  assert_log ("b=3 c=3");
}

static void
test_leaving_a_frozen_parent (void)
{
  begin_with_value ();
  scene_add (c, "d");
  assert_log ("d:7>1 d=1");

  g_object_freeze_notify (b);
  scene_set (b, DEFAULT);
  assert_log ("b:1>7 c:1>7 d:1>7");
  tree_detach (c);
  assert_log ("c=7 d=7");
  g_object_thaw_notify (b);
  assert_log ("b=7");
}

static void
test_move_under_a_freeze (void)
{
  begin_with_value ();

  g_object_freeze_notify (b);
  tree_detach (b);
  g_assert_cmpint (scene_get (c), ==, DEFAULT);
  g_object_thaw_notify (b);

  g_assert_true (g_pattern_match_simple ("b:1>7*b=7*c=7", scene.log->str));
  g_assert_nonnull (strstr (scene.log->str, "c:1>7"));
}

static void
test_own_value_shields (void)
{
  begin_with_value ();

  scene_set (b, 1);
  assert_log ("");
  scene_set (a, 2);
  assert_log ("a:1>2 a=2");
  tree_detach (b);
  assert_log ("");
}

static void
test_default_overrides (void)
{
  begin_with_value ();

  scene_set (b, DEFAULT);
  assert_log ("b:1>7 b=7 c:1>7 c=7");
  g_assert_true (gassoc_has (b, scene.key));
}

static void
test_clearing_announces_grandparent (void)
{
  begin_with_value ();
  scene_set (b, 2);
  assert_log ("b:1>2 b=2 c:1>2 c=2");

  gassoc_remove (b, scene.key);
  assert_log ("b:2>1 b=1 c:2>1 c=1");
}

static void
test_reparenting (void)
{
  GObject *root;

  begin ();
  root = scene_add (NULL, "root");
  scene_set (root, 1);
  assert_log ("root:7>1 root=1");

  tree_attach (root, a);
  assert_log ("a:7>1 a=1 b:7>1 b=1 c:7>1 c=1");
  tree_detach (b);
  assert_log ("b:1>7 b=7 c:1>7 c=7");
  tree_attach (scene_add (NULL, "bare"), b);
  assert_log ("");
}

static void
test_other_types_pass_values_on (void)
{
  g_autoptr (GObject) other = tree_node_new (tree_get_node_type ());

  begin_with_value ();
  scene_add (other, "d");

  tree_attach (c, other);
  assert_log ("d:7>1 d=1");
  g_object_set (c, "app-value", 2, NULL);
  assert_log ("c:1>2 d:1>2 c=2 d=2");
}

static void
test_late_listener (void)
{
  g_autoptr (GObject) unheard = NULL;

  begin_with_value ();
  unheard = tree_node_new (scene.target);
  tree_attach (c, unheard);
  scene_add (unheard, "e");
  assert_log ("e:7>1 e=1");

  scene_watch (unheard, "d");
  tree_detach (unheard);
  assert_log ("d:1>7 d=7 e:1>7 e=7");
}

static void
log_pspec (GObject *object G_GNUC_UNUSED, GParamSpec *pspec)
{
  scene_log ("%s", pspec->name);
}

static void
test_handler_of_every_property (void)
{
  GObject *child;

  begin ();
  child = tree_node_new (scene.target);
  g_ptr_array_add (scene.objects, child);
  tree_attach (c, child);
  g_signal_connect (child, "notify", G_CALLBACK (log_pspec), NULL);

  scene_set (c, 1);
  assert_log ("c:7>1 c=1 app-value");
}

static void
log_dispatch (GObject *object, guint n_pspecs, GParamSpec **pspecs)
{
  GObjectClass *parent_class = g_type_class_peek_parent (G_OBJECT_GET_CLASS (object));

  log_pspec (object, pspecs[0]);
  parent_class->dispatch_properties_changed (object, n_pspecs, pspecs);
}

static void
override_notify (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->notify = log_pspec;
}

static void
override_dispatch (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->dispatch_properties_changed = log_dispatch;
}

static void
test_classes_hear_without_handlers (void)
{
  const GClassInitFunc class_inits[] = { override_notify, override_dispatch };

  begin ();

  for (gsize i = 0; i < G_N_ELEMENTS (class_inits); i++)
    {
      g_autoptr (GObject) root = tree_node_new (scene.target);
      g_autoptr (GObject) child = tree_node_new (test_type_new (scene.target, class_inits[i], 0));

      tree_attach (root, child);
      g_string_truncate (scene.log, 0);
      scene_set (root, 1);
      assert_log ("app-value");
    }
}

static void
add_one (GObject *object, GValue *value, gpointer data G_GNUC_UNUSED)
{
  scene_log ("%s?", scene_get_name (object));
  g_value_set_int (value, g_value_get_int (value) + 1);
}

static void
test_coercion_runs_once (void)
{
  scene_begin_with_number ();
  gassoc_category_set_coercion (scene.category, "app-value", add_one, NULL, NULL);
  scene_install_inherited ();
  add_chain ();

  scene_set (a, 1);
  scene_add (c, "d");
  assert_log ("a? a:7>2 a=2 b:7>2 b=2 c:7>2 c=2 d:7>2 d=2");
}

static void
b_rewrites_a (GObject *object)
{
  if (object == b)
    scene_set (a, 3);
}

static void
test_callback_writes_above (void)
{
  begin_with_value ();

  scene.react = b_rewrites_a;
  scene_set (a, 2);
  assert_log ("a:1>2 a=2 b:1>2 a:2>3 a=3 b:2>3 b=3 c:1>3 c=3");
}

static void
c_passes_through_the_old_value (GObject *object)
{
  if (object == a)
    scene_set (c, 1);
  else if (object == c)
    gassoc_remove (c, scene.key);
}

/* The value that c gives up is the one that its parent, whose turn has not come, was last told. */
static void
test_callback_clears_below (void)
{
  begin_with_value ();
  scene_set (c, 5);
  scene_add (c, "d");
  assert_log ("c:1>5 c=5 d:7>5 d=5");

  scene.react = c_passes_through_the_old_value;
  scene_set (a, 2);
  assert_log ("a:1>2 c:5>1 b:1>2 c:1>2 d:5>2 a=2 b=2 c=2 d=2");
}

static void
a_thaws_b (GObject *object)
{
  if (object == a)
    g_object_thaw_notify (b);
}

static void
test_callback_thaws_below (void)
{
  begin_with_value ();
  g_object_freeze_notify (b);
  scene_set (a, 2);
  assert_log ("a:1>2 a=2 b:1>2 c:1>2");

  scene.react = a_thaws_b;
  scene_set (a, 3);
  assert_log ("a:2>3 b=3 b:2>3 c:2>3 a=3 b=3 c=3");
}

static void
b_drops_its_sibling (GObject *object)
{
  if (object == b)
    tree_detach (g_object_steal_data (a, "sibling"));
}

static void
test_callback_destroys_a_sibling (void)
{
  GObject *sibling;

  begin ();
  sibling = scene_watch (tree_node_new (scene.target), "d");
  tree_attach (a, sibling);
  g_object_set_data (a, "sibling", sibling);
  g_object_add_weak_pointer (sibling, (gpointer *) &sibling);
  g_object_unref (sibling);

  scene.react = b_drops_its_sibling;
  scene_set (a, 1);
  assert_log ("a:7>1 a=1 b:7>1 b=1 c:7>1 c=1");
  g_assert_null (sibling);
}

static void
b_uninstalls (GObject *object)
{
  if (object == b)
    g_assert_true (gassoc_category_uninstall (scene.category, NULL));
}

static void
test_callback_uninstalls (void)
{
  begin ();

  scene.react = b_uninstalls;
  scene_set (a, 1);
  assert_log ("a:7>1 a=1 b:7>1");
  g_assert_cmpint (scene_get (c), ==, DEFAULT);
}

void
add_inherited_tests (void)
{
  scene_add_test ("/inherited/reads", test_reads);
  scene_add_test ("/inherited/tree-before-install", test_tree_before_install);
  scene_add_test ("/inherited/parents-first-by-name", test_parents_first_by_name);
  scene_add_test ("/inherited/freeze", test_freeze);
  scene_add_test ("/inherited/leaving-a-frozen-parent", test_leaving_a_frozen_parent);
  scene_add_test ("/inherited/move-under-a-freeze", test_move_under_a_freeze);
  scene_add_test ("/inherited/own-value-shields", test_own_value_shields);
  scene_add_test ("/inherited/default-overrides", test_default_overrides);
  scene_add_test ("/inherited/clearing-announces-grandparent", test_clearing_announces_grandparent);
  scene_add_test ("/inherited/reparenting", test_reparenting);
  scene_add_test ("/inherited/other-types-pass-values-on", test_other_types_pass_values_on);
  scene_add_test ("/inherited/late-listener", test_late_listener);
  scene_add_test ("/inherited/handler-of-every-property", test_handler_of_every_property);
  scene_add_test ("/inherited/classes-hear-without-handlers", test_classes_hear_without_handlers);
  scene_add_test ("/inherited/coercion-runs-once", test_coercion_runs_once);
  scene_add_test ("/inherited/callback-writes-above", test_callback_writes_above);
  scene_add_test ("/inherited/callback-clears-below", test_callback_clears_below);
  scene_add_test ("/inherited/callback-thaws-below", test_callback_thaws_below);
  scene_add_test ("/inherited/callback-destroys-a-sibling", test_callback_destroys_a_sibling);
  scene_add_test ("/inherited/callback-uninstalls", test_callback_uninstalls);
}
