/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Forms of calls whose callbacks a compiled binding can make safe: each has a type, and its own
 * data. */

#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/category/gassoc-category-private.h"

#include <gassoc/gassoc-script.h>

typedef struct
{
  GClosure closure;
  GCallback function;
  GDestroyNotify destroy;
} Method;

static void
marshal_method (GClosure *closure,
                GValue *result,
                guint n_values,
                const GValue *values,
                gpointer hint G_GNUC_UNUSED,
                gpointer marshal_data G_GNUC_UNUSED)
{
  GCallback function = ((Method *) closure)->function;
  g_autofree char *cause = NULL;
  GValue *returned;

  if (G_VALUE_HOLDS_GTYPE (values))
    returned = ((GassocClassMethodFunc) function) (g_value_get_gtype (values), values + 1,
                                                   n_values - 1, closure->data);
  else
    returned = ((GassocMethodFunc) function) (g_value_get_object (values), values + 1, n_values - 1,
                                              closure->data);

  if (returned == NULL)
    return;

  if (result != NULL && !gassoc_convert (returned, result, &cause))
    {
      g_value_reset (result);
      gassoc_fail (GASSOC_CRITICAL, GASSOC_ERROR_REFUSED, "A method gave a wrong result: %s",
                   cause);
    }
  g_boxed_free (G_TYPE_VALUE, returned);
}

static void
finalize_method (gpointer data, GClosure *closure)
{
  if (((Method *) closure)->destroy != NULL)
    ((Method *) closure)->destroy (data);
}

/* Returns a floating closure. */
static GClosure *
method_new (GCallback function, gpointer data, GDestroyNotify destroy)
{
  Method *self = (Method *) g_closure_new_simple (sizeof *self, data);

  gassoc_keep_function_loaded (function);
  gassoc_keep_function_loaded (destroy);
  self->function = function;
  self->destroy = destroy;
  g_closure_set_marshal (&self->closure, marshal_method);
  g_closure_add_finalize_notifier (&self->closure, data, finalize_method);

  return &self->closure;
}

/**
 * gassoc_category_add_method_func:
 * @self: a category that is not installed
 * @selector: the method's name and signature
 * @func: (scope notified) (closure user_data) (destroy destroy): the method
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
 *
 * As gassoc_category_add_method_closure(), with a function of one type for every signature, such as
 * a lambda of Vala's.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_add_method_func (GassocCategory *self,
                                 GassocSelector *selector,
                                 GassocMethodFunc func,
                                 gpointer user_data,
                                 GDestroyNotify destroy)
{
  g_return_if_fail (func != NULL);

  gassoc_category_add_method_closure (self, selector,
                                      method_new (G_CALLBACK (func), user_data, destroy));
}

/**
 * gassoc_category_add_class_method_func:
 * @self: a category that is not installed
 * @selector: the method's name and signature
 * @func: (scope notified) (closure user_data) (destroy destroy): the class method
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
 *
 * As gassoc_category_add_method_func(), for a class method.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_add_class_method_func (GassocCategory *self,
                                       GassocSelector *selector,
                                       GassocClassMethodFunc func,
                                       gpointer user_data,
                                       GDestroyNotify destroy)
{
  g_return_if_fail (func != NULL);

  gassoc_category_add_class_method_closure (self, selector,
                                            method_new (G_CALLBACK (func), user_data, destroy));
}

typedef struct
{
  GassocParentFunc get_parent;
  gpointer parent_data;
  GDestroyNotify parent_destroy;
  GassocChildFunc get_child;
  gpointer child_data;
  GDestroyNotify child_destroy;
} Tree;

static GObject *
tree_get_parent (GObject *object, gpointer data)
{
  Tree *self = data;

  return self->get_parent (object, self->parent_data);
}

static void
tree_list_children (GObject *object, GPtrArray *children, gpointer data)
{
  Tree *self = data;
  GObject *child;

  for (guint i = 0; (child = self->get_child (object, i, self->child_data)) != NULL; i++)
    g_ptr_array_add (children, child);
}

static void
tree_free (gpointer data)
{
  Tree *self = data;

  if (self->parent_destroy != NULL)
    self->parent_destroy (self->parent_data);
  if (self->child_destroy != NULL)
    self->child_destroy (self->child_data);
  g_free (self);
}

/**
 * gassoc_category_set_tree_funcs:
 * @self: a category that is not installed
 * @parent_property: (nullable): the property that notifies when an object's parent changes
 * @get_parent: (scope notified) (closure parent_data) (destroy parent_destroy): finds an object's
 *   parent
 * @parent_data: data for @get_parent
 * @parent_destroy: (nullable): frees @parent_data when the category is uninstalled, or dropped
 * @get_child: (scope notified) (closure child_data) (destroy child_destroy): finds its children
 * @child_data: data for @get_child
 * @child_destroy: (nullable): frees @child_data likewise
 *
 * As gassoc_category_set_tree(), with data for each function, and children by their position.
 *
 * Thread safety: one thread at a time may build a category. A tree belongs to one thread.
 *
 * Since: 1.1
 */
void
gassoc_category_set_tree_funcs (GassocCategory *self,
                                const char *parent_property,
                                GassocParentFunc get_parent,
                                gpointer parent_data,
                                GDestroyNotify parent_destroy,
                                GassocChildFunc get_child,
                                gpointer child_data,
                                GDestroyNotify child_destroy)
{
  Tree tree = { get_parent, parent_data, parent_destroy, get_child, child_data, child_destroy };

  g_return_if_fail (get_parent != NULL && get_child != NULL);

  gassoc_keep_function_loaded (get_parent);
  gassoc_keep_function_loaded (get_child);
  gassoc_category_set_tree (self, parent_property, tree_get_parent, tree_list_children,
                            g_memdup2 (&tree, sizeof tree), tree_free);
}
