/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A GTK program around one of the manual's examples. The linker's --wrap=main makes this the
 * program's start, and the example's main() a function that it can call. */

#include "support.h"
#include "toolkit.h"

int __real_main (int argc, char **argv);
int __wrap_main (int argc, char **argv);

static void
run_example (void)
{
  char name[] = "example";

  g_assert_cmpint (__real_main (1, (char *[]){ name, NULL }), ==, 0);
}

static void
test_before_init (void)
{
  if (!test_in_subprocess ())
    return;

  run_example ();
  test_init_gtk ();
  test_assert_gtk_works ();
}

static void
test_with_window_open (void)
{
  if (!test_in_subprocess ())
    return;

  test_init_gtk ();
  test_open_window ();
  run_example ();
  test_assert_gtk_works ();
}

int
__wrap_main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/example/before-init", test_before_init);
  g_test_add_func ("/example/with-window-open", test_with_window_open);

  return g_test_run ();
}
