/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Announcing the changes of an inherited property, down a tree that handlers may be changing.
 *
 * Each object remembers the value that it was last told. One with no value of its own should have
 * been told what its parent was. A walk goes down wherever that is not so, and decides afresh at
 * each object. So any number of walks may be under way, and no change is announced twice.
 *
 * A parent's notifications may be frozen, as they are in g_object_set(). Its descendants' change
 * callbacks run at once, but their notifications wait for the parent's. A notification that nothing
 * could hear is not sent, and so holds nothing back. */

#include "gassoc-announce-private.h"

#include "gassoc-dependency-private.h"
#include "gassoc-dispatch-private.h"
#include "gassoc-walk-private.h"

#include "gassoc/association/gassoc-read-private.h"
#include "gassoc/association/gassoc-release-private.h"
#include "gassoc/association/gassoc-write-private.h"
#include "gassoc/base/gassoc-instance-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-scalar.h>

/* How far above a move to look for another that is still unannounced. With no limit, building a deep
 * tree would take quadratic time. One that is missed announces itself later. */
#define MAX_LEVELS_CHECKED 128

/* A value as it was announced, or zero for the default. A number or a bare pointer is kept as the
 * bits in which it differs from the default. Anything else is a pointer to a Shared. */
typedef GassocBits Told;

/* One copy for all who were told it. An object is held weakly, since it may well hold the tree. */
typedef struct
{
  gatomicrefcount ref_count;
  GassocKey *key;
  GassocHeld held;
} Shared;

/* How far an object's notification has come. */
typedef enum
{
  DONE,
  OWED,    /* it has not been sent */
  SENDING, /* a walk is sending it now */
  FROZEN,  /* it was sent, and is in the object's queue */
} Progress;

/* The announcements that are under way on this thread, one inside another's handler. */
static thread_local guint n_announcements;

static Shared *
shared_new (GassocKey *key, GassocHeld value)
{
  Shared *self = g_new (Shared, 1);

  g_atomic_ref_count_init (&self->ref_count);
  self->key = key;

  if (value.bits.pointer == NULL)
    self->held = (GassocHeld){ value.bits, GASSOC_HOLD_STORED };
  else if (key->values.kind == GASSOC_KIND (object))
    self->held = (GassocHeld){ gassoc_bits_from_pointer (gassoc_weak_link_new (value.bits.pointer)),
                               GASSOC_HOLD_OWNED | GASSOC_HOLD_WEAK };
  else
    self->held = (GassocHeld){ gassoc_held_dup (key, value), GASSOC_HOLD_OWNED };

  return self;
}

static Shared *
shared_ref (Shared *self)
{
  g_atomic_ref_count_inc (&self->ref_count);

  return self;
}

static void
shared_unref (Shared *self)
{
  if (!g_atomic_ref_count_dec (&self->ref_count))
    return;

  gassoc_release (self->key, self->held);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Shared, shared_unref)

/* The result lasts as long as @told does, and is to be passed to gassoc_release(). */
static GassocHeld
get_value (GassocAnnouncer *self, Told told)
{
  GassocKey *key = self->stored->key;
  const Shared *shared = told.pointer;
  gpointer object;

  if (!self->shares_values || shared == NULL)
    return (GassocHeld){ { told.word ^ key->fallback.word }, GASSOC_HOLD_STORED };

  /* A retained object is still the value after g_object_run_dispose(). */
  if ((shared->held.hold & GASSOC_HOLD_WEAK) && key->policy != GASSOC_POLICY_WEAK &&
      (object = gassoc_weak_link_dup_disposed (shared->held.bits.pointer)) != NULL)
    return (GassocHeld){ gassoc_bits_from_pointer (object), GASSOC_HOLD_OWNED };

  return (GassocHeld){ shared->held.bits, shared->held.hold & ~GASSOC_HOLD_OWNED };
}

static gboolean
have_equal_values (GassocAnnouncer *self, Told old, Told new)
{
  GassocHeld old_value = get_value (self, old);
  GassocHeld new_value = get_value (self, new);
  gboolean are_equal = gassoc_stored_are_equal (self->stored, old_value, new_value);

  gassoc_release (self->stored->key, old_value);
  gassoc_release (self->stored->key, new_value);

  return are_equal;
}

