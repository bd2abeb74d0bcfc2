/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The calls that only gjs's overrides make. Each of its calls into C is slow, and a GValue more so. */

#include "gassoc-exports.h"

#include "gassoc-anchor-private.h"
#include "gassoc-call-private.h"
#include "gassoc-collectors-private.h"
#include "gassoc-runtimes-private.h"

#include "gassoc/association/gassoc-write-private.h"
#include "gassoc/category/gassoc-callback-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-script.h>

static GClosure *anchor_released;
static GClosure *category_changed;

/**
 * gassoc_fetch_string:
 * @object: an owner
 * @key: a key of strings
 *
 * This and the next three are for gjs's accessors, in which a #GValue would be half the cost.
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

static GObject *
drop_anchor (GObject *object, GassocKey *key, GObject *expected)
{
  if (gassoc_gjs_has_let_go (object))
    return NULL;

  return gassoc_anchor_drop (object, key, expected, anchor_released);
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

  return drop_anchor (object, key, NULL);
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

  g_return_val_if_fail (key != NULL && anchor_released != NULL, FALSE);

  gassoc_anchor_hush (object, key);
  if (gassoc_write (&(GassocWrite){ object, key, GASSOC_KIND (pointer),
                                    gassoc_bits_from_pointer (value), key->policy,
                                    .error = error }))
    anchored = drop_anchor (object, key, value);
  gassoc_anchor_hush (NULL, NULL);

  return anchored == value;
}

/* Whether the value is the one that the wrapper of @object keeps. Returning that would cost more. */
gboolean
gassoc_internal_is_anchored (GObject *object, GassocKey *key)
{
  g_return_val_if_fail (key != NULL, FALSE);

  return gassoc_anchor_find (object, key, anchor_released) != NULL;
}
