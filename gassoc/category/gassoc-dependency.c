/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Dependencies: a computed property notifies whenever its source does. They hook the class's
 * dispatch_properties_changed, which gets all the changes of one thaw together, so a property with
 * several sources still notifies once. */

#include "gassoc-injection-private.h"
#include "gassoc-pspec-private.h"
#include "gassoc-registry-private.h"
#include "gassoc-thunk-private.h"

#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-name-private.h"
#include "gassoc/base/gassoc-type-private.h"
#include "gassoc/base/gassoc-type-table-private.h"

#include <gassoc/gassoc-property.h>

typedef struct
{
  GassocMember member;
  const char *computed; /* interned */
  const char *source;   /* interned */
  gboolean is_in_loop;  /* or leads to one */
  gboolean is_marked;   /* that has been worked out */
} Dependency;

/* One of the properties that depend on a source, in one class. */
typedef struct _Dependent Dependent;
struct _Dependent
{
  GParamSpec *pspec;
  Dependent *next;
};

/* From a source's interned name to a GassocTypeTable of Dependent lists. */
static GassocIndex dependents_by_source;

static void
add_dependents (GPtrArray **changed,
                guint n_pspecs,
                GParamSpec **pspecs,
                GType type,
                GParamSpec *source)
{
  GassocTypeTable *table = gassoc_index_lookup (&dependents_by_source, (guintptr) source->name);
  Dependent *first;

  /* Each list is that of the class that owns its properties; ancestors may have more. */
  for (; table != NULL && (first = gassoc_type_table_lookup (table, type)) != NULL;
       type = g_type_parent (first->pspec->owner_type))
    for (Dependent *dependent = first; dependent != NULL; dependent = dependent->next)
      {
        if (*changed == NULL)
          {
            *changed = g_ptr_array_sized_new (n_pspecs + 4);
            for (guint i = 0; i < n_pspecs; i++)
              g_ptr_array_add (*changed, pspecs[i]);
          }

        if (!g_ptr_array_find (*changed, dependent->pspec, NULL))
          g_ptr_array_add (*changed, dependent->pspec);
      }
}

/* When an override chains up this runs twice, and adds nothing the second time. */
static void
route_dispatch (GObject *object, guint n_pspecs, GParamSpec **pspecs, GassocDispatchFunc original)
{
  g_autoptr (GPtrArray) changed = NULL;

  for (guint i = 0; i < n_pspecs; i++)
    {
      add_dependents (&changed, n_pspecs, pspecs, G_OBJECT_TYPE (object), pspecs[i]);
      if (changed != NULL)
        {
          n_pspecs = changed->len;
          pspecs = (GParamSpec **) changed->pdata;
        }
    }

  original (object, n_pspecs, pspecs);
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
is_property (GassocMember *member)
{
  return member->klass->kind == GASSOC_MEMBER_PROPERTY ||
         member->klass->kind == GASSOC_MEMBER_COMPUTED;
}

static gboolean
source_exists (GassocCategory *category, const char *name)
{
  g_autofree GType *prerequisites = NULL;

  if (gassoc_category_find_member (category, GASSOC_MEMBER_PROPERTY, name) != NULL ||
      gassoc_category_find_member (category, GASSOC_MEMBER_COMPUTED, name) != NULL ||
      gassoc_pspec_find (category->target, name) != NULL)
    return TRUE;
  if (!G_TYPE_IS_INTERFACE (category->target))
    return FALSE;

  /* Every implementor also has the properties of the prerequisites, and those injected into
   * either. */
  prerequisites = g_type_interface_prerequisites (category->target, NULL);
  for (GType *type = prerequisites; *type != G_TYPE_INVALID; type++)
    if (gassoc_pspec_find (*type, name) != NULL)
      return TRUE;

  for (GassocMember *member = gassoc_registry_find_members (name); member != NULL;
       member = member->next_installed)
    if (is_property (member) && g_type_is_a (category->target, member->category->target))
      return TRUE;

  return FALSE;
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

/* Subclasses have copied the function, so each needs the thunk. Later ones will copy that. */

static gboolean
reserve_thunk (GType type, gpointer error)
{
  GObjectClass *klass = *(GError **) error == NULL ? gassoc_class_peek_begun (type) : NULL;

  return klass != NULL && gassoc_thunk_reserve (klass, GASSOC_VFUNC_DISPATCH, error);
}

static gboolean
install_thunk (GType type, gpointer data G_GNUC_UNUSED)
{
  static const GassocThunkRoutes routes = { .dispatch = route_dispatch };
  GObjectClass *klass = gassoc_class_peek_begun (type);

  if (klass != NULL)
    gassoc_thunk_install (klass, GASSOC_VFUNC_DISPATCH, &routes);

  return klass != NULL;
}

static gboolean
dependency_check_class (GassocMember *member G_GNUC_UNUSED, GObjectClass *klass, GError **error)
{
  gassoc_type_walk (G_OBJECT_CLASS_TYPE (klass), reserve_thunk, error);

  return *error == NULL;
}

static void
dependency_apply_class (GassocMember *member, GObjectClass *klass)
{
  Dependency *self = (Dependency *) member;
  GType type = G_OBJECT_CLASS_TYPE (klass);
  GParamSpec *pspec = g_object_class_find_property (klass, self->computed);
  GassocInjected *injected = pspec != NULL ? gassoc_injected_from_pspec (pspec) : NULL;
  GassocTypeTable *table;
  Dependent *dependent;

  /* An implementor may have kept a property of its own, and only a readable one notifies. */
  if (injected == NULL || injected->member.category != member->category ||
      !(pspec->flags & G_PARAM_READABLE))
    return;

  table = gassoc_type_table_ensure_in (&dependents_by_source, (guintptr) self->source);
  dependent = g_new (Dependent, 1);
  *dependent = (Dependent){ pspec, gassoc_index_lookup (&table->own, type) };
  gassoc_type_table_insert (table, type, dependent);

  gassoc_type_walk (type, install_thunk, NULL);
}

static const GassocMemberClass dependency_class = {
  .kind = GASSOC_MEMBER_DEPENDENCY,
  .noun = "dependency",
  .check = dependency_check,
  .check_class = dependency_check_class,
  .apply_class = dependency_apply_class,
};

/**
 * gassoc_category_add_dependency:
 * @self: a category that is not installed
 * @computed: the name of one of its computed properties
 * @source: the name of a property of the target or of the category: native, stored or computed
 *
 * Makes @computed notify whenever @source does. An unknown name or a loop is a mistake.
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