GASSOC_INLINE gboolean
are_same (GassocAnnouncer *self, Told old, Told new)
{
  return old.word == new.word || (!self->differs_by_bits && have_equal_values (self, old, new));
}

GASSOC_INLINE GassocBits
get_bits (GassocSlot *slot)
{
  return slot != NULL ? gassoc_slot_get_bits (slot) : (GassocBits){};
}

/* @object may be NULL, for the parent that a root lacks. */
static GassocBits
recall (GObject *object, GassocKey *key)
{
  return get_bits (gassoc_storage_lookup (object, key->id));
}

GASSOC_INLINE Progress
get_progress (GassocAnnouncer *self, GObject *object)
{
  return recall (object, self->progress).v_uint;
}

/* @slot is the one that @object has for this, or NULL. */
GASSOC_INLINE void
set_told (GassocAnnouncer *self, GObject *object, GassocSlot *slot, Told told)
{
  if (self->shares_values)
    gassoc_set (object, self->told, told.pointer, GASSOC_POLICY_RETAIN_NONATOMIC);
  else if (G_UNLIKELY (slot == NULL || !gassoc_slot_try_assign (slot, told, FALSE)))
    gassoc_set_uint64 (object, self->told, told.word);
}

static gboolean
has_own_value (GassocAnnouncer *self, GObject *object)
{
  GassocKey *key = self->stored->key;

  return gassoc_read_slot_has (key, gassoc_storage_lookup (object, key->id));
}

/* Values only pass through any other object. */
static gboolean
has_property (GassocAnnouncer *self, GObject *object)
{
  GassocSubtypes *targets = self->stored->key->owners;

  if (G_UNLIKELY (!gassoc_subtypes_know (targets, object)))
    {
      if (!G_TYPE_CHECK_INSTANCE_TYPE (object, targets->type))
        return FALSE;
      gassoc_subtypes_add (targets, G_OBJECT_TYPE (object));
    }

  return gassoc_injected_get_pspec (self->stored->injected, object) != NULL;
}

static gboolean
is_installed (GassocAnnouncer *self)
{
  return self->category->state == GASSOC_CATEGORY_INSTALLED;
}

static void
call_back (GassocAnnouncer *self, GObject *object, Told old, Told new)
{
  Shared *kept = self->shares_values && old.pointer != NULL ? shared_ref (old.pointer) : NULL;
  GassocHeld old_value = get_value (self, old);
  GassocHeld new_value = get_value (self, new);

  gassoc_set_uint (object, self->progress, OWED);
  set_told (self, object, NULL, new);
  gassoc_stored_call_back (self->stored, object, old_value, new_value);

  gassoc_release (self->stored->key, old_value);
  gassoc_release (self->stored->key, new_value);
  g_clear_pointer (&kept, shared_unref);
}

static void
notify (GassocAnnouncer *self, GObject *object)
{
  gassoc_set_uint (object, self->progress, SENDING);
  gassoc_injected_notify (self->stored->injected, object);
  if (get_progress (self, object) == SENDING)
    gassoc_set_uint (object, self->progress, FROZEN);
}

/* Brings the object that @walk is at up to date with @new. It @must_wait if its parent's
 * notification is still to come. Returns whether its children are next. */
