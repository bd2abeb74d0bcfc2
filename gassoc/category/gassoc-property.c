/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Stored properties: a pspec whose value is an association. */

#include "gassoc-inheritance-private.h"
#include "gassoc-pspec-private.h"
#include "gassoc-registry-private.h"
#include "gassoc-tree-private.h"

#include "gassoc/association/gassoc-policy-private.h"
#include "gassoc/association/gassoc-read-private.h"
#include "gassoc/association/gassoc-write-private.h"
#include "gassoc/base/gassoc-name-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <gassoc/gassoc-property.h>
#include <gobject/gvaluecollector.h>

/**
 * SECTION:gassoc-property
 * @title: Properties
 * @short_description: Stored and computed properties for existing types
 *
 * An injected property is a real #GObject property, and works wherever a native one does.
 *
 * A *stored* one keeps its value in an association, and its #GassocKey is the fast way to the same
 * value. Through the key, a read gives the default when nothing is stored, and every write that
 * changes the value notifies. %NULL is a value, as in g_object_set(); gassoc_remove() restores the
 * default. A value out of range, an owner of another type and another policy are refused.
 *
 * A *computed* one has a getter, perhaps a setter, and no storage.
 *
 * |[<!-- language="C" -->
 * gassoc_category_add (category, "app-unread", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
 * gassoc_category_add_getter (category, "app-caption", G_TYPE_STRING, get_caption, NULL, NULL);
 * gassoc_category_add_dependency (category, "app-caption", "app-unread");
 * ]|
 */

typedef struct
{
  GassocInjected injected;
  GassocStored *stored;
  GassocKey *key;
  gboolean is_inherited;
} Property;

static void
property_get (GassocInjected *injected, GObject *object, GValue *value)
{
  gassoc_read_value (object, ((Property *) injected)->key, value, GASSOC_CRITICAL);
}

/* GObject has validated the value. The property may have been uninstalled since it was found. */
static void
property_set (GassocInjected *injected, GObject *object, const GValue *value)
{
  gassoc_write_checked (object, ((Property *) injected)->key, value);
}

/* The same, by a shortcut. */
static void
property_set_string (GassocInjected *injected, GObject *object, const GValue *value)
{
  gassoc_write_checked_string (object, ((Property *) injected)->key, value);
}

static const char *
find_objection (GassocKey *key)
{
  const GassocValueType *values = &key->values;
  guint hold = gassoc_hold_of (key->policy);
  const char *objection = gassoc_key_type_objection (values->type);

  if (objection == NULL)
    objection = gassoc_hold_objection (hold, values, TRUE);
  if (objection == NULL && (hold & GASSOC_HOLD_COPIED) && gassoc_copier_for (values->type) == NULL)
    objection = gassoc_copy_objection (values);
  if (objection == NULL && !(hold & GASSOC_HOLD_OWNED) && gassoc_value_type_is_owned (values) &&
      values->kind != GASSOC_KIND (custom))
    objection = "under the assign policy any reader could find it dangling";

  return objection;
}

static gboolean
property_check (GassocMember *member, GError **error)
{
  Property *self = (Property *) member;
  const char *objection = find_objection (self->key);

  if (objection != NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "%s (type %s)", objection,
                        g_type_name (self->key->values.type));
  if (self->is_inherited && !(self->injected.pspec->flags & G_PARAM_READABLE))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "it is inherited, but not readable");

  return gassoc_injected_check (&self->injected, error) &&
         (!self->is_inherited || gassoc_tree_check (member->category, error));
}

static void
property_apply (GassocMember *member)
{
  Property *self = (Property *) member;

  /* The key notifies, and only for a change. */
  gassoc_injected_apply (&self->injected, G_PARAM_EXPLICIT_NOTIFY);
  if (self->is_inherited)
    gassoc_inheritance_apply (self->stored);
  gassoc_stored_open (self->stored);
}

static void
property_remove (GassocMember *member, GPtrArray *keys)
{
  Property *self = (Property *) member;

  gassoc_injected_remove (member, keys);
  if (self->is_inherited)
    gassoc_inheritance_remove (self->stored->inheritance);
  gassoc_key_retire (self->key);
  g_ptr_array_add (keys, self->key);
}

static void
property_clear (GassocMember *member)
{
  g_param_spec_unref (((Property *) member)->injected.pspec);
}

static const GassocMemberClass property_class = {
  .kind = GASSOC_MEMBER_PROPERTY,
  .noun = "property",
  .has_prefix = TRUE,
  .check = property_check,
  .check_class = gassoc_injected_check_class,
  .apply = property_apply,
  .apply_class = gassoc_injected_apply_class,
  .check_removal = gassoc_injected_check_removal,
  .remove = property_remove,
  .clear = property_clear,
};

