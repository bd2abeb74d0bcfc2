/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-cell-private.h"

#include "gassoc/base/gassoc-instance-private.h"
#include "gassoc/base/gassoc-name-private.h"

/* The references of the target's qdata and of its weak notify. */
#define N_OWN_REFS 2

/* In two cases the target is referenced by its address, and not by g_weak_ref_get(): when it has
 * outlived a dispose, which clears every GWeakRef, and when a toggle handler would run under GLib's
 * lock. That is safe while the cell's weak notify is still to come.
 *
 * A reference that runs a toggle handler cannot be taken under the cell's lock. A thread that is
 * taking one is a visitor. If the weak notify comes meanwhile, it keeps the target alive for it. */
struct _GassocWeakCell
{
  GassocWeakLink link;
  GObject *target; /* only an address, once it is dead */
  GWeakRef ref;
  atomic_uint ref_count;

  GassocLock lock; /* for the rest */
  guint n_visitors;
  guint8 is_watched;   /* the weak notify will run before the target is finalized */
  guint8 has_survived; /* the target has outlived a dispose */
  guint8 holds_target; /* for the visitors */
};

static void
cell_unref (GassocWeakLink *link)
{
  GassocWeakCell *cell = link->cell;

  /* Release, and acquire by the last: every use comes before the free. */
  if (atomic_fetch_sub_explicit (&cell->ref_count, 1, memory_order_acq_rel) > 1)
    return;

  g_weak_ref_clear (&cell->ref);
  g_free (cell); /* NOLINT(clang-analyzer-unix.Malloc): it does not follow the count */
}

/* Ends a visit. With @leaves_ref the visitor has a reference to spare, for those who remain. */
static void
leave (GassocWeakCell *cell, gboolean leaves_ref)
{
  guint n_refs;

  gassoc_lock (&cell->lock);
  n_refs = cell->holds_target + leaves_ref;
  cell->holds_target = --cell->n_visitors > 0 && n_refs > 0;
  n_refs -= cell->holds_target;
  gassoc_unlock (&cell->lock);

  while (n_refs-- > 0)
    g_object_unref (cell->target);
}

static void
target_disposed (gpointer data, GObject *target)
{
  GassocWeakCell *cell = data;
  /* Is there a user beside this notify? Relaxed: a stale count only makes it watch once more. */
  gboolean watches_on = gassoc_object_survives_dispose (target) &&
                        atomic_load_explicit (&cell->ref_count, memory_order_relaxed) > 1;
  gboolean has_visitors;

  gassoc_lock (&cell->lock);
  cell->is_watched = cell->has_survived = watches_on;
  has_visitors = cell->n_visitors > 0 && !gassoc_object_is_finalizing (target);
  cell->n_visitors += has_visitors;
  gassoc_unlock (&cell->lock);

  if (has_visitors)
    {
      g_object_ref (target);
      leave (cell, TRUE);
    }

  if (watches_on)
    g_object_weak_ref (target, target_disposed, cell);
  else
    cell_unref (&cell->link);
}

/* Returns a reference on the target if it is not freed, and @is_wanted says so. */
static GObject *
visit (GassocWeakCell *cell, gboolean (*is_wanted) (GassocWeakCell *cell))
{
  gboolean has_ref = FALSE;
  gboolean is_visitor = FALSE;

  gassoc_lock (&cell->lock);
  if (G_UNLIKELY (cell->is_watched && is_wanted (cell)))
    {
      has_ref = gassoc_object_try_ref (cell->target);
      is_visitor = !has_ref && !gassoc_object_is_finalizing (cell->target);
      cell->n_visitors += is_visitor;
    }
  gassoc_unlock (&cell->lock);

  if (G_LIKELY (!is_visitor))
    return has_ref ? cell->target : NULL;

  g_object_ref (cell->target);
  leave (cell, FALSE);

  return cell->target;
}

static gboolean
may_toggle (GassocWeakCell *cell)
{
  return !cell->has_survived && gassoc_object_has_toggle_ref (cell->target);
}

