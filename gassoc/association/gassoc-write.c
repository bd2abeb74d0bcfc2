/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The write path. Every call that stores or removes one value comes to perform(), which
 *
 *   1. checks the call,
 *   2. acquires the value under its policy,
 *   3. lets the key's hooks refuse or replace it,
 *   4. exchanges it with what the slot has,
 *   5. tells the hooks, and
 *   6. releases the old value.
 *
 * The last two run foreign code, so the slot is not touched after step 4, nor the owner after 5.
 *
 * The steps are inline, and take the write by value. So each of the common calls, at the end of the
 * file, is compiled with only the parts that it can reach. */

#include "gassoc-write-private.h"

#include "gassoc-acquire-private.h"
#include "gassoc-read-private.h"
#include "gassoc-release-private.h"
#include "gassoc-sweep-private.h"
#include "gassoc/base/gassoc-internals-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-scalar.h>

#define CONDITIONS (GASSOC_WRITE_IF_VALUE | GASSOC_WRITE_IF_ABSENT | GASSOC_WRITE_IF_LINK)

/* Step 1. */
GASSOC_INLINE gboolean
check (GassocWrite write, GassocSlot **slot)
{
  GassocKey *key = write.key;
  const char *objection;

  if (!gassoc_check_call (write.owner, key, write.accessor, slot, write.error))
    return FALSE;

  if (G_UNLIKELY (key->is_retired))
    return gassoc_key_refuse (key, write.flags & GASSOC_WRITE_UNLESS_RETIRED ? NULL : write.error,
                              "its category has been uninstalled");

  if (G_LIKELY (write.policy == key->policy))
    return TRUE;

  objection =
      gassoc_hold_objection (gassoc_hold_of (write.policy), &key->values,
                             write.value.pointer != NULL && !(write.flags & GASSOC_WRITE_TAKE));
  if (G_UNLIKELY (key->hooks != NULL) && gassoc_hold_of (write.policy) != 0)
    objection = "the property was declared with another policy";

  return G_LIKELY (objection == NULL) ||
         gassoc_refuse_policy (key, write.policy, objection, write.error);
}

/* Step 2. */
GASSOC_INLINE gboolean
acquire (GassocWrite write, gboolean is_scalar, GassocHeld *held)
{
  GassocKey *key = write.key;
  gpointer value = is_scalar ? NULL : write.value.pointer;
  guint hold = gassoc_hold_of (write.policy);

  if ((write.flags & GASSOC_WRITE_TAKE) &&
      G_UNLIKELY ((hold & (GASSOC_HOLD_OWNED | GASSOC_HOLD_WEAK)) != GASSOC_HOLD_OWNED))
    {
      gassoc_key_refuse (key, write.error,
                         "the property's policy does not own values, so it cannot take one");
      return gassoc_discard (key, value);
    }

  if (value != NULL && !(write.flags & GASSOC_WRITE_TAKE))
    return gassoc_acquire_pointer (write.owner, key, value, write.policy, held, write.error);

  if (value != NULL)
    {
      value = gassoc_acquire_taken (write.owner, key, value, write.error);
      *held = (GassocHeld){ gassoc_bits_from_pointer (value), hold };
      return value != NULL;
    }

  if ((write.flags & GASSOC_WRITE_REMOVE) || (!is_scalar && key->hooks == NULL))
    *held = gassoc_key_get_none (key);
  else
    *held = (GassocHeld){ write.value, gassoc_acquire_get_unowned_hold (key) };

  return TRUE;
}

/* Step 3, for a key that coerces. Returns FALSE if there is no replacement after all. */
static gboolean
write_coerced (GassocWrite write, GassocHeld held, gboolean *result)
{
  g_auto (GValue) replacement = G_VALUE_INIT;
  GassocKey *key = write.key;

  key->hooks->coerce (key->hooks, write.owner, gassoc_held_borrow (held), &replacement);
  if (!G_IS_VALUE (&replacement))
    return FALSE;

  write.value = key->values.kind->peek (&replacement);
  write.flags = (write.flags & ~(GASSOC_WRITE_TAKE | GASSOC_WRITE_CHECKED)) | GASSOC_WRITE_COERCED;
  *result = gassoc_write (&write);
  gassoc_release (key, held);

  return TRUE;
}

