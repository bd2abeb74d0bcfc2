/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A class's property functions become thunks, which pass a native property straight on, and look
 * an injected one up by its pspec. They stay after an uninstall, since another thread may have
 * found the property just before. */

#include "gassoc-injection-private.h"

#include "gassoc-pspec-private.h"
#include "gassoc-registry-private.h"
#include "gassoc-thunk-private.h"
#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-name-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <gassoc/gassoc-property.h>

/* Classes walk their listed properties and index arrays by id, so this is one that the first
 * property of a parent class would have. */
#define LISTED_ID 1

/* By installed pspec. An id proves nothing: a native property, or one from another copy of this
 * library, may have any. */
static GassocIndex injected_by_pspec;

static GHashTable *hidden_redirects;
static GassocClassObserver class_observer;

GassocInjected *
gassoc_injected_from_pspec (GParamSpec *pspec)
{
  return gassoc_index_lookup (&injected_by_pspec, (guintptr) pspec);
}

/* Whether @pspec is that of an uninstalled property of that @kind, and so may be added again. */
gboolean
gassoc_injected_has_left (GParamSpec *pspec, GassocMemberKind kind)
{
  GassocInjected *last = gassoc_injected_from_pspec (pspec);

  return last != NULL && last->member.klass->kind == kind &&
         last->member.category->state == GASSOC_CATEGORY_UNINSTALLED;
}

static void
route_set (GObject *object,
           guint id,
           const GValue *value,
           GParamSpec *pspec,
           GObjectSetPropertyFunc original)
{
  GassocInjected *self = gassoc_index_lookup (&injected_by_pspec, (guintptr) pspec);

  if (G_LIKELY (self != NULL))
    self->set (self, object, value);
  else
    original (object, id, value, pspec);
}

static void
route_get (GObject *object,
           guint id,
           GValue *value,
           GParamSpec *pspec,
           GObjectGetPropertyFunc original)
{
  GassocInjected *self = gassoc_index_lookup (&injected_by_pspec, (guintptr) pspec);

  if (G_LIKELY (self != NULL))
    self->get (self, object, value);
  else
    original (object, id, value, pspec);
}

/* Adds a member of @size bytes for @pspec, which it takes over. Returns NULL if there is no pspec. */
gpointer
gassoc_injected_new (GassocCategory *category,
                     const GassocMemberClass *klass,
                     GParamSpec *pspec,
                     gsize size)
{
  g_autoptr (GParamSpec) owned = G_IS_PARAM_SPEC (pspec) ? pspec : NULL;
  GassocInjected *self;

  if (owned != NULL && gassoc_param_spec_is_floating (owned))
    g_param_spec_ref_sink (owned);

  if (!gassoc_category_check_open (category))
    return NULL;

  if (owned == NULL)
    {
      gassoc_category_note_mistake (category, GASSOC_ERROR_INVALID_MEMBER, klass->noun, NULL,
                                    "it has no GParamSpec");
      return NULL;
    }

  /* With G_PARAM_STATIC_STRINGS, the pspec points into its maker. */
  if (pspec->flags & G_PARAM_STATIC_STRINGS)
    {
      gassoc_keep_loaded (pspec->name);
      gassoc_keep_loaded (g_param_spec_get_nick (pspec));
      gassoc_keep_loaded (g_param_spec_get_blurb (pspec));
    }

  self = gassoc_category_add_member (category, klass, gassoc_name_intern (pspec->name), size);
  self->pspec = g_steal_pointer (&owned);
  self->is_template = gassoc_injected_has_left (pspec, klass->kind);

  return self;
}

/* GtkSettings indexes an array by the ids of its own listed properties, and sizes it once. */
static gboolean
can_list (GType type)
{
  return type != G_TYPE_OBJECT && !g_str_equal (g_type_name (type), "GtkSettings");
}

