/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The manager alone, with addresses that no allocator here would give: it never follows them. */

#include "gassoc/storage/gassoc-manager-private.h"

#define TAG_SHIFT 56

static GassocMap *
lookup (guintptr address)
{
  GassocMap *map;

  return gassoc_manager_lookup ((gpointer) address, &map) ? map : NULL;
}

static void
assert_apart (guintptr first, guintptr second)
{
  static _Alignas(GASSOC_ALIGNMENT) GassocMap one, other;
  GassocMap *maps[] = { &one, &other };

  g_assert_true (gassoc_manager_insert ((gpointer) first, maps[0]));
  g_assert_null (lookup (second));
  g_assert_true (gassoc_manager_insert ((gpointer) second, maps[1]));
  g_assert_false (gassoc_manager_insert ((gpointer) first, maps[1]));

  g_assert_true (lookup (first) == maps[0]);
  gassoc_manager_remove ((gpointer) first);
  g_assert_null (lookup (first));
  g_assert_true (lookup (second) == maps[1]);
  gassoc_manager_remove ((gpointer) second);
}

static void
test_neighbours (void)
{
  for (guintptr address = 0x1000; address < 0x1100; address += GASSOC_ALIGNMENT)
    assert_apart (address, address + GASSOC_GRAIN);

  assert_apart (-(guintptr) GASSOC_GRAIN, -(guintptr) (2 * GASSOC_GRAIN));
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
  g_test_add_func ("/manager/every-bit-counts", test_every_bit_counts);
  g_test_add_func ("/manager/tags", test_tags);

  return g_test_run ();
}