/* Step 3. Returns whether to go on with @held. If not, that is released, and there is a @result. */
GASSOC_INLINE gboolean
ask_hooks (GassocWrite write, GassocKeyHooks *hooks, GassocHeld held, gboolean *result)
{
  if (held.hold == 0)
    return TRUE;

  if (!(write.flags & GASSOC_WRITE_CHECKED) && hooks->check != NULL &&
      !hooks->check (hooks, held.hold & GASSOC_HOLD_WEAK ? write.value : held.bits, write.error))
    {
      gassoc_release (write.key, held);
      *result = FALSE;
      return FALSE;
    }

  if (G_LIKELY (hooks->coerce == NULL) || (write.flags & GASSOC_WRITE_COERCED))
    return TRUE;

  /* Field by field, or the compiler would keep every write in memory. */
  return !write_coerced ((GassocWrite){ write.owner, write.key, write.accessor, write.value,
                                        write.policy, write.flags, write.error, write.expected,
                                        NULL },
                         held, result);
}

GASSOC_INLINE gboolean
is_expected (GassocWrite write, GassocHeld seen)
{
  GassocBits expected = gassoc_bits_from_pointer (write.expected);
  GassocBits value = {};

  if (write.flags & GASSOC_WRITE_IF_LINK)
    return (seen.hold & GASSOC_HOLD_WEAK) && seen.bits.pointer == expected.pointer;

  if (G_UNLIKELY (seen.hold & GASSOC_HOLD_WEAK))
    value = gassoc_held_borrow (seen);
  else if (gassoc_held_is_stored (seen, write.key->fallback))
    {
      if (write.flags & GASSOC_WRITE_IF_ABSENT)
        return FALSE;
      value = seen.bits;
    }

  if (write.key->values.kind == GASSOC_KIND (string))
    return GASSOC_KIND (string)->equal (value, expected);

  return value.pointer == expected.pointer;
}

/* Stores @held if the write's condition holds. Then @old is the displaced value. */
GASSOC_INLINE gboolean
exchange_if (GassocWrite write, GassocSlot *slot, GassocHeld held, GassocHeld *old)
{
  const GassocKind *kind = write.key->values.kind;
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
        gassoc_release_pin (write.key, slot, *old);
    }

  return FALSE;
}

/* Step 4. Returns whether the write's condition held. Then @old is for the caller to release. */
GASSOC_INLINE gboolean
store (GassocWrite write, GassocSlot *slot, GassocHeld held, GassocHeld *old)
{
  GassocKey *key = write.key;

  if (G_UNLIKELY (slot == NULL))
    {
      /* Acquiring the value ran foreign code, which may have made the slot since step 1. */
      if (held.hold != 0 && write.expected == NULL)
        slot = gassoc_sweep_ensure_slot (write.owner, key, held.hold);
      else
        slot = gassoc_storage_lookup_slowly (write.owner, key->id);

      /* An owner that is too far into finalize lets go of the new value at once. */
      *old = held;
      if (slot == NULL)
        return write.expected == NULL;
    }

  if (!(write.flags & CONDITIONS))
    *old = gassoc_slot_exchange (slot, held);
  else if (!exchange_if (write, slot, held, old))
    return FALSE;

  /* If the old value was to go at dispose too, the owner is being watched already. */
  if (G_UNLIKELY (old->hold != held.hold) && gassoc_key_releases_at_dispose (key, held.hold) &&
      !gassoc_key_releases_at_dispose (key, old->hold))
    gassoc_storage_watch (write.owner);

  /* The key may have been retired since step 1, and this slot swept already. */
  if (G_UNLIKELY (key->is_retired))
    gassoc_sweep_slot (key, slot);

  return TRUE;
}

