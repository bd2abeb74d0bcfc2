/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-check-private.h"

#include "gassoc/base/gassoc-type-private.h"

gboolean
gassoc_check_owner_fully (gpointer object, GassocKey *key, GError **error)
{
  GassocSubtypes *owners = key->owners;

  if (!G_IS_OBJECT (object))
    return gassoc_key_refuse (key, error, "the owner is not a GObject");
  if (owners->type == G_TYPE_NONE)
    return gassoc_key_refuse (key, error, "its category is not installed");
  if (!G_TYPE_CHECK_INSTANCE_TYPE (object, owners->type))
    return gassoc_key_refuse (key, error, "it is a property of %s, and the owner is a %s",
                              g_type_name (owners->type), G_OBJECT_TYPE_NAME (object));

  gassoc_subtypes_add (owners, G_OBJECT_TYPE (object));
  return TRUE;
}

gboolean
gassoc_check_value_type_fully (GassocKey *key, gconstpointer value, GError **error)
{
  gpointer instance = (gpointer) value;

  if (key->kind == GASSOC_KIND_OBJECT ? !G_IS_OBJECT (instance) : !G_IS_PARAM_SPEC (instance))
    return gassoc_key_refuse (key, error, "the value is not of the type %s",
                              g_type_name (key->type));
  if (!G_TYPE_CHECK_INSTANCE_TYPE (instance, key->type))
    return gassoc_key_refuse (key, error, "the value is of the type %s, not %s",
                              g_type_name_from_instance (instance), g_type_name (key->type));

  gassoc_subtypes_add (key->values, G_TYPE_FROM_INSTANCE (instance));
  return TRUE;
}

/* Whether g_object_set() would store @value as it is. */
static gboolean
is_in_range (GParamSpec *pspec, const GValue *value)
{
  g_auto (GValue) copy = G_VALUE_INIT;

  /* This is only a shortcut: it says no to some values that validation leaves alone. */
  if (g_param_value_is_valid (pspec, value))
    return TRUE;

  g_value_copy (value, g_value_init (&copy, G_VALUE_TYPE (value)));
  return !g_param_value_validate (pspec, &copy);
}

/* The shortcut alone. A scalar's GValue needs no more initialising than its type, and no
 * unsetting. */
static gboolean
is_scalar_in_range (GassocKey *key, GassocBits bits)
{
  GParamSpecClass *klass = G_PARAM_SPEC_GET_CLASS (key->pspec);
  GValue value = { .g_type = key->type };

  gassoc_bits_to_scalar (bits, key->accessor, &value);

  return klass->value_validate == NULL ||
         (klass->value_is_valid != NULL && klass->value_is_valid (key->pspec, &value));
}

G_GNUC_NO_INLINE static gboolean
check_range_slowly (GassocKey *key, GassocBits bits, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_autofree char *contents = NULL;

  g_value_init (&value, key->type);
  if (key->kind == GASSOC_KIND_SCALAR)
    gassoc_bits_to_scalar (bits, key->accessor, &value);
  else if (key->kind == GASSOC_KIND_STRING)
    g_value_set_static_string (&value, bits.pointer);
  else if (key->kind == GASSOC_KIND_BOXED)
    g_value_set_static_boxed (&value, bits.pointer);
  else if (key->kind == GASSOC_KIND_VARIANT)
    g_value_set_variant (&value, bits.pointer);
  else if (bits.pointer != NULL)
    g_value_copy (bits.pointer, &value);

  if (is_in_range (key->pspec, &value))
    return TRUE;

  contents = g_strdup_value_contents (&value);
  return gassoc_key_refuse (key, error, "the value %s is invalid or out of range", contents);
}

/* A variant in @bits must not be floating. */
gboolean
gassoc_check_range_fully (GassocKey *key, GassocBits bits, GError **error)
{
  /* An instance's type is all there is to check, and a pointer has nothing. */
  if (key->kind == GASSOC_KIND_OBJECT || key->kind == GASSOC_KIND_PARAM ||
      key->kind == GASSOC_KIND_POINTER)
    return TRUE;

  return (key->kind == GASSOC_KIND_SCALAR && is_scalar_in_range (key, bits)) ||
         check_range_slowly (key, bits, error);
}

static const char *
getter_for (GType accessor)
{
  static const struct
  {
    GType accessor;
    const char *name;
  } getters[] = {
    { G_TYPE_POINTER, "gassoc_get" },     { G_TYPE_BOOLEAN, "gassoc_get_boolean" },
    { G_TYPE_INT, "gassoc_get_int" },     { G_TYPE_UINT, "gassoc_get_uint" },
    { G_TYPE_INT64, "gassoc_get_int64" }, { G_TYPE_UINT64, "gassoc_get_uint64" },
    { G_TYPE_FLOAT, "gassoc_get_float" }, { G_TYPE_DOUBLE, "gassoc_get_double" },
    { G_TYPE_ENUM, "gassoc_get_enum" },   { G_TYPE_FLAGS, "gassoc_get_flags" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (getters); i++)
    if (getters[i].accessor == accessor)
      return getters[i].name;

  return "gassoc_get_value";
}

gboolean
gassoc_refuse_accessor (GassocKey *key, GType accessor)
{
  return gassoc_key_refuse (
      key, NULL,
      "its type is %s, which goes with %s() and its setter, but the accessor is for the type %s",
      g_type_name (key->type), getter_for (key->accessor), g_type_name (accessor));
}

gboolean
gassoc_refuse_policy (GassocKey *key, GassocPolicy policy, const char *objection, GError **error)
{
  const char *nick = gassoc_enum_nick (GASSOC_TYPE_POLICY, (int) policy);
  g_autofree char *number = g_strdup_printf ("%d", (int) policy);

  return gassoc_key_refuse (key, error, "%s (policy %s, type %s)", objection,
                            nick != NULL ? nick : number, g_type_name (key->type));
}