GASSOC_INLINE gboolean
tell (GassocAnnouncer *self,
      GassocWalk *walk,
      GObject *object,
      GassocSlotIter slots,
      Told new,
      gboolean must_wait)
{
  Progress progress = get_bits (gassoc_slot_iter_find (&slots, self->progress->id)).v_uint;
  GassocSlot *slot = gassoc_slot_iter_find (&slots, self->told->id);
  Told old = get_bits (slot);

  if (G_UNLIKELY (are_same (self, old, new)))
    {
      if (progress != OWED || must_wait)
        return FALSE;
    }
  else if (G_LIKELY (self->stored->on_changed.function == NULL) || !has_property (self, object))
    set_told (self, object, slot, new);
  else
    {
      gassoc_walk_hold (walk);
      call_back (self, object, old, new);

      /* The callback may have had the notification sent, or moved the object. */
      progress = get_progress (self, object);
      if (progress != OWED || !is_installed (self))
        return is_installed (self);
      must_wait = !has_own_value (self, object) &&
                  get_progress (self, gassoc_tree_get_parent (walk->tree, object)) != DONE;
    }

  if (G_UNLIKELY (must_wait))
    gassoc_set_uint (object, self->progress, OWED);
  else if (G_UNLIKELY (gassoc_dispatch_has_listener (object)) && has_property (self, object))
    {
      gassoc_walk_hold (walk);
      notify (self, object);
      return is_installed (self);
    }
  else if (G_UNLIKELY (progress != DONE))
    gassoc_set_uint (object, self->progress, DONE);

  return TRUE;
}

/* Tells each object that @walk comes to what its parent was told, and ends the walk. */
static void
finish_walk (GassocAnnouncer *self, GassocWalk *walk)
{
  GassocKey *key = self->stored->key;
  gboolean must_wait = FALSE;
  Told told = {};
  GObject *object;

  while (is_installed (self) && gassoc_walk_next (walk, &object))
    {
      GassocSlotIter slots;

      if (G_UNLIKELY (walk->has_news))
        {
          told = recall (walk->parent, self->told);
          must_wait = get_progress (self, walk->parent) != DONE;
          walk->has_news = FALSE;
        }

      if (G_UNLIKELY (self->values_run_code))
        gassoc_walk_hold (walk);

      slots = gassoc_storage_list (object);
      if (G_LIKELY (!gassoc_read_slot_has (key, gassoc_slot_iter_find (&slots, key->id))) &&
          tell (self, walk, object, slots, told, must_wait))
        gassoc_walk_descend (walk, object);
    }

  gassoc_walk_clear (walk);
}

static void
tell_subtree (GassocAnnouncer *self, GObject *root)
{
  GassocWalk walk = { .tree = self->category->tree };

  gassoc_walk_start (&walk, root);
  finish_walk (self, &walk);
}

/* @object has been given a value of its own. */
void
gassoc_announce_own_value (GassocAnnouncer *self, GObject *object, GassocHeld value)
{
  GassocKey *key = self->stored->key;
  g_autoptr (Shared) shared = self->shares_values ? shared_new (key, value) : NULL;
  GassocWalk walk = { .tree = self->category->tree };
  Told told = { value.bits.word ^ key->fallback.word };

  if (shared != NULL)
    told = gassoc_bits_from_pointer (shared);

  n_announcements++;
  if (tell (self, &walk, object, gassoc_storage_list (object), told, FALSE))
    gassoc_walk_descend (&walk, object);
  finish_walk (self, &walk);
  n_announcements--;

  /* Of all who share the copy, this one alone holds it atomically. See below. */
  if (self->told->goes_at_dispose && recall (object, self->told).pointer == shared)
    gassoc_set (object, self->told, shared, GASSOC_POLICY_RETAIN);
}

static void
find_own_copy (GassocHeld held, gpointer copy)
{
  if (held.hold & GASSOC_HOLD_ATOMIC)
    *(gpointer *) copy = ((Shared *) held.bits.pointer)->held.bits.pointer;
}

/* For a script's collector, which must count each reference once, from any thread: the copy that
 * was made to announce the value that @object has of its own, or NULL. */
gpointer
gassoc_announcer_peek_copy (GassocAnnouncer *self, GObject *object)
{
  GassocSlot *slot = gassoc_storage_lookup (object, self->told->id);
  gpointer copy = NULL;

  if (slot != NULL)
    gassoc_slot_inspect (slot, find_own_copy, &copy);

  return copy;
}

/* For a script's collector: removes the value that @object has of its own, and empties the copy. The
 * collector has cleared its weak references by now, so the tree may not lead to all who share that. */
