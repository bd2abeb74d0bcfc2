/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The manager alone, with addresses that no allocator here would give: it never follows them. */

#include "gassoc/storage/gassoc-manager-private.h"

#define TAG_SHIFT 56

/* The least distance between two owners, and how many fit a row. */
#define GRAIN (2 * GASSOC_ALIGNMENT)
#define ROW (GASSOC_ROW_SPAN / 2)

static GassocMap *
lookup (guintptr address)
{
  GassocMap *map;

  return gassoc_manager_lookup ((gpointer) address, &map) ? map : NULL;
}

static void
assert_apart (guintptr first, guintptr second)
{
  static alignas (GASSOC_ALIGNMENT) GassocMap one, other;
  GassocMap *maps[] = { &one, &other };

  g_assert_true (gassoc_manager_insert ((gpointer) first, maps[0]));
  g_assert_null (lookup (second));
  g_assert_true (gassoc_manager_insert ((gpointer) second, maps[1]));
  g_assert_false (gassoc_manager_insert ((gpointer) first, maps[1]));

  g_assert_true (lookup (first) == maps[0]);
  gassoc_manager_remove ((gpointer) first, maps[0]);
  g_assert_null (lookup (first));
  g_assert_true (lookup (second) == maps[1]);
  gassoc_manager_remove ((gpointer) second, maps[1]);
}

static void
test_neighbours (void)
{
  for (guintptr address = 0x1000; address < 0x1100; address += GASSOC_ALIGNMENT)
    assert_apart (address, address + GRAIN);

  assert_apart (-(guintptr) GRAIN, -(guintptr) (2 * GRAIN));
}

/* Owners come, fall into doubt and go at random, in two rows. So every form of a row is reached from
 * every other. */
static void
test_rows (void)
{
  static struct
  {
    alignas (GASSOC_ALIGNMENT) GassocMap map;
  } maps[2 * ROW];
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  GassocMap *expected[G_N_ELEMENTS (maps)] = { NULL };

  for (guint step = 0; step < 100000; step++)
    {
      gsize i = (gsize) g_rand_int_range (rand, 0, G_N_ELEMENTS (maps));
      gpointer owner = (gpointer) (0x4000 + i * GRAIN);
      gboolean is_in_doubt = expected[i] == &gassoc_manager_doubtful_map;
      int choice = g_rand_int_range (rand, 0, 6);

      if (choice < 2)
        {
          g_assert_cmpint (gassoc_manager_insert (owner, &maps[i].map), ==,
                           expected[i] == NULL || is_in_doubt);
          expected[i] = &maps[i].map;
        }
      else if (expected[i] != NULL && choice == 2)
        {
          gassoc_manager_doubt (owner, &maps[i].map);
          expected[i] = &gassoc_manager_doubtful_map;
        }
      else if (expected[i] != NULL)
        {
          g_assert_cmpint (gassoc_manager_remove (owner, &maps[i].map), ==, is_in_doubt);
          expected[i] = NULL;
        }

      for (gsize j = 0; j < G_N_ELEMENTS (maps); j++)
        g_assert_true (lookup (0x4000 + j * GRAIN) == expected[j]);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++)
    if (expected[i] != NULL)
      gassoc_manager_remove ((gpointer) (0x4000 + i * GRAIN), &maps[i].map);
}

static atomic_bool is_done;

static gpointer
come_and_go (gpointer resident)
{
  static alignas (GASSOC_ALIGNMENT) GassocMap map;
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint step = 0; step < 200; step++)
    {
      /* First in the other half only, since one in the same crowds the row for as long as the resident stays. */
      guintptr distance = step < 150 ? 2 : 1;
      gpointer owner = (gpointer) ((guintptr) resident ^
                                   (guintptr) g_rand_int_range (rand, (int) distance, ROW) * GRAIN);

      g_assert_true (gassoc_manager_insert (owner, &map));
      gassoc_manager_remove (owner, &map);
    }

  is_done = TRUE;
  return NULL;
}

/* An owner is found throughout, while its neighbours change the form of its row. */
static void
test_changing_rows (void)
{
  static alignas (GASSOC_ALIGNMENT) GassocMap map;

  for (guintptr round = 0; round < 200; round++)
    {
      guintptr resident = 0x5000 + round % ROW * GRAIN;
      GThread *thread;

      gassoc_manager_insert ((gpointer) resident, &map);
      is_done = FALSE;
      thread = g_thread_new ("neighbours", come_and_go, (gpointer) resident);
      for (guint n = 1; !is_done; n++)
        {
          g_assert_true (lookup (resident) == &map);
          if (n % 4096 == 0)
            g_thread_yield ();
        }

      g_thread_join (thread);
      gassoc_manager_remove ((gpointer) resident, &map);
    }
}

static void
test_every_bit_counts (void)
{
  for (guint bit = 5; bit < MIN (8 * sizeof (gpointer), TAG_SHIFT); bit++)
    assert_apart (0x10, 0x10 | (guintptr) 1 << bit);
}

/* A tag changes with each allocation, and must not make the manager start another table. */
static void
test_tags (void)
{
  GassocLeaf *leaf;

  assert_apart (0x2000, 0x3000);
  leaf = gassoc_manager_find_leaf ((gpointer) 0x2000);

  for (guint64 tag = 1; tag < 256; tag++)
    {
      guintptr tagged = (guintptr) (0x2000 | tag << TAG_SHIFT);

      assert_apart (tagged, 0x3000);
      g_assert_true (gassoc_manager_find_leaf ((gpointer) tagged) == leaf);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/manager/neighbours", test_neighbours);
  g_test_add_func ("/manager/rows", test_rows);
  g_test_add_func ("/manager/changing-rows", test_changing_rows);
  g_test_add_func ("/manager/every-bit-counts", test_every_bit_counts);
  g_test_add_func ("/manager/tags", test_tags);

  return g_test_run ();
}
