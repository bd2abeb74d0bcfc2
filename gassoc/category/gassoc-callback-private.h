/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-category-private.h"

void gassoc_callback_set (GassocCategory *category,
                          GassocCallback *self,
                          GCallback function,
                          gpointer data,
                          GDestroyNotify destroy);
void
gassoc_callback_set_closure (GassocCategory *category, GassocCallback *self, GClosure *closure);
GClosure *gassoc_closure_hold (GClosure *closure);

void gassoc_callbacks_seal (GassocCategory *category);
gboolean gassoc_callbacks_ref (GassocCategory *category);
void gassoc_callbacks_unref (GassocCategory *category);

/* Begins a call, unless the category has been uninstalled. The callback's data then lasts until
 * gassoc_callback_leave(). */
static inline gboolean
gassoc_callback_enter (GassocCategory *category, const GassocCallback *self)
{
  return G_LIKELY (category->state == GASSOC_CATEGORY_INSTALLED) &&
         (!self->is_counted || gassoc_callbacks_ref (category));
}

static inline void
gassoc_callback_leave (GassocCategory *category, const GassocCallback *self)
{
  if (self->is_counted)
    gassoc_callbacks_unref (category);
}
