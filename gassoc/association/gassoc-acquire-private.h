/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-check-private.h"
#include "gassoc-policy-private.h"
#include "gassoc/base/gassoc-instance-private.h"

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

/* Racing plain stores could each be shown the same old value. */
GASSOC_INLINE guint
gassoc_acquire_get_unowned_hold (GassocKey *key)
{
  return G_UNLIKELY (key->shows_values) ? GASSOC_HOLD_STORED | GASSOC_HOLD_ATOMIC
                                        : GASSOC_HOLD_STORED;
}

/* Makes what a slot is to hold for a @value that is not NULL, and is not handed over. */
GASSOC_INLINE gboolean
gassoc_acquire_pointer (GObject *owner,
                        GassocKey *key,
                        gpointer value,
                        GassocPolicy policy,
                        GassocHeld *held,
                        GError **error)
{
  const guint how = GASSOC_HOLD_OWNED | GASSOC_HOLD_COPIED | GASSOC_HOLD_WEAK;
  guint hold = gassoc_hold_of (policy);

  if (!gassoc_acquire_check (owner, key, value, (hold & how) == GASSOC_HOLD_OWNED, error))
    return FALSE;

  /* Another library's fundamental type is a scalar to users, but has to be copied. */
  if (!(hold & GASSOC_HOLD_OWNED) && G_UNLIKELY (key->values.kind == GASSOC_KIND (custom)))
    hold |= GASSOC_HOLD_OWNED | GASSOC_HOLD_ATOMIC;

  if (!(hold & GASSOC_HOLD_OWNED))
    hold = gassoc_acquire_get_unowned_hold (key);
  else if ((hold & GASSOC_HOLD_COPIED) && key->values.kind->takes_copier)
    value = gassoc_acquire_copy (owner, key, value, policy, error);
  else if (G_LIKELY (!(hold & GASSOC_HOLD_WEAK)))
    value = gassoc_acquire_retained (key, value, error);
  else if (gassoc_object_is_finalizing (value))
    {
      /* A dead value is no value, even where NULL would be one. */
      *held = gassoc_key_get_none (key);
      return TRUE;
    }
  else if (key->hooks != NULL && key->hooks->link_weakly != NULL)
    value = key->hooks->link_weakly (key->hooks, owner, value);
  else
    value = gassoc_weak_link_new (value);

  *held = (GassocHeld) { gassoc_bits_from_pointer (value), hold };
  return value != NULL;
}
