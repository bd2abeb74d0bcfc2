/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Announcing the changes of an inherited property, down a tree that handlers may be changing.
 *
 * Each object remembers the value that it was last told. One with no value of its own should have
 * been told what its parent was. A walk goes down wherever that is not so, and decides afresh at
 * each object. So any number of walks may be under way, and no change is announced twice.
 *
 * A parent's notifications may be frozen, as they are in g_object_set(). Its descendants' change
 * callbacks run at once, but their notifications wait for the parent's. */

#include "gassoc-announce-private.h"

#include "gassoc-dependency-private.h"
#include "gassoc-dispatch-private.h"
#include "gassoc-tree-private.h"

#include "gassoc/association/gassoc-read-private.h"
#include "gassoc/association/gassoc-release-private.h"
#include "gassoc/base/gassoc-internals-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-scalar.h>

/* A value as it was announced, shared by all who were told it. NULL stands for the default. An
 * object is held weakly, since it may well hold the tree. */
typedef struct
{
  gatomicrefcount ref_count;
  GassocKey *key;
  GassocHeld held;
} Told;

/* How far an object's notification has come. */
typedef enum
{
  DONE,
  OWED,    /* it has not been sent */
  SENDING, /* a walk is sending it now */
  FROZEN,  /* it was sent, and is in the object's queue */
} Progress;

static Told *
told_new (GassocKey *key, GassocHeld value)
{
  Told *self = g_new (Told, 1);

  g_atomic_ref_count_init (&self->ref_count);
  self->key = key;
  self->held = (GassocHeld){ value.bits, GASSOC_HOLD_STORED };

  if (!gassoc_value_type_is_owned (&key->values) || value.bits.pointer == NULL)
    return self;

  if (key->values.kind == GASSOC_KIND (object))
    self->held = (GassocHeld){ gassoc_bits_from_pointer (gassoc_weak_link_new (value.bits.pointer)),
                               GASSOC_HOLD_OWNED | GASSOC_HOLD_WEAK };
  else
    self->held = (GassocHeld){ gassoc_held_dup (key, value), GASSOC_HOLD_OWNED };

  return self;
}

static Told *
told_ref (Told *self)
{
  if (self != NULL)
    g_atomic_ref_count_inc (&self->ref_count);

  return self;
}

static void
told_unref (Told *self)
{
  if (self == NULL || !g_atomic_ref_count_dec (&self->ref_count))
    return;

  gassoc_release (self->key, self->held);
  g_free (self);
}

static GassocHeld
get_value (GassocAnnouncer *self, Told *told)
{
  return told != NULL ? told->held : gassoc_key_get_none (self->stored->key);
}

static gboolean
are_same (GassocAnnouncer *self, Told *old, Told *new)
{
  return old == new ||
         gassoc_stored_are_equal (self->stored, get_value (self, old), get_value (self, new));
}

/* The next three take NULL, for the parent that a root lacks. */

static Told *
get_told (GassocAnnouncer *self, GObject *object)
{
  return object != NULL ? gassoc_get (object, self->told) : NULL;
}

static Progress
get_progress (GassocAnnouncer *self, GObject *object)
{
  return object != NULL ? gassoc_get_uint (object, self->progress) : DONE;
}

static gboolean
has_own_value (GassocAnnouncer *self, GObject *object)
{
  GassocKey *key = self->stored->key;

  return gassoc_read_slot_has (key, gassoc_storage_lookup (object, key->id));
}

static gboolean
has_property (GassocAnnouncer *self, GObject *object)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (object, self->category->target) &&
         gassoc_injected_get_pspec (self->stored->injected, object) != NULL;
}

static void
notify (GassocAnnouncer *self, GObject *object)
{
  gassoc_set_uint (object, self->progress, SENDING);
  gassoc_injected_notify (self->stored->injected, object);
  if (get_progress (self, object) == SENDING)
    gassoc_set_uint (object, self->progress, FROZEN);
}

/* Brings one object up to date with @new. Returns whether its children are next. */
static gboolean
tell (GassocAnnouncer *self, GObject *object, Told *new, gboolean must_wait)
{
  Told *old = get_told (self, object);
  gboolean is_change = !are_same (self, old, new);
  gboolean is_target;

  if (!is_change && (must_wait || get_progress (self, object) != OWED))
    return FALSE;

  is_target = has_property (self, object);
  gassoc_set_uint (object, self->progress, OWED);

  if (is_change)
    {
      told_ref (old);
      gassoc_set (object, self->told, new, GASSOC_POLICY_RETAIN_NONATOMIC);
      if (is_target)
        gassoc_stored_call_back (self->stored, object, get_value (self, old),
                                 get_value (self, new));
      told_unref (old);
    }

  if (!must_wait && is_target)
    notify (self, object);
  else if (!must_wait)
    gassoc_set_uint (object, self->progress, DONE);

  return TRUE;
}

