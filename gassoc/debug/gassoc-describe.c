/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-text-private.h"

#include "gassoc/association/gassoc-access-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-debug.h>

/**
 * SECTION:gassoc-debug
 * @title: Diagnostics
 * @short_description: See what is attached, and find retain cycles
 *
 * These calls never follow a pointer that is held under %GASSOC_POLICY_ASSIGN. Their output is
 * valid UTF-8, meant for people, and its layout may change.
 */

/* Describes a value that is owned and pinned. */
static char *
describe_owned (GassocKey *key, GassocHeld held)
{
  g_autoptr (GObject) object = NULL;
  g_autofree char *printed = NULL;

  switch (key->kind)
    {
    case GASSOC_KIND_STRING:
      return gassoc_text_copy_string (held.bits.pointer);
    case GASSOC_KIND_VARIANT:
      printed = g_variant_print (held.bits.pointer, FALSE);
      return gassoc_text_copy_string (printed);
    case GASSOC_KIND_OBJECT:
      object = gassoc_held_dup (key, held);
      return object != NULL
                 ? g_strdup_printf ("%s %p", G_OBJECT_TYPE_NAME (object), (gpointer) object)
                 : g_strdup ("NULL");
    default:
      return g_strdup_printf ("%p", held.bits.pointer);
    }
}

static void
append_association (GString *out, GassocKey *key, GassocSlot *slot)
{
  gboolean pin = gassoc_key_can_copy (key);
  GassocHeld held = gassoc_slot_read (slot, pin);
  g_autofree char *value = NULL;

  if (key->kind == GASSOC_KIND_SCALAR)
    value = gassoc_text_from_scalar (key, held.bits);
  else if (held.hold & GASSOC_HOLD_OWNED)
    value = describe_owned (key, held);
  else
    value =
        held.bits.pointer != NULL ? g_strdup_printf ("%p", held.bits.pointer) : g_strdup ("NULL");

  if (pin)
    gassoc_read_unpin (key, slot, held);

  g_string_append (out, "  ");
  gassoc_text_append (out, key->name);
  g_string_append_printf (
      out, " (%s, %s) = %s\n", g_type_name (key->type),
      gassoc_hold_get_nick (key->pspec != NULL ? gassoc_hold_of (key->policy) : held.hold), value);
}

/**
 * gassoc_debug_describe:
 * @object: (type GObject): an owner
 *
 * Describes an owner: a line for each of its values, with the key, type and policy, and a line for
 * each category on its type. In gdb: `printf "%s", (char *) gassoc_debug_describe (object)`.
 *
 * Thread safety: it is a read of every key, under the rule on races.
 *
 * Returns: (transfer full): the description; free with g_free()
 *
 * Since: 1.0
 */
char *
gassoc_debug_describe (gpointer object)
{
  g_autofree GassocKey **keys = NULL;
  g_autofree GassocCategory **categories = NULL;
  GString *out;

  g_return_val_if_fail (G_IS_OBJECT (object), NULL);

  out = g_string_new (NULL);
  gassoc_text_append_owner (out, G_OBJECT_TYPE (object), G_TYPE_INVALID, object);
  g_string_append_c (out, '\n');

  keys = gassoc_list_keys (object, NULL);
  for (GassocKey **key = keys; *key != NULL; key++)
    append_association (out, *key, gassoc_owner_lookup (object, *key));

  categories = gassoc_list_categories (G_OBJECT_TYPE (object), NULL);
  for (GassocCategory **category = categories; *category != NULL; category++)
    {
      g_string_append (out, "  ");
      gassoc_text_append_category (out, *category);
      g_string_append_c (out, '\n');
    }

  return g_string_free (out, FALSE);
}
