/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Making and finding pspecs, for callers that have only a name and a type. */

#include "gassoc-pspec-private.h"

#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <math.h>

static GParamSpec *
new_enum (const char *name, const GValue *value, GParamFlags flags)
{
  g_autoptr (GEnumClass) klass = g_type_class_ref (G_VALUE_TYPE (value));
  int number = g_value_get_enum (value);

  if (klass->n_values == 0)
    return NULL;

  /* With no default given, it is zero, which not every enumeration has. */
  return g_param_spec_enum (
      name, NULL, NULL, G_VALUE_TYPE (value),
      g_enum_get_value (klass, number) != NULL ? number : klass->values[0].value, flags);
}

/* The widest pspec for the type of @value, with that default; NULL if there is none. */
static GParamSpec *
new_for_value (const char *name, const GValue *value, GParamFlags flags)
{
  GType type = G_VALUE_TYPE (value);

  if (type == G_TYPE_GTYPE)
    return g_param_spec_gtype (name, NULL, NULL, G_TYPE_NONE, flags);

#define RANGED(kind, getter, min, max) \
  g_param_spec_##kind (name, NULL, NULL, min, max, g_value_get_##getter (value), flags)

  switch (G_TYPE_FUNDAMENTAL (type))
    {
    case G_TYPE_CHAR:
      return RANGED (char, schar, G_MININT8, G_MAXINT8);
    case G_TYPE_UCHAR:
      return RANGED (uchar, uchar, 0, G_MAXUINT8);
    case G_TYPE_INT:
      return RANGED (int, int, G_MININT, G_MAXINT);
    case G_TYPE_UINT:
      return RANGED (uint, uint, 0, G_MAXUINT);
    case G_TYPE_LONG:
      return RANGED (long, long, G_MINLONG, G_MAXLONG);
    case G_TYPE_ULONG:
      return RANGED (ulong, ulong, 0, G_MAXULONG);
    case G_TYPE_INT64:
      return RANGED (int64, int64, G_MININT64, G_MAXINT64);
    case G_TYPE_UINT64:
      return RANGED (uint64, uint64, 0, G_MAXUINT64);
    case G_TYPE_FLOAT:
      return RANGED (float, float, -INFINITY, INFINITY);
    case G_TYPE_DOUBLE:
      return RANGED (double, double, -INFINITY, INFINITY);
    case G_TYPE_BOOLEAN:
      return g_param_spec_boolean (name, NULL, NULL, g_value_get_boolean (value), flags);
    case G_TYPE_ENUM:
      return new_enum (name, value, flags);
    case G_TYPE_FLAGS:
      return g_param_spec_flags (name, NULL, NULL, type, g_value_get_flags (value), flags);
    case G_TYPE_STRING:
      return g_param_spec_string (name, NULL, NULL, g_value_get_string (value), flags);
    case G_TYPE_VARIANT:
      return g_param_spec_variant (name, NULL, NULL, G_VARIANT_TYPE_ANY,
                                   g_value_get_variant (value), flags);
    case G_TYPE_POINTER:
      return g_param_spec_pointer (name, NULL, NULL, flags);
    case G_TYPE_BOXED:
      return g_param_spec_boxed (name, NULL, NULL, type, flags);
    case G_TYPE_PARAM:
      return g_param_spec_param (name, NULL, NULL, type, flags);
    default:
      return G_VALUE_HOLDS_OBJECT (value) ? g_param_spec_object (name, NULL, NULL, type, flags)
                                          : NULL;
    }

#undef RANGED
}

static GParamSpec *
new_for_type (const char *name,
              GType type,
              const GValue *default_value,
              GParamFlags flags,
              char **cause)
{
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean has_default = !gassoc_value_is_null (default_value);
  GParamSpec *pspec;

  if (!G_TYPE_IS_VALUE_TYPE (type))
    {
      *cause = g_strdup ("its type has no values");
      return NULL;
    }

  g_value_init (&value, type);
  if (has_default && !gassoc_convert (default_value, &value, cause))
    return NULL;

  pspec = new_for_value (name, &value, flags);
  if (pspec == NULL)
    *cause = g_strdup_printf ("the type %s needs a GParamSpec of its own", g_type_name (type));
  else if (has_default && !g_param_value_defaults (pspec, &value))
    {
      *cause = g_strdup_printf ("a property of the type %s cannot have that default",
                                g_type_name (type));
      g_clear_pointer (&pspec, g_param_spec_unref);
    }

  return pspec;
}

/* Returns a floating pspec, or NULL after noting the mistake in @category. */
GParamSpec *
gassoc_pspec_new (GassocCategory *category,
                  const char *name,
                  GType type,
                  const GValue *default_value,
                  GParamFlags flags)
{
  g_autofree char *cause = NULL;
  GParamSpec *pspec = NULL;

  if (name == NULL || !g_param_spec_is_valid_name (name))
    gassoc_category_note_mistake (category, GASSOC_ERROR_INVALID_NAME, "property", name,
                                  GASSOC_NAME_RULE);
  else if ((pspec = new_for_type (name, type, default_value, flags, &cause)) == NULL)
    gassoc_category_note_mistake (category, GASSOC_ERROR_INVALID_MEMBER, "property", name, cause);

  return pspec;
}

/* Finds a property that an object type or an interface has, initialising the type for good. */
GParamSpec *
gassoc_pspec_find (GType type, const char *name)
{
  if (G_TYPE_IS_OBJECT (type))
    return g_object_class_find_property (g_type_class_ref (type), name);
  if (gassoc_type_is_interface (type))
    return g_object_interface_find_property (g_type_default_interface_ref (type), name);

  return NULL;
}

/* Returns a property of @template_type, or NULL after noting the mistake in @category. */
GParamSpec *
gassoc_pspec_from_template (GassocCategory *category, GType template_type, const char *name)
{
  GParamSpec *pspec = name != NULL ? gassoc_pspec_find (template_type, name) : NULL;

  if (pspec == NULL)
    gassoc_category_note_mistake (category, GASSOC_ERROR_INVALID_MEMBER, "property", name,
                                  "the template type does not have it");

  return pspec;
}
