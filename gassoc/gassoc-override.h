/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-macros.h>

G_BEGIN_DECLS

/**
 * GassocObjectFunc:
 * @object: the object that is being constructed or disposed
 * @user_data: (closure): the data given with the function
 *
 * A hook.
 *
 * Thread safety: it runs on the thread that constructs or disposes, under no lock.
 *
 * Since: 1.1
 */
typedef void (*GassocObjectFunc) (GObject *object, gpointer user_data);

GASSOC_AVAILABLE_IN_1_1
void gassoc_category_on_constructed (GassocCategory *self,
                                     GassocObjectFunc func,
                                     gpointer user_data,
                                     GDestroyNotify destroy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_category_on_dispose (GassocCategory *self,
                                 GassocObjectFunc func,
                                 gpointer user_data,
                                 GDestroyNotify destroy);
GASSOC_AVAILABLE_IN_1_1
void gassoc_category_add_override (GassocCategory *self,
                                   const char *name,
                                   GType declarer,
                                   gsize offset,
                                   GCallback func,
                                   GCallback *next);

G_END_DECLS

/**
 * GASSOC_OVERRIDE:
 * @category: a category that is not installed
 * @declarer: the #GType of the class or interface whose structure has the virtual function
 * @Struct: that structure, such as `GtkWidgetClass`
 * @member: the function's name in it
 * @func: the function to stand in its place
 * @next: the address of a static variable of the same type, through which @func goes on
 *
 * Calls gassoc_category_add_override(). It does not compile unless @func and `*next` have the type
 * of the virtual function.
 *
 * |[<!-- language="C" -->
 * GASSOC_OVERRIDE (category, G_TYPE_MENU_MODEL, GMenuModelClass, get_n_items,
 *                  get_few_items, &next_get_n_items);
 * ]|
 *
 * Since: 1.1
 */
#define GASSOC_OVERRIDE(category, declarer, Struct, member, func, next)   \
  gassoc_category_add_override (                                          \
      (category), #member, (declarer), G_STRUCT_OFFSET (Struct, member),  \
      G_CALLBACK (GASSOC_PRIVATE_LIKE (((Struct *) NULL)->member, func)), \
      (GCallback *) GASSOC_PRIVATE_LIKE (&((Struct *) NULL)->member, next))
