/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The calls that only the overrides for Python and gjs make. */

#include "gassoc-exports.h"

#include "gassoc-call-private.h"
#include "gassoc-closures-private.h"
#include "gassoc-collectors-private.h"
#include "gassoc-default-private.h"
#include "gassoc-runtimes-private.h"
#include "gassoc-window-private.h"

#include "gassoc/association/gassoc-key-private.h"
#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-type-private.h"
#include "gassoc/category/gassoc-injection-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-script.h>

static const GValue *
move_value (const GValue *source, GValue *dest)
{
  GValue old = *dest;

  *dest = *source;
  g_value_unset (&old);
  return dest;
}

/**
 * gassoc_fetch_value:
 * @object: (nullable): the owner, or %NULL for a class value
 * @type: the owner of a class value, or else %G_TYPE_NONE
 * @key: a key of any type
 * @store: (transfer none): a #GValue of the caller's, initialised or zeroed, whose contents are
 *   replaced
 * @value: (out) (transfer none): return location for @store, which makes a binding unpack it
 * @error: return location for an error
 *
 * As gassoc_try_get_value() or gassoc_type_try_get_value(), for the overrides of bindings that
 * mishandle a #GValue of their own: PyGObject 3.42 keeps a pointer to a boxed value that it frees.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: whether there is a value
 */
gboolean
gassoc_fetch_value (GObject *object,
                    GType type,
                    GassocKey *key,
                    GValue *store,
                    const GValue **value,
                    GError **error)
{
  GValue fresh = G_VALUE_INIT;
  gboolean found;

  g_return_val_if_fail (key != NULL && store != NULL && value != NULL, FALSE);

  if (object == NULL && type == G_TYPE_NONE)
    return gassoc_key_refuse (key, error, "there is no owner");

  found = object != NULL ? gassoc_try_get_value (object, key, &fresh, error)
                         : gassoc_type_try_get_value (type, key, &fresh, error);
  *value = move_value (&fresh, store);

  return found;
}

/**
 * gassoc_fetch_result:
 * @object: (nullable): the instance, or %NULL for a class method
 * @type: the type that a class method gets, or else %G_TYPE_NONE
 * @from: %G_TYPE_NONE; or, to chain up, the ancestor whose method to call
 * @selector: the method's name and signature
 * @n_args: the number of arguments after the instance or the type
 * @args: (array length=n_args) (nullable): pointers to the arguments, since PyGObject 3.58 leaks
 *   what it copies into an array of values
 * @store: (transfer none): a #GValue of the caller's, initialised or zeroed, whose contents are
 *   replaced
 * @result: (out) (transfer none): return location for @store, which makes a binding unpack it
 * @error: return location for an error
 *
 * As gassoc_invoke_method() or gassoc_invoke_class_method(), in the manner of gassoc_fetch_value().
 *
 * Thread safety: safe from any thread. The method runs under no lock.
 *
 * Returns: whether the method was called
 */
gboolean
gassoc_fetch_result (GObject *object,
                     GType type,
                     GType from,
                     GassocSelector *selector,
                     guint n_args,
                     const GValue **args,
                     GValue *store,
                     const GValue **result,
                     GError **error)
{
  GValue fresh = G_VALUE_INIT;
  GValue *borrowed;
  gboolean ok;

  g_return_val_if_fail (store != NULL && result != NULL, FALSE);
  g_return_val_if_fail (n_args == 0 || args != NULL, FALSE);

  borrowed = g_new0 (GValue, n_args);
  for (guint i = 0; i < n_args; i++)
    borrowed[i] = args[i] != NULL ? *args[i] : (GValue){ .g_type = G_TYPE_POINTER };

  ok = object != NULL
           ? gassoc_invoke_method (object, from, selector, n_args, borrowed, &fresh, error)
           : gassoc_invoke_class_method (type, from, selector, n_args, borrowed, &fresh, error);
  g_free (borrowed);

  gassoc_value_disarm_null (&fresh);
  *result = move_value (&fresh, store);

  return ok;
}

/**
 * gassoc_fetch_property:
 * @object: an object
 * @name: the name of one of its properties, injected or not
 * @store: (transfer none): a #GValue of the caller's, initialised or zeroed, whose contents are
 *   replaced
 * @value: (out) (transfer none): return location for @store, which makes a binding unpack it
 * @error: return location for an error
 *
 * As g_object_get_property(), in the manner of gassoc_fetch_value().
 *
 * Thread safety: that of the property.
 *
 * Returns: whether @object has such a property, and it is readable
 */
gboolean
gassoc_fetch_property (GObject *object,
                       const char *name,
                       GValue *store,
                       const GValue **value,
                       GError **error)
{
  GValue fresh = G_VALUE_INIT;
  GParamSpec *pspec;

  g_return_val_if_fail (G_IS_OBJECT (object), FALSE);
  g_return_val_if_fail (name != NULL && store != NULL && value != NULL, FALSE);

  pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), name);
  if (pspec == NULL || !(pspec->flags & G_PARAM_READABLE))
    return gassoc_fail (error, GASSOC_ERROR_REFUSED, "%s has no readable property '%s'",
                        G_OBJECT_TYPE_NAME (object), name);

  g_object_get_property (object, name, &fresh);
  gassoc_value_disarm_null (&fresh);
  *value = move_value (&fresh, store);

  return TRUE;
}

/* A script gets a new wrapper each time that it gets a key, and gjs has no way to compare them. */
guint
gassoc_internal_identify (GassocKey *key)
{
  g_return_val_if_fail (key != NULL, 0);

  return key->serial;
}

