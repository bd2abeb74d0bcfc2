/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-method.h>
#include <gassoc/gassoc-property.h>

G_BEGIN_DECLS

/**
 * GassocMethodFunc:
 * @object: the instance
 * @args: (array length=n_args): the arguments, which have the selector's types
 * @n_args: their number
 * @user_data: (closure): the data given with the function
 *
 * A method of any signature.
 *
 * Thread safety: it runs on the calling thread, under no lock.
 *
 * Returns: (transfer full) (nullable): the result, which is converted to the selector's type; or
 *   %NULL for none
 *
 * Since: 1.1
 */
typedef GValue *(*GassocMethodFunc) (GObject *object,
                                     const GValue *args,
                                     guint n_args,
                                     gpointer user_data);

/**
 * GassocClassMethodFunc:
 * @type: the type that it is called on
 * @args: (array length=n_args): the arguments, which have the selector's types
 * @n_args: their number
 * @user_data: (closure): the data given with the function
 *
 * A class method of any signature.
 *
 * Thread safety: it runs on the calling thread, under no lock.
 *
 * Returns: (transfer full) (nullable): the result, as for a #GassocMethodFunc
 *
 * Since: 1.1
 */
typedef GValue *(*GassocClassMethodFunc) (GType type,
                                          const GValue *args,
                                          guint n_args,
                                          gpointer user_data);

/**
 * GassocChildFunc:
 * @object: an object of the tree
 * @position: which of its children is wanted; they are asked for in order, from 0
 * @user_data: (closure): the data given with the function
 *
 * Finds one of the objects whose parent is @object. It must not change the tree.
 *
 * Thread safety: it runs on the tree's thread, under no lock.
 *
 * Returns: (transfer none) (nullable): the child, or %NULL after the last
 *
 * Since: 1.1
 */
typedef GObject *(*GassocChildFunc) (GObject *object, guint position, gpointer user_data);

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

GASSOC_AVAILABLE_IN_1_1
void gassoc_script_get_value (GObject *object,
                              GassocKey *key,
                              gboolean *found,
                              GValue **value,
                              GError **error);
GASSOC_AVAILABLE_IN_1_1
void gassoc_script_type_get_value (GType type,
                                   GassocKey *key,
                                   gboolean *found,
                                   GValue **value,
                                   GError **error);
GASSOC_AVAILABLE_IN_1_1
gboolean gassoc_script_invoke_method (GObject *object,
                                      GType from,
                                      GassocSelector *selector,
                                      guint n_args,
                                      const GValue *args,
                                      GValue **result,
                                      GError **error);
GASSOC_AVAILABLE_IN_1_1
gboolean gassoc_script_invoke_class_method (GType type,
                                            GType from,
                                            GassocSelector *selector,
                                            guint n_args,
                                            const GValue *args,
                                            GValue **result,
                                            GError **error);
GASSOC_AVAILABLE_IN_1_1
void gassoc_category_add_method_func (GassocCategory *self,
                                      GassocSelector *selector,
                                      GassocMethodFunc func,
                                      gpointer user_data,
                                      GDestroyNotify destroy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_category_add_class_method_func (GassocCategory *self,
                                            GassocSelector *selector,
                                            GassocClassMethodFunc func,
                                            gpointer user_data,
                                            GDestroyNotify destroy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_category_set_tree_funcs (GassocCategory *self,
                                     const char *parent_property,
                                     GassocParentFunc get_parent,
                                     gpointer parent_data,
                                     GDestroyNotify parent_destroy,
                                     GassocChildFunc get_child,
                                     gpointer child_data,
                                     GDestroyNotify child_destroy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_category_use_widget_tree (GassocCategory *self);

#ifndef __GTK_DOC_IGNORE__
#ifndef __GI_SCANNER__
/* For the C that valac writes, and nothing else. */
typedef struct _gassoc_private_typed_key gassoc_private_typed_key;

GASSOC_AVAILABLE_IN_1_1
gassoc_private_typed_key *gassoc_private_typed_key_new (GType type,
                                                        GBoxedCopyFunc copy,
                                                        GDestroyNotify free,
                                                        const char *name,
                                                        GassocPolicy policy);
GASSOC_AVAILABLE_IN_1_1
gassoc_private_typed_key *gassoc_private_typed_key_intern (GType type,
                                                           GBoxedCopyFunc copy,
                                                           GDestroyNotify free,
                                                           const char *name,
                                                           GassocPolicy policy);
GASSOC_AVAILABLE_IN_1_1
GassocKey *gassoc_private_typed_key_get_key (gassoc_private_typed_key *self);
GASSOC_AVAILABLE_IN_1_1
gpointer gassoc_private_typed_key_get (gassoc_private_typed_key *self, GObject *object);
GASSOC_AVAILABLE_IN_1_1
void
gassoc_private_typed_key_set (gassoc_private_typed_key *self, GObject *object, gconstpointer item);
GASSOC_AVAILABLE_IN_1_1
gboolean gassoc_private_typed_key_has (gassoc_private_typed_key *self, GObject *object);
GASSOC_AVAILABLE_IN_1_1
gboolean gassoc_private_typed_key_remove (gassoc_private_typed_key *self, GObject *object);
GASSOC_AVAILABLE_IN_1_1
gassoc_private_typed_key *gassoc_private_add_stored (GassocCategory *self,
                                                     GType type,
                                                     GBoxedCopyFunc copy,
                                                     GDestroyNotify free,
                                                     const char *name,
                                                     gconstpointer default_item,
                                                     GassocPolicy policy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_private_add_computed (GassocCategory *self,
                                  GType type,
                                  GBoxedCopyFunc copy,
                                  GDestroyNotify free,
                                  const char *name,
                                  gpointer get,
                                  gpointer get_data,
                                  GDestroyNotify get_destroy,
                                  gpointer set,
                                  gpointer set_data,
                                  GDestroyNotify set_destroy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_private_watch (GassocCategory *self,
                           gassoc_private_typed_key *key,
                           gpointer func,
                           gpointer data,
                           GDestroyNotify destroy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_private_coerce (GassocCategory *self,
                            gassoc_private_typed_key *key,
                            gpointer func,
                            gpointer data,
                            GDestroyNotify destroy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_private_set (GType type,
                         GBoxedCopyFunc copy,
                         GDestroyNotify free,
                         GObject *object,
                         GassocKey *key,
                         gconstpointer item,
                         GassocPolicy policy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_private_type_set (GType type,
                              GBoxedCopyFunc copy,
                              GDestroyNotify free,
                              GType owner,
                              GassocKey *key,
                              gconstpointer item,
                              GassocPolicy policy);
GASSOC_AVAILABLE_IN_1_1
gboolean gassoc_private_compare_and_set (GType type,
                                         GBoxedCopyFunc copy,
                                         GDestroyNotify free,
                                         GObject *object,
                                         GassocKey *key,
                                         gconstpointer expected,
                                         gconstpointer item,
                                         GassocPolicy policy);
#endif
#endif

G_END_DECLS
