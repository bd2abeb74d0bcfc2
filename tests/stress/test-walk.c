/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The diagnostics that walk every owner, while other threads work and owners die. */

#include "probe.h"
#include "stress.h"

#include <string.h>

#define N_WALKS 30

static struct
{
  GassocKey *lasting, *link, *weak, *text, *private_text, *dangling, *many[6];
} keys;

static void
walk (StressThread *thread)
{
  STRESS_REPEAT (thread, i, N_WALKS)
    {
      g_auto (GStrv) cycles = gassoc_debug_find_cycles ();
      g_autofree char *dot = gassoc_debug_to_dot ();
      guint n_lasting = 0;

      for (char **cycle = cycles; *cycle != NULL; cycle++)
        n_lasting += strstr (*cycle, "lasting") != NULL;

      g_assert_cmpuint (n_lasting, ==, 1);
      assert_matches (dot, "digraph*lasting*lasting*");
    }
}

static void
live_and_die (StressThread *thread)
{
  STRESS_MEANWHILE (thread, i)
    {
      g_autoptr (Probe) a = probe_new ();
      g_autoptr (Probe) b = probe_new ();
      char *freed = g_strdup ("freed");

      gassoc_set (a, keys.link, b, GASSOC_POLICY_RETAIN);
      gassoc_set (b, keys.link, a, GASSOC_POLICY_RETAIN_NONATOMIC);
      gassoc_set (thread->data, keys.weak, a, GASSOC_POLICY_WEAK);
      gassoc_set (b, keys.dangling, freed, GASSOC_POLICY_ASSIGN);
      g_free (freed);
      for (guint k = stress_pick (thread, G_N_ELEMENTS (keys.many)); k > 0; k--)
        gassoc_set (a, keys.many[k], "many", GASSOC_POLICY_COPY);

      g_object_run_dispose (G_OBJECT (a));
    }
}

static void
replace_strings (StressThread *thread)
{
  STRESS_MEANWHILE (thread, i)
    {
      gassoc_set (thread->data, keys.text, "atomic", GASSOC_POLICY_COPY);
      gassoc_set (thread->data, keys.private_text, "nonatomic", GASSOC_POLICY_COPY_NONATOMIC);
    }
}

static void
test_walk_while_working (void)
{
  g_autoptr (Probe) a = probe_new ();
  g_autoptr (Probe) b = probe_new ();

  keys.lasting = gassoc_key_new ("lasting", PROBE_TYPE);
  keys.link = gassoc_key_new ("link", PROBE_TYPE);
  keys.weak = gassoc_key_new ("weak", PROBE_TYPE);
  keys.text = gassoc_key_new ("text", G_TYPE_STRING);
  keys.private_text = gassoc_key_new ("private-text", G_TYPE_STRING);
  keys.dangling = gassoc_key_new ("dangling", G_TYPE_STRING);
  for (guint k = 0; k < G_N_ELEMENTS (keys.many); k++)
    keys.many[k] = gassoc_key_new ("many", G_TYPE_STRING);

  gassoc_set (a, keys.lasting, b, GASSOC_POLICY_RETAIN);
  gassoc_set (b, keys.lasting, a, GASSOC_POLICY_RETAIN);
  stress_race (a, walk, live_and_die, replace_strings, walk);
  gassoc_remove (a, keys.lasting);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/walk/while-working", test_walk_while_working);

  return stress_run (argv[0]);
}