static GassocKey *
add_property (GassocCategory *category,
              GParamSpec *pspec,
              GassocPolicy policy,
              gboolean is_template)
{
  Property *self = gassoc_injected_new (category, &property_class, pspec, sizeof *self);

  if (self == NULL)
    return NULL;

  self->injected.is_template |= is_template;
  self->stored = gassoc_stored_new (&self->injected, policy);
  self->key = self->stored->key;
  self->injected.get = property_get;
  self->injected.set =
      self->key->values.kind == GASSOC_KIND (string) ? property_set_string : property_set;

  return self->key;
}

/**
 * gassoc_category_add_property:
 * @self: a category that is not installed
 * @pspec: (transfer full): the property's description; a floating reference is sunk
 * @policy: how objects hold the value
 *
 * Adds a stored property. %G_PARAM_CONSTRUCT is dropped, since the default holds without it.
 * The install fails for %G_PARAM_CONSTRUCT_ONLY, and for %GASSOC_POLICY_ASSIGN on an object,
 * string, boxed, variant or param spec property. Once its category is uninstalled, @pspec may be
 * added to another.
 *
 * A %GASSOC_POLICY_WEAK property notifies when its value dies: at once if that is on the thread
 * that set it, and else through that thread's main context.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Returns: (transfer none) (nullable): the property's key, which works once the category is
 *   installed; %NULL if there is no @pspec
 *
 * Since: 1.0
 */
GassocKey *
gassoc_category_add_property (GassocCategory *self, GParamSpec *pspec, GassocPolicy policy)
{
  return add_property (self, pspec, policy, FALSE);
}

/**
 * gassoc_category_add:
 * @self: a category that is not installed
 * @name: the property's name
 * @type: the type of its value
 * @default_value: (transfer none) (nullable): its default, or %NULL for zero
 * @policy: how objects hold the value
 *
 * As gassoc_category_add_property(), for a readable and writable property with its type's whole
 * range.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Returns: (transfer none) (nullable): the property's key; %NULL if there can be no such property,
 *   which the install reports
 *
 * Since: 1.0
 */
GassocKey *
gassoc_category_add (GassocCategory *self,
                     const char *name,
                     GType type,
                     const GValue *default_value,
                     GassocPolicy policy)
{
  return gassoc_category_add_full (self, name, NULL, NULL, type, NULL, NULL, default_value,
                                   G_PARAM_READWRITE, policy);
}

/**
 * gassoc_category_add_with_default: (skip)
 * @self: a category that is not installed
 * @name: the property's name
 * @type: the type of its value
 * @policy: how objects hold the value
 * @...: its default, in the C type that g_object_set() would take, so `1.0` for a double
 *
 * As gassoc_category_add(), with no need for a #GValue.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Returns: (transfer none) (nullable): the property's key; %NULL if there can be no such property,
 *   which the install reports
 *
 * Since: 1.1
 */
GassocKey *
gassoc_category_add_with_default (GassocCategory *self,
                                  const char *name,
                                  GType type,
                                  GassocPolicy policy,
                                  ...)
{
  g_autofree char *cause = NULL;
  GValue value = G_VALUE_INIT;
  GassocKey *key;
  va_list args;

  if (!gassoc_type_has_values (type))
    return gassoc_category_add (self, name, type, NULL, policy);

  va_start (args, policy);
  G_VALUE_COLLECT_INIT (&value, type, args, 0, &cause);
  va_end (args);

  /* After a failure the value may not even be unset. */
  if (cause != NULL)
    {
      if (gassoc_category_check_open (self))
        gassoc_category_note_mistake (self, GASSOC_ERROR_INVALID_MEMBER, "property", name, cause);
      return NULL;
    }

  key = gassoc_category_add (self, name, type, &value, policy);
  g_value_unset (&value);

  return key;
}

/**
 * gassoc_category_add_full:
 * @self: a category that is not installed
 * @name: the property's name
 * @nick: (nullable): its label
 * @blurb: (nullable): its description
 * @type: the type of its value
 * @minimum: (transfer none) (nullable): a number's least value, or %NULL for its type's
 * @maximum: (transfer none) (nullable): a number's greatest value, or %NULL for its type's
 * @default_value: (transfer none) (nullable): its default, or %NULL for what is nearest to zero
 * @flags: its flags; the strings are copied whatever these say
 * @policy: how objects hold the value
 *
 * As gassoc_category_add(), with the rest of what a #GParamSpec says.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Returns: (transfer none) (nullable): the property's key; %NULL if there can be no such property,
 *   which the install reports
 *
 * Since: 1.0
 */
