/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Inherited properties. A read climbs the tree, so no cache can be stale. Writes and moves are
 * passed on to be announced.
 *
 * Moves are seen through the notifications of the tree's class, which slows them all. Until some
 * object has a value no move can change anything, so the class is hooked only then. */

#include "gassoc-inheritance-private.h"

#include "gassoc-announce-private.h"
#include "gassoc-dispatch-private.h"
#include "gassoc-tree-private.h"

#include "gassoc/association/gassoc-read-private.h"
#include "gassoc/base/gassoc-instance-private.h"
#include "gassoc/base/gassoc-internals-private.h"

/* It is never freed. */
struct _GassocInheritance
{
  GassocAnnouncer announcer;
  GassocCallback cleanup; /* entering it keeps all of the category's callbacks alive */
  GassocInjected *foreign_parent_property;
  atomic_bool is_hooked;
  _Atomic (GassocInheritance *) next;
};

/* The installed ones, oldest first. One that is taken out keeps its link, for a thread at it. */
static _Atomic (GassocInheritance *) inheritances;

static GassocSlot *
find_inherited_slot (GassocKeyHooks *hooks, GObject *owner)
{
  GassocStored *stored = (GassocStored *) hooks;
  GassocCategory *category = stored->injected->member.category;
  GassocKey *key = stored->key;
  GassocClimb climb = gassoc_climb_start (category, owner);
  GassocSlot *slot = NULL;
  guint id = key->id;

  if (!gassoc_callback_enter (category, &category->tree->get_parent))
    return NULL;

  while (slot == NULL && gassoc_climb_next (&climb))
    {
      slot = gassoc_storage_lookup (climb.object, id);
      if (!gassoc_read_slot_has (key, slot))
        slot = NULL;
    }

  gassoc_callback_leave (category, &category->tree->get_parent);
  return slot;
}

/* Begins an announcement, unless there can be none. */
static gboolean
enter (GassocInheritance *self, GObject *object)
{
  if (!self->is_hooked || gassoc_object_is_finalizing (object) ||
      !gassoc_callback_enter (self->announcer.category, &self->cleanup))
    return FALSE;

  g_object_ref (object);
  return TRUE;
}

static void
leave (GassocInheritance *self, GObject *object)
{
  gassoc_callback_leave (self->announcer.category, &self->cleanup);
  g_object_unref (object);
}

static void
announce (GassocInheritance *self, GObject *object, void (*event) (GassocAnnouncer *, GObject *))
{
  if (!enter (self, object))
    return;

  event (&self->announcer, object);
  leave (self, object);
}

static GassocTree *
get_tree (GassocInheritance *self)
{
  return self->announcer.category->tree;
}

static gboolean
is_in_family (GassocInheritance *self, GObject *object)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (object, get_tree (self)->family);
}

static void
observe (GObject *object, guint n_pspecs, GParamSpec **pspecs)
{
  for (GassocInheritance *each = inheritances; each != NULL; each = each->next)
    {
      gboolean has_moved = FALSE;
      gboolean has_thawed = FALSE;

      for (guint i = 0; i < n_pspecs; i++)
        if (pspecs[i]->name == each->announcer.stored->pspec->name)
          has_thawed = gassoc_announcer_note_emission (&each->announcer, object);
        else if (gassoc_tree_has_parent_property (get_tree (each), pspecs[i]->name))
          has_moved = is_in_family (each, object);

      if (has_moved)
        announce (each, object, gassoc_announce_inherited_value);
      if (has_thawed)
        announce (each, object, gassoc_announce_thaw);
    }
}

static void
hook_locked (gpointer data)
{
  GassocInheritance *self = data;

  if (self->is_hooked || self->announcer.category->state != GASSOC_CATEGORY_INSTALLED)
    return;

  gassoc_dispatch_observe (GASSOC_OBSERVER_TREES, observe);
  gassoc_dispatch_hook (get_tree (self)->notifier, self->announcer.category->is_permanent);
  self->is_hooked = TRUE;
}

static void
changed (GassocKeyHooks *hooks, GObject *owner, GassocHeld old G_GNUC_UNUSED, GassocHeld new)
{
  GassocInheritance *self = ((GassocStored *) hooks)->inheritance;

  if (new.hold == 0)
    {
      announce (self, owner, gassoc_announce_inherited_value);
      return;
    }

  if (G_UNLIKELY (!self->is_hooked))
    gassoc_with_class_lock (hook_locked, self);

  if (enter (self, owner))
    {
      gassoc_announce_own_value (&self->announcer, owner, new);
      leave (self, owner);
    }
}

/* As gassoc_announcer_peek_copy(). */
gpointer
gassoc_inheritance_peek_copy (GassocInheritance *self, GObject *object)
{
  return gassoc_announcer_peek_copy (&self->announcer, object);
}

/* As gassoc_announcer_withdraw(). */
void
gassoc_inheritance_withdraw (GassocInheritance *self, GObject *object)
{
  gassoc_announcer_withdraw (&self->announcer, object);
}

/* The link that leads to @self; for NULL, the last. */
static _Atomic (GassocInheritance *) *
find_link (GassocInheritance *self)
{
  _Atomic (GassocInheritance *) *link = &inheritances;

  while (*link != self)
    link = &(*link)->next;

  return link;
}

void
gassoc_inheritance_apply (GassocStored *stored)
{
  GassocInheritance *self = g_new0 (GassocInheritance, 1);
  GassocCategory *category = stored->injected->member.category;

  gassoc_announcer_init (&self->announcer, stored);
  gassoc_callback_set (category, &self->cleanup, NULL, &self->announcer, gassoc_announcer_forget);
  self->foreign_parent_property =
      gassoc_injected_depend (category, category->tree->parent_properties[0]);

  stored->inheritance = self;
  stored->hooks.changed = changed;
  stored->hooks.fallback = find_inherited_slot;
  *find_link (NULL) = self;
}

void
gassoc_inheritance_remove (GassocInheritance *self)
{
  *find_link (self) = self->next;
  gassoc_injected_undepend (self->foreign_parent_property, self->announcer.category);
  if (self->is_hooked)
    gassoc_dispatch_unhook (get_tree (self)->notifier);
}

/**
 * gassoc_reparented:
 * @object: (type GObject): an object that has just been given another parent, or none
 *
 * Announces the inherited values that a move has changed, for a tree that has no parent property
 * or whose property does not notify. It does nothing if none has changed.
 *
 * The move goes to each tree whose target is related to @object's class, as any two GStreamer
 * objects are, and to each that has passed a value through @object. If no target is related, it
 * goes to every tree that has no parent property, whose functions must then accept @object.
 *
 * Thread safety: a tree belongs to one thread.
 *
 * Since: 1.1
 */
void
gassoc_reparented (gpointer object)
{
  gboolean has_family = FALSE;

  g_return_if_fail (G_IS_OBJECT (object));

  for (GassocInheritance *each = inheritances; each != NULL; each = each->next)
    has_family = has_family || is_in_family (each, object);

  if (gassoc_object_is_finalizing (object))
    return;

  g_object_ref (object);
  for (GassocInheritance *each = inheritances; each != NULL; each = each->next)
    if (is_in_family (each, object) || gassoc_announcer_knows (&each->announcer, object) ||
        (!has_family && get_tree (each)->parent_properties[0] == NULL))
      announce (each, object, gassoc_announce_inherited_value);
  g_object_unref (object);
}
