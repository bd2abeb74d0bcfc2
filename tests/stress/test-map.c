/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Threads that make and grow one owner's map, each under keys of its own. */

#include "probe.h"
#include "stress.h"

#define N_OWNERS 5000
#define N_PER_MEETING 100
#define N_KEYS 600

typedef struct
{
  Probe *owners[N_OWNERS];
  GassocKey *keys[N_KEYS];
  guint n_keys_each;
} Shared;

static Shared *
shared_new (GType key_type)
{
  Shared *shared = g_new0 (Shared, 1);

  for (guint i = 0; i < N_OWNERS; i++)
    shared->owners[i] = probe_new ();
  for (guint i = 0; i < N_KEYS; i++)
    shared->keys[i] = gassoc_key_new ("key", key_type);

  return shared;
}

static void
shared_free (Shared *shared)
{
  for (guint i = 0; i < N_OWNERS; i++)
    g_object_unref (shared->owners[i]);
  g_free (shared);
  g_assert_cmpint (probe_count (), ==, 0);
}

/* Besides its own keys, each thread writes the last one, so that they also race for one slot. */
static void
associate_first (StressThread *thread)
{
  Shared *shared = thread->data;

  STRESS_REPEAT (thread, i, N_OWNERS)
    {
      if (i % N_PER_MEETING == 0)
        stress_meet (thread);

      for (guint k = 0; k < shared->n_keys_each; k++)
        gassoc_take (shared->owners[i], shared->keys[2 * k + thread->index], probe_new ());
      gassoc_take (shared->owners[i], shared->keys[N_KEYS - 1], probe_new ());
    }
}

static void
test_first_association (gconstpointer data)
{
  Shared *shared = shared_new (PROBE_TYPE);

  shared->n_keys_each = GPOINTER_TO_UINT (data);
  stress_race (shared, associate_first, associate_first);

  for (guint i = 0; i < N_OWNERS; i++)
    {
      guint n_keys;

      g_free (gassoc_list_keys (shared->owners[i], &n_keys));
      g_assert_cmpuint (n_keys, ==, 2 * shared->n_keys_each + 1);
      g_object_run_dispose (G_OBJECT (shared->owners[i]));
    }

  /* Whichever thread won, dispose was being watched. */
  g_assert_cmpint (probe_count (), ==, N_OWNERS);
  shared_free (shared);
}

#define N_GROWN 30
#define N_REWRITTEN 5

static void
grow (StressThread *thread)
{
  Shared *shared = thread->data;

  for (guint i = 0; i < N_GROWN; i++)
    {
      stress_meet (thread);
      STRESS_REPEAT (thread, k, N_KEYS - N_REWRITTEN)
        gassoc_set_uint (shared->owners[i], shared->keys[N_REWRITTEN + k], N_REWRITTEN + k);
    }
}

/* A lost write would leave a count short. */
static void
rewrite (StressThread *thread)
{
  Shared *shared = thread->data;

  for (guint i = 0; i < N_GROWN; i++)
    {
      stress_meet (thread);
      STRESS_REPEAT (thread, n, N_KEYS * N_REWRITTEN)
        {
          GassocKey *key = shared->keys[n % N_REWRITTEN];

          gassoc_set_uint (shared->owners[i], key, gassoc_get_uint (shared->owners[i], key) + 1);
        }
    }
}

static void
test_growth (void)
{
  Shared *shared = shared_new (G_TYPE_UINT);

  stress_race (shared, grow, rewrite);

  for (guint i = 0; i < N_GROWN; i++)
    for (guint k = 0; k < N_KEYS; k++)
      g_assert_cmpuint (gassoc_get_uint (shared->owners[i], shared->keys[k]), ==,
                        k < N_REWRITTEN ? N_KEYS : k);

  shared_free (shared);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/map/first-association/inline", GUINT_TO_POINTER (1),
                        test_first_association);
  g_test_add_data_func ("/map/first-association/overflowing", GUINT_TO_POINTER (3),
                        test_first_association);
  g_test_add_func ("/map/growth", test_growth);

  return stress_run (argv[0]);
}
