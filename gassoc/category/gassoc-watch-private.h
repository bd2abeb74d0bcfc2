/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-key-private.h"
#include "gassoc-weak-private.h"

/* What the slot of a weak property holds: the value's cell, and whom to tell of its death. */
typedef struct
{
  atomic_uint ref_count;
  GassocWeakCell *value;
  GassocWeakCell *owner;
  GassocKey *key;
  GThread *thread;       /* the one that set the value */
  GMainContext *context; /* that thread's; NULL once the watch has left the value's queue */
  GList node;
} GassocWatch;

GassocWatch *gassoc_watch_new (GObject *owner, GassocKey *key, GObject *value);
void gassoc_watch_cancel (GassocWatch *watch);
