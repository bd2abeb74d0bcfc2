/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-held-private.h"

#include "gassoc-check-private.h"
#include "gassoc-release-private.h"
#include "gassoc-watch-private.h"
#include "gassoc/base/gassoc-internals-private.h"

static void
free_value (gpointer value, gpointer data)
{
  GassocKey *key = data;

  if (key->kind == GASSOC_KIND_BOXED)
    g_boxed_free (key->type, value);
  else if (key->free != NULL)
    key->free (value);
}

/* Makes a reference that may be floating into a full one. */
static gpointer
adopt_value (GassocKey *key, gpointer value)
{
  switch (key->kind)
    {
    case GASSOC_KIND_OBJECT:
      return g_object_is_floating (value) ? g_object_ref_sink (value) : value;
    case GASSOC_KIND_VARIANT:
      return g_variant_take_ref (value);
    case GASSOC_KIND_PARAM:
      return gassoc_param_spec_adopt (value);
    default:
      return value;
    }
}

static gpointer
retain_value (GassocKey *key, gpointer value)
{
  switch (key->kind)
    {
    case GASSOC_KIND_OBJECT:
      return gassoc_object_retain (value);
    case GASSOC_KIND_VARIANT:
      return g_variant_ref_sink (value);
    case GASSOC_KIND_PARAM:
      return g_param_spec_ref_sink (value);
    default:
      return gassoc_key_copy_value (key, value);
    }
}

/* Releases a value that was handed over and refused, unless it is not even of the key's kind. */
void
gassoc_held_discard (GassocKey *key, gpointer value)
{
  if (value == NULL || key->accessor != G_TYPE_POINTER ||
      (key->kind == GASSOC_KIND_OBJECT && !G_IS_OBJECT (value)) ||
      (key->kind == GASSOC_KIND_PARAM && !G_IS_PARAM_SPEC (value)))
    return;

  gassoc_release_call (free_value, adopt_value (key, value), key);
}

/* Finishes an acquisition with a @value that is owned, and may be floating. */
static gboolean
hold_owned (GObject *owner,
            GassocKey *key,
            gpointer value,
            guint hold,
            GassocHeld *held,
            GError **error)
{
  if (!gassoc_check_instance (owner, key, value, hold, error))
    {
      gassoc_held_discard (key, value);
      return FALSE;
    }

  *held = (GassocHeld){ gassoc_bits_from_pointer (adopt_value (key, value)), hold };
  return TRUE;
}

static gboolean
hold_copy (GObject *owner,
           GassocKey *key,
           GBoxedCopyFunc copier,
           gpointer value,
           guint hold,
           GassocHeld *held,
           GError **error)
{
  /* A floating original is used up, as it would be if it were retained. */
  gboolean is_floating = key->kind == GASSOC_KIND_OBJECT
                             ? g_object_is_floating (value)
                             : key->kind == GASSOC_KIND_VARIANT || key->kind == GASSOC_KIND_PARAM;
  gpointer original = is_floating ? retain_value (key, value) : NULL;
  gpointer copy = copier (value);
  gboolean ok = copy != NULL ? hold_owned (owner, key, copy, hold, held, error)
                             : gassoc_key_refuse (key, error, "the copier returned NULL");

  gassoc_held_discard (key, original);
  return ok;
}

/* For a property NULL is a value. For any other key it is a removal. */
static gboolean
hold_null (GassocKey *key, GassocHeld *held)
{
  *held = (GassocHeld){ { 0 }, key->pspec != NULL ? GASSOC_HOLD_STORED : 0 };

  return TRUE;
}

gboolean
gassoc_held_acquire_fully (GObject *owner,
                           GassocKey *key,
                           gconstpointer value,
                           GassocPolicy policy,
                           GassocHeld *held,
                           GError **error)
{
  gpointer pointer = (gpointer) value;
  guint hold = gassoc_hold_of (policy);
  GType type = key->type;
  GBoxedCopyFunc copier;

  if (value == NULL)
    return gassoc_check_policy (key, policy, G_TYPE_INVALID, error) && hold_null (key, held);

  if (!gassoc_check_instance (hold & GASSOC_HOLD_COPIED ? NULL : owner, key, value, hold, error))
    return FALSE;
  if (key->kind == GASSOC_KIND_OBJECT || key->kind == GASSOC_KIND_PARAM)
    type = G_TYPE_FROM_INSTANCE (pointer);
  if (!gassoc_check_policy (key, policy, type, error))
    return FALSE;

  if (hold & GASSOC_HOLD_WEAK)
    {
      /* A dead value is no value, even for a property, whose NULL would be one. */
      if (gassoc_object_is_finalizing (pointer))
        {
          *held = gassoc_held_none (key);
          return TRUE;
        }

      pointer = key->pspec != NULL ? (gpointer) gassoc_watch_new (owner, key, pointer)
                                   : (gpointer) gassoc_weak_cell_for (pointer);
    }
  else if ((hold & GASSOC_HOLD_COPIED) && key->kind != GASSOC_KIND_STRING &&
           (copier = gassoc_copier_for (type)) != NULL)
    return hold_copy (owner, key, copier, pointer, hold, held, error);
  else if ((hold & GASSOC_HOLD_OWNED) || key->kind == GASSOC_KIND_CUSTOM)
    {
      hold |= GASSOC_HOLD_OWNED | (policy == GASSOC_POLICY_ASSIGN ? GASSOC_HOLD_ATOMIC : 0);
      pointer = retain_value (key, pointer);
      if (pointer == NULL)
        return gassoc_key_refuse (key, error, "the value could not be retained or copied");
    }

  *held = (GassocHeld){ gassoc_bits_from_pointer (pointer), hold };
  return TRUE;
}

/* Takes over an owned value, which is released if it is refused. */
gboolean
gassoc_held_adopt (GObject *owner, GassocKey *key, gpointer value, GassocHeld *held)
{
  guint hold = gassoc_hold_of (key->pspec != NULL ? key->policy : GASSOC_POLICY_RETAIN);

  if ((hold & (GASSOC_HOLD_OWNED | GASSOC_HOLD_WEAK)) != GASSOC_HOLD_OWNED)
    {
      gassoc_key_refuse (key, NULL,
                         "the property's policy does not own values, so it cannot take one");
      gassoc_held_discard (key, value);
      return FALSE;
    }

  return (value != NULL ? hold_owned (owner, key, value, hold, held, NULL)
                        : hold_null (key, held)) &&
         gassoc_held_validate (key, *held, NULL);
}

void
gassoc_held_release_fully (GassocKey *key, GassocHeld held)
{
  if ((held.hold & GASSOC_HOLD_SHARED) && !gassoc_slot_disown (key->id, held))
    return;

  if (!(held.hold & GASSOC_HOLD_WEAK))
    gassoc_release_call (free_value, held.bits.pointer, key);
  else if (key->pspec != NULL)
    gassoc_watch_cancel (held.bits.pointer);
  else
    gassoc_weak_cell_unref (held.bits.pointer);
}

/* For a weak value. It runs no foreign code. */
GassocWeakCell *
gassoc_held_get_cell (GassocKey *key, GassocHeld held)
{
  return key->pspec != NULL ? ((GassocWatch *) held.bits.pointer)->value : held.bits.pointer;
}

/* The value as users know it, borrowed. */
gpointer
gassoc_held_get (GassocKey *key, GassocHeld held)
{
  return held.hold & GASSOC_HOLD_WEAK ? gassoc_weak_cell_get (gassoc_held_get_cell (key, held))
                                      : held.bits.pointer;
}
