/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A retain that races with g_object_run_dispose(). The value may survive that dispose, but never
 * the next one. */

#include "probe.h"
#include "stress.h"

#define N_OWNERS 16
#define MAX_DELAY 200

/* ThreadSanitizer is slow, and reports a race without its having to go wrong. */
#ifdef __SANITIZE_THREAD__
#define N_ROUNDS 10000
#else
#define N_ROUNDS 300000
#endif

typedef struct
{
  GObject *owners[N_OWNERS];
  Probe *value;
  GassocKey *key;
  GassocPolicy policy;
  StressThread *disposer;
} Scene;

/* The window is a few instructions wide, so each round tries another offset. */
static void
start_together (StressThread *thread)
{
  guint delay = stress_pick (thread, MAX_DELAY);

  stress_meet (thread);
  for (volatile guint i = 0; i < delay; i++)
    ;
}

static void
start_in_dispose (gpointer data, GObject *owner G_GNUC_UNUSED)
{
  start_together (((Scene *) data)->disposer);
}

static void
retain (StressThread *thread)
{
  Scene *scene = thread->data;

  STRESS_REPEAT (thread, i, N_ROUNDS)
    {
      GObject *owner = scene->owners[i % N_OWNERS];

      /* First, so that it runs just before the watch does. */
      g_object_weak_ref (owner, start_in_dispose, scene);

      /* This leaves the slot empty, and the owner's dispose watched. */
      gassoc_set (owner, scene->key, scene->value, scene->policy);
      gassoc_remove (owner, scene->key);

      stress_meet (thread);
      start_together (thread);
      gassoc_set (owner, scene->key, scene->value, scene->policy);
      stress_meet (thread);

      g_object_run_dispose (owner);
      g_assert_false (gassoc_has (owner, scene->key));
    }
}

static void
dispose (StressThread *thread)
{
  Scene *scene = thread->data;

  scene->disposer = thread;

  STRESS_REPEAT (thread, i, N_ROUNDS)
    {
      stress_meet (thread);
      g_object_run_dispose (scene->owners[i % N_OWNERS]);
      stress_meet (thread);
    }
}

static void
test_race (gconstpointer policy)
{
  g_autoptr (Probe) value = probe_new ();
  Scene scene = {
    { NULL }, value, gassoc_key_new ("held", PROBE_TYPE), GPOINTER_TO_INT (policy), NULL
  };

  /* The race depends on which cache lines the slot and the watch are in, so the owners differ. */
  for (guint i = 0; i < N_OWNERS; i++)
    {
      scene.owners[i] = test_object_new ();
      for (guint j = 0; j < i; j++)
        gassoc_set_int (scene.owners[i], gassoc_key_new ("filler", G_TYPE_INT), 1);
    }

  stress_race (&scene, retain, dispose);

  for (guint i = 0; i < N_OWNERS; i++)
    g_object_unref (scene.owners[i]);
  g_assert_cmpuint (test_ref_count (value), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/dispose/retain", GINT_TO_POINTER (GASSOC_POLICY_RETAIN), test_race);
  g_test_add_data_func ("/dispose/copy", GINT_TO_POINTER (GASSOC_POLICY_COPY), test_race);

  return stress_run (argv[0]);
}
