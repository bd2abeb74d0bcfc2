/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-category.h>

G_BEGIN_DECLS

#define GASSOC_TYPE_SELECTOR (gassoc_selector_get_type ())

/**
 * GassocSelector:
 *
 * The name and the signature of a method. A selector lives as long as the process.
 *
 * Since: 1.0
 */
typedef struct _GassocSelector GassocSelector;

GASSOC_API
GType gassoc_selector_get_type (void);
GASSOC_API
GassocSelector *gassoc_selector_intern (const char *name, GType return_type, guint n_params, ...);
GASSOC_API
GassocSelector *gassoc_selector_internv (const char *name,
                                         GType return_type,
                                         guint n_params,
                                         const GType *param_types,
                                         GError **error);
GASSOC_API
GassocSelector *gassoc_selector_find (const char *name);
GASSOC_API
const char *gassoc_selector_get_name (GassocSelector *selector);
GASSOC_API
GType gassoc_selector_get_return_type (GassocSelector *selector);
GASSOC_API
const GType *gassoc_selector_get_param_types (GassocSelector *selector, guint *n_params);

GASSOC_API
void gassoc_category_add_method (GassocCategory *self, GassocSelector *selector, GCallback method);
GASSOC_API
void
gassoc_category_add_class_method (GassocCategory *self, GassocSelector *selector, GCallback method);
GASSOC_API
void gassoc_category_add_method_closure (GassocCategory *self,
                                         GassocSelector *selector,
                                         GClosure *method);
GASSOC_API
void gassoc_category_add_class_method_closure (GassocCategory *self,
                                               GassocSelector *selector,
                                               GClosure *method);

GASSOC_API
GCallback gassoc_lookup_method (GType type, GassocSelector *selector);
GASSOC_API
GCallback gassoc_lookup_class_method (GType type, GassocSelector *selector);
GASSOC_API
gboolean gassoc_has_method (GType type, GassocSelector *selector);
GASSOC_API
gboolean gassoc_has_class_method (GType type, GassocSelector *selector);
GASSOC_API
gboolean gassoc_invoke_method (GObject *object,
                               GType from,
                               GassocSelector *selector,
                               guint n_args,
                               const GValue *args,
                               GValue *result,
                               GError **error);
GASSOC_API
gboolean gassoc_invoke_class_method (GType type,
                                     GType from,
                                     GassocSelector *selector,
                                     guint n_args,
                                     const GValue *args,
                                     GValue *result,
                                     GError **error);

G_END_DECLS
