/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-category.h>

G_BEGIN_DECLS

GASSOC_API
void gassoc_category_add_signal (GassocCategory *self,
                                 const char *name,
                                 GSignalFlags flags,
                                 GType return_type,
                                 guint n_params,
                                 ...);
GASSOC_API
void gassoc_category_add_signalv (GassocCategory *self,
                                  const char *name,
                                  GSignalFlags flags,
                                  GType return_type,
                                  guint n_params,
                                  const GType *param_types);
GASSOC_API
void
gassoc_category_set_default_handler (GassocCategory *self, const char *name, GClosure *handler);
GASSOC_API
void gassoc_category_set_accumulator (GassocCategory *self,
                                      const char *name,
                                      GSignalAccumulator accumulator,
                                      gpointer user_data,
                                      GDestroyNotify destroy);

G_END_DECLS
