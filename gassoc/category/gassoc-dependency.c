/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Dependencies: a computed property notifies whenever its source does.
 *
 * A stored source is written by gassoc, which then notifies its dependents too. Any other may be
 * notified by anyone, so its class has to be hooked. */

#include "gassoc-dependency-private.h"

#include "gassoc-dispatch-private.h"
#include "gassoc-pspec-private.h"
#include "gassoc-registry-private.h"

#include "gassoc/base/gassoc-name-private.h"

#include <gassoc/gassoc-property.h>

/* GLib's queue of notifications is searched for each one that is added. So a stored source's
 * dependents beyond this many are left to the hook, which does not use the queue. */
#define MAX_QUEUED 32

/* A longer batch is searched through a hash table. */
#define MAX_SCANNED 16

/* One of the properties that depend on a source, in one class. It is never freed. */
typedef struct _Dependent Dependent;
struct _Dependent
{
  GParamSpec *pspec;
  GType type;
  _Atomic (Dependent *) next; /* on the same source, in the same class */
  Dependent *sibling;         /* of the same dependency, in another class */
  guint n_before;             /* how many the source had in this class already */
  gboolean is_hooked;
};

typedef struct
{
  GassocMember member;
  const char *computed; /* interned */
  const char *source;   /* interned */
  GassocInjected *foreign_source;
  Dependent *dependents;
  guint8 is_in_loop; /* or leads to one */
  guint8 is_marked;  /* mark_loops() has set the above */
} Dependency;

/* From a source's interned name to a GassocTypeTable of Dependent lists. */
static GassocIndex dependents_by_source;

/* The first dependent of @source that @type has or inherits. */
static Dependent *
first_dependent (GParamSpec *source, GType type)
{
  GassocTypeTable *table = gassoc_index_lookup (&dependents_by_source, (guintptr) source->name);

  return table != NULL ? gassoc_type_table_lookup (table, type) : NULL;
}

static Dependent *
next_dependent (GParamSpec *source, Dependent *dependent)
{
  Dependent *next = dependent->next;

  return next != NULL ? next : first_dependent (source, g_type_parent (dependent->type));
}

#define FOR_EACH_DEPENDENT(each, source, object)                                         \
  for (Dependent *each = first_dependent (source, G_OBJECT_TYPE (object)); each != NULL; \
       each = next_dependent (source, each))

/* Notifies a stored property that has dependents, in one batch with them. */
void
gassoc_dependency_notify (GObject *object, GParamSpec *source)
{
  if (!(source->flags & G_PARAM_READABLE))
    return;

  g_object_freeze_notify (g_object_ref (object));

  /* If one of these has dependents of its own, the class is hooked for them. */
  FOR_EACH_DEPENDENT (each, source, object)
    if (!each->is_hooked)
      g_object_notify_by_pspec (object, each->pspec);

  /* Last, since GLib emits the newest first. */
  g_object_notify_by_pspec (object, source);

  g_object_thaw_notify (object);
  g_object_unref (object);
}

typedef struct
{
  GPtrArray *pspecs;
  GHashTable *set;
} Batch;

static void
batch_add (Batch *batch, GParamSpec *pspec)
{
  if (batch->set == NULL && batch->pspecs->len > MAX_SCANNED)
    {
      batch->set = g_hash_table_new (NULL, NULL);
      for (guint i = 0; i < batch->pspecs->len; i++)
        g_hash_table_add (batch->set, batch->pspecs->pdata[i]);
    }

  if (batch->set != NULL ? g_hash_table_add (batch->set, pspec)
                         : !g_ptr_array_find (batch->pspecs, pspec, NULL))
    g_ptr_array_add (batch->pspecs, pspec);
}

