/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-category.h>

G_BEGIN_DECLS

GASSOC_API
void gassoc_category_add_interface (GassocCategory *self, GType iface, GInterfaceInitFunc init);
GASSOC_API
void gassoc_category_add_adapter (GassocCategory *self,
                                  GType iface,
                                  GassocFactory factory,
                                  gpointer user_data,
                                  GDestroyNotify destroy);
GASSOC_API
gpointer gassoc_adapt (gpointer object, GType iface);

G_END_DECLS
