/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-check-private.h"
#include "gassoc-policy-private.h"

/* Getting hold of a value that is passed by pointer, as the policies say. */

gboolean gassoc_discard (GassocKey *key, gpointer value) GASSOC_COLD;

/* These return what a slot is to hold for a @value that is not NULL, or NULL if they refuse it. */
gpointer gassoc_acquire_taken (GObject *owner, GassocKey *key, gpointer value, GError **error);
gpointer gassoc_acquire_copy (GObject *owner,
                              GassocKey *key,
                              gpointer value,
                              GassocPolicy policy,
                              GError **error);

/* Whether @owner may have @value under @key. With @is_retained, it would be @value itself. */
GASSOC_INLINE gboolean
gassoc_acquire_check (GObject *owner,
                      GassocKey *key,
                      gconstpointer value,
                      gboolean is_retained,
                      GError **error)
{
  if (G_UNLIKELY (value == owner) && is_retained && key->values.kind == GASSOC_KIND (object))
    return gassoc_key_refuse (key, error, "an owner cannot retain itself");

  return G_LIKELY (gassoc_value_type_knows (&key->values, value)) ||
         gassoc_check_instance (key, value, error);
}

GASSOC_INLINE gpointer
gassoc_acquire_retained (GassocKey *key, gpointer value, GError **error)
{
  value = key->values.kind->retain (value, &key->values);
  if (G_UNLIKELY (value == NULL))
    gassoc_key_refuse (key, error, "the value could not be retained or copied");

  return value;
}
