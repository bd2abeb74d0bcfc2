/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Holding the functions and closures that users give to a category. */

#include "gassoc-callback-private.h"

#include "gassoc/base/gassoc-module-private.h"

/* With a NULL @self, for a member that could not be added, this only frees @data. */
void
gassoc_callback_set (GassocCallback *self,
                     GCallback function,
                     gpointer data,
                     GDestroyNotify destroy)
{
  GassocCallback fresh = { function, data, destroy };

  gassoc_callback_clear (self != NULL ? self : &fresh);
  if (self != NULL)
    {
      gassoc_keep_function_loaded (function);
      *self = fresh;
    }
}

void
gassoc_callback_clear (GassocCallback *self)
{
  if (self->destroy != NULL)
    self->destroy (self->data);
}

/* Returns a reference on @closure, which may be NULL, sunk and ready to be invoked. */
GClosure *
gassoc_closure_hold (GClosure *closure)
{
  if (closure == NULL)
    return NULL;

  g_closure_ref (closure);
  g_closure_sink (closure);

  if (G_CLOSURE_NEEDS_MARSHAL (closure))
    g_closure_set_marshal (closure, g_cclosure_marshal_generic);

  if (closure->marshal == g_cclosure_marshal_generic)
    gassoc_keep_loaded (((GCClosure *) closure)->callback);
  else
    gassoc_keep_function_loaded (closure->marshal);

  return closure;
}
