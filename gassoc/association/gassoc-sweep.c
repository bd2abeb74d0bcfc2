/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Emptying many slots at once: all of an owner's, or all of a key's. Every value is out of its slot
 * before the first is released, since a release may write to an owner, or drop the last reference
 * on it. */

#include "gassoc-sweep-private.h"

#include "gassoc-check-private.h"
#include "gassoc-release-private.h"
#include "gassoc/base/gassoc-instance-private.h"

#include <gassoc/gassoc-association.h>

typedef struct
{
  GassocKey *key;
  GassocHeld held;
} Swept;

/* A list that starts on the stack. */
typedef struct
{
  Swept *items;
  gsize length;
  gsize capacity;
  Swept few[8];
} Sweepings;

static void
sweepings_init (Sweepings *self)
{
  self->items = self->few;
  self->length = 0;
  self->capacity = G_N_ELEMENTS (self->few);
}

static inline void
sweepings_add (Sweepings *self, GassocKey *key, GassocHeld held)
{
  if (self->length == self->capacity)
    {
      if (self->items == self->few)
        self->items = g_memdup2 (self->few, sizeof self->few);
      self->capacity *= 2;
      self->items = g_renew (Swept, self->items, self->capacity);
    }

  self->items[self->length++] = (Swept){ key, held };
}

static void
sweepings_release (Sweepings *self)
{
  for (gsize i = 0; i < self->length; i++)
    gassoc_release (self->items[i].key, self->items[i].held);

  if (self->items != self->few)
    g_free (self->items);
}

/* Takes the value out of @slot, if it is one that goes at dispose. */
static gboolean
take_at_dispose (GassocSlot *slot, GassocKey *key, GassocHeld *held)
{
  while (*held = gassoc_slot_read (slot), gassoc_key_releases_at_dispose (key, held->hold))
    if (gassoc_slot_compare_exchange (slot, held, FALSE, gassoc_key_get_none (key)))
      return TRUE;

  return FALSE;
}

static void
sweepings_free (gpointer self)
{
  sweepings_release (self);
  g_free (self);
}

/* Whether releasing them may free something, which may have a weak reference on their owner. */
static gboolean
may_free_anything (const Sweepings *self)
{
  const Swept *first = &self->items[0];

  return self->length > 1 ||
         (self->length == 1 && (first->key->values.kind != GASSOC_KIND (object) ||
                                !gassoc_object_outlives_unref (first->held.bits.pointer)));
}

static void
owner_disposed (GObject *owner)
{
  GassocSlotIter iter = gassoc_storage_list (owner);
  Sweepings sweepings;
  Sweepings *kept;
  GassocSlot *slot;

  sweepings_init (&sweepings);
  while ((slot = gassoc_slot_iter_next (&iter)) != NULL)
    {
      GassocKey *key = gassoc_key_from_id (gassoc_slot_get_key (slot));
      GassocHeld held;

      if (take_at_dispose (slot, key, &held))
        sweepings_add (&sweepings, key, held);
    }

  if (!may_free_anything (&sweepings))
    {
      sweepings_release (&sweepings);
      return;
    }

  kept = g_memdup2 (&sweepings, sizeof sweepings);
  if (sweepings.items == sweepings.few)
    kept->items = kept->few;
  gassoc_after_weak_notifies (owner, sweepings_free, kept);
}

static void
release_at_finalize (guint key, GassocHeld owned)
{
  gassoc_release (gassoc_key_from_id (key), owned);
}

/* Finds or adds the slot that a value of @hold is to go in, which is swept as its owner dies. An
 * owner in finalize may get none. */
GassocSlot *
gassoc_sweep_ensure_slot (GObject *owner, GassocKey *key, guint hold)
{
  static const GassocStorageEvents events = { owner_disposed, release_at_finalize };

  return gassoc_storage_ensure (owner, key->id, key->fallback,
                                gassoc_key_releases_at_dispose (key, hold), &events);
}

/**
 * gassoc_remove_all:
 * @object: (type GObject): the owner
 *
 * Removes and releases all of an owner's values, whoever attached them, and puts its injected
 * properties back to their defaults. Other qdata is left alone.
 *
 * Thread safety: it is a write to every key, under the rule on races.
 *
 * Since: 1.0
 */
