/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Ties a map to its owner's life: qdata owns the map, and a weak reference reports dispose. */

#include "gassoc-owner-private.h"

#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-name-private.h"

static void
owner_finalized (gpointer data)
{
  GassocMapIter iter = { .map = data };
  GassocSlot *slot;

  /* First, so that destructors which call back find no map, and cannot make one. */
  gassoc_manager_remove (gassoc_map_get_owner (iter.map));

  while ((slot = gassoc_map_next (&iter)) != NULL)
    {
      guint hold = gassoc_slot_get_state (slot);

      if (hold & GASSOC_HOLD_OWNED)
        gassoc_held_release (gassoc_key_from_id (gassoc_slot_get_key (slot)),
                             (GassocHeld){ gassoc_slot_get_bits (slot), hold });
    }

  gassoc_map_free (iter.map);
}

/* Finds or adds a slot. Returns NULL for an owner in finalize that has no map: its qdata may have
 * been cleared already, and a map that was never freed would pass to the next object there. */
GassocSlot *
gassoc_owner_ensure (GObject *owner, GassocKey *key)
{
  static _Atomic (GQuark) quark_cache;
  GassocMap *map;

  while ((map = gassoc_manager_lookup (owner)) == NULL)
    {
      if (gassoc_object_is_finalizing (owner))
        return NULL;

      map = gassoc_map_new (owner, key->id, key->fallback);
      if (gassoc_manager_insert (owner, map))
        {
          g_object_set_qdata_full (owner, gassoc_private_quark (&quark_cache), map,
                                   owner_finalized);
          break;
        }
      gassoc_map_free (map);
    }

  return gassoc_map_ensure (map, key->id, key->fallback);
}

static void
owner_disposed (gpointer data G_GNUC_UNUSED, GObject *owner)
{
  GassocMap *map = gassoc_manager_lookup (owner);

  /* First, so that an object which is stored from here on is watched for again. */
  if (map != NULL && gassoc_map_set_watched (map, FALSE))
    gassoc_owner_remove_if (owner, gassoc_hold_retains_object, FALSE);
}

/* To be called after an object is stored, so that a racing dispose either finds it or is over. */
void
gassoc_owner_watch_dispose (GObject *owner)
{
  if (!gassoc_object_is_finalizing (owner) &&
      gassoc_map_set_watched (gassoc_manager_lookup (owner), TRUE))
    g_object_weak_ref (owner, owner_disposed, NULL);
}

typedef struct
{
  GassocKey *key;
  GassocHeld held;
} Removed;

static gboolean
remove_if (GassocSlot *slot, GassocSlotFilter filter, Removed *removed)
{
  GassocKey *key = gassoc_key_from_id (gassoc_slot_get_key (slot));

  removed->key = key;
  do
    {
      /* The two may not belong together, but then the exchange fails. */
      removed->held.hold = gassoc_slot_get_state (slot) & GASSOC_HOLD_MASK;
      removed->held.bits = gassoc_slot_get_bits (slot);
      if (!gassoc_held_is_stored (removed->held, key->fallback) ||
          !filter (key, removed->held.hold))
        return FALSE;
    }
  while (!gassoc_slot_compare_exchange (slot, &removed->held, FALSE, gassoc_held_none (key)));

  return TRUE;
}

static void
notify_removed (GObject *owner, const Removed *removed, gsize n_removed)
{
  g_autoptr (GObject) frozen = NULL;

  for (const Removed *r = removed; r < removed + n_removed; r++)
    if (r->key->pspec != NULL && !gassoc_object_is_finalizing (owner) &&
        !gassoc_held_equals (r->key, r->held, r->key->fallback))
      {
        if (frozen == NULL)
          g_object_freeze_notify (frozen = g_object_ref (owner));
        gassoc_owner_notify (owner, r->key);
      }

  if (frozen != NULL)
    g_object_thaw_notify (frozen);
}

/* Removes every value that @filter accepts. All are out of their slots before the first is
 * released, since a release may write to the owner, or drop the last reference on it. */
void
gassoc_owner_remove_if (GObject *owner, GassocSlotFilter filter, gboolean notify)
{
  GassocMapIter iter = { .map = gassoc_manager_lookup (owner) };
  Removed few[2 * GASSOC_MAP_N_INLINE];
  g_autofree Removed *many = NULL;
  Removed *removed = few;
  gsize capacity = G_N_ELEMENTS (few);
  gsize n_removed = 0;
  GassocSlot *slot;

  while ((slot = gassoc_map_next (&iter)) != NULL)
    {
      if (n_removed == capacity)
        {
          many = many != NULL ? many : g_memdup2 (few, sizeof few);
          capacity *= 2;
          removed = many = g_renew (Removed, many, capacity);
        }
      n_removed += remove_if (slot, filter, &removed[n_removed]);
    }

  if (notify)
    notify_removed (owner, removed, n_removed);

  for (gsize i = 0; i < n_removed; i++)
    gassoc_held_release (removed[i].key, removed[i].held);
}
