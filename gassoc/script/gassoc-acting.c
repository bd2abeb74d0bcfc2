/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Hooks, change callbacks, coercions and trees as the overrides give them. Unlike a binding's own
 * callbacks, these closures are called only when their runtime can take the call. */

#include "gassoc-exports.h"

#include "gassoc-call-private.h"

#include "gassoc/category/gassoc-callback-private.h"

#include <gassoc/gassoc-override.h>
#include <gassoc/gassoc-script.h>

static void
run_constructed (GObject *object, gpointer closure)
{
  gassoc_call_when_possible (closure, object, 0, NULL);
}

static void
run_dispose (GObject *object, gpointer closure)
{
  if (gassoc_call_is_possible (closure))
    gassoc_call (closure, object, 0, NULL, NULL);
}

static void
run_changed (GObject *object, const GValue *old_value, const GValue *new_value, gpointer closure)
{
  GValue borrowed[] = { *old_value, *new_value };

  gassoc_call_when_possible (closure, object, G_N_ELEMENTS (borrowed), borrowed);
}

static void
run_coercion (GObject *object, GValue *value, gpointer closure)
{
  g_auto (GValue) written = G_VALUE_INIT;

  g_value_copy (value, g_value_init (&written, G_VALUE_TYPE (value)));
  gassoc_call (closure, object, 1, &written, value);
}

/**
 * gassoc_internal_add_callback:
 * @category: a category that is not installed
 * @role: "constructed", "dispose", "changed" or "coercion"
 * @property: (nullable): for the last two, the name of a stored property
 * @callback: takes what the function for that role does; a coercion returns the value to store
 */
void
gassoc_internal_add_callback (GassocCategory *category,
                              const char *role,
                              const char *property,
                              GClosure *callback)
{
  g_return_if_fail (role != NULL && callback != NULL);

  if (g_str_equal (role, "constructed"))
    gassoc_category_on_constructed (category, run_constructed, gassoc_closure_hold (callback),
                                    gassoc_call_release);
  else if (g_str_equal (role, "dispose"))
    gassoc_category_on_dispose (category, run_dispose, gassoc_closure_hold (callback),
                                gassoc_call_release);
  else if (g_str_equal (role, "changed"))
    gassoc_category_on_changed (category, property, run_changed, gassoc_closure_hold (callback),
                                gassoc_call_release);
  else if (g_str_equal (role, "coercion"))
    gassoc_category_set_coercion (category, property, run_coercion, gassoc_closure_hold (callback),
                                  gassoc_call_release);
  else
    g_return_if_reached ();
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
 * gassoc_internal_set_tree:
 * @category: a category that is not installed
 * @parent_property: (nullable): the property that notifies when an object's parent changes
 * @get_parent: takes an object, and returns its parent or %NULL
 * @get_child: takes an object and a position, as a #GassocChildFunc does
 */
void
gassoc_internal_set_tree (GassocCategory *category,
                          const char *parent_property,
                          GClosure *get_parent,
                          GClosure *get_child)
{
  g_return_if_fail (get_parent != NULL && get_child != NULL);

  gassoc_category_set_tree_funcs (category, parent_property, find_parent,
                                  gassoc_closure_hold (get_parent), gassoc_call_release, find_child,
                                  gassoc_closure_hold (get_child), gassoc_call_release);
}
