/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The rules that hold in every kind of tree. */

#include "scene.h"

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  tree_init ();

  add_changed_tests ();
  add_inherited_tests ();
  add_context_tests ();

  return g_test_run ();
}
