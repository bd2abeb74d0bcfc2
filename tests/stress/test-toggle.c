/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Toggle notifications during the dup of a weak value. GLib 2.74 runs them under the lock that
 * every GWeakRef needs, so setting one or finalizing its target from there would hang. */

#include "probe.h"
#include "stress.h"

typedef struct _Scene Scene;
struct _Scene
{
  Probe *owner;
  GassocKey *weak;
  GassocKey *other;
  Probe *fresh;
  void (*action) (Scene *scene);
};

static Scene
scene_new (void)
{
  Scene scene = { .weak = gassoc_key_new ("weak", PROBE_TYPE), .fresh = probe_new () };

  scene.owner = probe_new_of_type (probe_type_new_with_property (GASSOC_POLICY_WEAK, &scene.other));

  return scene;
}

static void
toggled (gpointer data, GObject *object G_GNUC_UNUSED, gboolean is_last)
{
  Scene *scene = data;

  if (!is_last)
    scene->action (scene);
}

static void
act_during_weak_dup (Scene *scene, void (*action) (Scene *scene))
{
  Probe *value = probe_new ();
  Probe *read;

  scene->action = action;
  g_object_add_toggle_ref (G_OBJECT (value), toggled, scene);
  gassoc_set (scene->owner, scene->weak, value, GASSOC_POLICY_WEAK);
  g_object_unref (value);

  read = gassoc_dup (scene->owner, scene->weak);
  g_assert_true (read == value);

  g_object_remove_toggle_ref (G_OBJECT (value), toggled, scene);
  probe_consume (read);
  stress_count (1);
}

static void
hold_fresh (Scene *scene)
{
  gassoc_set (scene->owner, scene->weak, scene->fresh, GASSOC_POLICY_WEAK);
  gassoc_set (scene->owner, scene->other, scene->fresh, GASSOC_POLICY_WEAK);

  g_assert_true (gassoc_get (scene->owner, scene->weak) == scene->fresh);
  g_assert_true (gassoc_has (scene->owner, scene->other));
  probe_consume (gassoc_dup (scene->owner, scene->other));
}

static void
test_set_weak (void)
{
  Scene scene = scene_new ();
  guint n_notified;

  act_during_weak_dup (&scene, hold_fresh);
  g_assert_true (gassoc_get (scene.owner, scene.weak) == scene.fresh);
  g_assert_cmpuint (test_ref_count (scene.fresh), ==, 1);

  test_count_notify (scene.owner, "test-link", &n_notified);
  g_object_unref (scene.fresh);
  g_assert_false (gassoc_has (scene.owner, scene.weak));
  g_assert_cmpuint (n_notified, ==, 1);
  g_object_unref (scene.owner);
}

static void
hold_fresh_and_drop_it (Scene *scene)
{
  hold_fresh (scene);
  g_object_unref (scene->fresh);
}

static void
test_set_weak_and_drop (void)
{
  Scene scene = scene_new ();

  act_during_weak_dup (&scene, hold_fresh_and_drop_it);
  g_assert_false (gassoc_has (scene.owner, scene.weak));
  g_assert_cmpint (probe_count (), ==, 1);
  g_object_unref (scene.owner);
}

static void
remove_all (Scene *scene)
{
  gassoc_remove_all (scene->owner);
}

/* What goes is the last reference on a weakly held object, and the last holder of a dead one. */
static void
test_drop_last_references (void)
{
  Scene scene = scene_new ();
  Probe *dead = probe_new ();

  gassoc_set (scene.owner, gassoc_key_new ("dead", PROBE_TYPE), dead, GASSOC_POLICY_WEAK);
  g_object_unref (dead);
  gassoc_set (scene.owner, scene.other, scene.fresh, GASSOC_POLICY_WEAK);
  gassoc_take (scene.owner, gassoc_key_new ("strong", PROBE_TYPE), scene.fresh);

  act_during_weak_dup (&scene, remove_all);
  g_assert_cmpint (probe_count (), ==, 1);
  g_object_unref (scene.owner);
}

static void
drop_fresh (Scene *scene)
{
  g_object_unref (scene->fresh);
}

/* The handler itself drops an owner, whose values are held weakly elsewhere. */
static void
test_drop_owner (void)
{
  Scene scene = scene_new ();
  Probe *value = probe_new ();

  gassoc_set (scene.owner, scene.other, value, GASSOC_POLICY_WEAK);
  gassoc_take (scene.fresh, scene.weak, value);

  act_during_weak_dup (&scene, drop_fresh);
  g_assert_false (gassoc_has (scene.owner, scene.other));
  g_assert_cmpint (probe_count (), ==, 1);
  g_object_unref (scene.owner);
}

static void
dispose_and_drop_fresh (Scene *scene)
{
  g_object_run_dispose (G_OBJECT (scene->fresh));
  drop_fresh (scene);
}

/* The handler itself ends the life of another weak value. */
static void
test_end_weak_value (gconstpointer is_disposed)
{
  Scene scene;
  guint n_notified;

  if (!test_in_subprocess ())
    return;

  scene = scene_new ();
  gassoc_set (scene.owner, scene.other, scene.fresh, GASSOC_POLICY_WEAK);
  test_count_notify (scene.owner, "test-link", &n_notified);

  act_during_weak_dup (&scene, is_disposed != NULL ? dispose_and_drop_fresh : drop_fresh);
  g_assert_false (gassoc_has (scene.owner, scene.other));
  g_assert_cmpuint (n_notified, ==, 1);
  g_assert_cmpint (probe_count (), ==, 1);
  g_object_unref (scene.owner);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/toggle/set-weak", test_set_weak);
  g_test_add_func ("/toggle/set-weak-and-drop", test_set_weak_and_drop);
  g_test_add_func ("/toggle/drop-last-references", test_drop_last_references);
  g_test_add_func ("/toggle/drop-owner", test_drop_owner);
  g_test_add_data_func ("/toggle/end-weak-value/unref", NULL, test_end_weak_value);
  g_test_add_data_func ("/toggle/end-weak-value/dispose", "dispose", test_end_weak_value);

  return stress_run (argv[0]);
}
