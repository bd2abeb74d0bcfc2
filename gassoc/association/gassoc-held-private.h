/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-check-private.h"
#include "gassoc-release-private.h"
#include "gassoc-weak-private.h"

#include <string.h>

/* Acquiring, copying and releasing values. All of it may run foreign code. */

gboolean gassoc_held_acquire_fully (GObject *owner,
                                    GassocKey *key,
                                    gconstpointer value,
                                    GassocPolicy policy,
                                    GassocHeld *held,
                                    GError **error);
gboolean gassoc_held_adopt (GObject *owner, GassocKey *key, gpointer value, GassocHeld *held);
void gassoc_held_discard (GassocKey *key, gpointer value);
void gassoc_held_release_fully (GassocKey *key, GassocHeld held);
gpointer gassoc_held_get (GassocKey *key, GassocHeld held);
GassocWeakCell *gassoc_held_get_cell (GassocKey *key, GassocHeld held);

static inline GassocHeld
gassoc_held_none (GassocKey *key)
{
  return (GassocHeld){ key->fallback, 0 };
}

static inline gpointer
gassoc_key_copy_value (GassocKey *key, gconstpointer value)
{
  return key->kind == GASSOC_KIND_BOXED ? g_boxed_copy (key->type, value)
                                        : key->copy ((gpointer) value);
}

/* The value as users know it, owned. */
static inline gpointer
gassoc_held_dup (GassocKey *key, GassocHeld held)
{
  if (held.hold & GASSOC_HOLD_WEAK)
    return gassoc_weak_cell_dup (gassoc_held_get_cell (key, held));

  return held.bits.pointer != NULL ? gassoc_key_copy_value (key, held.bits.pointer) : NULL;
}

static inline gpointer
gassoc_object_retain (gpointer object)
{
  /* Asking first is cheaper than the atomic operation with which a sink asks. */
  return G_UNLIKELY (g_object_is_floating (object)) ? g_object_ref_sink (object)
                                                    : g_object_ref (object);
}

/* Checks a value of any kind but a scalar, and takes hold of it under @policy. The common cases,
 * in which no check can fail, are settled here. */
G_ALWAYS_INLINE static inline gboolean
gassoc_held_acquire (GObject *owner,
                     GassocKey *key,
                     gconstpointer value,
                     GassocPolicy policy,
                     GassocHeld *held,
                     GError **error)
{
  guint hold = gassoc_hold_of (policy);
  guint how = hold & (GASSOC_HOLD_OWNED | GASSOC_HOLD_COPIED | GASSOC_HOLD_WEAK);

  if (G_UNLIKELY (value == NULL || (key->pspec != NULL && policy != key->policy)))
    return gassoc_held_acquire_fully (owner, key, value, policy, held, error);

  if (key->kind == GASSOC_KIND_OBJECT && how == GASSOC_HOLD_OWNED && value != owner &&
      gassoc_subtypes_know (key->values, value))
    value = gassoc_object_retain ((gpointer) value);
  else if (key->kind == GASSOC_KIND_STRING && (how & ~GASSOC_HOLD_COPIED) == GASSOC_HOLD_OWNED)
    value = g_strdup (value);
  else if (policy != GASSOC_POLICY_ASSIGN || key->kind != GASSOC_KIND_POINTER)
    return gassoc_held_acquire_fully (owner, key, value, policy, held, error);

  *held = (GassocHeld){ gassoc_bits_from_pointer (value), hold };
  return TRUE;
}

G_ALWAYS_INLINE static inline void
gassoc_held_release (GassocKey *key, GassocHeld held)
{
  gboolean is_plain = !(held.hold & (GASSOC_HOLD_WEAK | GASSOC_HOLD_SHARED));

  if (!(held.hold & GASSOC_HOLD_OWNED))
    return;

  if (is_plain && key->kind == GASSOC_KIND_OBJECT)
    gassoc_release_object (held.bits.pointer);
  else if (is_plain && key->kind == GASSOC_KIND_STRING)
    g_free (held.bits.pointer);
  else
    gassoc_held_release_fully (key, held);
}

/* Releases a value that is out of its property's range. This comes after acquiring, when a variant
 * no longer floats. */
static inline gboolean
gassoc_held_validate (GassocKey *key, GassocHeld held, GError **error)
{
  if (G_LIKELY (gassoc_check_range (key, held.bits, error)))
    return TRUE;

  gassoc_held_release (key, held);
  return FALSE;
}

/* Whether a property that goes from @held to the value @bits stays the same. */
G_ALWAYS_INLINE static inline gboolean
gassoc_held_equals (GassocKey *key, GassocHeld held, GassocBits bits)
{
  /* A dead value that is still in its slot has not been announced yet. */
  if (G_UNLIKELY (held.hold & GASSOC_HOLD_WEAK))
    return bits.pointer != NULL && bits.pointer == gassoc_held_get (key, held);

  /* Zero has two spellings. */
  if (key->accessor == G_TYPE_FLOAT)
    return held.bits.v_float == bits.v_float;
  if (key->accessor == G_TYPE_DOUBLE)
    return held.bits.v_double == bits.v_double;

  if (key->kind == GASSOC_KIND_SCALAR || key->kind == GASSOC_KIND_OBJECT || held.bits.word == 0 ||
      bits.word == 0)
    return held.bits.word == bits.word;
  if (key->kind == GASSOC_KIND_STRING)
    return strcmp (held.bits.pointer, bits.pointer) == 0;
  if (key->kind == GASSOC_KIND_VARIANT)
    return g_variant_equal (held.bits.pointer, bits.pointer);
  if (key->kind == GASSOC_KIND_CUSTOM)
    return g_param_values_cmp (key->pspec, held.bits.pointer, bits.pointer) == 0;

  /* Even the same boxed value may have other contents by now. */
  return key->kind != GASSOC_KIND_BOXED && held.bits.word == bits.word;
}
