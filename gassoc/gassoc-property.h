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

/**
 * GassocChangedFunc:
 * @object: the object whose property has changed
 * @old_value: what a read gave before; %NULL inside, for a weak value that has died
 * @new_value: what a read gives now
 * @user_data: (closure): the data given with the function
 *
 * Acts on a change of a stored property.
 *
 * Thread safety: it runs on the writing thread, under no lock.
 *
 * Since: 1.1
 */
typedef void (*GassocChangedFunc) (GObject *object,
                                   const GValue *old_value,
                                   const GValue *new_value,
                                   gpointer user_data);

/**
 * GassocCoerceFunc:
 * @object: the object whose property is written
 * @value: the value that is to be stored, which may be set to another
 * @user_data: (closure): the data given with the function
 *
 * Adjusts a value on its way into a stored property.
 *
 * Thread safety: it runs on the writing thread, under no lock.
 *
 * Since: 1.1
 */
typedef void (*GassocCoerceFunc) (GObject *object, GValue *value, gpointer user_data);

/**
 * GassocParentFunc:
 * @object: an object of the tree
 * @user_data: (closure): the data given with the function
 *
 * Finds the object that another inherits from. It must not change the tree.
 *
 * Thread safety: it runs on the tree's thread, under no lock.
 *
 * Returns: (transfer none) (nullable): the parent, or %NULL for a root
 *
 * Since: 1.1
 */
typedef GObject *(*GassocParentFunc) (GObject *object, gpointer user_data);

/**
 * GassocChildrenFunc:
 * @object: an object of the tree
 * @children: (element-type GObject) (transfer none): an empty array, to add borrowed children to
 * @user_data: (closure): the data given with the function
 *
 * Lists the objects whose parent is @object. It must not change the tree.
 *
 * Thread safety: it runs on the tree's thread, under no lock.
 *
 * Since: 1.1
 */
typedef void (*GassocChildrenFunc) (GObject *object, GPtrArray *children, gpointer user_data);

GASSOC_API
GassocKey *
gassoc_category_add_property (GassocCategory *self, GParamSpec *pspec, GassocPolicy policy);
GASSOC_API
GassocKey *gassoc_category_add (GassocCategory *self,
                                const char *name,
                                GType type,
                                const GValue *default_value,
                                GassocPolicy policy);
GASSOC_AVAILABLE_IN_1_1
GassocKey *gassoc_category_add_with_default (GassocCategory *self,
                                             const char *name,
                                             GType type,
                                             GassocPolicy policy,
                                             ...);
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

GASSOC_AVAILABLE_IN_1_1
void gassoc_category_set_listed (GassocCategory *self, const char *property);
GASSOC_AVAILABLE_IN_1_1
void gassoc_category_on_changed (GassocCategory *self,
                                 const char *property,
                                 GassocChangedFunc func,
                                 gpointer user_data,
                                 GDestroyNotify destroy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_category_set_coercion (GassocCategory *self,
                                   const char *property,
                                   GassocCoerceFunc func,
                                   gpointer user_data,
                                   GDestroyNotify destroy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_category_set_inherited (GassocCategory *self, const char *property);
GASSOC_AVAILABLE_IN_1_1
void gassoc_category_set_tree (GassocCategory *self,
                               const char *parent_property,
                               GassocParentFunc get_parent,
                               GassocChildrenFunc list_children,
                               gpointer user_data,
                               GDestroyNotify destroy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_reparented (gpointer object);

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
void
gassoc_category_add_dependency (GassocCategory *self, const char *computed, const char *source);

G_END_DECLS
