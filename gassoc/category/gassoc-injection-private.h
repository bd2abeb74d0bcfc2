/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-category-private.h"

#include "gassoc/base/gassoc-type-table-private.h"

/* What stored and computed properties have in common: a pspec, and its way into a class and out. */

typedef struct _GassocInjected GassocInjected;
struct _GassocInjected
{
  GassocMember member;
  GParamSpec *pspec;
  void (*get) (GassocInjected *self, GObject *object, GValue *value);
  void (*set) (GassocInjected *self, GObject *object, const GValue *value);

  guint8 is_template; /* the pspec has been installed before, so the install may need a clone */
  guint8 is_listed;
  atomic_bool has_dependents;
  GassocTypeTable *pspecs; /* on an interface: that of each implementor that got the property */
  GSList *entries;         /* what is in GLib's pool */
  GSList *dependers;       /* the other categories that need it */
};

typedef void (*GassocClassObserver) (GType type);

gpointer gassoc_injected_new (GassocCategory *category,
                              const GassocMemberClass *klass,
                              GParamSpec *pspec,
                              gsize size);
gboolean gassoc_injected_check (GassocInjected *self, GError **error);
gboolean gassoc_injected_check_class (GassocMember *member, GObjectClass *klass, GError **error);
void gassoc_injected_apply (GassocInjected *self, GParamFlags flags);
void gassoc_injected_apply_class (GassocMember *member, GObjectClass *klass);
gboolean gassoc_injected_check_removal (GassocMember *member, GError **error);
void gassoc_injected_remove (GassocMember *member, GPtrArray *keys);

GassocInjected *gassoc_injected_from_pspec (GParamSpec *pspec);
gboolean gassoc_injected_has_left (GParamSpec *pspec, GassocMemberKind kind);
GassocInjected *gassoc_injected_depend (GassocCategory *category, const char *name);
void gassoc_injected_undepend (GassocInjected *self, GassocCategory *category);
void gassoc_injected_observe (GassocClassObserver observer);

/* Returns NULL for an implementor that has a property of this name for itself. */
static inline GParamSpec *
gassoc_injected_get_pspec (GassocInjected *self, GObject *object)
{
  if (G_LIKELY (self->pspecs == NULL))
    return self->pspec;

  return gassoc_type_table_lookup (self->pspecs, G_OBJECT_TYPE (object));
}