gboolean
gassoc_internal_is_property (GassocKey *key)
{
  g_return_val_if_fail (key != NULL, FALSE);

  return key->hooks != NULL;
}

/* Fails where adding a member would log a critical. */
void
gassoc_internal_check_open (GassocCategory *category, GError **error)
{
  g_return_if_fail (GASSOC_IS_CATEGORY (category));

  if (category->state != GASSOC_CATEGORY_OPEN)
    gassoc_fail (error, GASSOC_ERROR_INSTALLED,
                 "The category '%s' on %s has been installed, and cannot change", category->name,
                 g_type_name (category->target));
}

/**
 * gassoc_internal_add:
 * @category: a category that is not installed
 * @name: the property's name
 * @nick: (nullable): its label
 * @blurb: (nullable): its description
 * @type: the type of its value
 * @minimum: (nullable): a number's least value
 * @maximum: (nullable): a number's greatest value
 * @default_value: (nullable): its default
 * @flags: its flags
 * @policy: how objects hold the value
 *
 * As gassoc_category_add_full(), but a boxed type may have a default.
 *
 * Returns: (transfer none) (nullable): the property's key
 */
GassocKey *
gassoc_internal_add (GassocCategory *category,
                     const char *name,
                     const char *nick,
                     const char *blurb,
                     GType type,
                     const GValue *minimum,
                     const GValue *maximum,
                     const GValue *default_value,
                     GParamFlags flags,
                     GassocPolicy policy)
{
  GassocPspecInfo info = { name, nick, blurb, type, minimum, maximum, default_value, flags };

  return gassoc_category_add_any (category, &info, policy);
}

/**
 * gassoc_internal_add_pspec:
 * @category: a category that is not installed
 * @pspec: (transfer none): a description, which an earlier category may have used
 * @policy: how objects hold the value, if it is stored
 * @get: (nullable): the getter of a computed property
 * @set: (nullable): its setter
 *
 * Returns: (transfer none) (nullable): the key of a stored property
 */
GassocKey *
gassoc_internal_add_pspec (GassocCategory *category,
                           GParamSpec *pspec,
                           GassocPolicy policy,
                           GClosure *get,
                           GClosure *set)
{
  GassocMemberKind kind =
      get == NULL && set == NULL ? GASSOC_MEMBER_PROPERTY : GASSOC_MEMBER_COMPUTED;

  g_return_val_if_fail (G_IS_PARAM_SPEC (pspec), NULL);

  /* One that has an owner is never freed, so a clone may share its parts. */
  if (pspec->owner_type != G_TYPE_INVALID && !gassoc_injected_has_left (pspec, kind))
    pspec = gassoc_param_spec_clone (pspec);
  else
    g_param_spec_ref (pspec);

  if (kind == GASSOC_MEMBER_PROPERTY)
    return gassoc_category_add_property (category, pspec, policy);

  gassoc_category_add_closures (category, pspec, get, set);
  return NULL;
}

static gboolean
add_class (GType type, gpointer classes)
{
  gboolean is_initialised = g_type_class_peek (type) != NULL;

  if (is_initialised && g_type_is_a (type, g_array_index ((GArray *) classes, GType, 0)))
    g_array_append_val (classes, type);
  return is_initialised;
}

/**
 * gassoc_internal_list_classes:
 * @target: a class or an interface
 * @n_types: (out): return location for the number of types
 *
 * Returns: (transfer full) (array length=n_types): @target, then its initialised classes
 */
GType *
gassoc_internal_list_classes (GType target, guint *n_types)
{
  GArray *classes = g_array_new (FALSE, FALSE, sizeof (GType));

  g_array_append_val (classes, target);
  gassoc_type_walk (G_TYPE_OBJECT, add_class, classes);

  *n_types = classes->len;
  return (GType *) (gpointer) g_array_free (classes, FALSE);
}

/* These go around a script's constructor of an instance of @type. */
void
gassoc_internal_enter_constructor (GType type)
{
  gassoc_call_enter_constructor (type);
}

void
gassoc_internal_leave_constructor (void)
{
  gassoc_call_leave_constructor ();
}

/* @copy returns a copy of a Python value, and @open gives an owner a window. Returns the address of
 * the function that traverses a window. */
gsize
gassoc_internal_attach_python (GClosure *copy, GClosure *open)
{
  g_return_val_if_fail (copy != NULL && open != NULL, 0);

  gassoc_python_attach (copy);
  gassoc_collectors_add_python (open);
  return (gsize) gassoc_window_traverse;
}

void
gassoc_internal_open_window (gsize window, GObject *owner)
{
  g_return_if_fail (window != 0 && G_IS_OBJECT (owner));

  gassoc_window_open (GSIZE_TO_POINTER (window), owner);
}

/* It takes no object, since PyGObject cannot pass even None for one while Python exits. */
void
gassoc_internal_close_window (gsize window)
{
  gassoc_window_close (GSIZE_TO_POINTER (window));
}

/**
 * gassoc_internal_list_loans:
 * @n_objects: (out): return location for twice the number of pairs
 *
 * Returns: (transfer full) (array length=n_objects): each owner, then an object that it could lend
 */
GObject **
gassoc_internal_list_loans (guint *n_objects)
{
  GPtrArray *pairs = gassoc_windows_list_objects ();

  *n_objects = pairs->len;
  return (GObject **) g_ptr_array_free (pairs, FALSE);
}

void
gassoc_internal_lend (GObject *owner, GObject *value)
{
  g_return_if_fail (G_IS_OBJECT (owner));

  gassoc_windows_lend (owner, value);
}

void
gassoc_internal_end_loans (void)
{
  gassoc_windows_take_back ();
}