/* For step 5. The hooks look at the new value, which another thread may free once it is in the slot.
 * So they are shown a twin: the caller's value if that will last, and else a copy. */
GASSOC_INLINE GassocHeld
make_twin (GassocWrite write, GassocHeld held)
{
  GassocKey *key = write.key;
  const GassocKind *kind = key->values.kind;

  if (!(held.hold & GASSOC_HOLD_OWNED))
    return held;
  if (held.hold & GASSOC_HOLD_WEAK)
    return (GassocHeld){ write.value, GASSOC_HOLD_STORED };

  /* To compare two objects, their addresses are enough. */
  if (kind == GASSOC_KIND (object) && !key->shows_values)
    return (GassocHeld){ held.bits, GASSOC_HOLD_STORED };

  if ((write.flags & GASSOC_WRITE_TAKE) || kind->is_floating != NULL ||
      ((held.hold & GASSOC_HOLD_COPIED) && kind->takes_copier))
    return (GassocHeld){ gassoc_held_dup (key, held), GASSOC_HOLD_STORED | GASSOC_HOLD_OWNED };

  return (GassocHeld){ write.value, GASSOC_HOLD_STORED };
}

/* Returns whether the write was made; for a removal, whether there was a value. @is_scalar is what
 * the key's kind says, if the call passes its checks. */
GASSOC_INLINE gboolean
perform (GassocWrite write, gboolean is_scalar)
{
  GassocKey *key = write.key;
  gboolean is_given_away = FALSE;
  GassocHeld twin = {};
  gboolean result = TRUE;
  GassocKeyHooks *hooks;
  GassocSlot *slot;
  GassocHeld held;
  GassocHeld old;

  if (G_UNLIKELY (!check (write, &slot)))
    return (write.flags & GASSOC_WRITE_TAKE) && gassoc_discard (key, write.value.pointer);

  if (G_UNLIKELY (!acquire (write, is_scalar, &held)))
    return FALSE;

  hooks = key->hooks;
  if (hooks != NULL)
    {
      gboolean outcome;

      if (G_UNLIKELY (!ask_hooks (write, hooks, held, &outcome)))
        return outcome;
      twin = make_twin (write, held);
    }

  if (G_UNLIKELY (!store (write, slot, held, &old)))
    {
      gassoc_release (key, twin);
      gassoc_release (key, held);
      return FALSE;
    }

  if (write.flags & GASSOC_WRITE_REMOVE)
    {
      /* Before step 5, whose handlers may let a weak value die. */
      is_given_away = write.stolen != NULL && gassoc_held_steal (key, old, write.stolen);
      result = gassoc_held_is_there (key, old);
    }

  if (hooks != NULL)
    {
      hooks->changed (hooks, write.owner, old, twin);
      gassoc_release (key, twin);
    }

  if (!is_scalar && !is_given_away)
    gassoc_release (key, old);

  return result;
}

gboolean
gassoc_write (const GassocWrite *write)
{
  return perform (*write, gassoc_key_is_ours (write->key) && write->key->values.kind->is_scalar);
}

/* The common calls. */

G_GNUC_NO_INLINE gboolean
gassoc_write_scalar (gpointer owner,
                     GassocKey *key,
                     GassocBits value,
                     const GassocKind *accessor,
                     GError **error)
{
  return perform ((GassocWrite){ owner, key, accessor, value, key->policy, .error = error }, TRUE);
}

#define POINTER_WRITE(value, policy, flags, expected)                                          \
  ((GassocWrite){ owner, key, GASSOC_KIND (pointer), gassoc_bits_from_pointer (value), policy, \
                  flags, GASSOC_CRITICAL, (gpointer) (expected), NULL })

G_GNUC_NO_INLINE static void
write_pointer (gpointer owner, GassocKey *key, gconstpointer value, GassocPolicy policy)
{
  perform (POINTER_WRITE (value, policy, 0, NULL), FALSE);
}