void
gassoc_announcer_withdraw (GassocAnnouncer *self, GObject *object)
{
  g_autoptr (Shared) shared = gassoc_dup (object, self->told);
  GassocHeld copy;

  gassoc_write_removal (object, self->stored->key, NULL);
  if (shared == NULL)
    return;

  copy = shared->held;
  shared->held = (GassocHeld){ { 0 }, GASSOC_HOLD_STORED };
  gassoc_release (shared->key, copy);
}

/* Returns the topmost of @object and the ancestors that it inherits through that has not been told
 * what its parent was, or NULL. */
static GObject *
find_first_untold (GassocAnnouncer *self, GObject *object)
{
  GassocClimb climb = gassoc_climb_start (self->category, object);
  GObject *first = NULL;

  while (!has_own_value (self, climb.object))
    {
      GObject *child = climb.object;
      gboolean has_parent = gassoc_climb_next (&climb);

      /* A loop. */
      if (!has_parent && climb.object != NULL)
        return NULL;

      if (!are_same (self, recall (child, self->told), recall (climb.object, self->told)) &&
          !gassoc_object_is_finalizing (child))
        first = child;

      /* An ancestor that is behind will have its turn. It has to come first only if a value is
       * about to be announced below it, by this announcement or by one that it interrupts. */
      if (!has_parent ||
          (n_announcements == 1 && (first == NULL || climb.n_steps > MAX_LEVELS_CHECKED)))
        break;
    }

  return first;
}

static void
catch_up (GassocAnnouncer *self, GObject *object)
{
  GObject *first;

  while (is_installed (self) && (first = find_first_untold (self, object)) != NULL)
    tell_subtree (self, first);
}

/* @object has moved, or has lost its own value. */
void
gassoc_announce_inherited_value (GassocAnnouncer *self, GObject *object)
{
  n_announcements++;
  catch_up (self, object);

  /* It may have been waiting for a parent that it has left. */
  if (get_progress (self, object) == OWED)
    tell_subtree (self, object);
  n_announcements--;
}

/* Whether @object has ever been told a value, and so is of a kind that the tree can have. */
gboolean
gassoc_announcer_knows (GassocAnnouncer *self, GObject *object)
{
  return gassoc_storage_lookup (object, self->told->id) != NULL;
}

/* The property's notification has been emitted on @object. Returns whether it had been frozen, in
 * which case gassoc_announce_thaw() is next. */
gboolean
gassoc_announcer_note_emission (GassocAnnouncer *self, GObject *object)
{
  Progress progress = get_progress (self, object);

  if (progress == SENDING || progress == FROZEN)
    gassoc_set_uint (object, self->progress, DONE);

  return progress == FROZEN;
}

/* Sends the notifications that have waited for @object's. */
void
gassoc_announce_thaw (GassocAnnouncer *self, GObject *object)
{
  GassocWalk walk = { .tree = self->category->tree };

  n_announcements++;
  catch_up (self, object);
  if (is_installed (self))
    gassoc_walk_descend (&walk, object);
  finish_walk (self, &walk);
  n_announcements--;
}

void
gassoc_announcer_init (GassocAnnouncer *self, GassocStored *stored)
{
  GassocKey *key = stored->key;
  const GassocKind *kind = key->values.kind;

  self->stored = stored;
  self->category = stored->injected->member.category;
  self->shares_values = gassoc_value_type_is_owned (&key->values);
  self->values_run_code = self->shares_values && !kind->is_inert;
  self->differs_by_bits = !self->shares_values && kind->is_bitwise;
  self->progress = gassoc_key_new_hidden (key->name, G_TYPE_UINT, NULL, NULL);

  if (!self->shares_values)
    {
      self->told = gassoc_key_new_hidden (key->name, G_TYPE_UINT64, NULL, NULL);
      return;
    }

  self->told = gassoc_key_new_hidden (key->name, G_TYPE_POINTER, (GBoxedCopyFunc) shared_ref,
                                      (GDestroyNotify) shared_unref);
  self->told->goes_at_dispose = key->goes_at_dispose && kind != GASSOC_KIND (object);
}

/* Releases what was told, once the category is uninstalled and no walk is under way. */
void
gassoc_announcer_forget (gpointer data)
{
  GassocAnnouncer *self = data;

  gassoc_remove_everywhere (self->told);
}
