/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Holding the functions and closures that users give to a category. */

#include "gassoc-callback-private.h"

#include "gassoc-marshal-private.h"

/* Replaces a callback of @category. With a NULL @self, for a member that could not be added, this
 * only frees @data. */
void
gassoc_callback_set (GassocCategory *category,
                     GassocCallback *self,
                     GCallback function,
                     gpointer data,
                     GDestroyNotify destroy)
{
  GassocCallback old = { function, data, .destroy = destroy };

  if (self != NULL)
    {
      gassoc_keep_function_loaded (function);
      gassoc_keep_function_loaded (destroy);

      old = *self;
      *self = (GassocCallback){ function, data, destroy, old.next, .is_listed = TRUE };
      if (!old.is_listed)
        {
          self->next = category->callbacks;
          category->callbacks = self;
        }
    }

  if (old.destroy != NULL)
    old.destroy (old.data);
}

/* The callback's data is then the closure, which may be NULL. */
void
gassoc_callback_set_closure (GassocCategory *category, GassocCallback *self, GClosure *closure)
{
  gassoc_callback_set (category, self, NULL, gassoc_closure_hold (closure),
                       closure != NULL ? (GDestroyNotify) g_closure_unref : NULL);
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
    g_closure_set_marshal (closure, gassoc_marshal);

  if (closure->marshal == gassoc_marshal || closure->marshal == g_cclosure_marshal_generic)
    gassoc_keep_loaded (((GCClosure *) closure)->callback);
  else
    gassoc_keep_function_loaded (closure->marshal);

  return closure;
}

/* At the install: decides which calls are counted. That takes time, so it is done only where an
 * uninstall would have data to free. A callback with no destroy function may share another's data. */
void
gassoc_callbacks_seal (GassocCategory *category)
{
  gboolean frees_data = FALSE;

  for (GassocCallback *each = category->callbacks; each != NULL; each = each->next)
    frees_data = frees_data || (each->destroy != NULL && !category->is_permanent);

  for (GassocCallback *each = category->callbacks; frees_data && each != NULL; each = each->next)
    each->is_counted = each->destroy != NULL || each->data != NULL;
}

/* Fails if the data is gone. The count is sequentially consistent, so the last user sees all that
 * the others did. */
gboolean
gassoc_callbacks_ref (GassocCategory *category)
{
  guint n_users = category->n_users;

  while (n_users > 0)
    if (atomic_compare_exchange_weak (&category->n_users, &n_users, n_users + 1))
      return TRUE;

  return FALSE;
}

void
gassoc_callbacks_unref (GassocCategory *category)
{
  if (atomic_fetch_sub (&category->n_users, 1) == 1)
    gassoc_category_release_callbacks (category);
}
