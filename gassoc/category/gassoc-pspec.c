/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Making and finding pspecs, for callers that have only a name and a type. */

#include "gassoc-pspec-private.h"

#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <math.h>

#define NAMES(info) (info)->name, (info)->nick, (info)->blurb

static GParamSpec *
new_enum (const GassocPspecInfo *info, const GValue *value, GParamFlags flags)
{
  g_autoptr (GEnumClass) klass = g_type_class_ref (G_VALUE_TYPE (value));
  int number = g_value_get_enum (value);

  if (klass->n_values == 0)
    return NULL;

  /* With no default given, it is zero, which not every enumeration has. */
  return g_param_spec_enum (
      NAMES (info), G_VALUE_TYPE (value),
      g_enum_get_value (klass, number) != NULL ? number : klass->values[0].value, flags);
}

/* The widest pspec for the type of @value, with that default; NULL if there is none. */
static GParamSpec *
new_for_value (const GassocPspecInfo *info, const GValue *value)
{
  /* A script's strings last only as long as its call. */
  GParamFlags flags = info->flags & ~G_PARAM_STATIC_STRINGS;
  GType type = G_VALUE_TYPE (value);

  if (type == G_TYPE_GTYPE)
    return g_param_spec_gtype (NAMES (info), G_TYPE_NONE, flags);

#define RANGED(kind, getter, min, max) \
  g_param_spec_##kind (NAMES (info), min, max, g_value_get_##getter (value), flags)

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
      return g_param_spec_boolean (NAMES (info), g_value_get_boolean (value), flags);
    case G_TYPE_ENUM:
      return new_enum (info, value, flags);
    case G_TYPE_FLAGS:
      return g_param_spec_flags (NAMES (info), type, g_value_get_flags (value), flags);
    case G_TYPE_STRING:
      return g_param_spec_string (NAMES (info), g_value_get_string (value), flags);
    case G_TYPE_VARIANT:
      return g_param_spec_variant (NAMES (info), G_VARIANT_TYPE_ANY, g_value_get_variant (value),
                                   flags);
    case G_TYPE_POINTER:
      return g_param_spec_pointer (NAMES (info), flags);
    case G_TYPE_BOXED:
      return g_param_spec_boxed (NAMES (info), type, flags);
    case G_TYPE_PARAM:
      return g_param_spec_param (NAMES (info), type, flags);
    default:
      return G_VALUE_HOLDS_OBJECT (value) ? g_param_spec_object (NAMES (info), type, flags) : NULL;
    }

#undef RANGED
}

/* Sets @bound to the given one, or leaves it uninitialised if none is given. */
static gboolean
read_bound (const GValue *given, GType type, GValue *bound, char **cause)
{
  return gassoc_value_is_null (given) || gassoc_convert (given, g_value_init (bound, type), cause);
}

/* Narrows the range of a new pspec, and moves its default into that. */
static gboolean
narrow (GParamSpec *pspec, const GassocPspecInfo *info, char **cause)
{
  g_auto (GValue) low = G_VALUE_INIT;
  g_auto (GValue) high = G_VALUE_INIT;
  gboolean has_values = TRUE;

  if (!read_bound (info->minimum, info->type, &low, cause) ||
      !read_bound (info->maximum, info->type, &high, cause))
    return FALSE;
  if (!G_IS_VALUE (&low) && !G_IS_VALUE (&high))
    return TRUE;

#define NARROW(fundamental, Spec, getter)                                                \
  case fundamental:                                                                      \
    {                                                                                    \
      Spec *spec = (Spec *) pspec;                                                       \
      spec->minimum = G_IS_VALUE (&low) ? g_value_get_##getter (&low) : spec->minimum;   \
      spec->maximum = G_IS_VALUE (&high) ? g_value_get_##getter (&high) : spec->maximum; \
      spec->default_value = CLAMP (spec->default_value, spec->minimum, spec->maximum);   \
      has_values = spec->minimum <= spec->maximum;                                       \
      break;                                                                             \
    }

  switch (G_TYPE_FUNDAMENTAL (info->type))
    {
      NARROW (G_TYPE_CHAR, GParamSpecChar, schar)
      NARROW (G_TYPE_UCHAR, GParamSpecUChar, uchar)
      NARROW (G_TYPE_INT, GParamSpecInt, int)
      NARROW (G_TYPE_UINT, GParamSpecUInt, uint)
      NARROW (G_TYPE_LONG, GParamSpecLong, long)
      NARROW (G_TYPE_ULONG, GParamSpecULong, ulong)
      NARROW (G_TYPE_INT64, GParamSpecInt64, int64)
      NARROW (G_TYPE_UINT64, GParamSpecUInt64, uint64)
      NARROW (G_TYPE_FLOAT, GParamSpecFloat, float)
      NARROW (G_TYPE_DOUBLE, GParamSpecDouble, double)
    default:
      *cause = g_strdup_printf ("the type %s has no range", g_type_name (info->type));
      return FALSE;
    }

#undef NARROW

  if (!has_values)
    *cause = g_strdup ("its minimum is above its maximum");

  return has_values;
}

