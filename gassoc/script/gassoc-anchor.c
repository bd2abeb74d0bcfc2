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

/* What the anchors of one object share, as their owner or as their value. It is in the table until
 * the object is disposed. That holds a reference on it, and so does each anchor. */
typedef struct
{
  GObject *object;
  GassocWeakLink *link;
  GQueue anchors;
  guint ref_count;
} Mooring;

typedef struct
{
  GassocWeakLink link;
  GassocKey *key;
  GassocSlot *slot;
  guint hold; /* of the reference that it stands for */
  GClosure *released;
  Mooring *owner;
  Mooring *value;

  /* It is in the queue of each mooring, until either object is disposed. */
  gboolean is_tied;
  GList in_owner;
  GList in_value;
} Anchor;

static GMutex lock; /* for the table, the queues, and the counts of moorings */
static GHashTable *moorings;

static thread_local struct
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

/* The next two need the lock. */

static void
untie (Anchor *self)
{
  if (!self->is_tied)
    return;

  g_queue_unlink (&self->owner->anchors, &self->in_owner);
  g_queue_unlink (&self->value->anchors, &self->in_value);
  self->is_tied = FALSE;
}

/* Returns the mooring if it is to be freed, which must wait for the unlock. */
static Mooring *
mooring_unref (Mooring *self)
{
  return --self->ref_count == 0 ? self : NULL;
}

/* @self may be NULL. */
static void
mooring_free (Mooring *self)
{
  if (self == NULL)
    return;

  gassoc_weak_link_release (self->link);
  g_free (self);
}

/* Passes @owner and @key to a script's closure, which looks at what is there. */
void
gassoc_anchor_ask (GClosure *closure, GObject *owner, GassocKey *key)
{
  GValue value = G_VALUE_INIT;

  g_value_set_static_boxed (g_value_init (&value, GASSOC_TYPE_KEY), key);
  gassoc_call_when_possible (closure, owner, 1, &value);
}

/* After a dispose there is nobody to tell, since gjs lets go of a disposed object. */
static void
anchor_release (GassocWeakLink *link)
{
  Anchor *self = (Anchor *) link;
  g_autoptr (GObject) owner = NULL;
  Mooring *unused_owner;
  Mooring *unused_value;
  gboolean is_wanted;

  if (self->released != NULL && !gassoc_anchor_is_hushed (self->owner->object, self->key))
    owner = gassoc_weak_link_dup (self->owner->link);

  g_mutex_lock (&lock);
  is_wanted = owner != NULL && self->is_tied;
  untie (self);
  unused_owner = mooring_unref (self->owner);
  unused_value = mooring_unref (self->value);
  g_mutex_unlock (&lock);

  if (is_wanted)
    gassoc_anchor_ask (self->released, owner, self->key);

  mooring_free (unused_owner);
  mooring_free (unused_value);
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
  gboolean is_owner = object == self->owner->object;

  untie (self);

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
object_disposed (gpointer data, GObject *object)
{
  Mooring *mooring = data;
  g_autoptr (GArray) displaced = g_array_new (FALSE, FALSE, sizeof (Displaced));
  gboolean survives = gassoc_object_survives_dispose (object);

  g_mutex_lock (&lock);
  while (!g_queue_is_empty (&mooring->anchors))
    settle (g_queue_peek_head (&mooring->anchors), object, survives, displaced);
  g_hash_table_remove (moorings, object);
  mooring = mooring_unref (mooring);
  g_mutex_unlock (&lock);

  mooring_free (mooring);
  for (guint i = 0; i < displaced->len; i++)
    gassoc_release (g_array_index (displaced, Displaced, i).key,
                    g_array_index (displaced, Displaced, i).held);
}

static Mooring *
find_mooring (GObject *object)
{
  return moorings != NULL ? g_hash_table_lookup (moorings, object) : NULL;
}

/* An object's weak notify is never removed, which would race with its death. */
static void
ensure_mooring (GObject *object)
{
  Mooring *mooring = g_new (Mooring, 1);

  *mooring = (Mooring){ object, gassoc_weak_link_new (object), G_QUEUE_INIT, 1 };

  g_mutex_lock (&lock);
  if (moorings == NULL)
    moorings = g_hash_table_new (NULL, NULL);
  if (find_mooring (object) == NULL)
    {
      g_hash_table_insert (moorings, object, mooring);
      g_object_weak_ref (object, object_disposed, g_steal_pointer (&mooring));
    }
  g_mutex_unlock (&lock);

  /* If another thread was first. */
  mooring_free (mooring);
}

static void
tie (Anchor *self, Mooring *mooring, GList *node)
{
  mooring->ref_count++;
  *node = (GList){ .data = self };
  g_queue_push_tail_link (&mooring->anchors, node);
}

static Anchor *
anchor_new (GObject *owner, GassocKey *key, GassocSlot *slot, GassocHeld held, GClosure *released)
{
  Anchor *self = g_new (Anchor, 1);

  g_mutex_lock (&lock);
  while ((self->owner = find_mooring (owner)) == NULL ||
         (self->value = find_mooring (held.bits.pointer)) == NULL)
    {
      g_mutex_unlock (&lock);
      ensure_mooring (self->owner == NULL ? owner : held.bits.pointer);
      g_mutex_lock (&lock);
    }

  self->link = (GassocWeakLink){ self->value->link->cell, anchor_release };
  self->key = key;
  self->slot = slot;
  self->hold = held.hold;
  self->released = released;
  self->is_tied = TRUE;
  tie (self, self->owner, &self->in_owner);
  tie (self, self->value, &self->in_value);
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

  held = gassoc_slot_pin_if (slot, GASSOC_HOLD_ATOMIC);
  if (as_anchor (held) != NULL)
    value = gassoc_weak_link_dup (held.bits.pointer);
  else if (gassoc_anchor_can_stand_for (key, held.hold) &&
           (expected == NULL || expected == held.bits.pointer))
    {
      Anchor *anchor = anchor_new (owner, key, slot, held, released);

      /* The link is dead if the value is in the middle of a dispose. */
      if (gassoc_weak_link_get (&anchor->link) != NULL &&
          gassoc_slot_compare_exchange (slot, &held, TRUE, hold_anchor (anchor)))
        {
          /* The slot's own reference, unless readers share that. */
          if (!(held.hold & GASSOC_HOLD_SHARED))
            return held.bits.pointer;

          value = g_object_ref (held.bits.pointer);
          gassoc_release (key, held);
          return value;
        }

      /* Nobody is to hear of one that was never in the slot. */
      anchor->released = NULL;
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

static void
find_closure (GassocHeld held, gpointer closure)
{
  Anchor *self = as_anchor (held);

  if (self != NULL && gassoc_weak_link_peek (&self->link) != NULL)
    *(GClosure **) closure = self->released;
}

/* Whether @owner has a live value under @key, whose anchor was dropped with the closure @released. */
gboolean
gassoc_anchor_is_there (GObject *owner, GassocKey *key, GClosure *released)
{
  GassocSlot *slot = gassoc_storage_lookup (owner, key->id);
  GClosure *found = NULL;

  if (slot != NULL)
    gassoc_slot_inspect (slot, find_closure, &found);

  return found != NULL && found == released;
}

/* Gives @slot its reference back, if it has an anchor that was dropped with no closure. */
void
gassoc_anchor_raise (GassocKey *key, GassocSlot *slot)
{
  GassocHeld held = gassoc_slot_pin_if (slot, GASSOC_HOLD_ATOMIC);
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
