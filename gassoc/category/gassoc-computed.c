/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Computed properties: a pspec whose value comes from a function. */

#include "gassoc-callback-private.h"
#include "gassoc-injection-private.h"
#include "gassoc-pspec-private.h"

#include "gassoc/base/gassoc-name-private.h"

#include <gassoc/gassoc-property.h>

typedef struct
{
  GassocInjected injected;
  GassocCallback get;
  GassocCallback set;
  gboolean flags_follow_setter; /* gassoc made the pspec, so a setter makes it writable */
} Computed;

static void
computed_get (GassocInjected *injected, GObject *object, GValue *value)
{
  const GassocCallback *get = &((Computed *) injected)->get;

  ((GassocGetFunc) get->function) (object, value, get->data);
}

static void
computed_set (GassocInjected *injected,
              GObject *object,
              const GValue *value,
              GParamSpec *pspec G_GNUC_UNUSED)
{
  const GassocCallback *set = &((Computed *) injected)->set;

  ((GassocSetFunc) set->function) (object, value, set->data);
}

static gboolean
computed_check (GassocMember *member, GError **error)
{
  Computed *self = (Computed *) member;
  GParamFlags flags = self->injected.pspec->flags;

  if ((flags & G_PARAM_READABLE) && self->get.function == NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "it is readable, but has no getter");
  if ((flags & G_PARAM_WRITABLE) && self->set.function == NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "it is writable, but has no setter");

  return gassoc_injected_check (&self->injected, error);
}

static void
computed_apply_class (GassocMember *member, GObjectClass *klass)
{
  GassocInjected *injected = (GassocInjected *) member;

  gassoc_injected_install (injected, klass, gassoc_injected_pspec_for (injected, klass));
}

static void
computed_clear (GassocMember *member)
{
  Computed *self = (Computed *) member;

  gassoc_callback_clear (&self->get);
  gassoc_callback_clear (&self->set);
  g_param_spec_unref (self->injected.pspec);
}

static const GassocMemberClass computed_class = {
  .kind = GASSOC_MEMBER_COMPUTED,
  .noun = "property",
  .has_prefix = TRUE,
  .check = computed_check,
  .check_class = gassoc_injected_check_class,
  .apply_class = computed_apply_class,
  .clear = computed_clear,
};

static Computed *
add_computed (GassocCategory *category,
              GParamSpec *pspec,
              GassocGetFunc get,
              gpointer user_data,
              GDestroyNotify destroy)
{
  Computed *self = gassoc_injected_new (category, &computed_class, pspec, sizeof *self);

  gassoc_callback_set (self != NULL ? &self->get : NULL, G_CALLBACK (get), user_data, destroy);
  if (self != NULL)
    {
      self->injected.get = computed_get;
      self->injected.set = computed_set;
    }

  return self;
}

/**
 * gassoc_category_add_computed: (skip)
 * @self: a category that is not installed
 * @pspec: (transfer full): the property's description; a floating reference is sunk
 * @get: (scope notified): computes the value
 * @set: (nullable): takes a new value; needed if @pspec is writable
 * @user_data: data for both
 * @destroy: (nullable): frees @user_data, if the category is dropped without being installed
 *
 * Adds a property that has no storage. It notifies after every set, unless @pspec has
 * %G_PARAM_EXPLICIT_NOTIFY, and along with what it depends on: see
 * gassoc_category_add_dependency().
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_computed (GassocCategory *self,
                              GParamSpec *pspec,
                              GassocGetFunc get,
                              GassocSetFunc set,
                              gpointer user_data,
                              GDestroyNotify destroy)
{
  Computed *computed = add_computed (self, pspec, get, user_data, destroy);

  if (computed != NULL)
    gassoc_callback_set (&computed->set, G_CALLBACK (set), user_data, NULL);
}

/**
 * gassoc_category_add_getter: (skip)
 * @self: a category that is not installed
 * @name: the property's name
 * @type: the type of its value
 * @get: (scope notified) (closure user_data) (destroy destroy): computes the value
 * @user_data: data for @get
 * @destroy: (nullable): frees @user_data, if the category is dropped without being installed
 *
 * As gassoc_category_add_computed(), for a read-only property, with no need for a #GParamSpec.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_getter (GassocCategory *self,
                            const char *name,
                            GType type,
                            GassocGetFunc get,
                            gpointer user_data,
                            GDestroyNotify destroy)
{
  GassocPspecInfo info = { .name = name, .type = type, .flags = G_PARAM_READABLE };
  Computed *computed;

  g_return_if_fail (GASSOC_IS_CATEGORY (self));

  computed = add_computed (self, gassoc_pspec_new (self, &info), get, user_data, destroy);
  if (computed != NULL)
    computed->flags_follow_setter = TRUE;
}

/**
 * gassoc_category_add_setter: (skip)
 * @self: a category that is not installed
 * @name: the name of a property from gassoc_category_add_getter()
 * @set: (scope notified) (closure user_data) (destroy destroy): takes a new value
 * @user_data: data for @set
 * @destroy: (nullable): frees @user_data, if the category is dropped without being installed
 *
 * Makes a computed property writable.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_setter (GassocCategory *self,
                            const char *name,
                            GassocSetFunc set,
                            gpointer user_data,
                            GDestroyNotify destroy)
{
  Computed *computed =
      gassoc_category_amend_member (self, GASSOC_MEMBER_COMPUTED, "computed property", name);

  gassoc_callback_set (computed != NULL ? &computed->set : NULL, G_CALLBACK (set), user_data,
                       destroy);
  if (computed != NULL && computed->flags_follow_setter)
    computed->injected.pspec->flags |= G_PARAM_WRITABLE;
}

/* Calls a closure with the object, and with @argument if there is one. */
static void
invoke (GClosure *closure, GObject *object, const GValue *argument, GValue *result)
{
  GValue args[2] = { G_VALUE_INIT, G_VALUE_INIT };

  g_value_init_from_instance (&args[0], object);
  if (argument != NULL)
    args[1] = *argument; /* borrowed */

  g_closure_invoke (closure, result, argument != NULL ? 2 : 1, args, NULL);
  g_value_unset (&args[0]);
}