GassocKey *
gassoc_category_add_full (GassocCategory *self,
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

  if (!gassoc_category_check_open (self))
    return NULL;

  return add_property (self, gassoc_pspec_new (self, &info), policy, FALSE);
}

/**
 * gassoc_category_add_from_template:
 * @self: a category that is not installed
 * @template_type: an object type or interface
 * @name: the name of one of its properties
 * @policy: how objects hold the value
 *
 * As gassoc_category_add_property(), with a clone of another type's property: its name, type,
 * default, range and flags. It serves bindings that can declare a class but not pass a #GParamSpec.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Returns: (transfer none) (nullable): the property's key; %NULL if @template_type has no such
 *   property, which the install reports
 *
 * Since: 1.0
 */
GassocKey *
gassoc_category_add_from_template (GassocCategory *self,
                                   GType template_type,
                                   const char *name,
                                   GassocPolicy policy)
{
  if (!gassoc_category_check_open (self))
    return NULL;

  return add_property (self, gassoc_pspec_from_template (self, template_type, name), policy, TRUE);
}

/**
 * gassoc_category_on_changed:
 * @self: a category that is not installed
 * @property: the name of a stored property that has been added to it
 * @func: (scope notified) (closure user_data) (destroy destroy): acts on a change
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
 *
 * Gives a property its change callback, in place of any earlier one. That runs once for each change
 * of the value that a read gives, by any route: the key, g_object_set(), a builder, a binding, a
 * removal, inheritance or a weak value's death. It does not run for what dispose, finalize or an
 * uninstall releases.
 *
 * It runs before #GObject::notify, and a freeze does not delay it. It may write the property again.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_on_changed (GassocCategory *self,
                            const char *property,
                            GassocChangedFunc func,
                            gpointer user_data,
                            GDestroyNotify destroy)
{
  Property *found = gassoc_category_amend_member (self, GASSOC_MEMBER_PROPERTY, property);

  gassoc_callback_set (self, found != NULL ? &found->stored->on_changed : NULL, G_CALLBACK (func),
                       user_data, destroy);
}

/**
 * gassoc_category_set_coercion:
 * @self: a category that is not installed
 * @property: the name of a stored property that has been added to it
 * @func: (scope notified) (closure user_data) (destroy destroy): may replace a value
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
 *
 * Gives a property its coercion. That sees each written value that is in range, once, before it is
 * stored. What it leaves is checked in turn. It does not see the default or an inherited value.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_set_coercion (GassocCategory *self,
                              const char *property,
                              GassocCoerceFunc func,
                              gpointer user_data,
                              GDestroyNotify destroy)
{
  Property *found = gassoc_category_amend_member (self, GASSOC_MEMBER_PROPERTY, property);

  gassoc_callback_set (self, found != NULL ? &found->stored->coercion : NULL, G_CALLBACK (func),
                       user_data, destroy);
}

/**
 * gassoc_category_set_inherited:
 * @self: a category that is not installed, and that is given a tree before it is
 * @property: the name of a stored property that has been added to it
 *
 * Makes a property read as the object's own value, else as its nearest ancestor's own, else as the
 * default. An own value wins even if it equals the default. gassoc_has() looks at own values only,
 * and gassoc_remove() goes back to inheriting.
 *
 * A write or a move is announced once to each descendant whose value it changes, parents first. So
 * while an object that has a listener is frozen, its descendants' notifications wait too.
 *
 * Thread safety: one thread at a time may build a category. A tree belongs to one thread.
 *
 * Since: 1.1
 */
void
gassoc_category_set_inherited (GassocCategory *self, const char *property)
{
  Property *found = gassoc_category_amend_member (self, GASSOC_MEMBER_PROPERTY, property);

  if (found != NULL)
    found->is_inherited = TRUE;
}

/**
 * gassoc_find_key:
 * @type: an object type or interface
 * @name: the name of a stored property that a category has given to it
 *
 * Finds a property's key.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none) (nullable): the key, or %NULL if @type has no such injected property
 *
 * Since: 1.0
 */
GassocKey *
gassoc_find_key (GType type, const char *name)
{
  GObjectClass *klass = G_TYPE_IS_OBJECT (type) ? g_type_class_peek (type) : NULL;
  GassocMember *member;

  g_return_val_if_fail (name != NULL, NULL);

  /* An initialised class knows best: it may have a property of that name for itself. */
  if (klass != NULL)
    member =
        (GassocMember *) gassoc_injected_from_pspec (g_object_class_find_property (klass, name));
  else
    member = gassoc_registry_find_inherited (type, "property",
                                             g_quark_to_string (gassoc_name_try_quark (name)));

  return member != NULL && member->klass == &property_class ? ((Property *) member)->key : NULL;
}
