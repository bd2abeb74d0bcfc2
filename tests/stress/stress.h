/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "support.h"

#include <gmodule.h>
#include <stdatomic.h>

/* Running test programs, and threads within them. */

int stress_run (const char *program);
void stress_count (guint64 n_operations);
GModule *stress_open_module (const char *name);

typedef struct _StressRace StressRace;

typedef struct
{
  gpointer data;
  guint index;
  GRand *rand; /* seeded from the test's seed */
  guint64 n_operations;
  StressRace *race;
} StressThread;

typedef void (*StressFunc) (StressThread *thread);

#define stress_race(data, ...) stress_race_all ((data), (const StressFunc[]) { __VA_ARGS__, NULL })

void stress_race_all (gpointer data, const StressFunc *funcs);
void stress_meet (StressThread *thread);
gboolean stress_first_is_running (StressThread *thread);

/* Repeats the next statement, and counts each time as an operation. */
#define STRESS_REPEAT(thread, i, n) for (guint i = 0; i < (n); i++, (thread)->n_operations++)

/* The same, at least once, and until the first function of the race has returned. */
#define STRESS_MEANWHILE(thread, i) \
  for (guint i = 0; i == 0 || stress_first_is_running (thread); i++, (thread)->n_operations++)

static inline guint
stress_pick (StressThread *thread, guint n)
{
  return g_rand_int (thread->rand) % n;
}