static void
get_by_closure (GObject *object, GValue *value, gpointer closure)
{
  invoke (closure, object, NULL, value);
}

static void
set_by_closure (GObject *object, const GValue *value, gpointer closure)
{
  invoke (closure, object, value, NULL);
}

/**
 * gassoc_category_add_getter_closure:
 * @self: a category that is not installed
 * @name: the property's name
 * @type: the type of its value
 * @get: (transfer none): takes the object and returns the value; a floating reference is sunk
 *
 * As gassoc_category_add_getter(), with a closure, which is what scripts can pass.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_getter_closure (GassocCategory *self,
                                    const char *name,
                                    GType type,
                                    GClosure *get)
{
  g_return_if_fail (get != NULL);

  gassoc_category_add_getter (self, name, type, get_by_closure, gassoc_closure_hold (get),
                              (GDestroyNotify) g_closure_unref);
}

/**
 * gassoc_category_add_setter_closure:
 * @self: a category that is not installed
 * @name: the name of a property from gassoc_category_add_getter_closure()
 * @set: (transfer none): takes the object and the new value; a floating reference is sunk
 *
 * As gassoc_category_add_setter(), with a closure.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_setter_closure (GassocCategory *self, const char *name, GClosure *set)
{
  g_return_if_fail (set != NULL);

  gassoc_category_add_setter (self, name, set_by_closure, gassoc_closure_hold (set),
                              (GDestroyNotify) g_closure_unref);
}

/**
 * gassoc_category_add_computed_full:
 * @self: a category that is not installed
 * @name: the property's name
 * @nick: (nullable): its label
 * @blurb: (nullable): its description
 * @type: the type of its value
 * @minimum: (transfer none) (nullable): a number's least value, or %NULL for its type's
 * @maximum: (transfer none) (nullable): a number's greatest value, or %NULL for its type's
 * @flags: its flags; the strings are copied whatever these say
 * @get: (transfer none) (nullable): as for gassoc_category_add_getter_closure()
 * @set: (transfer none) (nullable): as for gassoc_category_add_setter_closure()
 *
 * As gassoc_category_add_computed(), with closures, and with no need for a #GParamSpec.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_computed_full (GassocCategory *self,
                                   const char *name,
                                   const char *nick,
                                   const char *blurb,
                                   GType type,
                                   const GValue *minimum,
                                   const GValue *maximum,
                                   GParamFlags flags,
                                   GClosure *get,
                                   GClosure *set)
{
  GassocPspecInfo info = { name, nick, blurb, type, minimum, maximum, NULL, flags };

  g_return_if_fail (GASSOC_IS_CATEGORY (self));

  add_computed (self, gassoc_pspec_new (self, &info), get != NULL ? get_by_closure : NULL,
                gassoc_closure_hold (get), get != NULL ? (GDestroyNotify) g_closure_unref : NULL);
  if (set != NULL)
    gassoc_category_add_setter_closure (self, name, set);
}
