/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The calls that only gjs's overrides make. Each of its calls into C is slow, and a GValue more so. */

#include "gassoc-exports.h"

#include "gassoc-anchor-private.h"
#include "gassoc-call-private.h"
#include "gassoc-collectors-private.h"
#include "gassoc-runtimes-private.h"

#include "gassoc/association/gassoc-policy-private.h"
#include "gassoc/association/gassoc-read-private.h"
#include "gassoc/association/gassoc-write-private.h"
#include "gassoc/category/gassoc-callback-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-script.h>
#include <math.h>

/* JavaScript's loads and stores have no fences. x86 orders them as a slot needs all the same. */
#if defined(__x86_64__) || defined(__i386__)
#define IS_PLAIN_ACCESS_ORDERED TRUE
#else
#define IS_PLAIN_ACCESS_ORDERED FALSE
#endif

static GClosure *anchor_released;
static GClosure *category_changed;

/**
 * gassoc_fetch_string:
 * @object: an owner
 * @key: a key of strings
 *
 * This and the next four are for gjs's accessors, in which a #GValue would be half the cost.
 *
 * Returns: (transfer full) (nullable): what gassoc_dup() does
 */
char *
gassoc_fetch_string (GObject *object, GassocKey *key)
{
  g_return_val_if_fail (gassoc_key_get_value_type (key) == G_TYPE_STRING, NULL);

  return gassoc_dup (object, key);
}

/**
 * gassoc_fetch_object:
 * @object: an owner
 * @key: a key of objects
 *
 * Returns: (transfer full) (nullable): what gassoc_dup() does
 */
GObject *
gassoc_fetch_object (GObject *object, GassocKey *key)
{
  g_return_val_if_fail (key != NULL && key->values.kind == GASSOC_KIND (object), NULL);

  return gassoc_dup (object, key);
}

/* Returns the owner's own value, a boolean too, or NaN if it has none. */
double
gassoc_internal_get_number (GObject *object, GassocKey *key, GError **error)
{
  GValue value = G_VALUE_INIT;
  GassocBits bits;

  g_return_val_if_fail (key != NULL && key->values.kind->is_scalar, NAN);

  gassoc_key_init_value (key, &value);
  if (!gassoc_read_value (object, key, &value, error))
    return NAN;

  bits = key->values.kind->peek (&value);
  switch (key->values.kind->fundamental)
    {
#define CASE(fundamental, name, CType, min, max) \
  case fundamental:                              \
    return (double) bits.v_##name;
      GASSOC_SCALAR_TYPES (CASE)
#undef CASE
    default:
      g_return_val_if_reached (NAN);
    }
}

/* This and the next write under the key's own policy. */
void
gassoc_internal_set_string (GObject *object, GassocKey *key, const char *text, GError **error)
{
  g_return_if_fail (gassoc_key_get_value_type (key) == G_TYPE_STRING);

  gassoc_write (&(GassocWrite){ object, key, NULL, gassoc_bits_from_pointer (text), key->policy,
                                .error = error });
}

/* A boolean comes as a number too. */
void
gassoc_internal_set_number (GObject *object, GassocKey *key, double number, GError **error)
{
  GType type = gassoc_key_get_value_type (key);
  GassocWrite write = { object, key, .policy = gassoc_key_get_policy (key), .error = error };
  GValue value = G_VALUE_INIT;

  if (type == G_TYPE_BOOLEAN)
    write.value = gassoc_bits_from_boolean (number != 0);
  else if (type == G_TYPE_INT && number >= G_MININT && number <= G_MAXINT && number == (int) number)
    write.value = gassoc_bits_from_int ((int) number);
  else
    {
      g_value_set_double (g_value_init (&value, G_TYPE_DOUBLE), number);
      gassoc_try_set_value (object, key, &value, write.policy, error);
      return;
    }

  gassoc_write (&write);
}

