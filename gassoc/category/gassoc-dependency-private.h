/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-injection-private.h"

void gassoc_dependency_notify (GObject *object, GParamSpec *source);

/* Notifies a stored property, and with it those that depend on it. */
static inline void
gassoc_injected_notify (GassocInjected *self, GObject *object)
{
  GParamSpec *pspec = gassoc_injected_get_pspec (self, object);

  if (G_UNLIKELY (pspec == NULL))
    return;

  if (G_LIKELY (!self->has_dependents))
    g_object_notify_by_pspec (object, pspec);
  else
    gassoc_dependency_notify (object, pspec);
}
