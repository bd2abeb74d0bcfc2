/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-policy-private.h"

/* The checks that a call must pass. Each refuses as gassoc_key_refuse() does, and returns FALSE. */

gboolean gassoc_check_owner_fully (gpointer object, GassocKey *key, GError **error);
gboolean gassoc_check_value_type_fully (GassocKey *key, gconstpointer value, GError **error);
gboolean gassoc_check_range_fully (GassocKey *key, GassocBits bits, GError **error);
gboolean gassoc_refuse_accessor (GassocKey *key, GType accessor) __attribute__ ((cold));
gboolean
gassoc_refuse_policy (GassocKey *key, GassocPolicy policy, const char *objection, GError **error)
    __attribute__ ((cold));

static inline gboolean
gassoc_check_owner (gpointer object, GassocKey *key, GError **error)
{
  return G_LIKELY (gassoc_subtypes_know (key->owners, object)) ||
         gassoc_check_owner_fully (object, key, error);
}

static inline gboolean
gassoc_check_accessor (GassocKey *key, GType accessor)
{
  return G_LIKELY (key->accessor == accessor) || gassoc_refuse_accessor (key, accessor);
}

static inline gboolean
gassoc_check_can_copy (GassocKey *key)
{
  return G_LIKELY (gassoc_key_can_copy (key)) ||
         gassoc_key_refuse (key, NULL, "an owned value cannot be returned without a copy function");
}

static inline gboolean
gassoc_check_policy (GassocKey *key, GassocPolicy policy, GType value_type, GError **error)
{
  const char *objection = gassoc_policy_objection (key, policy, value_type);

  return G_LIKELY (objection == NULL) || gassoc_refuse_policy (key, policy, objection, error);
}

/* Whether @value, which is not NULL, is known to be of the key's type, or cannot be asked. */
static inline gboolean
gassoc_value_is_known_good (GassocKey *key, gconstpointer value)
{
  return key->values == NULL || gassoc_subtypes_know (key->values, value);
}

/* Checks the type of @value, and that holding it as @hold would not make @owner keep itself
 * alive. */
static inline gboolean
gassoc_check_instance (GObject *owner,
                       GassocKey *key,
                       gconstpointer value,
                       guint hold,
                       GError **error)
{
  if (G_UNLIKELY (value == owner) && gassoc_hold_retains_object (key, hold))
    return gassoc_key_refuse (key, error, "an owner cannot retain itself");

  return G_LIKELY (gassoc_value_is_known_good (key, value)) ||
         gassoc_check_value_type_fully (key, value, error);
}

static inline gboolean
gassoc_check_range (GassocKey *key, GassocBits bits, GError **error)
{
  return key->pspec == NULL || gassoc_check_range_fully (key, bits, error);
}
