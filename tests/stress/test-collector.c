/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A script's collector looks at an owner's values on a thread that the user did not choose. */

#include "probe.h"
#include "stress.h"

#include <gassoc/script/gassoc-exports.h>
#include <stdlib.h>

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

static void
anchor (StressThread *thread)
{
  STRESS_REPEAT (thread, i, N_COLLECTIONS)
    g_assert_null (gassoc_internal_anchor (thread->data, key));
}

static void
write_nonatomic (StressThread *thread)
{
  g_autoptr (Probe) one = probe_new ();
  g_autoptr (Probe) other = probe_new ();

  STRESS_MEANWHILE (thread, i)
    gassoc_set (thread->data, key, i % 2 == 0 ? other : one, GASSOC_POLICY_RETAIN_NONATOMIC);
}

static void
test_anchor (void)
{
  g_autoptr (Probe) owner = probe_new ();
  GClosure *never_called = g_cclosure_new (G_CALLBACK (abort), NULL, NULL);

  key = gassoc_key_new ("value", PROBE_TYPE);
  gassoc_internal_attach_gjs (never_called, never_called);
  stress_race (owner, anchor, write_nonatomic);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/collector/nonatomic", test_nonatomic);
  g_test_add_func ("/collector/anchor", test_anchor);

  return stress_run (argv[0]);
}
