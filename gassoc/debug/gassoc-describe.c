/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-text-private.h"

#include "gassoc/association/gassoc-policy-private.h"
#include "gassoc/association/gassoc-read-private.h"
#include "gassoc/association/gassoc-release-private.h"
#include "gassoc/base/gassoc-type-private.h"
#include "gassoc/script/gassoc-anchor-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-debug.h>

/**
 * SECTION:gassoc-debug
 * @title: Diagnostics
 * @short_description: See what is attached, and find retain cycles
 *
 * These calls never follow a pointer that is held under %GASSOC_POLICY_ASSIGN. Their output is
 * valid UTF-8, meant for people, and its layout may change.
 *
 * |[<!-- language="C" -->
 * cycles = gassoc_debug_find_cycles ();
 * g_print ("%s\n", cycles[0]);
 * ]|
 */

/* Describes a value that is owned and pinned. */
static char *
describe_owned (GassocKey *key, GassocHeld held)
{
  g_autoptr (GObject) object = NULL;
  g_autofree char *printed = NULL;

  if (key->values.kind == GASSOC_KIND (string))
    return gassoc_text_copy_string (held.bits.pointer);

  if (key->values.kind == GASSOC_KIND (variant))
    {
      printed = g_variant_print (held.bits.pointer, FALSE);
      return gassoc_text_copy_string (printed);
    }

  if (key->values.kind != GASSOC_KIND (object))
    return g_strdup_printf ("%p", held.bits.pointer);

  object = gassoc_held_dup (key, held).pointer;
  if (object == NULL)
    return g_strdup ("NULL");

  return g_strdup_printf ("%s %p", G_OBJECT_TYPE_NAME (object), (gpointer) object);
}

static void
append_association (GString *out, GassocKey *key, GassocSlot *slot)
{
  /* A pointer that cannot be copied is never pinned, so that it can always be stolen. */
  gboolean pin = gassoc_value_type_can_copy (&key->values);
  GassocHeld held = pin ? gassoc_slot_pin (slot) : gassoc_slot_read (slot);
  guint hold = gassoc_anchor_get_meant_hold (held);
  g_autofree char *value = NULL;

  if (key->values.kind->is_scalar)
    value = gassoc_text_from_scalar (key, held.bits);
  else if (held.hold & GASSOC_HOLD_OWNED)
    value = describe_owned (key, held);
  else
    value =
        held.bits.pointer != NULL ? g_strdup_printf ("%p", held.bits.pointer) : g_strdup ("NULL");

  if (pin)
    gassoc_release_pin (key, slot, held);

  g_string_append (out, key->hooks != NULL ? "  property " : "  ");
  gassoc_text_append (out, key->name);
  g_string_append_printf (
      out, " (%s, %s) = %s\n", g_type_name (key->values.type),
      gassoc_hold_get_nick (key->hooks != NULL ? gassoc_hold_of (key->policy) : hold), value);
}

/* The members of one kind that enter the hierarchy at the class of @type, the newest first. */
static void
append_wrappers (GString *out,
                 GassocCategory **categories,
                 guint n_categories,
                 GType type,
                 GassocMemberKind kind)
{
  for (guint i = n_categories; i-- > 0;)
    {
      g_auto (GStrv) names = NULL;

      if (!gassoc_type_is_root (type, gassoc_category_get_target (categories[i])))
        continue;

      names = gassoc_category_list_members (categories[i], kind);
      for (guint j = g_strv_length (names); j-- > 0;)
        {
          g_string_append_printf (out, "  %s ", gassoc_enum_nick (GASSOC_TYPE_MEMBER_KIND, kind));
          gassoc_text_append (out, names[j]);
          g_string_append_printf (out, " of %s, from %s\n", g_type_name (type),
                                  gassoc_category_get_name (categories[i]));
        }
    }
}

/**
 * gassoc_debug_describe:
 * @object: (type GObject): an owner
 *
 * Describes an owner: a line for each of its values, with the key, type and policy, and a line for
 * each category on its type. Last come the overrides and hooks, the outermost first.
 * In gdb: `printf "%s", (char *) gassoc_debug_describe (object)`.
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
  guint n_categories;
  GString *out;

  g_return_val_if_fail (G_IS_OBJECT (object), NULL);

  out = g_string_new (NULL);
  gassoc_text_append_owner (out, G_OBJECT_TYPE (object), G_TYPE_INVALID, object);
  g_string_append_c (out, '\n');

  keys = gassoc_list_keys (object, NULL);
  for (GassocKey **key = keys; *key != NULL; key++)
    append_association (out, *key, gassoc_storage_lookup (object, (*key)->id));

  categories = gassoc_list_categories (G_OBJECT_TYPE (object), &n_categories);
  for (GassocCategory **category = categories; *category != NULL; category++)
    {
      g_string_append (out, "  ");
      gassoc_text_append_category (out, *category);
      g_string_append_c (out, '\n');
    }

  for (GType type = G_OBJECT_TYPE (object); type != G_TYPE_INVALID; type = g_type_parent (type))
    {
      append_wrappers (out, categories, n_categories, type, GASSOC_MEMBER_OVERRIDE);
      append_wrappers (out, categories, n_categories, type, GASSOC_MEMBER_HOOK);
    }

  return g_string_free (out, FALSE);
}
