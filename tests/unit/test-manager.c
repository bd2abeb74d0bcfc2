/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The manager alone, with addresses that no allocator here would give: it never follows them. */

#include "gassoc/association/gassoc-manager-private.h"

static void
assert_apart (guintptr first, guintptr second)
{
  static GassocMap maps[2];

  g_assert_true (gassoc_manager_insert ((gpointer) first, &maps[0]));
  g_assert_null (gassoc_manager_lookup ((gpointer) second));
  g_assert_true (gassoc_manager_insert ((gpointer) second, &maps[1]));
  g_assert_false (gassoc_manager_insert ((gpointer) first, &maps[1]));

  g_assert_true (gassoc_manager_lookup ((gpointer) first) == &maps[0]);
  gassoc_manager_remove ((gpointer) first);
  g_assert_null (gassoc_manager_lookup ((gpointer) first));
  g_assert_true (gassoc_manager_lookup ((gpointer) second) == &maps[1]);
  gassoc_manager_remove ((gpointer) second);
}

static void
test_neighbours (void)
{
  for (guintptr address = 0x1000; address < 0x1100; address += G_ALIGNOF (GObject))
    assert_apart (address, address + sizeof (GObject));

  assert_apart (-(guintptr) sizeof (GObject), -(guintptr) (2 * sizeof (GObject)));
}

static void
test_every_bit_counts (void)
{
  for (guint bit = 5; bit < 8 * sizeof (gpointer); bit++)
    assert_apart (0x10, 0x10 | (guintptr) 1 << bit);
}

static void
test_tags (void)
{
  for (guintptr tag = 1; tag < 16; tag++)
    assert_apart (0x2000, 0x2000 | tag << (8 * sizeof (gpointer) - 8));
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
