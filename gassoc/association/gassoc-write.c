/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The write path. Every call that stores or removes one value comes to gassoc_write(), which
 *
 *   1. checks the call,
 *   2. acquires the value under its policy,
 *   3. lets the key's hooks refuse or replace it,
 *   4. exchanges it with what the slot has,
 *   5. tells the hooks, and
 *   6. releases the old value.
 *
 * The last two run foreign code, so the slot is not touched after step 4, nor the owner after 5. */

#include "gassoc-write-private.h"

#include "gassoc-check-private.h"
#include "gassoc-policy-private.h"
#include "gassoc-read-private.h"
#include "gassoc-release-private.h"
#include "gassoc-sweep-private.h"
#include "gassoc/base/gassoc-internals-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-scalar.h>

#define CONDITIONS (GASSOC_WRITE_IF_VALUE | GASSOC_WRITE_IF_ABSENT | GASSOC_WRITE_IF_LINK)

/* Makes a floating reference a full one. Returns whether it was floating. */
static gboolean
sink (const GassocValueType *values, gpointer value)
{
  if (values->kind->is_floating == NULL || !values->kind->is_floating (value))
    return FALSE;

  values->kind->retain (value, values);
  return TRUE;
}

/* Releases a value that was handed over and refused, unless it is not even of the key's kind. */
GASSOC_COLD static gboolean
discard (GassocKey *key, gpointer value)
{
  const GassocKind *kind = gassoc_key_is_ours (key) ? key->values.kind : NULL;

  if (value != NULL && kind != NULL && kind->accessor == GASSOC_KIND (pointer) &&
      (kind->is_instance == NULL || kind->is_instance (value)))
    {
      sink (&key->values, value);
      gassoc_release_guarded (value, &key->values);
    }

  return FALSE;
}

GASSOC_COLD static gboolean
refuse_retired (const GassocWrite *write)
{
  return gassoc_key_refuse (write->key,
                            write->flags & GASSOC_WRITE_UNLESS_RETIRED ? NULL : write->error,
                            "its category has been uninstalled");
}

/* Step 2. */

GASSOC_INLINE gboolean
check_value (const GassocWrite *write, gconstpointer value, guint hold)
{
  GassocKey *key = write->key;

  if (G_UNLIKELY (value == write->owner) && key->values.kind == GASSOC_KIND (object) &&
      gassoc_key_releases_at_dispose (key, hold))
    return gassoc_key_refuse (key, write->error, "an owner cannot retain itself");

  return G_LIKELY (gassoc_value_type_knows (&key->values, value)) ||
         gassoc_check_instance (key, value, write->error);
}

/* Each of the next three returns what the slot is to hold, or NULL if it refuses. */

static gpointer
adopt (const GassocWrite *write, gpointer owned, guint hold)
{
  if (G_UNLIKELY (!check_value (write, owned, hold)))
    {
      discard (write->key, owned);
      return NULL;
    }

  sink (&write->key->values, owned);
  return owned;
}

GASSOC_INLINE gpointer
retain (const GassocWrite *write, gpointer value)
{
  const GassocValueType *values = &write->key->values;

  value = values->kind->retain (value, values);
  if (G_UNLIKELY (value == NULL))
    gassoc_key_refuse (write->key, write->error, "the value could not be retained or copied");

  return value;
}

static gpointer
copy (const GassocWrite *write, gpointer value, guint hold)
{
  GassocKey *key = write->key;
  const GassocValueType *values = &key->values;
  GBoxedCopyFunc copier =
      gassoc_copier_for (values->instances != NULL ? G_TYPE_FROM_INSTANCE (value) : values->type);
  const char *objection = copier == NULL ? gassoc_copy_objection (values) : NULL;
  gpointer result = NULL;

  if (copier != NULL)
    {
      /* A floating original is used up, as it would be if it were retained. */
      gboolean was_floating = sink (values, value);

      result = copier (value);
      if (result != NULL)
        result = adopt (write, result, hold);
      else
        gassoc_key_refuse (key, write->error, "the copier returned NULL");

      if (was_floating)
        gassoc_release_guarded (value, values);
      return result;
    }

  if (objection == NULL)
    result = retain (write, value);
  if (result == value && (objection = gassoc_alias_objection (values)) != NULL)
    gassoc_release_guarded (g_steal_pointer (&result), values);
  if (objection != NULL)
    gassoc_refuse_policy (key, write->policy, objection, write->error);

  return result;
}

