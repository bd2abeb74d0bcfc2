/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-callback-private.h"
#include "gassoc-selector-private.h"

/**
 * SECTION:gassoc-method
 * @title: Methods
 * @short_description: Instance and class methods for existing types
 *
 * A #GassocSelector names a method and gives its signature. A method's first argument is the
 * instance, and a class method's the #GType. A method borrows its arguments and returns an owned
 * value. For each type the most derived category wins, and chains up by asking for the parent
 * type's method. A category takes effect at once, while other threads dispatch.
 *
 * C looks a function up and calls it. Any language can define a method by a #GClosure, and call any
 * method with gassoc_invoke_method().
 *
 * |[<!-- language="C" -->
 * describe = gassoc_selector_intern ("app-describe", G_TYPE_STRING, 0);
 * depth = gassoc_selector_intern ("app-depth", G_TYPE_UINT, 0);
 *
 * gassoc_category_add_method (category, describe, G_CALLBACK (object_describe));
 * gassoc_category_add_class_method (category, depth, G_CALLBACK (g_type_depth));
 * ]|
 */

static gboolean
method_check (GassocMember *member, GError **error)
{
  return !((GassocMethod *) member)->selector->is_replaced ||
         gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER,
                      "its name has been interned with another signature since");
}

/* Makes @member the target's method, or for NULL leaves it with none. */
static void
set_method (GassocMethod *self, GassocMember *member)
{
  GassocSelector *selector = self->selector;
  gboolean is_instance = self->member.klass->kind == GASSOC_MEMBER_METHOD;

  gassoc_type_table_insert (is_instance ? &selector->methods : &selector->class_methods,
                            self->member.category->target, member);
  gassoc_selector_count_methods (selector, member != NULL ? 1 : -1);
}

static void
method_apply (GassocMember *member)
{
  set_method ((GassocMethod *) member, member);
}

static void
method_remove (GassocMember *member, GPtrArray *keys G_GNUC_UNUSED)
{
  set_method ((GassocMethod *) member, NULL);
}

static const GassocMemberClass method_class = {
  .kind = GASSOC_MEMBER_METHOD,
  .noun = "method",
  .has_prefix = TRUE,
  .check = method_check,
  .apply = method_apply,
  .remove = method_remove,
};

static const GassocMemberClass class_method_class = {
  .kind = GASSOC_MEMBER_CLASS_METHOD,
  .noun = "class method",
  .has_prefix = TRUE,
  .check = method_check,
  .apply = method_apply,
  .remove = method_remove,
};

static void
add_method (GassocCategory *category,
            const GassocMemberClass *klass,
            GassocSelector *selector,
            GCallback function,
            GClosure *closure)
{
  g_autoptr (GClosure) held =
      gassoc_closure_hold (function != NULL ? g_cclosure_new (function, NULL, NULL) : closure);
  GassocMethod *method;

  if (!gassoc_category_check_open (category))
    return;

  if (selector == NULL || held == NULL)
    {
      gassoc_category_note_mistake (category, GASSOC_ERROR_INVALID_MEMBER, klass->noun,
                                    selector != NULL ? selector->name : NULL,
                                    "it needs a selector and a function");
      return;
    }

  method = gassoc_category_add_member (category, klass, selector->name, sizeof *method);
  method->selector = selector;
  method->function = function;
  gassoc_callback_set_closure (category, &method->closure, held);
  gassoc_selector_count_methods (selector, 0);
}

