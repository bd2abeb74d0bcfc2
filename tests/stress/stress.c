/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "stress.h"

#include "probe.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define COUNT_PREFIX "# Operations: "
#define DEADLOCK_SECONDS 600
#define MAX_THREADS 8
#define SPINS 4000

static guint64 n_operations;

/* For the main thread. */
void
stress_count (guint64 n)
{
  n_operations += n;
}

static guint64
run_once (const char *program, GRand *seeds)
{
  g_auto (GStrv) env = g_environ_unsetenv (g_get_environ (), "STRESS_SECONDS");
  g_autoptr (GString) seed = g_string_new ("--seed=R02S");
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;
  int status;

  for (guint i = 0; i < 4; i++)
    g_string_append_printf (seed, "%08x", g_rand_int (seeds));

  if (!g_spawn_sync (NULL, (char *[]){ (char *) program, seed->str, NULL }, env, G_SPAWN_DEFAULT,
                     NULL, NULL, &output, NULL, &status, &error) ||
      !g_spawn_check_wait_status (status, &error))
    g_error ("%s %s: %s\n%s", program, seed->str, error->message, output != NULL ? output : "");

  return g_ascii_strtoull (strstr (output, COUNT_PREFIX) + strlen (COUNT_PREFIX), NULL, 10);
}

/* Types, keys and categories are permanent, and some races are for a first use. So a long run is
 * many short ones, each a new process with a seed that reproduces its choices. */
static void
run_for (const char *program, guint64 seconds)
{
  const char *given = g_getenv ("STRESS_SEED");
  guint32 seed = given != NULL ? (guint32) g_ascii_strtoull (given, NULL, 10) : g_random_int ();
  g_autoptr (GRand) seeds = g_rand_new_with_seed (seed);
  g_autoptr (GTimer) timer = g_timer_new ();
  guint n_runs = 0;

  for (; n_runs == 0 || g_timer_elapsed (timer, NULL) < (double) seconds; n_runs++)
    n_operations += run_once (program, seeds);

  printf ("%" G_GUINT64_FORMAT " operations in %u runs and %.0f s, STRESS_SEED=%u\n", n_operations,
          n_runs, g_timer_elapsed (timer, NULL), seed);
}

/* In place of g_test_run(). With STRESS_SECONDS set, it keeps going for about that long. */
int
stress_run (const char *program)
{
  const char *seconds = g_getenv ("STRESS_SECONDS");
  int status;

  if (seconds != NULL)
    {
      run_for (program, g_ascii_strtoull (seconds, NULL, 10));
      return 0;
    }

  /* A long run has no other time limit to turn a deadlock into a failure. */
  alarm (DEADLOCK_SECONDS);

  status = g_test_run ();
  g_assert_cmpint (probe_count (), ==, 0);
  printf (COUNT_PREFIX "%" G_GUINT64_FORMAT "\n", n_operations);

  return status;
}

/* Opens a module that was built beside the program. */
GModule *
stress_open_module (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_BUILT, name, NULL);
  g_autoptr (GError) error = NULL;
  GModule *module = g_module_open_full (path, G_MODULE_BIND_LOCAL, &error);

  g_assert_no_error (error);

  return module;
}

struct _StressRace
{
  guint n_threads;
  const StressFunc *funcs;
  atomic_uint n_arrivals;
  atomic_bool first_is_done;
};

/* Waits until every thread of the race has called this as often. It spins, so that they leave it
 * closely enough together to collide. */
void
stress_meet (StressThread *thread)
{
  StressRace *race = thread->race;
  /* Sequentially consistent: what a thread did before a meeting is seen after it. */
  guint goal = (atomic_fetch_add (&race->n_arrivals, 1) / race->n_threads + 1) * race->n_threads;

  for (guint spins = 0; atomic_load (&race->n_arrivals) < goal; spins++)
    if (spins >= SPINS)
      g_thread_yield ();
}

gboolean
stress_first_is_running (StressThread *thread)
{
  /* Relaxed: ordering the threads here would hide the library's races from ThreadSanitizer. */
  return !atomic_load_explicit (&thread->race->first_is_done, memory_order_relaxed);
}

/* Left to itself, the scheduler keeps short-lived threads on one processor, where they take
 * turns. */
static void
move_to_processor (guint index)
{
  cpu_set_t allowed, chosen;
  int cpu = -1;

  g_assert_no_errno (sched_getaffinity (0, sizeof allowed, &allowed));
  for (int n = (int) index % CPU_COUNT (&allowed); n >= 0; n -= CPU_ISSET (cpu, &allowed) != 0)
    cpu++;

  CPU_ZERO (&chosen);
  CPU_SET (cpu, &chosen);
  g_assert_no_errno (sched_setaffinity (0, sizeof chosen, &chosen));
}

static gpointer
thread_main (gpointer data)
{
  StressThread *thread = data;

  move_to_processor (thread->index);
  stress_meet (thread);
  thread->race->funcs[thread->index](thread);

  /* Relaxed: see stress_first_is_running(). */
  if (thread->index == 0)
    atomic_store_explicit (&thread->race->first_is_done, TRUE, memory_order_relaxed);

  return NULL;
}

/* Runs each function in a thread of its own, all starting together, and waits for them. */
void
stress_race_all (gpointer data, const StressFunc *funcs)
{
  StressThread threads[MAX_THREADS];
  GThread *handles[MAX_THREADS];
  StressRace race = { .funcs = funcs };
  guint n = 0;

  while (funcs[n] != NULL)
    n++;
  g_assert_cmpuint (n, <=, MAX_THREADS);
  race.n_threads = n;

  for (guint i = 0; i < n; i++)
    {
      threads[i] = (StressThread){ data, i, g_rand_new_with_seed (g_test_rand_int ()), 0, &race };
      handles[i] = g_thread_new ("race", thread_main, &threads[i]);
    }

  for (guint i = 0; i < n; i++)
    {
      g_thread_join (handles[i]);
      g_rand_free (threads[i].rand);
      stress_count (threads[i].n_operations);
    }
}
