/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-method.h>

G_BEGIN_DECLS

GASSOC_API
gboolean gassoc_try_set_value (GObject *object,
                               GassocKey *key,
                               const GValue *value,
                               GassocPolicy policy,
                               GError **error);
GASSOC_API
gboolean gassoc_try_get_value (GObject *object, GassocKey *key, GValue *value, GError **error);
GASSOC_API
gboolean gassoc_try_has (GObject *object, GassocKey *key, GError **error);
GASSOC_API
gboolean gassoc_try_remove (GObject *object, GassocKey *key, GError **error);
GASSOC_API
gboolean gassoc_type_try_get_value (GType type, GassocKey *key, GValue *value, GError **error);

GASSOC_API
gboolean gassoc_register_copier_closure (GType type, GClosure *copy, GError **error);
GASSOC_API
void gassoc_category_add_getter_closure (GassocCategory *self,
                                         const char *name,
                                         GType type,
                                         GClosure *get);
GASSOC_API
void gassoc_category_add_setter_closure (GassocCategory *self, const char *name, GClosure *set);
GASSOC_API
void gassoc_category_add_computed_full (GassocCategory *self,
                                        const char *name,
                                        const char *nick,
                                        const char *blurb,
                                        GType type,
                                        const GValue *minimum,
                                        const GValue *maximum,
                                        GParamFlags flags,
                                        GClosure *get,
                                        GClosure *set);
GASSOC_AVAILABLE_IN_1_1
GassocSelector *gassoc_selector_try_intern (const char *name,
                                            GType return_type,
                                            guint n_params,
                                            const GType *param_types,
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
