/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-method.h>

G_BEGIN_DECLS

GASSOC_API
gboolean gassoc_fetch_value (GObject *object,
                             GType type,
                             GassocKey *key,
                             GValue *store,
                             const GValue **value,
                             GError **error);
GASSOC_API
gboolean gassoc_fetch_property (GObject *object,
                                const char *name,
                                GValue *store,
                                const GValue **value,
                                GError **error);
GASSOC_API
gboolean gassoc_fetch_result (GObject *object,
                              GType type,
                              GType from,
                              GassocSelector *selector,
                              guint n_args,
                              const GValue **args,
                              GValue *store,
                              const GValue **result,
                              GError **error);
GASSOC_API
gboolean
gassoc_try_set_property (GObject *object, const char *name, const GValue *value, GError **error);
GASSOC_API
GObject *gassoc_try_adapt (GObject *object, GType iface, GError **error);
GASSOC_API
void gassoc_category_add_class_method_by_type_name (GassocCategory *self,
                                                    GassocSelector *selector,
                                                    GClosure *method);
GASSOC_API
void gassoc_category_set_accumulator_closures (GassocCategory *self,
                                               const char *name,
                                               GClosure *combine,
                                               GClosure *proceed);

G_END_DECLS
