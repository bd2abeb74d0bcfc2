/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Computed properties: a pspec whose value comes from a function. */

#include "gassoc-callback-private.h"
#include "gassoc-injection-private.h"
#include "gassoc-pspec-private.h"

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
  GassocCategory *category = injected->member.category;
  const GassocCallback *get = &((Computed *) injected)->get;
  GType type = G_VALUE_TYPE (value);

  if (!gassoc_callback_enter (category, get))
    {
      g_param_value_set_default (injected->pspec, value);
      return;
    }

  ((GassocGetFunc) get->function) (object, value, get->data);
  gassoc_callback_leave (category, get);

  if (G_UNLIKELY (G_VALUE_TYPE (value) != type))
    gassoc_pspec_restore_value (injected->pspec, "getter", value, type);
}

static void
computed_set (GassocInjected *injected, GObject *object, const GValue *value)
{
  Computed *self = (Computed *) injected;
  GassocCategory *category = injected->member.category;

  if (gassoc_callback_enter (category, &self->set))
    {
      ((GassocSetFunc) self->set.function) (object, value, self->set.data);
      gassoc_callback_leave (category, &self->set);
    }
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
computed_apply (GassocMember *member)
{
  gassoc_injected_apply ((GassocInjected *) member, 0);
}

static void
computed_clear (GassocMember *member)
{
  g_param_spec_unref (((GassocInjected *) member)->pspec);
}

static const GassocMemberClass computed_class = {
  .kind = GASSOC_MEMBER_COMPUTED,
  .noun = "property",
  .has_prefix = TRUE,
  .check = computed_check,
  .check_class = gassoc_injected_check_class,
  .apply = computed_apply,
  .apply_class = gassoc_injected_apply_class,
  .check_removal = gassoc_injected_check_removal,
  .remove = gassoc_injected_remove,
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

  gassoc_callback_set (category, self != NULL ? &self->get : NULL, G_CALLBACK (get), user_data,
                       destroy);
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
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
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
    gassoc_callback_set (self, &computed->set, G_CALLBACK (set), user_data, NULL);
}

/**
 * gassoc_category_add_getter:
 * @self: a category that is not installed
 * @name: the property's name
 * @type: the type of its value
 * @get: (scope notified) (closure user_data) (destroy destroy): computes the value
 * @user_data: data for @get
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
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
 * gassoc_category_add_setter:
 * @self: a category that is not installed
 * @name: the name of a property from gassoc_category_add_getter()
 * @set: (scope notified) (closure user_data) (destroy destroy): takes a new value
 * @user_data: data for @set
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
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
  Computed *computed = gassoc_category_amend_member (self, GASSOC_MEMBER_COMPUTED, name);

  gassoc_callback_set (self, computed != NULL ? &computed->set : NULL, G_CALLBACK (set), user_data,
                       destroy);
  if (computed != NULL && computed->flags_follow_setter)
    computed->injected.pspec->flags |= G_PARAM_WRITABLE;
}
