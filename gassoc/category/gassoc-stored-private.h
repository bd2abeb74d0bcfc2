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
} GassocStored;

GassocStored *gassoc_stored_new (GassocInjected *injected, GassocPolicy policy);
void gassoc_stored_open (GassocStored *self);
gboolean gassoc_stored_are_equal (GassocStored *self, GassocHeld old, GassocHeld new);
void gassoc_stored_call_back (GassocStored *self, GObject *owner, GassocHeld old, GassocHeld new);
