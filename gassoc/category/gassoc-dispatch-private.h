/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* It is told of each batch of notifications of a hooked class, after their handlers. */
typedef void (*GassocNotifyObserver) (GObject *object, guint n_pspecs, GParamSpec **pspecs);

typedef enum
{
  GASSOC_OBSERVER_DEPENDENCIES,
  GASSOC_OBSERVER_TREES,
  GASSOC_N_OBSERVERS,
} GassocObserverRole;

void gassoc_dispatch_observe (GassocObserverRole role, GassocNotifyObserver observer);
gboolean gassoc_dispatch_has_listener (GObject *object);
void gassoc_dispatch_unobserved (GObject *object, guint n_pspecs, GParamSpec **pspecs);

/* These need the class lock. */
gboolean gassoc_dispatch_reserve (GObjectClass *klass, GError **error);
void gassoc_dispatch_hook (GType type, gboolean is_permanent);
void gassoc_dispatch_unhook (GType type);