static gboolean
tell_child (GassocAnnouncer *self, GObject *object)
{
  GObject *parent = gassoc_tree_get_parent (self->category->tree, object);

  return tell (self, object, get_told (self, has_own_value (self, object) ? object : parent),
               get_progress (self, parent) != DONE);
}

/* Adds a reference on each child to @stack, with the first on top. */
static void
push_children (GassocTree *tree, GObject *object, GPtrArray *stack, GPtrArray *children)
{
  tree->list_children (object, children, tree->get_parent.data);
  if (children->len == 0)
    return;

  for (guint i = children->len; i-- > 0;)
    if (!gassoc_object_is_finalizing (children->pdata[i]))
      g_ptr_array_add (stack, g_object_ref (children->pdata[i]));
  g_ptr_array_set_size (children, 0);
}

static gboolean
is_installed (GassocAnnouncer *self)
{
  return self->category->state == GASSOC_CATEGORY_INSTALLED;
}

static void
tell_descendants (GassocAnnouncer *self, GObject *root)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  g_autoptr (GPtrArray) children = g_ptr_array_new ();

  if (is_installed (self))
    push_children (self->category->tree, root, stack, children);

  while (stack->len > 0)
    {
      g_autoptr (GObject) object = g_ptr_array_steal_index_fast (stack, stack->len - 1);

      if (is_installed (self) && tell_child (self, object) && is_installed (self))
        push_children (self->category->tree, object, stack, children);
    }
}

/* @object has been given a value of its own. */
void
gassoc_announce_own_value (GassocAnnouncer *self, GObject *object, GassocHeld value)
{
  Told *told = told_new (self->stored->key, value);

  if (tell (self, object, told, FALSE))
    tell_descendants (self, object);
  told_unref (told);
}

/* Returns the topmost of @object and the ancestors that it inherits through that has not been told
 * the value which a read gives, or NULL. That may be an ancestor if this is called by a handler. */
static GObject *
find_first_untold (GassocAnnouncer *self, GObject *object)
{
  GassocClimb climb = { .object = object };
  GObject *first = NULL;
  Told *told = get_told (self, object);

  while (!has_own_value (self, climb.object))
    {
      GObject *child = climb.object;
      gboolean has_parent = gassoc_climb_next (&climb, self->category);
      Told *above = has_parent ? get_told (self, climb.object) : NULL;

      if (!has_parent && climb.object != NULL)
        return NULL;

      if (!are_same (self, told, above) && !gassoc_object_is_finalizing (child))
        first = child;

      /* If the parent is behind too, its turn is still to come, and brings the child's. */
      if (!has_parent || first == NULL)
        break;
      told = above;
    }

  return first;
}

/* @object has moved, or has lost its own value. */
void
gassoc_announce_inherited_value (GassocAnnouncer *self, GObject *object)
{
  GObject *first;

  while (is_installed (self) && (first = find_first_untold (self, object)) != NULL)
    {
      g_object_ref (first);
      if (tell_child (self, first))
        tell_descendants (self, first);
      g_object_unref (first);
    }

  /* It may have been waiting for a parent that it has left. */
  if (is_installed (self) && get_progress (self, object) == OWED && tell_child (self, object))
    tell_descendants (self, object);
}

/* The property's notification has been emitted on @object. */
void
gassoc_announce_notified (GassocAnnouncer *self, GObject *object)
{
  Progress progress = get_progress (self, object);

  if (progress == SENDING || progress == FROZEN)
    gassoc_set_uint (object, self->progress, DONE);
  if (progress == FROZEN)
    tell_descendants (self, object);
}

void
gassoc_announcer_init (GassocAnnouncer *self, GassocStored *stored)
{
  GassocKey *key = stored->key;

  self->stored = stored;
  self->category = stored->injected->member.category;
  self->progress = gassoc_key_new_hidden (key->name, G_TYPE_UINT, NULL, NULL);
  self->told = gassoc_key_new_hidden (key->name, G_TYPE_POINTER, (GBoxedCopyFunc) told_ref,
                                      (GDestroyNotify) told_unref);
  self->told->goes_at_dispose = key->goes_at_dispose && key->values.kind != GASSOC_KIND (object);
}

/* Releases what was told, once the category is uninstalled and no walk is under way. */
void
gassoc_announcer_forget (gpointer data)
{
  GassocAnnouncer *self = data;

  gassoc_remove_everywhere (self->told);
}
