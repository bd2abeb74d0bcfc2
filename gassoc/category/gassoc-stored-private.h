/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-callback-private.h"
#include "gassoc-injection-private.h"

#include "gassoc/association/gassoc-key-private.h"

/* A stored property, as its key sees it. Like the key it is never freed. */
typedef struct
{
  GassocKeyHooks hooks;
  GassocKey *key;
  GParamSpec *pspec;
  GassocInjected *injected; /* of use only once the key is open */
  GassocCallback on_changed;
  GassocCallback coercion;
  struct _GassocInheritance *inheritance;

  /* If a value may refer to its owner: the `changed` hook, behind the wrapper. */
  void (*changed) (GassocKeyHooks *hooks, GObject *owner, GassocHeld old, GassocHeld new);
} GassocStored;

/* For a script's collector. It runs in place of @self->changed, and must call that itself. */
typedef void (*GassocChangeWrapper) (GassocStored *self,
                                     GObject *owner,
                                     GassocHeld old,
                                     GassocHeld new);

GassocStored *gassoc_stored_new (GassocInjected *injected, GassocPolicy policy);
void gassoc_stored_open (GassocStored *self);
void gassoc_stored_wrap_changes (GassocChangeWrapper wrapper);
gboolean gassoc_stored_are_equal (GassocStored *self, GassocHeld old, GassocHeld new);
void gassoc_stored_call_back (GassocStored *self, GObject *owner, GassocHeld old, GassocHeld new);
