/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A script's collector takes a reference from C for a root, so it never frees an object that is
 * retained by an owner that it refers to. An anchor stands in the slot for such a reference, while
 * the script keeps the value alive from the owner's wrapper.
 *
 * It is a weak link that behaves as RETAIN does: the value goes when the owner is disposed, and
 * stays if it outlives a dispose of its own. */

#include "gassoc-anchor-private.h"

#include "gassoc-call-private.h"

#include "gassoc/association/gassoc-policy-private.h"
#include "gassoc/association/gassoc-read-private.h"
#include "gassoc/association/gassoc-release-private.h"
#include "gassoc/base/gassoc-instance-private.h"

typedef struct
{
  GassocWeakLink link;
  GassocWeakLink *value_link;
  GassocWeakLink *owner_link;
  GassocKey *key;
  GassocSlot *slot;
  guint hold; /* of the reference that it stands for */
  GClosure *released;

  /* NULL once either has been disposed. Until then the anchor is in the set of each. */
  GObject *owner;
  GObject *value;
} Anchor;

static GMutex lock; /* for the table, its sets, and each anchor's last two fields */
static GHashTable *sets_by_object;

static _Thread_local struct
{
  GObject *owner;
  GassocKey *key;
} hushed;

static GassocHeld
hold_anchor (Anchor *self)
{
  return (GassocHeld){ gassoc_bits_from_pointer (self), gassoc_hold_of (GASSOC_POLICY_WEAK) };
}

static GassocHeld
hold_value (Anchor *self, GObject *value)
{
  return (GassocHeld){ gassoc_bits_from_pointer (value), self->hold };
}

/* It needs the lock. */
static void
leave_sets (Anchor *self)
{
  if (self->owner == NULL)
    return;

  g_hash_table_remove (g_hash_table_lookup (sets_by_object, g_steal_pointer (&self->owner)), self);
  g_hash_table_remove (g_hash_table_lookup (sets_by_object, g_steal_pointer (&self->value)), self);
}

/* Passes @owner and @key to a script's closure, which looks at what is there. */
void
gassoc_anchor_ask (GClosure *closure, GObject *owner, GassocKey *key)
{
  GValue value = G_VALUE_INIT;

  g_value_set_static_boxed (g_value_init (&value, GASSOC_TYPE_KEY), key);
  gassoc_call_when_possible (closure, owner, 1, &value);
}

static void
anchor_release (GassocWeakLink *link)
{
  Anchor *self = (Anchor *) link;
  g_autoptr (GObject) owner = NULL;
  gboolean is_wanted;

  /* After a dispose there is nobody to tell, since gjs lets go of a disposed object. */
  g_mutex_lock (&lock);
  is_wanted = self->released != NULL && self->owner != NULL &&
              !gassoc_anchor_is_hushed (self->owner, self->key);
  leave_sets (self);
  g_mutex_unlock (&lock);

  if (is_wanted && (owner = gassoc_weak_link_dup (self->owner_link)) != NULL)
    gassoc_anchor_ask (self->released, owner, self->key);

  g_clear_pointer (&self->owner_link, gassoc_weak_link_release);
  gassoc_weak_link_release (self->value_link);
  g_free (self);
}

typedef struct
{
  GassocKey *key;
  GassocHeld held;
} Displaced;

/* For an anchor whose owner or value is @object. It needs the lock, which keeps the slot there. */
static void
settle (Anchor *self, GObject *object, gboolean survives, GArray *displaced)
{
  Displaced old = { self->key, hold_anchor (self) };
  gboolean is_owner = object == self->owner;

  leave_sets (self);

  if (is_owner)
    {
      if (gassoc_slot_compare_exchange (self->slot, &old.held, FALSE,
                                        gassoc_key_get_none (self->key)))
        g_array_append_val (displaced, old);
    }
  else if (survives)
    {
      /* With two references already, a third toggles nothing. */
      GassocHeld retained = hold_value (self, g_object_ref (object));

      if (!gassoc_slot_compare_exchange (self->slot, &old.held, FALSE, retained))
        old.held = retained;
      g_array_append_val (displaced, old);
    }
}

static void
object_disposed (gpointer set, GObject *object)
{
  g_autoptr (GArray) displaced = g_array_new (FALSE, FALSE, sizeof (Displaced));
  gboolean survives = gassoc_object_survives_dispose (object);
  g_autofree gpointer *anchors = NULL;
  guint n_anchors;

  g_mutex_lock (&lock);
  anchors = g_hash_table_get_keys_as_array (set, &n_anchors);
  for (guint i = 0; i < n_anchors; i++)
    settle (anchors[i], object, survives, displaced);
  g_hash_table_remove (sets_by_object, object);
  g_mutex_unlock (&lock);

  for (guint i = 0; i < displaced->len; i++)
    gassoc_release (g_array_index (displaced, Displaced, i).key,
                    g_array_index (displaced, Displaced, i).held);
}

/* It needs the lock. An object's weak notify is never removed, which would race with its death. */
static void
join_set (Anchor *self, GObject *object)
{
  GHashTable *set;

  if (sets_by_object == NULL)
    sets_by_object = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);

  set = g_hash_table_lookup (sets_by_object, object);
  if (set == NULL)
    {
      set = g_hash_table_new (NULL, NULL);
      g_hash_table_insert (sets_by_object, object, set);
      g_object_weak_ref (object, object_disposed, set);
    }
  g_hash_table_add (set, self);
}