/* For a pointer that is not NULL, and not handed over. */
GASSOC_INLINE gboolean
acquire_pointer (const GassocWrite *write, guint hold, GassocHeld *held)
{
  GassocKey *key = write->key;
  gpointer value = write->value.pointer;

  if (!check_value (write, value, hold & GASSOC_HOLD_COPIED ? 0 : hold))
    return FALSE;

  /* Another library's fundamental type is a scalar to users, but has to be copied. */
  if (G_UNLIKELY (key->values.kind == GASSOC_KIND (custom)) && !(hold & GASSOC_HOLD_OWNED))
    hold |= GASSOC_HOLD_OWNED | GASSOC_HOLD_ATOMIC;

  if (!(hold & GASSOC_HOLD_OWNED))
    hold = key->unowned_hold;
  else if ((hold & GASSOC_HOLD_COPIED) && key->values.kind->takes_copier)
    value = copy (write, value, hold);
  else if (G_LIKELY (!(hold & GASSOC_HOLD_WEAK)))
    value = retain (write, value);
  else if (gassoc_object_is_finalizing (value))
    {
      /* A dead value is no value, even where NULL would be one. */
      *held = gassoc_key_get_none (key);
      return TRUE;
    }
  else if (key->hooks != NULL && key->hooks->link_weakly != NULL)
    value = key->hooks->link_weakly (key->hooks, write->owner, value);
  else
    value = gassoc_weak_link_new (value);

  *held = (GassocHeld){ gassoc_bits_from_pointer (value), hold };
  return value != NULL;
}

GASSOC_INLINE gboolean
check_policy (const GassocWrite *write, guint hold, gboolean has_value)
{
  GassocKey *key = write->key;
  const char *objection = gassoc_hold_objection (hold, &key->values, has_value);

  if (G_UNLIKELY (key->hooks != NULL && write->policy != key->policy && hold != 0))
    objection = "the property was declared with another policy";

  return G_LIKELY (objection == NULL) ||
         gassoc_refuse_policy (key, write->policy, objection, write->error);
}

GASSOC_INLINE gboolean
acquire (const GassocWrite *write, GassocHeld *held)
{
  GassocKey *key = write->key;
  gboolean is_taken = write->flags & GASSOC_WRITE_TAKE;
  gboolean is_scalar = key->values.kind->is_scalar;
  gpointer value = is_scalar ? NULL : write->value.pointer;
  guint hold = gassoc_hold_of (write->policy);

  if (!check_policy (write, hold, value != NULL && !is_taken))
    return FALSE;

  if (is_taken && (hold & (GASSOC_HOLD_OWNED | GASSOC_HOLD_WEAK)) != GASSOC_HOLD_OWNED)
    {
      gassoc_key_refuse (key, write->error,
                         "the property's policy does not own values, so it cannot take one");
      return discard (key, value);
    }

  if (value != NULL && !is_taken)
    return acquire_pointer (write, hold, held);

  if (value != NULL)
    {
      *held = (GassocHeld){ gassoc_bits_from_pointer (adopt (write, value, hold)), hold };
      return held->bits.pointer != NULL;
    }

  if ((write->flags & GASSOC_WRITE_REMOVE) || (!is_scalar && key->hooks == NULL))
    *held = gassoc_key_get_none (key);
  else
    *held = (GassocHeld){ write->value, key->unowned_hold };

  return TRUE;
}

/* Step 4. */

/* Finds or adds the slot that a value of @hold is to go in. An owner in finalize may get none. */
GassocSlot *
gassoc_write_ensure_slot (GObject *owner, GassocKey *key, guint hold)
{
  return gassoc_storage_ensure (owner, key->id, key->fallback,
                                gassoc_key_releases_at_dispose (key, hold), &gassoc_sweep_events);
}

static gboolean
is_expected (const GassocWrite *write, GassocHeld seen)
{
  GassocBits expected = gassoc_bits_from_pointer (write->other);
  GassocBits value = { 0 };

  if (write->flags & GASSOC_WRITE_IF_LINK)
    return (seen.hold & GASSOC_HOLD_WEAK) && seen.bits.pointer == expected.pointer;

  if (gassoc_held_is_stored (seen, write->key->fallback))
    {
      if ((write->flags & GASSOC_WRITE_IF_ABSENT) && !(seen.hold & GASSOC_HOLD_WEAK))
        return FALSE;
      value = gassoc_held_borrow (seen);
    }

  if (write->key->values.kind == GASSOC_KIND (string))
    return GASSOC_KIND (string)->equal (value, expected);

  return value.pointer == expected.pointer;
}

