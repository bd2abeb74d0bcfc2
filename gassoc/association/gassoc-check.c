/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-check-private.h"

#include "gassoc/base/gassoc-type-private.h"

static const char *
getter_of (const GassocKind *kind)
{
  /* These have no accessors of their own. */
  if (kind->getter == NULL || kind == GASSOC_KIND (schar) || kind == GASSOC_KIND (uchar) ||
      kind == GASSOC_KIND (long) || kind == GASSOC_KIND (ulong))
    return "gassoc_get_value";

  return kind->getter;
}

gboolean
gassoc_check_key (GassocKey *key, const GassocKind *accessor, GError **error)
{
  /* Nothing more is read of such a key, since its layout may be another version's. */
  if (!gassoc_key_is_ours (key))
    return gassoc_fail (error, GASSOC_ERROR_REFUSED,
                        "The key %p was made by another copy of gassoc in this process",
                        (gpointer) key);

  return accessor == NULL || accessor == key->values.kind->accessor ||
         gassoc_key_refuse (key, error,
                            "its type is %s, which goes with %s() and its setter, but the accessor "
                            "is for the type %s",
                            g_type_name (key->values.type), getter_of (key->values.kind),
                            g_type_name (accessor->fundamental));
}

gboolean
gassoc_check_call_fully (gpointer object,
                         GassocKey *key,
                         const GassocKind *accessor,
                         GError **error)
{
  GassocSubtypes *owners;

  if (!gassoc_check_key (key, accessor, error))
    return FALSE;

  owners = key->owners;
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
gassoc_check_can_copy (GassocKey *key)
{
  return gassoc_value_type_can_copy (&key->values) ||
         gassoc_key_refuse (key, GASSOC_CRITICAL,
                            "an owned value cannot be returned without a copy function");
}

/* For a key whose values know their type. */
gboolean
gassoc_check_instance (GassocKey *key, gconstpointer value, GError **error)
{
  const GassocValueType *values = &key->values;
  gpointer instance = (gpointer) value;

  if (!values->kind->is_instance (value))
    return gassoc_key_refuse (key, error, "the value is not of the type %s",
                              g_type_name (values->type));
  if (!G_TYPE_CHECK_INSTANCE_TYPE (instance, values->type))
    return gassoc_key_refuse (key, error, "the value is of the type %s, not %s",
                              g_type_name_from_instance (instance), g_type_name (values->type));

  gassoc_subtypes_add (values->instances, G_TYPE_FROM_INSTANCE (instance));
  return TRUE;
}

gboolean
gassoc_refuse_policy (GassocKey *key, GassocPolicy policy, const char *objection, GError **error)
{
  const char *nick = gassoc_enum_nick (GASSOC_TYPE_POLICY, (int) policy);
  g_autofree char *number = g_strdup_printf ("%d", (int) policy);

  return gassoc_key_refuse (key, error, "%s (policy %s, type %s)", objection,
                            nick != NULL ? nick : number, g_type_name (key->values.type));
}