/* Notifies, once each, all that depends on a batch of changes and is not in it. */
static void
observe (GObject *object, guint n_pspecs, GParamSpec **pspecs)
{
  Batch batch = { NULL, NULL };
  guint first = 0;

  while (first < n_pspecs && first_dependent (pspecs[first], G_OBJECT_TYPE (object)) == NULL)
    first++;
  if (first == n_pspecs)
    return;

  batch.pspecs = g_ptr_array_sized_new (n_pspecs + MAX_SCANNED);
  for (guint i = 0; i < n_pspecs; i++)
    g_ptr_array_add (batch.pspecs, pspecs[i]);

  for (guint i = first; i < batch.pspecs->len; i++)
    FOR_EACH_DEPENDENT (each, (GParamSpec *) batch.pspecs->pdata[i], object)
      batch_add (&batch, each->pspec);

  if (batch.pspecs->len > n_pspecs)
    gassoc_dispatch_unobserved (object, batch.pspecs->len - n_pspecs,
                                (GParamSpec **) &batch.pspecs->pdata[n_pspecs]);

  g_ptr_array_unref (batch.pspecs);
  g_clear_pointer (&batch.set, g_hash_table_unref);
}

/* Takes away, again and again, the dependencies on sources that depend on nothing. What is left
 * leads to a loop. A loop can only be within a category, since an older one cannot know its
 * members. */
static void
mark_loops (GassocCategory *category)
{
  g_autoptr (GHashTable) n_sources = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) users =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autoptr (GPtrArray) settled = g_ptr_array_new ();

  for (guint i = 0; i < category->members->len; i++)
    {
      Dependency *each = category->members->pdata[i];

      if (each->member.klass->kind != GASSOC_MEMBER_DEPENDENCY)
        continue;

      each->is_marked = each->is_in_loop = TRUE;
      g_ptr_array_add (all, each);
      g_hash_table_insert (
          n_sources, (gpointer) each->computed,
          GSIZE_TO_POINTER (GPOINTER_TO_SIZE (g_hash_table_lookup (n_sources, each->computed)) +
                            1));
      if (!g_hash_table_contains (users, each->source))
        g_hash_table_insert (users, (gpointer) each->source, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (users, each->source), each);
    }

  for (guint i = 0; i < all->len; i++)
    if (!g_hash_table_contains (n_sources, ((Dependency *) all->pdata[i])->source))
      g_ptr_array_add (settled, all->pdata[i]);

  for (guint i = 0; i < settled->len; i++)
    {
      Dependency *each = settled->pdata[i];
      gsize left = GPOINTER_TO_SIZE (g_hash_table_lookup (n_sources, each->computed)) - 1;

      each->is_in_loop = FALSE;
      g_hash_table_insert (n_sources, (gpointer) each->computed, GSIZE_TO_POINTER (left));
      if (left == 0 && g_hash_table_contains (users, each->computed))
        g_ptr_array_extend (settled, g_hash_table_lookup (users, each->computed), NULL, NULL);
    }
}

static gboolean
source_exists (GassocCategory *category, const char *name)
{
  return gassoc_category_find_property (category, name) != NULL ||
         gassoc_pspec_find_required (category->target, name) != NULL ||
         gassoc_registry_find_inherited (category->target, "property", name) != NULL;
}

static gboolean
dependency_check (GassocMember *member, GError **error)
{
  Dependency *self = (Dependency *) member;

  if (gassoc_category_find_member (member->category, GASSOC_MEMBER_COMPUTED, self->computed) ==
      NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER,
                        "the category has no computed property '%s'", self->computed);
  if (!source_exists (member->category, self->source))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "%s has no property '%s'",
                        g_type_name (member->category->target), self->source);

  if (!self->is_marked)
    mark_loops (member->category);

  return !self->is_in_loop || gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER,
                                           "the dependencies of '%s' form a loop", self->computed);
}

static gboolean
dependency_check_class (GassocMember *member G_GNUC_UNUSED, GObjectClass *klass, GError **error)
{
  return gassoc_dispatch_reserve (klass, error);
}

static void
dependency_apply (GassocMember *member)
{
  Dependency *self = (Dependency *) member;

  self->foreign_source = gassoc_injected_depend (member->category, self->source);
  gassoc_dispatch_observe (GASSOC_OBSERVER_DEPENDENCIES, observe);
}