void
gassoc_remove_all (gpointer object)
{
  g_autoptr (GObject) kept = NULL;
  gboolean is_frozen = FALSE;
  Sweepings sweepings;
  GassocSlotIter iter;
  GassocSlot *slot;

  g_return_if_fail (G_IS_OBJECT (object));

  sweepings_init (&sweepings);
  iter = gassoc_storage_list (object);
  while ((slot = gassoc_slot_iter_next (&iter)) != NULL)
    {
      GassocKey *key = gassoc_key_from_id (gassoc_slot_get_key (slot));
      GassocHeld held;

      if (key->is_hidden)
        continue;

      held = gassoc_slot_exchange (slot, gassoc_key_get_none (key));
      if (!gassoc_held_is_stored (held, key->fallback))
        continue;

      if (held.hold & GASSOC_HOLD_OWNED)
        sweepings_add (&sweepings, key, held);
      if ((key->hooks == NULL && !key->values.is_resource) || gassoc_object_is_finalizing (object))
        continue;

      /* Hooks and a resource's release use the owner, whose last reference another value may have. */
      if (kept == NULL)
        kept = g_object_ref (object);
      if (key->hooks == NULL)
        continue;

      /* At once, since a change callback may write the next key. Notifications come together. */
      if (!is_frozen)
        g_object_freeze_notify (object);
      is_frozen = TRUE;
      key->hooks->changed (key->hooks, object, held, gassoc_key_get_none (key));
    }

  if (is_frozen)
    g_object_thaw_notify (object);

  sweepings_release (&sweepings);
}

/* Empties one slot, and tells no hook. */
void
gassoc_sweep_slot (GassocKey *key, GassocSlot *slot)
{
  gassoc_release (key, gassoc_slot_exchange (slot, gassoc_key_get_none (key)));
}

typedef struct
{
  GassocKey *const *keys;
  guint n_keys;
  Sweepings sweepings;
} KeySweep;

static void
sweep_keys_of (GObject *owner G_GNUC_UNUSED, GassocSlotIter *slots, gpointer data)
{
  KeySweep *sweep = data;

  for (GassocKey *const *key = sweep->keys; key < sweep->keys + sweep->n_keys; key++)
    {
      GassocSlot *slot = gassoc_slot_iter_find (slots, (*key)->id);
      GassocHeld held;

      if (slot == NULL)
        continue;

      held = gassoc_slot_exchange (slot, gassoc_key_get_none (*key));
      if (held.hold & GASSOC_HOLD_OWNED)
        sweepings_add (&sweep->sweepings, *key, held);
    }
}

static void
sweep_keys (GassocKey *const *keys, guint n_keys)
{
  KeySweep sweep = { .keys = keys, .n_keys = n_keys };

  sweepings_init (&sweep.sweepings);
  gassoc_storage_foreach_address (sweep_keys_of, &sweep);
  sweepings_release (&sweep.sweepings);
}

typedef struct
{
  GassocKey *key;
  GPtrArray *owners;
} Search;

static void
collect_owner (GObject *owner, GassocSlotIter *slots, gpointer data)
{
  Search *search = data;

  if (gassoc_slot_iter_find (slots, search->key->id) != NULL)
    g_ptr_array_add (search->owners, owner);
}

/* One by one, since a resource's release may use its owner, and may let another owner die. */
static void
sweep_resources (GassocKey *key)
{
  g_autoptr (GPtrArray) owners = g_ptr_array_new ();
  KeySweep sweep = { .keys = &key, .n_keys = 1 };

  gassoc_storage_foreach_address (collect_owner, &(Search){ key, owners });
  for (guint i = 0; i < owners->len; i++)
    {
      sweepings_init (&sweep.sweepings);
      gassoc_storage_revisit (owners->pdata[i], sweep_keys_of, &sweep);
      sweepings_release (&sweep.sweepings);
    }
}

/* Ends keys that gassoc_key_retire() has closed to new writes, by releasing all their values. */
void
gassoc_sweep_retired (GassocKey *const *keys, guint n_keys)
{
  /* A write that is under way either has its slot seen by the sweep, or sees that its key is
   * retired and sweeps the slot itself. */
  gassoc_fence_all_threads ();
  if (n_keys > 0)
    sweep_keys (keys, n_keys);
}

/**
 * gassoc_remove_everywhere:
 * @key: a key that is not a property's
 *
 * Removes and releases a key's value on every object and every type, as a plug-in does when it is
 * switched off. The key can be used again. It takes time linear in the number of owners.
 *
 * Thread safety: it is a write to the key on every owner, under the rule on races. It holds no
 * reference on an owner while that owner's value is released.
 *
 * Since: 1.1
 */
void
gassoc_remove_everywhere (GassocKey *key)
{
  g_return_if_fail (key != NULL);

  if (!gassoc_check_key (key, NULL, GASSOC_CRITICAL))
    return;

  if (key->hooks != NULL)
    gassoc_key_refuse (key, GASSOC_CRITICAL, "it is a property's; uninstall its category instead");
  else if (key->values.is_resource)
    sweep_resources (key);
  else
    sweep_keys (&key, 1);
}