/* Returns a reference on the target, or NULL if it is dead. */
gpointer
gassoc_weak_link_dup (GassocWeakLink *link)
{
  GObject *extra = NULL;
  GObject *target;

  /* A toggle handler that ran under GLib's lock would hang if it set a GWeakRef or let an object
   * with one die. So an extra reference makes it run first. */
  if (gassoc_weak_ref_toggles_under_lock ())
    extra = visit (link->cell, may_toggle);

  target = g_weak_ref_get (&link->cell->ref);
  if (G_UNLIKELY (extra != NULL))
    g_object_unref (extra);

  return target;
}

static gboolean
has_survived (GassocWeakCell *cell)
{
  return cell->has_survived;
}

/* As gassoc_weak_link_dup(), but a target that has outlived g_object_run_dispose() is not dead. */
gpointer
gassoc_weak_link_dup_disposed (GassocWeakLink *link)
{
  GObject *target = gassoc_weak_link_dup (link);

  return target != NULL ? target : visit (link->cell, has_survived);
}

/* Returns the target, or NULL if it may be dead. It runs no foreign code and takes no lock. */
gpointer
gassoc_weak_link_peek (GassocWeakLink *link)
{
  GassocWeakCell *cell = link->cell;

  return gassoc_weak_ref_surely_holds (&cell->ref, cell->target) ? cell->target : NULL;
}

/* Returns the target, or NULL if it is dead. */
gpointer
gassoc_weak_link_get (GassocWeakLink *link)
{
  GObject *target = gassoc_weak_link_peek (link);

  if (G_LIKELY (target != NULL))
    return target;

  target = gassoc_weak_link_dup (link);
  if (target == NULL)
    return NULL;

  /* Another thread may have left this reference the last. */
  g_object_unref (target);
  return link->cell->target;
}

static gpointer
ref_if_any (gpointer link, gpointer unused G_GNUC_UNUSED)
{
  /* Acquire: pairs with the count's first store, for a cell that is found through qdata. */
  if (link != NULL)
    atomic_fetch_add_explicit (&((GassocWeakCell *) link)->ref_count, 1, memory_order_acquire);

  return link;
}

/* Gives @target a new cell in place of @dead, unless another thread has. */
static GassocWeakLink *
replace_cell (GObject *target, GQuark quark, GassocWeakLink *dead)
{
  GassocWeakCell *cell = g_new0 (GassocWeakCell, 1);

  cell->link = (GassocWeakLink){ cell, cell_unref };
  cell->target = target;
  cell->is_watched = TRUE;
  g_weak_ref_init (&cell->ref, target);
  /* Release: pairs with ref_if_any(). */
  atomic_store_explicit (&cell->ref_count, N_OWN_REFS + 1, memory_order_release);

  if (!g_object_replace_qdata (target, quark, dead, cell, (GDestroyNotify) cell_unref, NULL))
    {
      g_weak_ref_clear (&cell->ref);
      g_free (cell);
      return NULL;
    }

  g_object_weak_ref (target, target_disposed, cell);
  if (dead != NULL)
    cell_unref (dead);

  return &cell->link;
}

/* Returns a reference on the live cell of @target, which is not in finalize. The target keeps it as
 * qdata, until it is finalized or outlives the cell through g_object_run_dispose(). */
GassocWeakLink *
gassoc_weak_link_new (GObject *target)
{
  static _Atomic (GQuark) quark_cache;
  GQuark quark = gassoc_private_quark (&quark_cache);
  GassocWeakLink *link = NULL;

  while (link == NULL)
    {
      GassocWeakLink *found = g_object_dup_qdata (target, quark, ref_if_any, NULL);

      if (G_LIKELY (found != NULL && gassoc_weak_link_get (found) != NULL))
        return found;

      link = replace_cell (target, quark, found);
      g_clear_pointer (&found, cell_unref);
    }

  return link;
}
