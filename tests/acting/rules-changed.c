/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Change callbacks and coercions. Each test runs for a plain property and for an inherited one,
 * which takes another way through the library. */

#include "scene.h"

static void
install (void)
{
  if (g_str_has_suffix (g_test_get_path (), "/inherited"))
    scene_install_inherited ();
  else
    scene_install ();
}

static GObject *
begin (void)
{
  scene_begin_with_number ();
  install ();

  return scene_add (NULL, "a");
}

static void
test_routes (void)
{
  GObject *a = begin ();
  GObject *b = scene_add (NULL, "b");

  scene_set (a, 1);
  assert_log ("a:7>1 a=1");
  g_object_set (a, "app-value", 2, NULL);
  assert_log ("a:1>2 a=2");
  gassoc_remove (a, scene.key);
  assert_log ("a:2>7 a=7");

  g_object_bind_property (a, "app-value", b, "app-value", G_BINDING_DEFAULT);
  scene_set (a, 3);
  assert_log ("a:7>3 a=3 b:7>3 b=3");
  gassoc_remove_all (b);
  assert_log ("b:3>7 b=7");
}

static void
test_no_change (void)
{
  GObject *a = begin ();

  scene_set (a, DEFAULT);
  gassoc_remove (a, scene.key);
  assert_log ("");

  scene_set (a, 1);
  scene_set (a, 1);
  g_object_set (a, "app-value", 1, NULL);
  assert_refused ("*out of range*", scene_set (a, MAXIMUM + 1));
  assert_log ("a:7>1 a=1");
}

static void
log_value (GObject *object)
{
  scene_log ("%d", scene_get (object));
}

static void
test_construction (void)
{
  g_autoptr (GObject) object = NULL;

  begin ();
  scene.react = log_value;
  object = g_object_new (scene.target, "app-value", 1, NULL);
  if (g_object_is_floating (object))
    g_object_ref_sink (object);
  assert_log ("1");

  scene_set (scene_watch (object, "new"), 2);
  assert_log ("new:1>2 2 new=2");
}

static void
test_freeze (void)
{
  GObject *a = begin ();

  g_object_freeze_notify (a);
  scene_set (a, 1);
  scene_set (a, 2);
  assert_log ("a:7>1 a:1>2");
  g_object_thaw_notify (a);
  assert_log ("a=2");
}

static void
count_down (GObject *object)
{
  if (scene_get (object) > 0)
    scene_set (object, scene_get (object) - 1);
}

static void
test_callback_writes (void)
{
  GObject *a = begin ();

  scene.react = count_down;
  g_object_set (a, "app-value", 2, NULL);
  assert_log ("a:7>2 a:2>1 a:1>0 a=0");
}

static void
test_callback_drops_owner (void)
{
  gboolean is_finalized;
  GObject *object;

  begin ();
  object = scene_watch (test_object_new_tracked (scene.target, &is_finalized), "last");
  if (g_object_is_floating (object))
    g_object_ref_sink (object);

  scene.react = (void (*) (GObject *)) g_object_unref;
  scene_set (object, 1);
  assert_log ("last:7>1 last=1");
  g_assert_true (is_finalized);
}

static GObject *
value_new (void)
{
  GObject *value = test_object_new ();

  g_object_set_data (value, "name", (gpointer) "v");

  return value;
}

static void
test_weak_death (void)
{
  GObject *value = value_new ();

  scene_begin (G_TYPE_OBJECT, GASSOC_POLICY_WEAK);
  install ();

  g_object_set (scene_add (NULL, "a"), "app-value", value, NULL);
  assert_log ("a:NULL>v a=v");
  g_object_unref (value);
  assert_log ("a:NULL>NULL a=NULL");
}