gboolean
gassoc_injected_check (GassocInjected *self, GError **error)
{
  GType target = self->member.category->target;
  const char *cause = NULL;

  if (self->pspec->flags & G_PARAM_CONSTRUCT_ONLY)
    cause = "it cannot be CONSTRUCT_ONLY, because objects may exist already";
  else if (!(self->pspec->flags & G_PARAM_READWRITE))
    cause = "it is neither readable nor writable";
  else if (g_param_spec_get_redirect_target (self->pspec) != NULL)
    cause = "it cannot override another property";
  else if (self->pspec->owner_type != G_TYPE_INVALID && !self->is_template)
    cause = "its GParamSpec is installed on a type already";

  if (cause != NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "%s", cause);

  if (self->is_listed && !can_list (target))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_TARGET,
                        "it cannot be listed on %s, since code that walks the list would break",
                        g_type_name (target));

  /* Every implementor would keep the interface's own property. */
  if (G_TYPE_IS_INTERFACE (target) && gassoc_pspec_find (target, self->member.name) != NULL)
    return gassoc_fail (error, GASSOC_ERROR_CLASH, "%s has it already", g_type_name (target));

  return TRUE;
}

typedef struct
{
  const char *name;
  GParamSpec *found;
} Search;

static gboolean
search_class (GType type, gpointer data)
{
  Search *search = data;
  GObjectClass *klass = search->found == NULL ? gassoc_class_peek_begun (type) : NULL;

  if (klass != NULL)
    search->found = g_object_class_find_property (klass, search->name);

  return klass != NULL;
}

/* GLib says nothing about a clash with an ancestor or a descendant; one just shadows the other. */
gboolean
gassoc_injected_check_class (GassocMember *member, GObjectClass *klass, GError **error)
{
  GType type = G_OBJECT_CLASS_TYPE (klass);
  Search search = { member->name, NULL };
  GassocInjected *holder;

  if (!gassoc_member_check_class_is_ready (member, klass, error))
    return FALSE;

  gassoc_type_walk (type, search_class, &search);
  if (search.found == NULL)
    return gassoc_thunk_reserve (klass, GASSOC_VFUNC_SET, error) &&
           gassoc_thunk_reserve (klass, GASSOC_VFUNC_GET, error);

  holder = gassoc_injected_from_pspec (search.found);
  if (holder != NULL)
    return gassoc_member_fail_held (&holder->member, search.found->owner_type, error);

  return gassoc_fail (error, GASSOC_ERROR_CLASH, "%s has it already",
                      g_type_name (search.found->owner_type));
}

/* A pspec is never freed, so a plug-in that comes and goes keeps less if it can use the same one. */
static gboolean
can_take_over (GassocInjected *self)
{
  GassocInjected *last = gassoc_injected_from_pspec (self->pspec);

  return gassoc_injected_has_left (self->pspec, self->member.klass->kind) &&
         last->member.category->target == self->member.category->target && !last->is_listed &&
         !self->is_listed;
}

/* Makes the pspec ready for its classes, with @flags added. */
void
gassoc_injected_apply (GassocInjected *self, GParamFlags flags)
{
  /* The original is kept, since the clone shares its parts. */
  if (self->is_template && !can_take_over (self))
    self->pspec = g_param_spec_ref_sink (gassoc_param_spec_clone (self->pspec));

  /* GLib would hold back such a value for the class's list of construct properties, and lose it. */
  self->pspec->flags = (self->pspec->flags | flags) & ~G_PARAM_CONSTRUCT;

  if (G_TYPE_IS_INTERFACE (self->member.category->target))
    self->pspecs = g_new0 (GassocTypeTable, 1);
  if (!self->is_listed || self->pspecs != NULL)
    self->pspec->owner_type = self->member.category->target;
}

/* What a hidden redirect must share with a property, to serve it. */
static char *
describe_redirect (GType type, GParamSpec *pspec)
{
  return g_strdup_printf ("%s %s %s %x", g_type_name (type), pspec->name,
                          g_type_name (pspec->value_type), pspec->flags & ~G_PARAM_STATIC_STRINGS);
}

/* Hidden entries keep their hash, so one is used again if it can be. */
static GParamSpec *
add_redirect (GObjectClass *klass, GParamSpec *pspec)
{
  g_autofree char *description = describe_redirect (G_OBJECT_CLASS_TYPE (klass), pspec);
  GParamSpec *redirect = NULL;

  if (hidden_redirects != NULL)
    redirect = g_hash_table_lookup (hidden_redirects, description);

  if (redirect != NULL)
    gassoc_pool_show (redirect, G_OBJECT_CLASS_TYPE (klass), pspec);
  else
    gassoc_pool_add (klass, GASSOC_UNLISTED_ID,
                     redirect = g_param_spec_override (pspec->name, pspec));

  return redirect;
}

