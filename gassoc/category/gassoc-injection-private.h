/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-category-private.h"

/* What stored and computed properties have in common: a pspec, and its way into a class. */

typedef struct _GassocInjected GassocInjected;
struct _GassocInjected
{
  GassocMember member;
  GParamSpec *pspec;
  gboolean is_template; /* the pspec is another class's, so only clones of it are installed */
  void (*get) (GassocInjected *self, GObject *object, GValue *value);
  void (*set) (GassocInjected *self, GObject *object, const GValue *value, GParamSpec *pspec);
};

gpointer gassoc_injected_new (GassocCategory *category,
                              const GassocMemberClass *klass,
                              GParamSpec *pspec,
                              gsize size);
gboolean gassoc_injected_check (GassocInjected *self, GError **error);
gboolean gassoc_injected_check_class (GassocMember *member, GObjectClass *klass, GError **error);
GParamSpec *gassoc_injected_pspec_for (GassocInjected *self, GObjectClass *klass);
void gassoc_injected_install (GassocInjected *self, GObjectClass *klass, GParamSpec *pspec);
GassocInjected *gassoc_injected_from_pspec (GParamSpec *pspec);
