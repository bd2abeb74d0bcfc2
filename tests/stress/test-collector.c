/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A script's collector looks at an owner's values on a thread that the user did not choose. */

#include "probe.h"
#include "stress.h"

#include <gassoc/script/gassoc-exports.h>

#define N_COLLECTIONS 4000000

static GassocKey *key;

static void
collect (StressThread *thread)
{
  guint n_objects;

  STRESS_REPEAT (thread, i, N_COLLECTIONS)
    g_free (gassoc_internal_list_loans (&n_objects));
}

static void
write_both_ways (StressThread *thread)
{
  g_autoptr (Probe) one = probe_new ();
  g_autoptr (Probe) other = probe_new ();

  STRESS_MEANWHILE (thread, i)
    {
      gassoc_set (thread->data, key, one, GASSOC_POLICY_RETAIN);
      for (guint n = 0; n < 4; n++)
        gassoc_set (thread->data, key, n % 2 == 0 ? other : one, GASSOC_POLICY_RETAIN_NONATOMIC);
    }
}

/* The key has one user, who may therefore use a NONATOMIC policy. */
static void
test_nonatomic (void)
{
  g_autoptr (Probe) owner = probe_new ();
  static char window;

  key = gassoc_key_new ("value", PROBE_TYPE);
  gassoc_internal_open_window (GPOINTER_TO_SIZE (&window), G_OBJECT (owner));
  stress_race (owner, collect, write_both_ways);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/collector/nonatomic", test_nonatomic);

  return stress_run (argv[0]);
}