void
gassoc_write_taken (gpointer owner, GassocKey *key, gpointer value, GassocPolicy policy)
{
  perform (POINTER_WRITE (value, policy, GASSOC_WRITE_TAKE, NULL), FALSE);
}

void
gassoc_write_taken_if_absent (gpointer owner, GassocKey *key, gpointer value, GassocPolicy policy)
{
  perform (POINTER_WRITE (value, policy, GASSOC_WRITE_TAKE | GASSOC_WRITE_IF_ABSENT, NULL), FALSE);
}

gboolean
gassoc_write_removal (gpointer owner, GassocKey *key, GError **error)
{
  return perform (
      (GassocWrite){ owner, key, .policy = key->policy, GASSOC_WRITE_REMOVE, .error = error },
      FALSE);
}

gboolean
gassoc_write_if (gpointer owner,
                 GassocKey *key,
                 gconstpointer expected,
                 gconstpointer value,
                 GassocPolicy policy)
{
  return perform (POINTER_WRITE (value, policy, GASSOC_WRITE_IF_VALUE, expected), FALSE);
}

/* For a key with hooks, and a value of its type that its check hook would pass. */
void
gassoc_write_checked (GObject *owner, GassocKey *key, const GValue *value)
{
  GassocBits bits = key->values.kind->peek (value);
  GassocWrite write = { owner,
                        key,
                        NULL,
                        bits,
                        key->policy,
                        GASSOC_WRITE_CHECKED | GASSOC_WRITE_UNLESS_RETIRED,
                        .error = GASSOC_CRITICAL };

  if (key->values.kind->is_scalar)
    perform (write, TRUE);
  else
    perform (write, FALSE);
}

/* The same for a string. Shortcut, for "g_object_set: injected string": steps 2 and 4 to 6 alone. */
void
gassoc_write_checked_string (GObject *owner, GassocKey *key, const GValue *value)
{
  GassocHeld twin = { gassoc_bits_from_pointer (gassoc_value_peek_string (value)),
                      GASSOC_HOLD_STORED };
  GassocHeld held = { .hold = gassoc_hold_of (key->policy) };
  GassocSlot *slot;
  GassocHeld old;

  if (G_UNLIKELY (twin.bits.pointer == NULL || key->hooks->coerce != NULL || key->is_retired ||
                  !gassoc_storage_peek (owner, key->id, &slot) || slot == NULL))
    {
      gassoc_write_checked (owner, key, value);
      return;
    }

  GASSOC_ASSUME (held.hold & GASSOC_HOLD_OWNED);
  held.bits = gassoc_bits_from_pointer (g_strdup (twin.bits.pointer));
  store ((GassocWrite){ .owner = owner, .key = key }, slot, held, &old);
  key->hooks->changed (key->hooks, owner, old, twin);
  gassoc_release (key, old);
}

/* Shortcuts, for a key that has no hooks, and a call that no check can refuse. */

/* Steps 4 and 6 alone. @slot may be NULL. */
GASSOC_INLINE void
replace (gpointer object, GassocKey *key, GassocSlot *slot, GassocBits bits, guint hold)
{
  GassocHeld old;

  store ((GassocWrite){ .owner = object, .key = key }, slot, (GassocHeld){ bits, hold }, &old);
  gassoc_release (key, old);
}

/* For "create, three ASSIGN sets, destroy" and "three int sets". */
G_GNUC_NO_INLINE static void
set_unowned (gpointer object, GassocKey *key, GassocBits value, GassocSlot *slot)
{
  replace (object, key, slot, value, GASSOC_HOLD_STORED);
}

/* For "set: RETAIN an object". */
G_GNUC_NO_INLINE static void
set_retained (gpointer object, GassocKey *key, gconstpointer value, GassocSlot *slot)
{
  replace (object, key, slot, gassoc_bits_from_pointer (gassoc_object_retain ((gpointer) value)),
           gassoc_hold_of (GASSOC_POLICY_RETAIN));
}

