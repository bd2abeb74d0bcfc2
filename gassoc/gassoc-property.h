/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-category.h>

G_BEGIN_DECLS

/**
 * GassocGetFunc:
 * @object: the object whose property is read
 * @value: a value of the property's type, to be set
 * @user_data: (closure): the data given with the function
 *
 * Computes a property.
 *
 * Thread safety: it runs on the reading thread, under no lock.
 *
 * Since: 1.0
 */
typedef void (*GassocGetFunc) (GObject *object, GValue *value, gpointer user_data);

/**
 * GassocSetFunc:
 * @object: the object whose property is written
 * @value: the new value, validated already
 * @user_data: (closure): the data given with the function
 *
 * Takes the new value of a computed property.
 *
 * Thread safety: it runs on the writing thread, under no lock.
 *
 * Since: 1.0
 */
typedef void (*GassocSetFunc) (GObject *object, const GValue *value, gpointer user_data);

GASSOC_API
GassocKey *
gassoc_category_add_property (GassocCategory *self, GParamSpec *pspec, GassocPolicy policy);
GASSOC_API
GassocKey *gassoc_category_add (GassocCategory *self,
                                const char *name,
                                GType type,
                                const GValue *default_value,
                                GassocPolicy policy);
GASSOC_API
GassocKey *gassoc_category_add_full (GassocCategory *self,
                                     const char *name,
                                     const char *nick,
                                     const char *blurb,
                                     GType type,
                                     const GValue *minimum,
                                     const GValue *maximum,
                                     const GValue *default_value,
                                     GParamFlags flags,
                                     GassocPolicy policy);
GASSOC_API
GassocKey *gassoc_category_add_from_template (GassocCategory *self,
                                              GType template_type,
                                              const char *name,
                                              GassocPolicy policy);
GASSOC_API
GassocKey *gassoc_find_key (GType type, const char *name);

GASSOC_API
void gassoc_category_add_computed (GassocCategory *self,
                                   GParamSpec *pspec,
                                   GassocGetFunc get,
                                   GassocSetFunc set,
                                   gpointer user_data,
                                   GDestroyNotify destroy);
GASSOC_API
void gassoc_category_add_getter (GassocCategory *self,
                                 const char *name,
                                 GType type,
                                 GassocGetFunc get,
                                 gpointer user_data,
                                 GDestroyNotify destroy);
GASSOC_API
void gassoc_category_add_setter (GassocCategory *self,
                                 const char *name,
                                 GassocSetFunc set,
                                 gpointer user_data,
                                 GDestroyNotify destroy);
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
GASSOC_API
void
gassoc_category_add_dependency (GassocCategory *self, const char *computed, const char *source);

G_END_DECLS
