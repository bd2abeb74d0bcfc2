/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Bindings guess the type of a GValue from the script's value: any whole number may come as an int,
 * an int64 or a double, and nothing as a NULL pointer. This converts to the type that is wanted.
 * Unlike g_value_transform(), it refuses to wrap, truncate, or turn a number into text. */

#include "gassoc-convert-private.h"

#include "gassoc-bits-private.h"
#include "gassoc-type-private.h"

#include <math.h>

#define TWO_TO_THE_64 18446744073709551616.0

typedef struct
{
  double real;
  gboolean is_whole;
  guint64 magnitude; /* exact, if it is whole */
} Number;

static gboolean
read_number (const GValue *value, Number *number)
{
  double size;

  switch (G_TYPE_FUNDAMENTAL (G_VALUE_TYPE (value)))
    {
#define CASE(fundamental, name, CType, min, max)                                   \
  case fundamental:                                                                \
    number->real = (double) g_value_get_##name (value);                            \
    number->magnitude = (guint64) (gint64) g_value_get_##name (value);             \
    number->magnitude = number->real < 0 ? -number->magnitude : number->magnitude; \
    number->is_whole = TRUE;                                                       \
    return TRUE;
      GASSOC_INTEGER_TYPES (CASE)
#undef CASE
    case G_TYPE_FLOAT:
      number->real = g_value_get_float (value);
      break;
    case G_TYPE_DOUBLE:
      number->real = g_value_get_double (value);
      break;
    default:
      return FALSE;
    }

  size = number->real < 0 ? -number->real : number->real;
  number->magnitude = size < TWO_TO_THE_64 ? (guint64) size : 0;
  number->is_whole = (double) number->magnitude == size;
  return TRUE;
}

static gboolean
fits (const Number *number, gint64 min, guint64 max)
{
  return number->is_whole && number->magnitude <= (number->real < 0 ? -(guint64) min : max);
}

static gboolean
write_number (const Number *number, GValue *value)
{
  guint64 whole = number->real < 0 ? -number->magnitude : number->magnitude;

  switch (G_TYPE_FUNDAMENTAL (G_VALUE_TYPE (value)))
    {
#define CASE(fundamental, name, CType, min, max) \
  case fundamental:                              \
    g_value_set_##name (value, (CType) whole);   \
    return fits (number, min, max);
      GASSOC_INTEGER_TYPES (CASE)
#undef CASE
    case G_TYPE_FLOAT:
      g_value_set_float (value, (float) number->real);
      return !isfinite (number->real) || isfinite (g_value_get_float (value));
    case G_TYPE_DOUBLE:
      g_value_set_double (value, number->real);
      return TRUE;
    default:
      return FALSE;
    }
}

static gboolean
holds_constant (const GValue *value)
{
  return G_VALUE_HOLDS_ENUM (value) || G_VALUE_HOLDS_FLAGS (value);
}

/* Whether a value is one that its type names, if the type is an enumeration or flags. */
static gboolean
is_named (const GValue *value)
{
  g_autoptr (GFlagsClass) flags = NULL;

  if (G_VALUE_HOLDS_ENUM (value))
    return gassoc_enum_nick (G_VALUE_TYPE (value), g_value_get_enum (value)) != NULL;
  if (!G_VALUE_HOLDS_FLAGS (value))
    return TRUE;

  flags = g_type_class_ref (G_VALUE_TYPE (value));
  return (g_value_get_flags (value) & ~flags->mask) == 0;
}

/* Whether @value is how a binding says "nothing". */
gboolean
gassoc_value_is_null (const GValue *value)
{
  return value == NULL ||
         (G_VALUE_TYPE (value) == G_TYPE_POINTER && g_value_get_pointer (value) == NULL);
}

static gboolean
convert (const GValue *source, GValue *dest)
{
  Number number;

  if (g_value_type_compatible (G_VALUE_TYPE (source), G_VALUE_TYPE (dest)))
    {
      g_value_copy (source, dest);
      return TRUE;
    }

  if (gassoc_value_is_null (source))
    return g_value_fits_pointer (dest);

  /* An instance goes by its own type, not by that of the GValue that it came in. */
  if ((G_VALUE_HOLDS_OBJECT (source) && G_VALUE_HOLDS_OBJECT (dest)) ||
      (G_VALUE_HOLDS_PARAM (source) && G_VALUE_HOLDS_PARAM (dest)))
    {
      gpointer instance = g_value_peek_pointer (source);

      if (instance != NULL && !G_TYPE_CHECK_INSTANCE_TYPE (instance, G_VALUE_TYPE (dest)))
        return FALSE;

      g_value_set_instance (dest, instance);
      return TRUE;
    }

  return !(holds_constant (source) && holds_constant (dest)) && read_number (source, &number) &&
         write_number (&number, dest) && is_named (dest);
}

/* Sets @dest, which is freshly initialised, from @source. If it cannot, it says why in @cause. */
gboolean
gassoc_convert (const GValue *source, GValue *dest, char **cause)
{
  g_autofree char *contents = NULL;

  if (!G_IS_VALUE (source))
    {
      *cause = g_strdup ("the GValue is not initialised");
      return FALSE;
    }

  if (convert (source, dest))
    return TRUE;

  contents = g_strdup_value_contents (source);
  *cause = g_strdup_printf ("the value %s of type %s does not fit the type %s", contents,
                            G_VALUE_TYPE_NAME (source), G_VALUE_TYPE_NAME (dest));
  return FALSE;
}

/* For a @value of @type that a callback was to fill, and that it gave another type, as Vala's
 * `value = -1` does. Converts it back, or else leaves it zero and says why in @cause. */
gboolean
gassoc_value_restore_type (GValue *value, GType type, char **cause)
{
  g_auto (GValue) left = *value;

  if (gassoc_convert (&left, gassoc_value_init_out (value, type), cause))
    return TRUE;

  g_value_reset (value);
  return FALSE;
}