/* For "set: RETAIN_NONATOMIC an object" and "set: COPY a string". */
G_GNUC_NO_INLINE static void
set_owned (gpointer object, GassocKey *key, gconstpointer value, guint hold, GassocSlot *slot)
{
  gpointer owned = key->values.kind->retain ((gpointer) value, &key->values);

  GASSOC_ASSUME (hold & GASSOC_HOLD_OWNED);
  replace (object, key, slot, gassoc_bits_from_pointer (owned), hold);
}

/* Whether acquiring @value so is one call, which cannot fail. */
GASSOC_INLINE gboolean
is_simply_retained (gpointer object, GassocKey *key, gconstpointer value, guint hold)
{
  if (G_UNLIKELY ((hold & (GASSOC_HOLD_OWNED | GASSOC_HOLD_WEAK)) != GASSOC_HOLD_OWNED))
    return FALSE;
  if (G_LIKELY (key->values.kind == GASSOC_KIND (object)))
    return G_LIKELY (!(hold & GASSOC_HOLD_COPIED)) && G_LIKELY (value != object);

  return key->values.kind->is_inert;
}

/* For an owner that has passed its check, and a @value that is not NULL. */
GASSOC_INLINE void
set_pointer (gpointer object,
             GassocKey *key,
             gconstpointer value,
             GassocPolicy policy,
             GassocSlot *slot)
{
  GassocBits bits = gassoc_bits_from_pointer (value);

  if (G_UNLIKELY (!gassoc_value_type_knows (&key->values, value)))
    {
      write_pointer (object, key, value, policy);
      return;
    }

  if (G_LIKELY (policy == GASSOC_POLICY_ASSIGN))
    {
      /* For "set: ASSIGN". */
      if (slot == NULL || G_UNLIKELY (!gassoc_slot_try_assign (slot, bits, TRUE)))
        set_unowned (object, key, bits, slot);
    }
  else if (G_LIKELY (policy == GASSOC_POLICY_RETAIN) &&
           G_LIKELY (key->values.kind == GASSOC_KIND (object)) && G_LIKELY (value != object))
    set_retained (object, key, value, slot);
  else if (G_LIKELY (is_simply_retained (object, key, value, gassoc_hold_of (policy))))
    set_owned (object, key, value, gassoc_hold_of (policy), slot);
  else
    write_pointer (object, key, value, policy);
}

/* Apart, so that gassoc_set() is compiled for a slot that is there. */
G_GNUC_NO_INLINE static void
set_first_pointer (gpointer object, GassocKey *key, gconstpointer value, GassocPolicy policy)
{
  set_pointer (object, key, value, policy, NULL);
}

void
gassoc_set (gpointer object, GassocKey *key, gconstpointer value, GassocPolicy policy)
{
  GassocSlot *slot;

  g_return_if_fail (key != NULL);

  if (G_UNLIKELY (key->quick_write != GASSOC_KIND (pointer)) || G_UNLIKELY (value == NULL) ||
      G_UNLIKELY (!gassoc_check_owner_quickly (object, key, &slot)))
    write_pointer (object, key, value, policy);
  else if (G_LIKELY (slot != NULL))
    set_pointer (object, key, value, policy, slot);
  else
    set_first_pointer (object, key, value, policy);
}

/* For "set: int". */
GASSOC_INLINE void
set_scalar (gpointer object, GassocKey *key, GassocBits value, const GassocKind *accessor)
{
  GassocSlot *slot;

  if (G_UNLIKELY (key->quick_write != accessor) ||
      G_UNLIKELY (!gassoc_check_owner_quickly (object, key, &slot)))
    gassoc_write_scalar (object, key, value, accessor, GASSOC_CRITICAL);
  else if (G_UNLIKELY (slot == NULL) || G_UNLIKELY (!gassoc_slot_try_assign (slot, value, FALSE)))
    set_unowned (object, key, value, slot);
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
