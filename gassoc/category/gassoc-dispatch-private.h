/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-thunk-private.h"
#include "gassoc/base/gassoc-instance-private.h"
#include "gassoc/base/gassoc-platform-private.h"

#include <stdatomic.h>

/* It is told of each batch of notifications of a hooked class, after their handlers. */
typedef void (*GassocNotifyObserver) (GObject *object, guint n_pspecs, GParamSpec **pspecs);

typedef enum
{
  GASSOC_OBSERVER_DEPENDENCIES,
  GASSOC_OBSERVER_TREES,
  GASSOC_N_OBSERVERS,
} GassocObserverRole;

void gassoc_dispatch_observe (GassocObserverRole role, GassocNotifyObserver observer);
void gassoc_dispatch_unobserved (GObject *object, guint n_pspecs, GParamSpec **pspecs);

/* These need the class lock. */
gboolean gassoc_dispatch_reserve (GObjectClass *klass, GError **error);
void gassoc_dispatch_hook (GType type, gboolean is_permanent);
void gassoc_dispatch_unhook (GType type);

/* The thunk that stands for GObject's own function. */
extern G_GNUC_INTERNAL _Atomic (GassocDispatchFunc) gassoc_dispatch_plain_thunk;

static inline gboolean
gassoc_dispatch_signal_has_listener (GObject *object)
{
  return G_OBJECT_GET_CLASS (object)->notify != NULL ||
         gassoc_object_may_have_notify_handler (object);
}

/* Whether anything but the observers could hear a notification. GLib skips one that nothing can
 * hear, but takes the thunk for a listener. */
static inline gboolean
gassoc_dispatch_has_listener (GObject *object)
{
  return G_OBJECT_GET_CLASS (object)->dispatch_properties_changed != gassoc_dispatch_plain_thunk ||
         gassoc_dispatch_signal_has_listener (object);
}
