/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Hooks, change callbacks, coercions and trees that are closures. */

#include "gassoc-call-private.h"

#include "gassoc/category/gassoc-callback-private.h"

#include <gassoc/gassoc-override.h>
#include <gassoc/gassoc-script.h>

static void
run_constructed (GObject *object, gpointer closure)
{
  gassoc_call_when_possible (closure, object, 0, NULL);
}

/**
 * gassoc_category_on_constructed_closure:
 * @self: a category that is not installed
 * @hook: (transfer none): takes the object; a floating reference is sunk
 *
 * As gassoc_category_on_constructed(), with a closure. For an object that another thread makes, a
 * closure of gjs's runs from the main loop.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_on_constructed_closure (GassocCategory *self, GClosure *hook)
{
  g_return_if_fail (hook != NULL);

  gassoc_category_on_constructed (self, run_constructed, gassoc_closure_hold (hook),
                                  gassoc_call_release);
}

static void
run_dispose (GObject *object, gpointer closure)
{
  if (gassoc_call_is_possible (closure))
    gassoc_call (closure, object, 0, NULL, NULL);
}

/**
 * gassoc_category_on_dispose_closure:
 * @self: a category that is not installed
 * @hook: (transfer none): takes the object; a floating reference is sunk
 *
 * As gassoc_category_on_dispose(), with a closure. One of gjs's does not run for an object that its
 * collector or another thread disposes.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_on_dispose_closure (GassocCategory *self, GClosure *hook)
{
  g_return_if_fail (hook != NULL);

  gassoc_category_on_dispose (self, run_dispose, gassoc_closure_hold (hook), gassoc_call_release);
}

static void
run_changed (GObject *object, const GValue *old_value, const GValue *new_value, gpointer closure)
{
  GValue borrowed[] = { *old_value, *new_value };

  gassoc_call_when_possible (closure, object, G_N_ELEMENTS (borrowed), borrowed);
}

/**
 * gassoc_category_on_changed_closure:
 * @self: a category that is not installed
 * @property: the name of a stored property that has been added to it
 * @callback: (transfer none): takes the object, the old value and the new; a floating reference is
 *   sunk
 *
 * As gassoc_category_on_changed(), with a closure. For a change that its collector or another
 * thread makes, a closure of gjs's runs from the main loop.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_on_changed_closure (GassocCategory *self, const char *property, GClosure *callback)
{
  g_return_if_fail (callback != NULL);

  gassoc_category_on_changed (self, property, run_changed, gassoc_closure_hold (callback),
                              gassoc_call_release);
}

static void
run_coercion (GObject *object, GValue *value, gpointer closure)
{
  g_auto (GValue) written = G_VALUE_INIT;

  g_value_copy (value, g_value_init (&written, G_VALUE_TYPE (value)));
  gassoc_call (closure, object, 1, &written, value);
}

/**
 * gassoc_category_set_coercion_closure:
 * @self: a category that is not installed
 * @property: the name of a stored property that has been added to it
 * @coercion: (transfer none): takes the object and a value, and returns the value to store; a
 *   floating reference is sunk
 *
 * As gassoc_category_set_coercion(), with a closure.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_set_coercion_closure (GassocCategory *self,
                                      const char *property,
                                      GClosure *coercion)
{
  g_return_if_fail (coercion != NULL);

  gassoc_category_set_coercion (self, property, run_coercion, gassoc_closure_hold (coercion),
                                gassoc_call_release);
}

/* The result is borrowed from the tree. */
static GObject *
find_relative (GClosure *closure, GObject *object, const GValue *position)
{
  g_auto (GValue) relative = G_VALUE_INIT;

  gassoc_call (closure, object, position != NULL, position,
               g_value_init (&relative, G_TYPE_OBJECT));
  return g_value_get_object (&relative);
}

static GObject *
find_parent (GObject *object, gpointer closure)
{
  return find_relative (closure, object, NULL);
}

static GObject *
find_child (GObject *object, guint position, gpointer closure)
{
  GValue value = G_VALUE_INIT;

  g_value_set_uint (g_value_init (&value, G_TYPE_UINT), position);
  return find_relative (closure, object, &value);
}

/**
 * gassoc_category_set_tree_closures:
 * @self: a category that is not installed
 * @parent_property: (nullable): the property that notifies when an object's parent changes
 * @get_parent: (transfer none): takes an object, and returns its parent or %NULL
 * @get_child: (transfer none): takes an object and a position, as a #GassocChildFunc does
 *
 * As gassoc_category_set_tree_funcs(), with closures. Floating references are sunk.
 *
 * Thread safety: one thread at a time may build a category. A tree belongs to one thread.
 *
 * Since: 1.1
 */
void
gassoc_category_set_tree_closures (GassocCategory *self,
                                   const char *parent_property,
                                   GClosure *get_parent,
                                   GClosure *get_child)
{
  g_return_if_fail (get_parent != NULL && get_child != NULL);

  gassoc_category_set_tree_funcs (self, parent_property, find_parent,
                                  gassoc_closure_hold (get_parent), gassoc_call_release, find_child,
                                  gassoc_closure_hold (get_child), gassoc_call_release);
}