void
gassoc_injected_apply_class (GassocMember *member, GObjectClass *klass)
{
  GassocInjected *self = (GassocInjected *) member;
  GType type = G_OBJECT_CLASS_TYPE (klass);
  gboolean is_listed = self->is_listed && can_list (type);
  guint id = is_listed ? LISTED_ID : GASSOC_UNLISTED_ID;
  GParamSpec *pspec = self->pspec;

  /* A listed pspec is in the pool too, where it has one owner. */
  if (is_listed && self->pspecs != NULL)
    pspec = gassoc_param_spec_clone (pspec);
  if (is_listed)
    gassoc_pool_add_hidden (id, pspec);
  if (self->pspecs != NULL)
    gassoc_type_table_insert (self->pspecs, type, pspec);

  /* The property comes last: another thread may use it the moment it is there. GLib calls the
   * functions of the entry's owner, so subclasses need no thunks. */
  gassoc_index_insert (&injected_by_pspec, (guintptr) pspec, self);
  gassoc_thunk_install (klass, GASSOC_VFUNC_SET, G_CALLBACK (route_set), id);
  gassoc_thunk_install (klass, GASSOC_VFUNC_GET, G_CALLBACK (route_get), id);
  if (class_observer != NULL)
    class_observer (type);

  self->entries = g_slist_prepend (self->entries, add_redirect (klass, pspec));
  if (is_listed)
    {
      gassoc_pool_show (pspec, type, pspec);
      self->entries = g_slist_prepend (self->entries, pspec);
    }
}

/* At load time: @observer is told of each class that is about to get a property. */
void
gassoc_injected_observe (GassocClassObserver observer)
{
  class_observer = observer;
}

/* Returns the property of that @name which another category has given to @category's target, if
 * any. That one cannot be uninstalled until gassoc_injected_undepend(). */
GassocInjected *
gassoc_injected_depend (GassocCategory *category, const char *name)
{
  GassocInjected *self =
      (GassocInjected *) gassoc_registry_find_inherited (category->target, "property", name);

  if (self != NULL)
    self->dependers = g_slist_prepend (self->dependers, category);

  return self;
}

/* @self may be NULL. */
void
gassoc_injected_undepend (GassocInjected *self, GassocCategory *category)
{
  if (self != NULL)
    self->dependers = g_slist_remove (self->dependers, category);
}

gboolean
gassoc_injected_check_removal (GassocMember *member, GError **error)
{
  GSList *dependers = ((GassocInjected *) member)->dependers;
  GassocCategory *other = dependers != NULL ? dependers->data : NULL;

  return other == NULL ||
         gassoc_fail (error, GASSOC_ERROR_IN_USE, "the category '%s' on %s depends on it",
                      other->name, g_type_name (other->target));
}

void
gassoc_injected_remove (GassocMember *member, GPtrArray *keys G_GNUC_UNUSED)
{
  g_autoptr (GSList) entries = g_steal_pointer (&((GassocInjected *) member)->entries);

  if (hidden_redirects == NULL)
    hidden_redirects = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  /* The newest first, so that no pspec is listed without its redirect. */
  for (GSList *link = entries; link != NULL; link = link->next)
    {
      GParamSpec *entry = link->data;

      if (G_IS_PARAM_SPEC_OVERRIDE (entry))
        g_hash_table_insert (hidden_redirects, describe_redirect (entry->owner_type, entry), entry);
      gassoc_pool_hide (entry);
    }
}

/**
 * gassoc_category_set_listed:
 * @self: a category that is not installed
 * @property: the name of a stored or computed property that has been added to it
 *
 * Puts a property in g_object_class_list_properties(), for a serialiser, an inspector or a preset.
 * By default an injected property is only found by name, since code that walks a class's properties
 * was written without it. The install fails if the target is #GObject or GtkSettings.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_set_listed (GassocCategory *self, const char *property)
{
  GassocInjected *injected;

  g_return_if_fail (property != NULL);

  if (!gassoc_category_check_open (self))
    return;

  injected = gassoc_category_find_property (self, gassoc_name_intern (property));
  if (injected == NULL)
    injected = gassoc_category_amend_member (self, GASSOC_MEMBER_PROPERTY, property);
  if (injected != NULL)
    injected->is_listed = TRUE;
}