/**
 * gassoc_internal_view_slot:
 * @object: an owner
 * @key: a key
 * @value_offset: (out): return location for where the value is, which is zero if there is none
 * @state_offset: (out): return location for where the 32 bits of the state are, which are zero then
 * @plain_state: (out): return location for the state in which a write need only store the value
 *
 * Returns: (transfer full) (nullable): the memory of the owner's slot, which lasts only as long as
 *   the owner; or %NULL if there is no slot, or if it takes a call to use it
 */
GBytes *
gassoc_internal_view_slot (GObject *object,
                           GassocKey *key,
                           guint *value_offset,
                           guint *state_offset,
                           guint *plain_state)
{
  GassocSlot *slot;

  static_assert (sizeof (GassocLock) == sizeof (guint32));
  *value_offset = G_STRUCT_OFFSET (GassocSlot, value);
  *state_offset = G_STRUCT_OFFSET (GassocSlot, state);
  *plain_state = gassoc_hold_of (GASSOC_POLICY_ASSIGN);

  g_return_val_if_fail (key != NULL, NULL);

  /* A value that is wider than a word could tear. */
  if (!IS_PLAIN_ACCESS_ORDERED || !gassoc_key_is_ours (key) || key->hooks != NULL ||
      !key->values.kind->is_scalar || key->values.kind->size > sizeof (gpointer))
    return NULL;

  slot = gassoc_storage_lookup (object, key->id);
  return slot != NULL ? g_bytes_new_static (slot, sizeof *slot) : NULL;
}

static void
report_category (GassocCategory *category)
{
  gassoc_call_when_possible (category_changed, G_OBJECT (category), 0, NULL);
}

/* @released gets an owner and a key, for which gassoc_internal_anchor() may have a new result.
 * @changed gets each category that is installed or uninstalled. */
void
gassoc_internal_attach_gjs (GClosure *released, GClosure *changed)
{
  g_return_if_fail (released != NULL && changed != NULL);

  anchor_released = gassoc_closure_hold (released);
  category_changed = gassoc_closure_hold (changed);
  gassoc_gjs_attach (released, report_category);
  gassoc_collectors_add_gjs (released);
}

/**
 * gassoc_internal_anchor:
 * @object: an owner
 * @key: a key
 *
 * Leaves it to the wrapper of @object to keep the object that it retains under @key alive.
 *
 * Returns: (transfer full) (nullable): that object, if there is one
 */
GObject *
gassoc_internal_anchor (GObject *object, GassocKey *key)
{
  g_return_val_if_fail (G_IS_OBJECT (object) && key != NULL && anchor_released != NULL, NULL);

  return gassoc_anchor_drop (object, key, NULL, anchor_released);
}

/**
 * gassoc_internal_set_object:
 * @object: an owner
 * @key: a key of objects
 * @value: the object to write, under the key's own policy
 * @error: return location for an error
 *
 * Writes and then does gassoc_internal_anchor(), with no call back for the value that it replaces.
 *
 * Returns: whether the wrapper of @object must now keep @value alive
 */
gboolean
gassoc_internal_set_object (GObject *object, GassocKey *key, GObject *value, GError **error)
{
  g_autoptr (GObject) anchored = NULL;

  g_return_val_if_fail (key != NULL && value != NULL && anchor_released != NULL, FALSE);

  gassoc_anchor_hush (object, key);
  if (gassoc_write (&(GassocWrite){ object, key, GASSOC_KIND (pointer),
                                    gassoc_bits_from_pointer (value), key->policy,
                                    .error = error }))
    anchored = gassoc_anchor_drop (object, key, value, anchor_released);
  gassoc_anchor_hush (NULL, NULL);

  return anchored == value;
}

/* Whether the value is the one that the wrapper of @object keeps. Returning that would cost more. */
gboolean
gassoc_internal_is_anchored (GObject *object, GassocKey *key)
{
  g_return_val_if_fail (key != NULL, FALSE);

  return gassoc_anchor_is_there (object, key, anchor_released);
}
