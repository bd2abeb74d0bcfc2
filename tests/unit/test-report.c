/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GASSOC_DEBUG, on a program that knows nothing of it. */

#include "fixtures.h"

static GObject *leaked;

static void
careless_program (void)
{
  GassocKey *key = gassoc_key_new ("link", G_TYPE_OBJECT);
  g_autoptr (GObject) tidy = g_object_new (G_TYPE_MENU, NULL);
  GObject *other = test_object_new ();

  leaked = g_object_new (G_TYPE_FILE_INFO, NULL);
  gassoc_set_int (leaked, install_count (G_TYPE_FILE_INFO), 1);
  gassoc_take (leaked, key, other);
  gassoc_set (other, key, leaked, GASSOC_POLICY_RETAIN);

  gassoc_take (tidy, key, test_object_new ());
  gassoc_type_set (G_TYPE_MENU, gassoc_key_new ("label", G_TYPE_STRING), "a", GASSOC_POLICY_COPY);
}

static void
run_with (const char *flags)
{
  g_setenv ("GASSOC_DEBUG", flags, TRUE);
  g_test_trap_subprocess ("/report/subprocess/program", 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed ();
}

static void
test_flags (void)
{
  run_with ("");
  g_test_trap_assert_stderr_unmatched ("*gassoc*");

  run_with ("cycles");
  g_test_trap_assert_stderr ("gassoc: retain cycle: *GFileInfo 0x* --link--> GObject*\n");
  g_test_trap_assert_stderr_unmatched ("*alive*");

  run_with ("leaks");
  g_test_trap_assert_stderr (
      "*gassoc: alive at exit: GFileInfo 0x* holds app-count (assign), link (retain)\n*");
  g_test_trap_assert_stderr_unmatched ("*GMenu*");
  g_test_trap_assert_stderr_unmatched ("*label*");

  run_with ("categories");
  g_test_trap_assert_stderr ("gassoc: installed category app on GFileInfo: property app-count\n");

  run_with ("cycles,leaks,categories");
  g_test_trap_assert_stderr ("*installed*cycle*alive*");

  run_with ("help");
  g_test_trap_assert_stderr ("*cycles*leaks*categories*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/report/flags", test_flags);
  g_test_add_func ("/report/subprocess/program", careless_program);

  return g_test_run ();
}