static GParamSpec *
new_for_type (const GassocPspecInfo *info, char **cause)
{
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean has_default = !gassoc_value_is_null (info->default_value);
  g_autoptr (GParamSpec) pspec = NULL;

  if (!gassoc_type_has_values (info->type))
    {
      *cause = g_strdup ("its type has no values");
      return NULL;
    }

  g_value_init (&value, info->type);
  if (has_default && !gassoc_convert (info->default_value, &value, cause))
    return NULL;

  pspec = new_for_value (info, &value);
  if (pspec == NULL)
    *cause =
        g_strdup_printf ("the type %s needs a GParamSpec of its own", g_type_name (info->type));
  else if (narrow (pspec, info, cause) && has_default && !g_param_value_defaults (pspec, &value))
    *cause = g_strdup_printf (
        "a property of the type %s cannot have that default%s", g_type_name (info->type),
        info->minimum != NULL || info->maximum != NULL ? " in that range" : "");

  return *cause == NULL ? g_steal_pointer (&pspec) : NULL;
}

/* Returns a floating pspec, or NULL after noting the mistake in @category. */
GParamSpec *
gassoc_pspec_new (GassocCategory *category, const GassocPspecInfo *info)
{
  g_autofree char *cause = NULL;
  GParamSpec *pspec = NULL;

  if (info->name == NULL || !g_param_spec_is_valid_name (info->name))
    gassoc_category_note_mistake (category, GASSOC_ERROR_INVALID_NAME, "property", info->name,
                                  GASSOC_NAME_RULE);
  else if ((pspec = new_for_type (info, &cause)) == NULL)
    gassoc_category_note_mistake (category, GASSOC_ERROR_INVALID_MEMBER, "property", info->name,
                                  cause);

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

/* The same, but for an interface also among its prerequisites, which every implementor has. */
GParamSpec *
gassoc_pspec_find_required (GType type, const char *name)
{
  GParamSpec *pspec = gassoc_pspec_find (type, name);
  g_autofree GType *prerequisites = NULL;

  if (!G_TYPE_IS_INTERFACE (type))
    return pspec;

  prerequisites = g_type_interface_prerequisites (type, NULL);
  for (GType *each = prerequisites; pspec == NULL && *each != G_TYPE_INVALID; each++)
    pspec = gassoc_pspec_find (*each, name);

  return pspec;
}

/* For a @value that the @role of a property, such as its getter, has left with another type than
 * @type. It is converted, or else gets the default with a critical. Returns whether it fitted. */
gboolean
gassoc_pspec_restore_value (GParamSpec *pspec, const char *role, GValue *value, GType type)
{
  g_autofree char *cause = NULL;

  if (gassoc_value_restore_type (value, type, &cause))
    return TRUE;

  g_param_value_set_default (pspec, value);
  return gassoc_fail (GASSOC_CRITICAL, GASSOC_ERROR_REFUSED,
                      "The %s of the property '%s' gave a wrong result: %s", role, pspec->name,
                      cause);
}

/* Returns a reference on a property of @template_type, or NULL after noting the mistake in @category. */
GParamSpec *
gassoc_pspec_from_template (GassocCategory *category, GType template_type, const char *name)
{
  GParamSpec *pspec = name != NULL ? gassoc_pspec_find (template_type, name) : NULL;

  if (pspec == NULL)
    gassoc_category_note_mistake (category, GASSOC_ERROR_INVALID_MEMBER, "property", name,
                                  "the template type does not have it");

  return pspec != NULL ? g_param_spec_ref (pspec) : NULL;
}
