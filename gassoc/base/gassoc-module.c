/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-module-private.h"

#include <dlfcn.h>

/* Keys and categories are permanent, so the code and the static strings that they point to must be
 * too. Makes the module that holds @address, if there is one, stay in memory when it is closed. */
void
gassoc_keep_loaded (gconstpointer address)
{
  Dl_info info;
  gpointer module;

  if (address == NULL || dladdr (address, &info) == 0)
    return;

  /* This fails for the main program, which stays anyway. */
  module = dlopen (info.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  if (module != NULL)
    dlclose (module);
  else
    (void) dlerror ();
}
