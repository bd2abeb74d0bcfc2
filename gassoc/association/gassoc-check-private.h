/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-key-private.h"

/* The checks that a call must pass. Each refuses as gassoc_key_refuse() does, and returns FALSE. */

gboolean gassoc_check_call_fully (gpointer object,
                                  GassocKey *key,
                                  const GassocKind *accessor,
                                  GError **error);
gboolean gassoc_check_key (GassocKey *key, const GassocKind *accessor, GError **error);
gboolean gassoc_check_can_copy (GassocKey *key);
gboolean gassoc_check_instance (GassocKey *key, gconstpointer value, GError **error);
gboolean gassoc_refuse_policy (GassocKey *key,
                               GassocPolicy policy,
                               const char *objection,
                               GError **error) GASSOC_COLD;

/* For shortcuts, with a key of ours. Finds the @slot, which may be NULL, if @object is known to be an
 * owner for @key. FALSE proves nothing. It calls nothing, so its caller needs no stack frame. */
GASSOC_INLINE gboolean
gassoc_check_owner_quickly (gpointer object, GassocKey *key, GassocSlot **slot)
{
  return G_LIKELY (gassoc_storage_peek (object, key->id, slot)) &&
         (G_LIKELY (*slot != NULL) || G_LIKELY (gassoc_subtypes_know (key->owners, object)));
}

/* Finds the @slot of a call, which may be NULL, and checks the call's key and owner. Unless it is
 * NULL, @accessor must be the key's. */
GASSOC_INLINE gboolean
gassoc_check_call (gpointer object,
                   GassocKey *key,
                   const GassocKind *accessor,
                   GassocSlot **slot,
                   GError **error)
{
  *slot = NULL;
  if (G_LIKELY (gassoc_key_is_ours (key)) &&
      (accessor == NULL || G_LIKELY (accessor == key->values.kind->accessor)))
    {
      /* A slot shows that the owner was checked before. */
      *slot = gassoc_storage_lookup (object, key->id);
      if (G_LIKELY (*slot != NULL) || G_LIKELY (gassoc_subtypes_know (key->owners, object)))
        return TRUE;
    }

  return gassoc_check_call_fully (object, key, accessor, error);
}
