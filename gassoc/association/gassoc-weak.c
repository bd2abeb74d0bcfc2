/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-weak-private.h"

#include "gassoc-release-private.h"
#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-name-private.h"

GassocWeakCell *
gassoc_weak_cell_ref (GassocWeakCell *cell)
{
  /* Acquire: pairs with cell_new(), for a cell that is found through qdata. */
  atomic_fetch_add_explicit (&cell->ref_count, 1, memory_order_acquire);

  return cell;
}

static void
cell_free (gpointer data, gpointer unused G_GNUC_UNUSED)
{
  GassocWeakCell *cell = data;

  g_weak_ref_clear (&cell->ref);
  g_free (cell);
}

void
gassoc_weak_cell_unref (GassocWeakCell *cell)
{
  /* Release, and acquire by the last: every use comes before the free. */
  if (atomic_fetch_sub_explicit (&cell->ref_count, 1, memory_order_acq_rel) == 1)
    gassoc_release_call (cell_free, cell, NULL);
}

/* The count is sequentially consistent, so whoever finds it zero also finds the GWeakRef set. */
static gboolean
begin_early_use (GassocWeakCell *cell)
{
  guint n = atomic_load (&cell->n_early_users);

  while (n > 0)
    if (atomic_compare_exchange_weak (&cell->n_early_users, &n, n + 1))
      return TRUE;

  return FALSE;
}

static void
end_early_use (GassocWeakCell *cell)
{
  if (atomic_fetch_sub (&cell->n_early_users, 1) == 1)
    gassoc_release_object (cell->target);
}

static void
set_ref_late (gpointer data, gpointer unused G_GNUC_UNUSED)
{
  GassocWeakCell *cell = data;

  g_weak_ref_set (&cell->ref, cell->target);
  end_early_use (cell);
  gassoc_weak_cell_unref (cell);
}

/* Returns a cell with two references: the caller's, and one for the target's qdata. */
static GassocWeakCell *
cell_new (GObject *target)
{
  GassocWeakCell *cell = g_new0 (GassocWeakCell, 1);
  gboolean is_early = gassoc_release_is_in_weak_get ();

  cell->target = target;

  /* Inside g_weak_ref_get() a GWeakRef cannot be set, nor even initialised; zeroed memory is an
   * empty one. Until that call returns, the cell has a strong reference instead, which the queued
   * call and any readers share. */
  if (is_early)
    {
      atomic_init (&cell->n_early_users, 1);
      g_object_ref (target);
      gassoc_release_call (set_ref_late, cell, NULL);
    }
  else
    g_weak_ref_set (&cell->ref, target);

  /* Release: pairs with gassoc_weak_cell_ref(). */
  atomic_store_explicit (&cell->ref_count, is_early ? 3 : 2, memory_order_release);

  return cell;
}

/* Returns a reference on the target, or NULL if it is dead. */
gpointer
gassoc_weak_cell_dup (GassocWeakCell *cell)
{
  if (G_LIKELY (!begin_early_use (cell)))
    return gassoc_release_guarded_weak_get (&cell->ref);

  g_object_ref (cell->target);
  end_early_use (cell);

  return cell->target;
}

/* Returns the target, or NULL if it may be dead. It runs no foreign code and takes no lock. */
gpointer
gassoc_weak_cell_peek (GassocWeakCell *cell)
{
  return gassoc_weak_ref_surely_holds (&cell->ref, cell->target) ? cell->target : NULL;
}

/* Returns the target, or NULL if it is dead. */
gpointer
gassoc_weak_cell_get (GassocWeakCell *cell)
{
  GObject *target = gassoc_weak_cell_peek (cell);

  if (G_LIKELY (target != NULL))
    return target;

  target = gassoc_weak_cell_dup (cell);
  if (target == NULL)
    return NULL;

  /* Another thread may have left this reference the last. */
  gassoc_release_object (target);
  return cell->target;
}

static gpointer
ref_if_any (gpointer cell, gpointer unused G_GNUC_UNUSED)
{
  return cell != NULL ? gassoc_weak_cell_ref (cell) : NULL;
}

/* Returns a reference on the live cell of @target, which is not in finalize. The target keeps it as
 * qdata, until it is finalized or outlives the cell through g_object_run_dispose(). */
GassocWeakCell *
gassoc_weak_cell_for (GObject *target)
{
  static _Atomic (GQuark) quark_cache;
  GQuark quark = gassoc_private_quark (&quark_cache);
  GassocWeakCell *cell = NULL;

  while (cell == NULL)
    {
      GassocWeakCell *found = g_object_dup_qdata (target, quark, ref_if_any, NULL);

      if (G_LIKELY (found != NULL && gassoc_weak_cell_get (found) != NULL))
        return found;

      cell = cell_new (target);
      if (!g_object_replace_qdata (target, quark, found, cell,
                                   (GDestroyNotify) gassoc_weak_cell_unref, NULL))
        {
          gassoc_weak_cell_unref (cell);
          gassoc_weak_cell_unref (g_steal_pointer (&cell));
        }
      else if (found != NULL)
        gassoc_weak_cell_unref (found);

      g_clear_pointer (&found, gassoc_weak_cell_unref);
    }

  return cell;
}
