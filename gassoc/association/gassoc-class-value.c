/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-class-value-private.h"

#include "gassoc-check-private.h"
#include "gassoc-read-private.h"
#include "gassoc-sweep-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-class-value.h>

/**
 * SECTION:gassoc-class-value
 * @title: Class values
 * @short_description: Attach values to a type and its subtypes
 *
 * A class value is an association whose owner is a #GType. It has the same keys, policies and rule
 * on races as any other. A type without a value of its own reads its nearest ancestor's, and an
 * interface's value counts for its topmost implementors. No class is initialised on the way.
 *
 * |[<!-- language="C" -->
 * gassoc_type_set (G_TYPE_MENU_MODEL, icon, "open-menu", GASSOC_POLICY_COPY);
 * g_assert_cmpstr (gassoc_type_get (G_TYPE_MENU, icon), ==, "open-menu");
 * ]|
 */

/* Each type's values are the associations of an object that stands for it and never dies. A key's
 * class_values table has the slots that it has on those objects, by type. */
typedef struct
{
  GObject parent;
  GType type;
} Holder;

static GassocIndex holders;
static gsize holder_type;

static GObject *
holder_for (GType type)
{
  Holder *holder = gassoc_index_lookup (&holders, type);
  g_autoptr (GObject) fresh = NULL;

  if (holder != NULL)
    return &holder->parent;

  if (g_once_init_enter (&holder_type))
    g_once_init_leave (&holder_type,
                       g_type_register_static_simple (
                           G_TYPE_OBJECT, gassoc_type_free_name ("GassocClassValues"),
                           sizeof (GObjectClass), NULL, sizeof (Holder), NULL, G_TYPE_FLAG_FINAL));

  fresh = g_object_new (holder_type, NULL);
  ((Holder *) fresh)->type = type;

  g_mutex_lock (&holders.lock);
  if (gassoc_index_lookup (&holders, type) == NULL)
    gassoc_index_insert_locked (&holders, type, g_steal_pointer (&fresh));
  g_mutex_unlock (&holders.lock);

  return gassoc_index_lookup (&holders, type);
}

/* Returns the type that @object stands for, or G_TYPE_INVALID if it is an ordinary owner. */
GType
gassoc_class_holder_get_type_held (GObject *object)
{
  return G_OBJECT_TYPE (object) == (GType) g_atomic_pointer_get (&holder_type)
             ? ((Holder *) object)->type
             : G_TYPE_INVALID;
}

/* Checks a call whose owner is @type. Unless it is NULL, @accessor must be the key's. */
gboolean
gassoc_class_value_check (GType type, GassocKey *key, const GassocKind *accessor, GError **error)
{
  if (!gassoc_check_key (key, accessor, error))
    return FALSE;
  if (G_UNLIKELY (type == G_TYPE_INVALID))
    return gassoc_key_refuse (key, error, "the type is invalid");
  if (G_UNLIKELY (key->hooks != NULL))
    return gassoc_key_refuse (key, error, "it is a property's, so its owner cannot be the type %s",
                              g_type_name (type));

  return TRUE;
}

/* Returns the owner to write to. Its slot is listed first, so that no reader can miss the value. */
GObject *
gassoc_class_value_prepare_write (GType type, GassocKey *key)
{
  GObject *holder = holder_for (type);

  if (gassoc_index_lookup (&key->class_values.own, type) == NULL)
    gassoc_type_table_insert (&key->class_values, type, gassoc_sweep_ensure_slot (holder, key, 0));

  return holder;
}

static gboolean
has_value (gpointer slot, gpointer key)
{
  return gassoc_read_slot_has (key, slot);
}

/* The nearest slot may have been emptied, or its weak value may have died. */
static GassocSlot *
find_slot (GType type, GassocKey *key)
{
  GassocSlot *slot = gassoc_type_table_lookup (&key->class_values, type);

  return slot == NULL || has_value (slot, key)
             ? slot
             : gassoc_type_table_search (&key->class_values, type, has_value, key);
}

