/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Stored properties: a pspec whose value is an association. */

#include "gassoc-injection-private.h"
#include "gassoc-pspec-private.h"
#include "gassoc-registry-private.h"

#include "gassoc/association/gassoc-value-private.h"
#include "gassoc/base/gassoc-name-private.h"

#include <gassoc/gassoc-property.h>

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
 */

typedef struct
{
  GassocInjected injected;
  GassocKey *key;
} Property;

static void
property_get (GassocInjected *injected, GObject *object, GValue *value)
{
  GassocKey *key = ((Property *) injected)->key;

  gassoc_read_value (key, gassoc_owner_lookup (object, key), value);
}

static void
property_set (GassocInjected *injected, GObject *object, const GValue *value, GParamSpec *pspec)
{
  gassoc_write_property (object, ((Property *) injected)->key, value, pspec);
}

static gboolean
property_check (GassocMember *member, GError **error)
{
  Property *self = (Property *) member;
  GassocKey *key = self->key;
  const char *objection = gassoc_key_type_objection (key->type);

  if (objection == NULL)
    objection = gassoc_policy_objection (key, key->policy, key->type);
  if (objection == NULL && key->policy == GASSOC_POLICY_ASSIGN && key->accessor == G_TYPE_POINTER &&
      key->kind != GASSOC_KIND_POINTER)
    objection = "under the assign policy any reader could find it dangling";

  if (objection != NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "%s (type %s)", objection,
                        g_type_name (key->type));

  return gassoc_injected_check (&self->injected, error);
}

static void
property_apply (GassocMember *member)
{
  ((Property *) member)->key->owners = gassoc_subtypes_of (member->category->target);
}

static void
property_apply_class (GassocMember *member, GObjectClass *klass)
{
  Property *self = (Property *) member;
  GParamSpec *pspec = gassoc_injected_pspec_for (&self->injected, klass);

  /* The key notifies, and only for a change. */
  pspec->flags |= G_PARAM_EXPLICIT_NOTIFY;

  gassoc_type_table_insert (&self->key->pspecs, G_OBJECT_CLASS_TYPE (klass), pspec);
  gassoc_injected_install (&self->injected, klass, pspec);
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
  .apply_class = property_apply_class,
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

  self->injected.is_template = is_template;
  self->injected.get = property_get;
  self->injected.set = property_set;
  self->key = gassoc_key_new_for_property (pspec, policy);

  return self->key;
}

/**
 * gassoc_category_add_property:
 * @self: a category that is not installed
 * @pspec: (transfer full): the property's description; a floating reference is sunk
 * @policy: how objects hold the value
 *
 * Adds a stored property. %G_PARAM_CONSTRUCT is dropped, since the default holds without it.
 * %G_PARAM_CONSTRUCT_ONLY is a mistake, and so is %GASSOC_POLICY_ASSIGN for an object, string,
 * boxed, variant or param spec property.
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
  GassocKey *key = NULL;

  g_return_val_if_fail (name != NULL, NULL);

  /* An initialised class knows best: it may have a property of that name for itself. */
  if (klass != NULL)
    {
      GParamSpec *pspec = g_object_class_find_property (klass, name);
      GassocInjected *injected = pspec != NULL ? gassoc_injected_from_pspec (pspec) : NULL;

      return injected != NULL && injected->member.klass == &property_class
                 ? ((Property *) injected)->key
                 : NULL;
    }

  for (GassocMember *member =
           gassoc_registry_find_members (g_quark_to_string (gassoc_name_try_quark (name)));
       member != NULL; member = member->next_installed)
    if (member->klass == &property_class && g_type_is_a (type, member->category->target))
      key = ((Property *) member)->key;

  return key;
}
