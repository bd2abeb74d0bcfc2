/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The time that one of two threads takes for an operation, while both do it. */

#include "bench.h"

#include <sched.h>

typedef void (*Work) (GObject *owner, GObject *value, gsize n);

typedef struct
{
  Work work;
  GObject *owner;
  gsize n;
} Job;

static GassocKey *key;
static GQuark quark;
static Work our_work;
static Work their_work;
static GObject *shared_owner;
static cpu_set_t allowed_cpus;

#define DEFINE_WORK(name, ...)                                             \
  static void name (GObject *owner, GObject *value G_GNUC_UNUSED, gsize n) \
  {                                                                        \
    for (gsize i = 0; i < n; i++)                                          \
      __VA_ARGS__;                                                         \
  }

DEFINE_WORK (get, gassoc_get (owner, key))
DEFINE_WORK (assign, gassoc_set (owner, key, value, GASSOC_POLICY_ASSIGN))
DEFINE_WORK (retain, gassoc_set (owner, key, value, GASSOC_POLICY_RETAIN))
DEFINE_WORK (qdata_get, g_object_get_qdata (owner, quark))
DEFINE_WORK (qdata_assign, g_object_set_qdata (owner, quark, value))
DEFINE_WORK (qdata_retain,
             g_object_set_qdata_full (owner, quark, g_object_ref (value), g_object_unref))

static GObject *
owner_new (void)
{
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);

  assign (owner, owner, 1);
  qdata_assign (owner, owner, 1);

  return owner;
}

/* A round is too short for the scheduler to spread the threads by itself. */
static void
move_to_cpu (guint nth)
{
  cpu_set_t one;

  CPU_ZERO (&one);
  for (guint cpu = 0; cpu < CPU_SETSIZE; cpu++)
    if (CPU_ISSET (cpu, &allowed_cpus) && nth-- == 0)
      CPU_SET (cpu, &one);

  sched_setaffinity (0, sizeof one, &one);
}

/* A thread makes its own objects, as it would in a program. */
static gpointer
run_job (gpointer data)
{
  const Job *job = data;
  g_autoptr (GObject) own = owner_new ();
  g_autoptr (GObject) value = g_object_new (G_TYPE_OBJECT, NULL);

  job->work (job->owner != NULL ? job->owner : own, value, job->n);

  return NULL;
}

static void
run_two (Work work, gsize n)
{
  Job job = { work, shared_owner, n };
  GThread *other;

  /* The new thread starts where this one is. */
  move_to_cpu (1);
  other = g_thread_new ("bench", run_job, &job);
  move_to_cpu (0);

  run_job (&job);
  g_thread_join (other);
}

static void
run_ours (gsize n)
{
  run_two (our_work, n);
}

static void
run_theirs (gsize n)
{
  run_two (their_work, n);
}

static void
compare (const char *work, Work ours, const char *baseline, Work theirs, double target)
{
  our_work = ours;
  their_work = theirs;
  bench_compare (work, run_ours, baseline, run_theirs, target);
}

int
main (void)
{
  bench_begin ("threads");

  sched_getaffinity (0, sizeof allowed_cpus, &allowed_cpus);
  key = gassoc_key_new ("key", G_TYPE_OBJECT);
  quark = g_quark_from_string ("key");

  shared_owner = owner_new ();
  compare ("get: two threads, one owner", get, "g_object_get_qdata", qdata_get, 5);

  g_clear_object (&shared_owner);
  compare ("get: two threads, an owner each", get, "g_object_get_qdata", qdata_get,
           BENCH_NO_TARGET);
  compare ("ASSIGN: two threads, an owner each", assign, "g_object_set_qdata", qdata_assign,
           BENCH_NO_TARGET);
  compare ("RETAIN: two threads, an owner each", retain, "ref, g_object_set_qdata_full",
           qdata_retain, BENCH_NO_TARGET);

  return 0;
}