/**
 * gassoc_type_set: (skip)
 * @type: the owner
 * @key: a key of a type that is passed by pointer
 * @value: (transfer none) (nullable): the value, or %NULL to let @type inherit again
 * @policy: how @type holds @value
 *
 * Attaches @value to @type, as gassoc_set() does to an object.
 *
 * Thread safety: follows the rule on races.
 *
 * Since: 1.0
 */
void
gassoc_type_set (GType type, GassocKey *key, gconstpointer value, GassocPolicy policy)
{
  g_return_if_fail (key != NULL);

  if (gassoc_class_value_check (type, key, GASSOC_KIND (pointer), GASSOC_CRITICAL))
    gassoc_set (gassoc_class_value_prepare_write (type, key), key, value, policy);
}

G_GNUC_NO_INLINE static gpointer
get_fully (GType type, GassocKey *key)
{
  if (!gassoc_class_value_check (type, key, GASSOC_KIND (pointer), GASSOC_CRITICAL))
    return NULL;

  return gassoc_read_borrow (key, find_slot (type, key)).pointer;
}

/**
 * gassoc_type_get: (skip)
 * @type: the owner
 * @key: a key of a type that is passed by pointer
 *
 * Borrows the value of @type, or of its nearest ancestor that has one.
 *
 * Thread safety: use gassoc_type_dup() if another thread may replace the value.
 *
 * Returns: (transfer none) (nullable): the value, or %NULL
 *
 * Since: 1.0
 */
gpointer
gassoc_type_get (GType type, GassocKey *key)
{
  GassocSlot *slot;
  gpointer value;

  g_return_val_if_fail (key != NULL, NULL);

  /* Shortcut, for the rows "class value". */
  if (G_LIKELY (key->quick_write == GASSOC_KIND (pointer) &&
                (slot = gassoc_type_table_peek (&key->class_values, type)) != NULL &&
                !(gassoc_slot_get_state (slot) & GASSOC_HOLD_WEAK) &&
                (value = gassoc_slot_get_bits (slot).pointer) != NULL))
    return value;

  return get_fully (type, key);
}

/**
 * gassoc_type_dup: (skip)
 * @type: the owner
 * @key: a key of a type that is passed by pointer; a pointer key needs a copy function
 *
 * As gassoc_type_get(), but returns the value as gassoc_dup() does.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: (transfer full) (nullable): the value, or %NULL
 *
 * Since: 1.0
 */
gpointer
gassoc_type_dup (GType type, GassocKey *key)
{
  GassocSlot *slot;
  GassocBits bits;

  g_return_val_if_fail (key != NULL, NULL);

  if (!gassoc_class_value_check (type, key, GASSOC_KIND (pointer), GASSOC_CRITICAL) ||
      !gassoc_check_can_copy (key))
    return NULL;

  /* If the value goes between the two steps, an ancestor's may show again. */
  while ((slot = find_slot (type, key)) != NULL)
    if (gassoc_read_dup (key, slot, &bits))
      return bits.pointer;

  return NULL;
}

/**
 * gassoc_type_get_value:
 * @type: the owner
 * @key: a key of any type
 * @value: (out caller-allocates): an uninitialised #GValue; unset it afterwards
 *
 * Initialises @value to the key's type, always, and copies into it the value of @type, or of its
 * nearest ancestor that has one.
 *
 * Thread safety: follows the rule on races.
 *
 * Returns: whether there is a value
 *
 * Since: 1.0
 */
gboolean
gassoc_type_get_value (GType type, GassocKey *key, GValue *value)
{
  GassocSlot *slot;

  g_return_val_if_fail (value != NULL, FALSE);

  gassoc_key_init_value (key, value);
  g_return_val_if_fail (key != NULL, FALSE);

  if (!gassoc_class_value_check (type, key, NULL, GASSOC_CRITICAL))
    return FALSE;

  while ((slot = find_slot (type, key)) != NULL)
    if (gassoc_read_slot_value (key, slot, value))
      return TRUE;

  return FALSE;
}
