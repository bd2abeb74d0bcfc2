/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A library whose constructor runs the program's code, under the loader's lock. */

#include "definition.h"

__attribute__ ((constructor)) static void
construct (void)
{
  program_on_constructor ();
}
