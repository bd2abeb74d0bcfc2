/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-lock-private.h"

#include <glib-object.h>

/* A weak cell is one GWeakRef, shared by everything that holds an object weakly. GLib's own weak
 * references cost more the more an object has, and it refuses more than 65,535. */
typedef struct _GassocWeakCell GassocWeakCell;

/* What a slot holds for a weak value: a cell itself, or a structure that leads to one. */
typedef struct _GassocWeakLink GassocWeakLink;
struct _GassocWeakLink
{
  GassocWeakCell *cell;
  void (*release) (GassocWeakLink *link);
};

GassocWeakLink *gassoc_weak_link_new (GObject *target);
gpointer gassoc_weak_link_dup (GassocWeakLink *link);
gpointer gassoc_weak_link_dup_disposed (GassocWeakLink *link);
gpointer gassoc_weak_link_get (GassocWeakLink *link);
gpointer gassoc_weak_link_peek (GassocWeakLink *link);

static inline void
gassoc_weak_link_release (GassocWeakLink *link)
{
  link->release (link);
}