static Anchor *
anchor_new (GObject *owner, GassocKey *key, GassocSlot *slot, GassocHeld held)
{
  Anchor *self = g_new0 (Anchor, 1);

  self->value_link = gassoc_weak_link_new (held.bits.pointer);
  self->owner_link = gassoc_weak_link_new (owner);
  self->link = (GassocWeakLink){ self->value_link->cell, anchor_release };
  self->key = key;
  self->slot = slot;
  self->hold = held.hold;

  g_mutex_lock (&lock);
  join_set (self, self->owner = owner);
  join_set (self, self->value = held.bits.pointer);
  g_mutex_unlock (&lock);

  return self;
}

/* @held is pinned, or otherwise kept from being freed. */
static Anchor *
as_anchor (GassocHeld held)
{
  GassocWeakLink *link = held.bits.pointer;

  return (held.hold & GASSOC_HOLD_WEAK) && link->release == anchor_release ? (Anchor *) link : NULL;
}

/* It cannot for a NONATOMIC reference, whose writer takes no lock and would overwrite it. */
gboolean
gassoc_anchor_can_stand_for (GassocKey *key, guint hold)
{
  return key->values.kind == GASSOC_KIND (object) && gassoc_key_releases_at_dispose (key, hold) &&
         (hold & GASSOC_HOLD_ATOMIC);
}

/* Puts an anchor in place of the reference that @owner has under @key, if that is on @expected or
 * @expected is NULL. Returns a reference on the value if the slot then has an anchor, and the caller
 * must keep the value alive from then on. @released, which lasts for good and may be NULL, gets the
 * owner and the key when a new anchor has left its slot. */
GObject *
gassoc_anchor_drop (GObject *owner, GassocKey *key, GObject *expected, GClosure *released)
{
  GassocSlot *slot = gassoc_storage_lookup (owner, key->id);
  GObject *value = NULL;
  GassocHeld held;

  if (slot == NULL || key->values.kind != GASSOC_KIND (object))
    return NULL;

  held = gassoc_slot_pin (slot);
  if (as_anchor (held) != NULL)
    value = gassoc_weak_link_dup (held.bits.pointer);
  else if (gassoc_anchor_can_stand_for (key, held.hold) &&
           (expected == NULL || expected == held.bits.pointer))
    {
      Anchor *anchor = anchor_new (owner, key, slot, held);

      value = g_object_ref (held.bits.pointer);
      anchor->released = released;
      if (gassoc_slot_compare_exchange (slot, &held, TRUE, hold_anchor (anchor)))
        {
          gassoc_release (key, held);
          return value;
        }

      g_clear_object (&value);
      anchor_release (&anchor->link);
    }

  gassoc_release_pin (key, slot, held);
  return value;
}

/* Until the next call, an anchor that leaves this slot on this thread calls nothing. The script is
 * writing there, and will look for itself. */
void
gassoc_anchor_hush (GObject *owner, GassocKey *key)
{
  hushed.owner = owner;
  hushed.key = key;
}

gboolean
gassoc_anchor_is_hushed (GObject *owner, GassocKey *key)
{
  return owner == hushed.owner && key == hushed.key;
}

typedef struct
{
  GClosure *released;
  GObject *value;
} Search;

static void
find_value (GassocHeld held, gpointer data)
{
  Anchor *self = as_anchor (held);
  Search *search = data;

  if (self != NULL && self->released == search->released)
    search->value = gassoc_weak_link_peek (&self->link);
}

/* Returns the address of the value that @owner has under @key, if that has an anchor which was
 * dropped with the closure @released. */
GObject *
gassoc_anchor_find (GObject *owner, GassocKey *key, GClosure *released)
{
  GassocSlot *slot = gassoc_storage_lookup (owner, key->id);
  Search search = { released, NULL };

  if (slot != NULL)
    gassoc_slot_inspect (slot, find_value, &search);

  return search.value;
}

/* Gives @slot its reference back, if it has an anchor that was dropped with no closure. */
void
gassoc_anchor_raise (GassocKey *key, GassocSlot *slot)
{
  GassocHeld held = gassoc_slot_pin (slot);
  Anchor *self = as_anchor (held);
  GObject *value =
      self != NULL && self->released == NULL ? gassoc_weak_link_dup (&self->link) : NULL;

  /* A reader may have taken the value's second reference, and not yet have told the script through
   * its toggle notification. Until it has, only the script's own hold keeps the wrapper alive. */
  while (value != NULL && gassoc_slot_get_state (slot) >= 2 * GASSOC_SLOT_PIN)
    g_thread_yield ();

  if (value != NULL && gassoc_slot_compare_exchange (slot, &held, TRUE, hold_value (self, value)))
    {
      gassoc_release (key, held);
      return;
    }

  g_clear_object (&value);
  gassoc_release_pin (key, slot, held);
}

/* For diagnostics: how users asked for a value to be held. @held is kept from being freed. */
guint
gassoc_anchor_get_meant_hold (GassocHeld held)
{
  Anchor *self = as_anchor (held);

  return self != NULL && gassoc_weak_link_peek (&self->link) != NULL ? self->hold : held.hold;
}
