/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Foreign code that calls back into gassoc for the key that it was called for: on the same owner,
 * and from two threads crosswise, each writing to the owner that the other is in the middle of. */

#include "probe.h"
#include "stress.h"

#define N_ROUNDS 20

/* The call back that this thread has yet to make. */
static thread_local struct
{
  Probe *owner;
  GassocKey *key;
  StressThread *thread; /* if the race is crosswise */
  Probe *stored;
} armed;

static void
call_back (void)
{
  Probe *owner = g_steal_pointer (&armed.owner);

  if (owner == NULL)
    return;

  /* Between the meetings both threads are inside gassoc, so any lock held there deadlocks. */
  if (armed.thread != NULL)
    stress_meet (armed.thread);

  /* Made first, so that it cannot take the address of a value that is freed too soon. */
  armed.stored = probe_new ();
  probe_consume (gassoc_dup (owner, armed.key));
  gassoc_remove_all (owner);
  gassoc_take (owner, armed.key, armed.stored);

  if (armed.thread != NULL)
    stress_meet (armed.thread);
}

static void
hook (Probe *probe G_GNUC_UNUSED)
{
  call_back ();
}

static gpointer
copy (gpointer value)
{
  call_back ();
  probe_assert_alive (value);

  return g_object_ref (value);
}

static gpointer
make (GObject *object, gpointer data)
{
  call_back ();

  return probe_factory (object, data);
}

static void
toggled (gpointer data G_GNUC_UNUSED, GObject *object G_GNUC_UNUSED, gboolean is_last)
{
  if (!is_last)
    call_back ();
}

/* Each of these makes gassoc run one kind of foreign code, and returns whether the value that the
 * call back stores is the one that stays. */

static gboolean
from_destructor (Probe *owner, GassocKey *key)
{
  Probe *old = probe_new ();

  old->before_finalize = hook;
  gassoc_take (owner, key, old);
  gassoc_take (owner, key, probe_new ());

  return TRUE;
}

static gboolean
from_copy_in_set (Probe *owner, GassocKey *key)
{
  g_autoptr (Probe) value = probe_new ();

  gassoc_set (owner, key, value, GASSOC_POLICY_COPY);

  return FALSE;
}

/* The value is displaced while it is being copied, and only its slot had a reference. */
static gboolean
from_copy_in_dup (Probe *owner, GassocKey *key)
{
  gassoc_take (owner, key, probe_new ());
  probe_consume (gassoc_dup (owner, key));

  return TRUE;
}

static gboolean
from_factory (Probe *owner, GassocKey *key)
{
  Probe *value = gassoc_ensure (owner, key, make, NULL);

  g_assert_true (value == gassoc_get (owner, key));

  return TRUE;
}

static gboolean
from_notify (Probe *owner, GassocKey *key)
{
  g_signal_connect (owner, "notify::test-link", G_CALLBACK (hook), NULL);
  gassoc_take (owner, key, probe_new ());

  return TRUE;
}

static gboolean
from_toggle (Probe *owner, GassocKey *key)
{
  Probe *value = probe_new ();

  g_object_add_toggle_ref (G_OBJECT (value), toggled, NULL);
  g_object_unref (value);
  gassoc_set (owner, key, value, GASSOC_POLICY_RETAIN);
  g_object_remove_toggle_ref (G_OBJECT (value), toggled, NULL);

  return FALSE;
}

typedef struct
{
  const char *name;
  gboolean (*provoke) (Probe *owner, GassocKey *key);
  gboolean needs_copy_function;
} Case;

static const Case cases[] = {
  { "destructor", from_destructor, FALSE },  { "copy-in-set", from_copy_in_set, TRUE },
  { "copy-in-dup", from_copy_in_dup, TRUE }, { "factory", from_factory, FALSE },
  { "notify", from_notify, FALSE },          { "toggle", from_toggle, FALSE },
};

typedef struct
{
  const Case *how;
  GassocKey *key;
  Probe *owners[2];
} Scene;

static Scene
scene_new (const Case *how)
{
  Scene scene = { .how = how };
  GType type = probe_type_new_with_property (GASSOC_POLICY_RETAIN, &scene.key);

  if (how->needs_copy_function)
    scene.key = gassoc_key_new_pointer ("copied", copy, g_object_unref);
  for (guint i = 0; i < 2; i++)
    scene.owners[i] = probe_new_of_type (type);

  return scene;
}

static void
scene_clear (Scene *scene, int n_values)
{
  g_assert_cmpint (probe_count (), ==, 2 + n_values);
  for (guint i = 0; i < 2; i++)
    g_object_unref (scene->owners[i]);
}

static void
provoke (Scene *scene, Probe *owner, Probe *called_back, StressThread *thread)
{
  gboolean stays;

  armed.owner = called_back;
  armed.key = scene->key;
  armed.thread = thread;
  stays = scene->how->provoke (owner, scene->key);
  g_assert_null (armed.owner);

  if (thread != NULL)
    stress_meet (thread);
  probe_assert_alive (gassoc_get (called_back, scene->key));
  if (stays)
    g_assert_true (gassoc_get (called_back, scene->key) == armed.stored);
}

static void
test_same_owner (gconstpointer how)
{
  Scene scene = scene_new (how);

  provoke (&scene, scene.owners[0], scene.owners[0], NULL);
  scene_clear (&scene, 1);
}

static void
provoke_crosswise (StressThread *thread)
{
  Scene *scene = thread->data;

  provoke (scene, scene->owners[thread->index], scene->owners[1 - thread->index], thread);
  thread->n_operations++;
}

static void
test_crosswise (gconstpointer how)
{
  for (guint i = 0; i < N_ROUNDS; i++)
    {
      Scene scene = scene_new (how);

      stress_race (&scene, provoke_crosswise, provoke_crosswise);
      scene_clear (&scene, 2);
    }
}

/* A holds B and B holds A, and each thread undoes its half and lets go. */
static void
break_cycle (StressThread *thread)
{
  Scene *scene = thread->data;
  Probe *owner = scene->owners[thread->index];

  if (stress_pick (thread, 2) == 0)
    gassoc_remove (owner, scene->key);
  else
    g_object_run_dispose (G_OBJECT (owner));

  g_object_unref (owner);
  thread->n_operations++;
}

static void
test_cycle (void)
{
  for (guint i = 0; i < 5 * N_ROUNDS; i++)
    {
      Scene scene = scene_new (&cases[0]);

      gassoc_set (scene.owners[0], scene.key, scene.owners[1], GASSOC_POLICY_RETAIN);
      gassoc_set (scene.owners[1], scene.key, scene.owners[0], GASSOC_POLICY_RETAIN);
      stress_race (&scene, break_cycle, break_cycle);
      g_assert_cmpint (probe_count (), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *same = g_strconcat ("/reentry/same-owner/", cases[i].name, NULL);
      g_autofree char *crosswise = g_strconcat ("/reentry/crosswise/", cases[i].name, NULL);

      g_test_add_data_func (same, &cases[i], test_same_owner);
      g_test_add_data_func (crosswise, &cases[i], test_crosswise);
    }
  g_test_add_func ("/reentry/cycle", test_cycle);

  return stress_run (argv[0]);
}
