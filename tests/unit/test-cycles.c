/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support.h"

#define N_NODES 12

static GassocKey *keys[N_NODES];

static guint
count_cycles (void)
{
  g_auto (GStrv) cycles = gassoc_debug_find_cycles ();

  return g_strv_length (cycles);
}

static void
test_path (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GObject) outside = test_object_new ();
  GassocKey *back = gassoc_key_new ("back\n", G_TYPE_OBJECT);
  g_auto (GStrv) cycles = NULL;

  gassoc_set (outside, keys[0], info, GASSOC_POLICY_RETAIN);
  gassoc_set (info, keys[0], menu, GASSOC_POLICY_RETAIN_NONATOMIC);
  gassoc_set (menu, back, info, GASSOC_POLICY_WEAK);
  g_assert_cmpuint (count_cycles (), ==, 0);
  gassoc_set (menu, back, info, GASSOC_POLICY_ASSIGN);
  g_assert_cmpuint (count_cycles (), ==, 0);

  gassoc_set (menu, back, info, GASSOC_POLICY_RETAIN);
  cycles = gassoc_debug_find_cycles ();
  g_assert_cmpuint (g_strv_length (cycles), ==, 1);
  assert_matches (cycles[0], "*GFileInfo 0x* --link--> GMenu 0x*");
  assert_matches (cycles[0], "*GMenu 0x* --back\\n--> GFileInfo 0x*");

  gassoc_remove (menu, back);
}

/* The groups with more than one node, by transitive closure. */
static guint
count_groups (gboolean reaches[N_NODES][N_NODES])
{
  guint n_groups = 0;

  for (guint via = 0; via < N_NODES; via++)
    for (guint i = 0; i < N_NODES * N_NODES; i++)
      reaches[i / N_NODES][i % N_NODES] |= reaches[i / N_NODES][via] && reaches[via][i % N_NODES];

  for (guint i = 0; i < N_NODES; i++)
    {
      gboolean is_first = reaches[i][i];

      for (guint j = 0; j < i; j++)
        is_first &= !(reaches[i][j] && reaches[j][i]);
      n_groups += is_first;
    }

  return n_groups;
}

static void
test_random_graphs (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int round = 0; round < 200; round++)
    {
      gboolean reaches[N_NODES][N_NODES] = { { FALSE } };
      GObject *nodes[N_NODES];

      for (guint i = 0; i < N_NODES; i++)
        nodes[i] = test_object_new ();

      for (int edge = 0; edge < 8 + round % 16; edge++)
        {
          int from = g_rand_int_range (rand, 0, N_NODES);
          int to = (from + g_rand_int_range (rand, 1, N_NODES)) % N_NODES;

          gassoc_set (nodes[from], keys[to], nodes[to], GASSOC_POLICY_RETAIN);
          reaches[from][to] = TRUE;
        }

      g_assert_cmpuint (count_cycles (), ==, count_groups (reaches));

      for (guint i = 0; i < N_NODES; i++)
        {
          g_object_run_dispose (nodes[i]);
          g_object_unref (nodes[i]);
        }
    }
}

static void
test_million_in_one_chain (void)
{
  GObject *tail = test_object_new ();
  GObject *head = tail;

  for (guint i = 0; i < 1000000; i++)
    {
      GObject *owner = test_object_new ();

      gassoc_take (owner, keys[0], head);
      head = owner;
    }
  g_assert_cmpuint (count_cycles (), ==, 0);

  gassoc_take (tail, keys[0], head);
  g_assert_cmpuint (count_cycles (), ==, 1);
  gassoc_remove (tail, keys[0]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (guint i = 0; i < N_NODES; i++)
    keys[i] = gassoc_key_new ("link", G_TYPE_OBJECT);

  g_test_add_func ("/cycles/path", test_path);
  g_test_add_func ("/cycles/random-graphs", test_random_graphs);
  g_test_add_func ("/cycles/million-in-one-chain", test_million_in_one_chain);

  return g_test_run ();
}