/**
 * gassoc_category_add_method: (skip)
 * @self: a category that is not installed
 * @selector: the method's name and signature
 * @method: a function that takes the instance, then the selector's parameters
 *
 * Adds an instance method. Another category on the same type with the same selector is a clash.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_method (GassocCategory *self, GassocSelector *selector, GCallback method)
{
  add_method (self, &method_class, selector, method, NULL);
}

/**
 * gassoc_category_add_class_method: (skip)
 * @self: a category that is not installed
 * @selector: the method's name and signature
 * @method: a function that takes the #GType, then the selector's parameters
 *
 * Adds a class method. It is apart from any instance method of the same selector.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_class_method (GassocCategory *self, GassocSelector *selector, GCallback method)
{
  add_method (self, &class_method_class, selector, method, NULL);
}

/**
 * gassoc_category_add_method_closure:
 * @self: a category that is not installed
 * @selector: the method's name and signature
 * @method: (transfer none): takes the instance, then the parameters; a floating reference is sunk
 *
 * As gassoc_category_add_method(), with a closure. Such a method has no C function to look up, so
 * call it with gassoc_invoke_method().
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_method_closure (GassocCategory *self,
                                    GassocSelector *selector,
                                    GClosure *method)
{
  add_method (self, &method_class, selector, NULL, method);
}

/**
 * gassoc_category_add_class_method_closure:
 * @self: a category that is not installed
 * @selector: the method's name and signature
 * @method: (transfer none): takes the #GType, then the parameters; a floating reference is sunk
 *
 * As gassoc_category_add_class_method(), with a closure. Call it with gassoc_invoke_class_method().
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_class_method_closure (GassocCategory *self,
                                          GassocSelector *selector,
                                          GClosure *method)
{
  add_method (self, &class_method_class, selector, NULL, method);
}

G_GNUC_NO_INLINE static GCallback
lookup_slowly (GassocTypeTable *table, GType type)
{
  GassocMethod *method = gassoc_type_table_lookup (table, type);

  if (method != NULL && method->function == NULL)
    gassoc_fail (GASSOC_CRITICAL, GASSOC_ERROR_REFUSED,
                 "The %s '%s' of %s is a closure, so it must be invoked with GValues",
                 method->member.klass->noun, method->member.name, g_type_name (type));

  return method != NULL ? method->function : NULL;
}

GASSOC_INLINE GCallback
lookup (GassocTypeTable *table, GType type)
{
  GassocMethod *method = gassoc_type_table_peek (table, type);

  return G_LIKELY (method != NULL && method->function != NULL) ? method->function
                                                               : lookup_slowly (table, type);
}

/**
 * gassoc_lookup_method: (skip)
 * @type: the instance's type; to chain up, the parent of the category's target
 * @selector: the method's name and signature
 *
 * Finds the most derived instance method, to be cast to its signature. If that was defined by a
 * closure the call is refused.
 *
 * Thread safety: safe from any thread, and takes no lock once a type has been seen.
 *
 * Returns: (transfer none) (nullable): the function, or %NULL
 *
 * Since: 1.0
 */
GCallback
gassoc_lookup_method (GType type, GassocSelector *selector)
{
  g_return_val_if_fail (selector != NULL, NULL);

  return lookup (&selector->methods, type);
}

/**
 * gassoc_lookup_class_method: (skip)
 * @type: a type; to chain up, the parent of the category's target
 * @selector: the method's name and signature
 *
 * As gassoc_lookup_method(), for a class method.
 *
 * Thread safety: safe from any thread, and takes no lock once a type has been seen.
 *
 * Returns: (transfer none) (nullable): the function, or %NULL
 *
 * Since: 1.0
 */
GCallback
gassoc_lookup_class_method (GType type, GassocSelector *selector)
{
  g_return_val_if_fail (selector != NULL, NULL);

  return lookup (&selector->class_methods, type);
}

/**
 * gassoc_has_method:
 * @type: a type
 * @selector: the method's name and signature
 *
 * Checks for an instance method, defined in any language.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: whether @type has or inherits the method
 *
 * Since: 1.0
 */
gboolean
gassoc_has_method (GType type, GassocSelector *selector)
{
  g_return_val_if_fail (selector != NULL, FALSE);

  return gassoc_type_table_lookup (&selector->methods, type) != NULL;
}

/**
 * gassoc_has_class_method:
 * @type: a type
 * @selector: the method's name and signature
 *
 * Checks for a class method, defined in any language.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: whether @type has or inherits the class method
 *
 * Since: 1.0
 */
gboolean
gassoc_has_class_method (GType type, GassocSelector *selector)
{
  g_return_val_if_fail (selector != NULL, FALSE);

  return gassoc_type_table_lookup (&selector->class_methods, type) != NULL;
}
