/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/base/gassoc-lock-private.h"

#include <glib-object.h>

/* One GWeakRef, shared by everything that holds an object weakly. GLib's own weak references cost
 * more the more an object has, and it refuses more than 65,535. */
typedef struct
{
  atomic_uint ref_count;
  atomic_uint n_early_users; /* see cell_new() */
  GObject *target;           /* only an address, once it is dead */
  GWeakRef ref;

  /* See gassoc-watch.c. */
  GassocLock watch_lock;
  gboolean is_watched;
  GQueue watches;
} GassocWeakCell;

GassocWeakCell *gassoc_weak_cell_for (GObject *target);
GassocWeakCell *gassoc_weak_cell_ref (GassocWeakCell *cell);
void gassoc_weak_cell_unref (GassocWeakCell *cell);
gpointer gassoc_weak_cell_dup (GassocWeakCell *cell);
gpointer gassoc_weak_cell_get (GassocWeakCell *cell);
gpointer gassoc_weak_cell_peek (GassocWeakCell *cell);
