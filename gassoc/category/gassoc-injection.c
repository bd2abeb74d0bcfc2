/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-injection-private.h"

#include "gassoc-pspec-private.h"
#include "gassoc-thunk-private.h"
#include "gassoc/base/gassoc-index-private.h"
#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-module-private.h"
#include "gassoc/base/gassoc-name-private.h"
#include "gassoc/base/gassoc-type-private.h"

/* By installed pspec. An id proves nothing: a native property, or one from another copy of this
 * library, may have any. */
static GassocIndex injected_by_pspec;

GassocInjected *
gassoc_injected_from_pspec (GParamSpec *pspec)
{
  return gassoc_index_lookup (&injected_by_pspec, (guintptr) pspec);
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
    self->set (self, object, value, pspec);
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

/* Adds a member of @size bytes for @pspec, which it sinks. Returns NULL if there is no pspec. */
gpointer
gassoc_injected_new (GassocCategory *category,
                     const GassocMemberClass *klass,
                     GParamSpec *pspec,
                     gsize size)
{
  g_autoptr (GParamSpec) owned = G_IS_PARAM_SPEC (pspec) ? g_param_spec_ref_sink (pspec) : NULL;
  GassocInjected *self;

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

  return self;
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

  /* The rest of that class_init would overwrite the thunks. */
  if (type == member->category->target && g_type_class_peek (type) == NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_TARGET,
                        "it cannot be added from the class_init of %s itself", g_type_name (type));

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

/* The pspec to install on a class. A pspec has one owner, so each implementor needs its own. */
GParamSpec *
gassoc_injected_pspec_for (GassocInjected *self, GObjectClass *klass)
{
  gboolean is_own =
      !self->is_template && G_OBJECT_CLASS_TYPE (klass) == self->member.category->target;
  GParamSpec *pspec = is_own ? self->pspec : gassoc_param_spec_clone (self->pspec);

  /* GLib would hold back such a value for the class's list of construct properties, and lose it. */
  pspec->flags &= ~G_PARAM_CONSTRUCT;

  return pspec;
}

/* PyGObject marks the classes that Python defines, and reads a property of a marked class by
 * calling its do_get_property() directly, which knows nothing of an injected one. Without the mark
 * it asks GObject, which reaches both kinds. */
static void
disable_python_shortcut (GType type)
{
  GQuark mark = g_quark_try_string ("PyGObject::custom");

  if (mark != 0 && g_type_get_qdata (type, mark) != NULL)
    g_type_set_qdata (type, mark, NULL);
}

void
gassoc_injected_install (GassocInjected *self, GObjectClass *klass, GParamSpec *pspec)
{
  static const GassocThunkRoutes routes = { .set = route_set, .get = route_get };

  /* The property comes last: another thread may use it the moment it is there. GLib calls the
   * functions of the pspec's owner, so subclasses need no thunks. */
  gassoc_index_insert (&injected_by_pspec, (guintptr) pspec, self);
  gassoc_thunk_install (klass, GASSOC_VFUNC_SET, &routes);
  gassoc_thunk_install (klass, GASSOC_VFUNC_GET, &routes);
  disable_python_shortcut (G_OBJECT_CLASS_TYPE (klass));
  gassoc_class_install_property (klass, GASSOC_PROPERTY_ID_BASE + 1, pspec);
}