static GassocInjected *
find_injected (GObjectClass *klass, const char *name, GParamSpec **pspec)
{
  *pspec = g_object_class_find_property (klass, name);

  return gassoc_injected_from_pspec (*pspec);
}

static void
dependency_apply_class (GassocMember *member, GObjectClass *klass)
{
  Dependency *self = (Dependency *) member;
  GType type = G_OBJECT_CLASS_TYPE (klass);
  GParamSpec *pspec;
  GassocInjected *source = find_injected (klass, self->source, &pspec);
  GassocInjected *computed = find_injected (klass, self->computed, &pspec);
  GassocTypeTable *table;
  Dependent *dependent;
  Dependent *next;

  /* An implementor may have kept a property of its own, and only a readable one notifies. */
  if (computed == NULL || computed->member.category != member->category ||
      !(pspec->flags & G_PARAM_READABLE))
    return;

  table = gassoc_type_table_ensure_in (&dependents_by_source, (guintptr) self->source);
  next = gassoc_index_lookup (&table->own, type);
  dependent = g_new (Dependent, 1);
  *dependent = (Dependent){ pspec, type, next, self->dependents, 0, TRUE };
  dependent->n_before = next != NULL ? next->n_before + 1 : 0;
  self->dependents = dependent;
  gassoc_type_table_insert (table, type, dependent);

  if (source != NULL && source->member.klass->kind == GASSOC_MEMBER_PROPERTY)
    {
      source->has_dependents = TRUE;
      dependent->is_hooked = dependent->n_before >= MAX_QUEUED;
    }

  if (dependent->is_hooked)
    gassoc_dispatch_hook (type, member->category->is_permanent);
}

static void
dependency_remove (GassocMember *member, GPtrArray *keys G_GNUC_UNUSED)
{
  Dependency *self = (Dependency *) member;
  GassocTypeTable *table = gassoc_index_lookup (&dependents_by_source, (guintptr) self->source);

  gassoc_injected_undepend (self->foreign_source, member->category);

  for (Dependent *each = self->dependents; each != NULL; each = each->sibling)
    {
      Dependent *before = gassoc_index_lookup (&table->own, each->type);

      while (before != each && before->next != each)
        before = before->next;

      /* It keeps its own link, for a thread that is at it. */
      if (before == each)
        gassoc_type_table_insert (table, each->type, each->next);
      else
        before->next = each->next;

      if (each->is_hooked)
        gassoc_dispatch_unhook (each->type);
    }
}

static const GassocMemberClass dependency_class = {
  .kind = GASSOC_MEMBER_DEPENDENCY,
  .noun = "dependency",
  .check = dependency_check,
  .check_class = dependency_check_class,
  .apply = dependency_apply,
  .apply_class = dependency_apply_class,
  .remove = dependency_remove,
};

/**
 * gassoc_category_add_dependency:
 * @self: a category that is not installed
 * @computed: the name of one of its computed properties
 * @source: the name of a property of the target or of the category: native, stored or computed
 *
 * Makes @computed notify whenever @source does; for a stored @source, whenever a write changes it.
 * The install fails if a name is unknown, or if dependencies form a loop.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_dependency (GassocCategory *self, const char *computed, const char *source)
{
  g_autofree char *spelled = NULL;
  const char *name;
  Dependency *dependency;

  g_return_if_fail (computed != NULL);
  g_return_if_fail (source != NULL);

  if (!gassoc_category_check_open (self))
    return;

  spelled = g_strconcat (computed, ":", source, NULL);
  name = gassoc_name_intern (spelled);
  if (gassoc_category_find_member (self, GASSOC_MEMBER_DEPENDENCY, name) != NULL)
    return;

  dependency = gassoc_category_add_member (self, &dependency_class, name, sizeof *dependency);
  dependency->computed = gassoc_name_intern (computed);
  dependency->source = gassoc_name_intern (source);
}