static void
test_releases_are_silent (void)
{
  g_autoptr (GObject) value = value_new ();
  GObject *disposed, *finalized, *uninstalled;

  scene_begin (G_TYPE_OBJECT, GASSOC_POLICY_RETAIN);
  install ();
  disposed = scene_add (NULL, "a");
  uninstalled = scene_add (NULL, "b");
  finalized = scene_watch (tree_node_new (scene.target), "c");
  g_object_set (disposed, "app-value", value, NULL);
  g_object_set (uninstalled, "app-value", value, NULL);
  g_object_set (finalized, "app-value", value, NULL);
  assert_log ("a:NULL>v a=v b:NULL>v b=v c:NULL>v c=v");

  g_object_run_dispose (disposed);
  g_object_unref (finalized);
  g_assert_cmpuint (test_ref_count (value), ==, 2);
  g_assert_true (gassoc_category_uninstall (scene.category, NULL));
  g_assert_cmpuint (test_ref_count (value), ==, 1);
  assert_log ("");
}

/* Doing this twice would show. */
static void
double_it (GObject *object, GValue *value, gpointer data G_GNUC_UNUSED)
{
  scene_log ("%s?%d", scene_get_name (object), g_value_get_int (value));
  g_value_set_int (value, 2 * g_value_get_int (value));
}

static GObject *
begin_with_coercion (void)
{
  scene_begin_with_number ();
  gassoc_category_set_coercion (scene.category, "app-value", double_it, NULL, NULL);
  install ();

  return scene_add (NULL, "a");
}

static void
test_coercion (void)
{
  GObject *a = begin_with_coercion ();

  scene_set (a, 1);
  assert_log ("a?1 a:7>2 a=2");
  g_object_set (a, "app-value", 2, NULL);
  assert_log ("a?2 a:2>4 a=4");
  scene_set (a, 2);
  assert_log ("a?2");
  scene_set (a, 0);
  assert_log ("a?0 a:4>0 a=0");
  gassoc_remove (a, scene.key);
  assert_log ("a:0>7 a=7");
}

static void
test_coercion_and_range (void)
{
  GObject *a = begin_with_coercion ();

  assert_refused ("*101*out of range*", scene_set (a, MAXIMUM + 1));
  assert_log ("");
  assert_refused ("*120*out of range*", scene_set (a, 60));
  assert_refused ("*140*out of range*", g_object_set (a, "app-value", 70, NULL));
  assert_log ("a?60 a?70");
  g_assert_false (gassoc_has (a, scene.key));
}

static void
shout (GObject *object G_GNUC_UNUSED, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_take_string (value, g_strconcat (g_value_get_string (value), "!", NULL));
}

static void
test_coercion_of_a_string (void)
{
  GObject *a;

  scene_begin (G_TYPE_STRING, GASSOC_POLICY_COPY);
  gassoc_category_set_coercion (scene.category, "app-value", shout, NULL, NULL);
  install ();
  a = scene_add (NULL, "a");

  gassoc_set (a, scene.key, "x", GASSOC_POLICY_COPY);
  gassoc_take (a, scene.key, g_strdup ("y"));
  assert_log ("a:NULL>\"x!\" a=\"x!\" a:\"x!\">\"y!\" a=\"y!\"");
}

static void
add_both (const char *name, GTestFunc func)
{
  g_autofree char *plain = g_strconcat ("/changed/", name, "/plain", NULL);
  g_autofree char *inherited = g_strconcat ("/changed/", name, "/inherited", NULL);

  scene_add_test (plain, func);
  scene_add_test (inherited, func);
}

void
add_changed_tests (void)
{
  add_both ("construction", test_construction);
  add_both ("routes", test_routes);
  add_both ("no-change", test_no_change);
  add_both ("freeze", test_freeze);
  add_both ("callback-writes", test_callback_writes);
  add_both ("callback-drops-owner", test_callback_drops_owner);
  add_both ("weak-death", test_weak_death);
  add_both ("releases-are-silent", test_releases_are_silent);
  add_both ("coercion", test_coercion);
  add_both ("coercion-and-range", test_coercion_and_range);
  add_both ("coercion-of-a-string", test_coercion_of_a_string);
}