/* Stores @held if the write's condition holds. Then @old is the displaced value. */
static gboolean
exchange_if (const GassocWrite *write, GassocSlot *slot, GassocHeld held, GassocHeld *old)
{
  const GassocKind *kind = write->key->values.kind;
  /* Only a string or a weak link is followed; anything else is compared by address. */
  gboolean pins = kind == GASSOC_KIND (string) || kind == GASSOC_KIND (object);
  gboolean is_match = TRUE;

  while (is_match)
    {
      *old = pins ? gassoc_slot_pin (slot) : gassoc_slot_read (slot);
      is_match = is_expected (write, *old);
      if (is_match &&
          gassoc_slot_compare_exchange (slot, old, pins && (old->hold & GASSOC_HOLD_OWNED), held))
        return TRUE;
      if (pins)
        gassoc_release_pin (write->key, slot, *old);
    }

  return FALSE;
}

/* Returns whether the write's condition held. Then @old is for the caller to release. */
GASSOC_INLINE gboolean
store (const GassocWrite *write, GassocSlot *slot, GassocHeld held, GassocHeld *old)
{
  GassocKey *key = write->key;

  /* Acquiring the value ran foreign code, which may have made the slot since it was looked for. */
  if (G_UNLIKELY (slot == NULL) && held.hold != 0 && write->other == NULL)
    slot = gassoc_write_ensure_slot (write->owner, key, held.hold);
  else if (G_UNLIKELY (slot == NULL))
    slot = gassoc_storage_lookup (write->owner, key->id);

  /* An owner that is too far into finalize lets go of the new value at once. */
  if (G_UNLIKELY (slot == NULL))
    {
      *old = held;
      return write->other == NULL;
    }

  if (G_LIKELY (!(write->flags & CONDITIONS)))
    *old = gassoc_slot_exchange (slot, held);
  else if (!exchange_if (write, slot, held, old))
    return FALSE;

  /* If the old value was to go at dispose too, the owner is being watched already. */
  if (G_UNLIKELY (gassoc_key_releases_at_dispose (key, held.hold) &&
                  !gassoc_key_releases_at_dispose (key, old->hold)))
    gassoc_storage_watch (write->owner);

  /* The key may have been retired since step 1, and this slot swept already. */
  if (G_UNLIKELY (key->is_retired))
    gassoc_sweep_slot (key, slot);

  return TRUE;
}

/* Step 5. The hooks compare the new value with the old. Once it is in the slot another thread may
 * free it, so they are shown the caller's. One that was handed over, sunk or copied has no such twin,
 * and gets a copy of its own. An object needs none if only its address matters. */
GASSOC_INLINE GassocHeld
make_twin (const GassocWrite *write, GassocHeld held)
{
  GassocKey *key = write->key;
  const GassocValueType *values = &key->values;
  gboolean is_address =
      values->kind == GASSOC_KIND (object) && !(key->unowned_hold & GASSOC_HOLD_ATOMIC);

  if (!(held.hold & GASSOC_HOLD_OWNED) || !gassoc_value_type_is_owned (values))
    return (GassocHeld){ held.bits, held.hold & GASSOC_HOLD_STORED };

  if (held.hold & GASSOC_HOLD_WEAK)
    return (GassocHeld){ write->value, GASSOC_HOLD_STORED };
  if (is_address)
    return (GassocHeld){ held.bits, GASSOC_HOLD_STORED };

  if ((write->flags & GASSOC_WRITE_TAKE) || values->kind->is_floating != NULL ||
      ((held.hold & GASSOC_HOLD_COPIED) && values->kind->takes_copier))
    return (GassocHeld){ gassoc_held_dup (key, held), GASSOC_HOLD_STORED | GASSOC_HOLD_OWNED };

  return (GassocHeld){ write->value, GASSOC_HOLD_STORED };
}

/* What a removal returns: whether there was a value, and that value if it is stolen. This comes
 * before step 5, whose handlers may let a weak value die. */
