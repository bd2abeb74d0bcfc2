/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-callback-private.h"
#include "gassoc-category-private.h"

#include "gassoc/association/gassoc-write-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <gassoc/gassoc-protocol.h>

/**
 * SECTION:gassoc-protocol
 * @title: Protocols
 * @short_description: Make existing types serve as an interface
 *
 * A type whose class is not initialised yet can gain a real interface. Any type, at any time, can
 * gain an *adapter*: a second object that implements the interface on its behalf, which
 * gassoc_adapt() finds.
 *
 * |[<!-- language="C" -->
 * GASSOC_DEFINE_CATEGORY (AppFile, app_file, "app", G_TYPE_FILE)
 * {
 *   gassoc_category_add_adapter (category, G_TYPE_ICON, file_as_icon, NULL, NULL);
 * }
 * ]|
 */

typedef struct
{
  GassocMember member;
  GType iface;
  GassocCallback factory;
  GassocKey *key; /* under which objects remember their adapters, weakly */
} Adapter;

/* From an interface to a GassocTypeTable of Adapters. */
static GassocIndex adapters_by_interface;

static gboolean
adapter_check (GassocMember *member, GError **error)
{
  Adapter *self = (Adapter *) member;

  if (!gassoc_type_is_interface (self->iface))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "it is not an interface");

  return self->factory.function != NULL ||
         gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "it has no factory");
}

static void
adapter_apply (GassocMember *member)
{
  Adapter *self = (Adapter *) member;
  GassocTypeTable *table = gassoc_type_table_ensure_in (&adapters_by_interface, self->iface);

  self->key = gassoc_key_new_hidden (member->name, self->iface, NULL, NULL);
  gassoc_type_table_insert (table, member->category->target, self);
}

static void
adapter_remove (GassocMember *member, GPtrArray *keys)
{
  Adapter *self = (Adapter *) member;

  gassoc_type_table_insert (gassoc_index_lookup (&adapters_by_interface, self->iface),
                            member->category->target, NULL);
  gassoc_key_retire (self->key);
  g_ptr_array_add (keys, self->key);
}

static const GassocMemberClass adapter_class = {
  .kind = GASSOC_MEMBER_ADAPTER,
  .noun = "adapter",
  .check = adapter_check,
  .apply = adapter_apply,
  .remove = adapter_remove,
};

/**
 * gassoc_category_add_adapter:
 * @self: a category that is not installed
 * @iface: an interface
 * @factory: (scope notified) (closure user_data) (destroy destroy): makes an object that implements
 *   @iface for a given instance of the target
 * @user_data: data for @factory
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
 *
 * Lets gassoc_adapt() present the target's instances as @iface. The most derived category wins. An
 * adapter may retain its object. It is remembered only weakly, so lasting state belongs on the
 * object.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_adapter (GassocCategory *self,
                             GType iface,
                             GassocFactory factory,
                             gpointer user_data,
                             GDestroyNotify destroy)
{
  Adapter *adapter = NULL;

  if (gassoc_category_check_open (self))
    {
      adapter = gassoc_category_add_member (
          self, &adapter_class, g_intern_string (gassoc_type_label (iface)), sizeof *adapter);
      adapter->iface = iface;
    }

  gassoc_callback_set (self, adapter != NULL ? &adapter->factory : NULL, G_CALLBACK (factory),
                       user_data, destroy);
}

static GObject *
make_adapter (Adapter *self, GObject *object)
{
  GObject *made = ((GassocFactory) self->factory.function) (object, self->factory.data);

  if (made == NULL)
    return NULL;
  if (G_IS_OBJECT (made) && G_TYPE_CHECK_INSTANCE_TYPE (made, self->iface))
    return g_object_take_ref (made);

  gassoc_fail (GASSOC_CRITICAL, GASSOC_ERROR_REFUSED,
               "The adapter that the category '%s' made for a %s does not implement %s",
               self->member.category->name, G_OBJECT_TYPE_NAME (object), self->member.name);
  if (G_IS_OBJECT (made))
    g_object_unref (g_object_take_ref (made));

  return NULL;
}

/* Returns FALSE if another thread's adapter came first. After an uninstall none is remembered. */
static gboolean
remember (Adapter *self, GObject *object, GObject *made)
{
  return gassoc_write (&(GassocWrite){ object, self->key, .value = gassoc_bits_from_pointer (made),
                                       GASSOC_POLICY_WEAK, GASSOC_WRITE_IF_VALUE }) ||
         self->key->is_retired;
}

static gboolean
is_installed (gpointer adapter, gpointer data G_GNUC_UNUSED)
{
  return ((GassocMember *) adapter)->category->state == GASSOC_CATEGORY_INSTALLED;
}

static GObject *
adapt (GassocTypeTable *table, Adapter *self, GObject *object)
{
  g_autoptr (GObject) made = NULL;
  GObject *known;

  if (self == NULL)
    return NULL;

  known = gassoc_dup (object, self->key);
  if (known != NULL)
    return known;

  /* If its category has just been uninstalled, an ancestor's may serve. */
  if (!gassoc_callback_enter (self->member.category, &self->factory))
    return adapt (table,
                  gassoc_type_table_search (table, G_OBJECT_TYPE (object), is_installed, NULL),
                  object);

  made = make_adapter (self, object);
  gassoc_callback_leave (self->member.category, &self->factory);

  while (made != NULL && !remember (self, object, made))
    if ((known = gassoc_dup (object, self->key)) != NULL)
      return known;

  return g_steal_pointer (&made);
}

/**
 * gassoc_adapt:
 * @object: (type GObject): an object
 * @iface: an interface
 *
 * Gets @object as an implementor of @iface: itself if it is one, and else its adapter. That is made
 * on demand, and is the same for as long as anything keeps it alive.
 *
 * Thread safety: racing callers may each run the factory. All get the same adapter.
 *
 * Returns: (transfer full) (type GObject) (nullable): an implementor of @iface, or %NULL
 *
 * Since: 1.0
 */
gpointer
gassoc_adapt (gpointer object, GType iface)
{
  GassocTypeTable *table;

  g_return_val_if_fail (G_IS_OBJECT (object), NULL);
  g_return_val_if_fail (G_TYPE_IS_INTERFACE (iface), NULL);

  if (G_TYPE_CHECK_INSTANCE_TYPE (object, iface))
    return g_object_ref (object);

  table = gassoc_index_lookup (&adapters_by_interface, iface);
  if (table == NULL)
    return NULL;

  return adapt (table, gassoc_type_table_lookup (table, G_OBJECT_TYPE (object)), object);
}
