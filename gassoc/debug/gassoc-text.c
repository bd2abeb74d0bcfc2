/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How diagnostics write things down. */

#include "gassoc-text-private.h"

#include "gassoc/base/gassoc-type-private.h"

#include <string.h>

/* Appends users' text as one line of valid UTF-8 that cannot steer a terminal, in C's notation. */
void
gassoc_text_append (GString *out, const char *text)
{
  while (*text != '\0')
    {
      gunichar c = g_utf8_get_char_validated (text, -1);

      if (c == '\\' || c == '"' || c == '\n')
        g_string_append_printf (out, "\\%c", c == '\n' ? 'n' : *text);
      else if (g_unichar_validate (c) && g_unichar_isprint (c))
        g_string_append_unichar (out, c);
      else
        {
          g_string_append_printf (out, "\\x%02x", (guchar) *text++);
          continue;
        }

      text = g_utf8_next_char (text);
    }
}

/* @held_type is what gassoc_class_holder_get_type_held() says of the owner. */
void
gassoc_text_append_owner (GString *out, GType type, GType held_type, gconstpointer address)
{
  if (held_type != G_TYPE_INVALID)
    g_string_append_printf (out, "class %s", g_type_name (held_type));
  else
    g_string_append_printf (out, "%s %p", g_type_name (type), address);
}

/* Its name, its target and its members, on one line. Only an override's name can be any text. */
void
gassoc_text_append_category (GString *out, GassocCategory *category)
{
  g_autoptr (GEnumClass) kinds = g_type_class_ref (GASSOC_TYPE_MEMBER_KIND);
  const char *separator = ": ";

  g_string_append_printf (out, "category %s on %s", gassoc_category_get_name (category),
                          g_type_name (gassoc_category_get_target (category)));

  for (const GEnumValue *kind = kinds->values; kind->value_nick != NULL; kind++)
    {
      g_auto (GStrv) names = gassoc_category_list_members (category, kind->value);

      for (char **name = names; *name != NULL; name++, separator = ", ")
        {
          g_string_append_printf (out, "%s%s ", separator, kind->value_nick);
          gassoc_text_append (out, *name);
        }
    }
}

/* Quotes a string value. It runs no foreign code, and takes a bounded time. */
char *
gassoc_text_copy_string (const char *value)
{
  gsize length = strnlen (value, GASSOC_TEXT_MAX_VALUE);
  g_autofree char *start = g_strndup (value, length);
  GString *out = g_string_new ("\"");

  gassoc_text_append (out, start);
  g_string_append (out, value[length] == '\0' ? "\"" : "\"...");

  return g_string_free (out, FALSE);
}

char *
gassoc_text_from_scalar (GassocKey *key, GassocBits bits)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_autofree char *contents = NULL;
  GString *out = g_string_new (NULL);

  if (key->values.type == G_TYPE_GTYPE)
    contents = g_strdup (gassoc_type_label (GPOINTER_TO_SIZE (bits.pointer)));
  else
    {
      gassoc_value_type_fill (&key->values, bits, &value);
      contents = g_strdup_value_contents (&value);
    }

  gassoc_text_append (out, contents);

  return g_string_free (out, FALSE);
}