static gboolean
report_removal (GassocWrite *write, GassocHeld old, gboolean *is_given_away)
{
  const guint sole = GASSOC_HOLD_OWNED | GASSOC_HOLD_WEAK | GASSOC_HOLD_SHARED;
  GassocKey *key = write->key;

  if (write->flags & GASSOC_WRITE_STEAL)
    {
      /* A value that readers still share cannot be given away, but then the key can copy it. */
      *is_given_away =
          (old.hold & sole) == GASSOC_HOLD_OWNED || !gassoc_value_type_can_copy (&key->values);
      write->other = *is_given_away ? old.bits.pointer : gassoc_held_dup (key, old).pointer;
    }

  if (old.hold & GASSOC_HOLD_WEAK)
    return gassoc_held_borrow (old).pointer != NULL;

  return gassoc_held_is_stored (old, key->fallback);
}

/* Step 3, for a key that coerces. Returns FALSE if there is no replacement after all. */
static gboolean
write_coerced (const GassocWrite *write, GassocHeld held, gboolean *result)
{
  g_auto (GValue) replacement = G_VALUE_INIT;
  GassocKey *key = write->key;
  GassocWrite again = *write;

  key->hooks->coerce (key->hooks, write->owner, gassoc_held_borrow (held), &replacement);
  if (!G_IS_VALUE (&replacement))
    return FALSE;

  again.value = key->values.kind->peek (&replacement);
  again.flags = (write->flags & ~(GASSOC_WRITE_TAKE | GASSOC_WRITE_CHECKED)) | GASSOC_WRITE_COERCED;
  *result = gassoc_write (&again);
  gassoc_release (key, held);

  return TRUE;
}

/* Returns whether the write was made; for a removal, whether there was a value. */
gboolean
gassoc_write (GassocWrite *write)
{
  GassocKey *key = write->key;
  gboolean is_given_away = FALSE;
  GassocHeld twin = { { 0 }, 0 };
  GassocKeyHooks *hooks;
  GassocSlot *slot;
  GassocHeld held;
  GassocHeld old;
  gboolean result;

  if (!gassoc_check_call (write->owner, key, write->accessor, &slot, write->error) ||
      (G_UNLIKELY (key->is_retired) && !refuse_retired (write)))
    return (write->flags & GASSOC_WRITE_TAKE) && discard (key, write->value.pointer);

  if (!acquire (write, &held))
    return FALSE;

  hooks = key->hooks;
  if (hooks != NULL)
    {
      if (hooks->check != NULL && held.hold != 0 && !(write->flags & GASSOC_WRITE_CHECKED) &&
          !hooks->check (hooks, held.hold & GASSOC_HOLD_WEAK ? write->value : held.bits,
                         write->error))
        {
          gassoc_release (key, held);
          return FALSE;
        }

      if (G_UNLIKELY (hooks->coerce != NULL) && held.hold != 0 &&
          !(write->flags & GASSOC_WRITE_COERCED) && write_coerced (write, held, &result))
        return result;

      twin = make_twin (write, held);
    }

  if (G_UNLIKELY (!store (write, slot, held, &old)))
    {
      gassoc_release (key, twin);
      gassoc_release (key, held);
      return FALSE;
    }

  result = G_LIKELY (!(write->flags & GASSOC_WRITE_REMOVE)) ||
           report_removal (write, old, &is_given_away);

  if (hooks != NULL)
    {
      hooks->changed (hooks, write->owner, old, twin);
      gassoc_release (key, twin);
    }

  if (!is_given_away)
    gassoc_release (key, old);

  return result;
}

/* The setters, and their shortcuts for a plain key whose slot is there. Each long way is a function
 * apart, so that the short one needs no stack frame. */

G_GNUC_NO_INLINE static void
set_fully (gpointer object, GassocKey *key, gconstpointer value, GassocPolicy policy)
{
  gassoc_write (&(GassocWrite){ object, key, GASSOC_KIND (pointer),
                                gassoc_bits_from_pointer (value), policy,
                                .error = GASSOC_CRITICAL });
}

G_GNUC_NO_INLINE static void
set_scalar_fully (gpointer object, GassocKey *key, GassocBits value, const GassocKind *accessor)
{
  gassoc_write (
      &(GassocWrite){ object, key, accessor, value, key->policy, .error = GASSOC_CRITICAL });
}

/* Shortcut, for "set: RETAIN" and "set: COPY a string": steps 2, 4 and 6 alone. */
G_GNUC_NO_INLINE static void
set_owned (gpointer object, GassocKey *key, gconstpointer value, guint hold, GassocSlot *slot)
{
  gpointer owned = key->values.kind->retain ((gpointer) value, &key->values);
  GassocHeld old =
      gassoc_slot_exchange (slot, (GassocHeld){ gassoc_bits_from_pointer (owned), hold });

  if (G_UNLIKELY (old.hold != hold) && gassoc_key_releases_at_dispose (key, hold))
    gassoc_storage_watch (object);
  gassoc_release (key, old);
}

/**
 * gassoc_set: (skip)
 * @object: (type GObject): the owner
 * @key: a key of a type that is passed by pointer
 * @value: (transfer none) (nullable): the value, or %NULL to remove the association
 * @policy: how @object holds @value
 *
 * Attaches @value to @object. The new value is acquired before the old one is released. A floating
 * reference is sunk if @policy retains or copies. Under a property's key, %NULL is a value.
 *
 * Thread safety: follows the rule on races.
 *
 * Since: 1.0
 */
void
gassoc_set (gpointer object, GassocKey *key, gconstpointer value, GassocPolicy policy)
{
  GassocSlot *slot;

  g_return_if_fail (key != NULL);

  if (G_LIKELY (key->quick_write == GASSOC_KIND (pointer) && value != NULL &&
                gassoc_storage_peek (object, key->id, &slot) && slot != NULL &&
                gassoc_value_type_knows (&key->values, value)))
    {
      /* Shortcut, for "set: ASSIGN". */
      if (G_LIKELY (policy == GASSOC_POLICY_ASSIGN))
        {
          if (G_LIKELY (gassoc_slot_try_assign (slot, gassoc_bits_from_pointer (value), TRUE)))
            return;
        }
      else
        {
          guint hold = gassoc_hold_of (policy);
          guint how = hold & (GASSOC_HOLD_OWNED | GASSOC_HOLD_COPIED | GASSOC_HOLD_WEAK);

          if ((key->values.kind == GASSOC_KIND (object) && how == GASSOC_HOLD_OWNED &&
               value != object) ||
              (key->values.kind->is_inert && (how & ~GASSOC_HOLD_COPIED) == GASSOC_HOLD_OWNED))
            {
              set_owned (object, key, value, hold, slot);
              return;
            }
        }
    }

  set_fully (object, key, value, policy);
}

/* Shortcut, for "set: int". */
GASSOC_INLINE void
set_scalar (gpointer object, GassocKey *key, GassocBits value, const GassocKind *accessor)
{
  GassocSlot *slot;

  if (G_UNLIKELY (key->quick_write != accessor || !gassoc_storage_peek (object, key->id, &slot) ||
                  slot == NULL || !gassoc_slot_try_assign (slot, value, FALSE)))
    set_scalar_fully (object, key, value, accessor);
}

#define DEFINE_SETTER(name, CType)                                                 \
  void gassoc_set_##name (gpointer object, GassocKey *key, CType value)            \
  {                                                                                \
    g_return_if_fail (key != NULL);                                                \
                                                                                   \
    set_scalar (object, key, gassoc_bits_from_##name (value), GASSOC_KIND (name)); \
  }

GASSOC_ACCESSOR_TYPES (DEFINE_SETTER)

/* The setter of GASSOC_DEFINE_ASSOCIATION(), which names no accessor. */
void
gassoc_macro_set (gpointer object, GassocKey *key, guint64 word, GassocPolicy policy)
{
  const GassocKind *kind = key->values.kind;
  GassocBits bits = { word };
  GValue borrowed = { .g_type = key->values.type };

  if (kind == GASSOC_KIND (boolean))
    gassoc_set_boolean (object, key, bits.v_boolean);
  else if (kind->is_scalar)
    set_scalar (object, key, bits, kind);
  else if (kind != GASSOC_KIND (custom))
    gassoc_set (object, key, bits.pointer, policy);
  else
    {
      gassoc_value_take_pointer (&borrowed, bits.pointer);
      gassoc_write (&(GassocWrite){
          object, key, kind, gassoc_bits_from_pointer (bits.pointer != NULL ? &borrowed : NULL),
          policy, .error = GASSOC_CRITICAL });
    }
}
