/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Ties a map to its owner's life: a weak notify reports dispose, and qdata reports finalize. An
 * owner that needs the first gets the second only at dispose, which saves it a qdata entry.
 *
 * Only GObject's own finalize clears qdata, and some classes do not chain up to it. Their maps
 * would pass to the next object at the same address. So until a class has been seen to chain up,
 * its owners are watched, and are put in doubt by their last dispose. From then on the map is found
 * through qdata, which no other object shares. */

#include "gassoc-storage-private.h"

#include "gassoc/base/gassoc-index-private.h"
#include "gassoc/base/gassoc-instance-private.h"
#include "gassoc/base/gassoc-name-private.h"

/* Relaxed throughout: it is constant, and is stored before the first map is published. */
static _Atomic (const GassocStorageEvents *) the_events;

static GassocIndex types_that_chain_up;

/* An owner in doubt may have come back to life, so sweeps need its map, which lasts even if the owner
 * does not. These are the maps by the owners' addresses, both negated as in the manager. */
static GHashTable *doubtful_maps;
static GMutex doubtful_lock;

static gpointer
negate (gconstpointer address)
{
  return (gpointer) (0 - (guintptr) address);
}

static void
begin_doubt (GObject *owner, GassocMap *map)
{
  g_mutex_lock (&doubtful_lock);
  if (doubtful_maps == NULL)
    doubtful_maps = g_hash_table_new (NULL, NULL);
  g_hash_table_insert (doubtful_maps, negate (owner), negate (map));
  g_mutex_unlock (&doubtful_lock);

  /* Last, so that a sweep which misses it there finds it here. */
  gassoc_manager_doubt (owner, map);
}

/* For an owner whose finalize has chained up. */
static void
end_doubt (GObject *owner)
{
  g_mutex_lock (&doubtful_lock);
  g_hash_table_remove (doubtful_maps, negate (owner));
  g_mutex_unlock (&doubtful_lock);

  gassoc_index_insert (&types_that_chain_up, G_OBJECT_TYPE (owner), G_OBJECT_GET_CLASS (owner));
}

static GQuark
map_quark (void)
{
  static _Atomic (GQuark) cache;

  return gassoc_private_quark (&cache);
}

GassocMap *
gassoc_storage_find_doubtful (gconstpointer owner)
{
  return G_IS_OBJECT (owner) ? g_object_get_qdata ((GObject *) owner, map_quark ()) : NULL;
}

GassocSlot *
gassoc_storage_lookup_slowly (gconstpointer owner, guint key)
{
  GassocSlotIter iter = gassoc_storage_list (owner);

  return gassoc_slot_iter_find (&iter, key);
}

static gboolean
is_known_to_chain_up (GObject *owner)
{
  GType type = G_OBJECT_TYPE (owner);
  GObjectClass *root;

  if (G_LIKELY (gassoc_index_lookup (&types_that_chain_up, type) != NULL))
    return TRUE;

  root = g_type_class_peek (G_TYPE_OBJECT);
  if (G_OBJECT_GET_CLASS (owner)->finalize != root->finalize)
    return FALSE;

  gassoc_index_insert (&types_that_chain_up, type, root);
  return TRUE;
}

static void
owner_finalized (gpointer map)
{
  const GassocStorageEvents *events = atomic_load_explicit (&the_events, memory_order_relaxed);
  GObject *owner = gassoc_map_get_sole_owner (map);
  GassocMapIter iter = { .map = map };
  GassocSlot *slot;

  /* First, so that destructors which call back find no map, and cannot make one. */
  if (gassoc_manager_remove (owner, map))
    end_doubt (owner);

  while ((slot = gassoc_map_next (&iter)) != NULL)
    {
      GassocHeld held = { gassoc_slot_get_bits (slot), gassoc_slot_get_state (slot) };

      g_assert (held.hold == (held.hold & GASSOC_HOLD_MASK));
      if (held.hold & GASSOC_HOLD_OWNED)
        events->release (gassoc_slot_get_key (slot), held);
    }

  gassoc_map_free (map);
}

static void
owner_disposed (gpointer data G_GNUC_UNUSED, GObject *owner)
{
  /* Not @data: if this runs as finalize clears the qdata, the map may have been freed just before. */
  GassocMap *map = gassoc_storage_list (owner).map;
  gboolean needs_qdata;
  guint state;

  if (map == NULL)
    return;

  /* Before the values go, so that an object which is stored from here on is watched for again. */
  state = gassoc_map_lock (map);
  gassoc_map_set_flag (map, GASSOC_MAP_WATCHED, FALSE);
  needs_qdata = gassoc_map_set_flag (map, GASSOC_MAP_IN_QDATA, TRUE);
  gassoc_map_unlock (map, state);

  if (needs_qdata)
    {
      if (gassoc_weak_notify_is_late (owner))
        {
          owner_finalized (map);
          return;
        }
      g_object_set_qdata_full (owner, map_quark (), map, owner_finalized);
    }

  atomic_load_explicit (&the_events, memory_order_relaxed)->disposed (owner);

  if (is_known_to_chain_up (owner))
    return;

  if (gassoc_object_survives_dispose (owner))
    gassoc_storage_watch (owner);
  else
    begin_doubt (owner, map);
}

/* Asks for the next dispose to be reported. Call it after storing the value that needs it: a racing
 * dispose then either finds that value, or has cleared the flag in time for this to see. The flag
 * and the weak notify come under one lock, so whoever sees the first can rely on the second. */
void
gassoc_storage_watch (GObject *owner)
{
  GassocMap *map = gassoc_storage_list (owner).map;
  guint state = gassoc_map_lock (map);

  if (!gassoc_object_is_finalizing (owner) && gassoc_map_set_flag (map, GASSOC_MAP_WATCHED, TRUE))
    g_object_weak_ref (owner, owner_disposed, map); /* the data is only for leak checkers */
  gassoc_map_unlock (map, state);
}

/* Gives @owner a map, and returns the slot of @key in it. */
G_GNUC_NO_INLINE static GassocSlot *
add_owner (GObject *owner,
           guint key,
           GassocBits fallback,
           gboolean will_watch,
           const GassocStorageEvents *events)
{
  GassocMap *map;

  if (gassoc_object_is_finalizing (owner))
    return NULL;

  if (G_UNLIKELY (atomic_load_explicit (&the_events, memory_order_relaxed) == NULL))
    atomic_store_explicit (&the_events, events, memory_order_relaxed);

  will_watch = will_watch || !is_known_to_chain_up (owner);
  map =
      gassoc_map_new (owner, will_watch ? GASSOC_MAP_WATCHED : GASSOC_MAP_IN_QDATA, key, fallback);
  if (G_UNLIKELY (!gassoc_manager_insert (owner, map)))
    {
      gassoc_map_free (map);
      return gassoc_map_ensure (gassoc_storage_list (owner).map, key, fallback);
    }

  if (will_watch)
    g_object_weak_ref (owner, owner_disposed, map);
  gassoc_map_unlock (map, 0);

  if (!will_watch)
    g_object_set_qdata_full (owner, map_quark (), map, owner_finalized);

  return &map->slots[0];
}

/* Finds or adds a slot. Returns NULL for an owner in finalize that has no map, since its qdata may
 * have been cleared already. @will_watch says that gassoc_storage_watch() comes next. */
GassocSlot *
gassoc_storage_ensure (GObject *owner,
                       guint key,
                       GassocBits fallback,
                       gboolean will_watch,
                       const GassocStorageEvents *events)
{
  GassocMap *map = gassoc_storage_list (owner).map;

  if (map != NULL)
    return gassoc_map_ensure (map, key, fallback);

  return add_owner (owner, key, fallback, will_watch, events);
}

typedef struct
{
  GassocOwnerFunc func;
  gpointer data;
} Walk;

static void
visit_map (GassocMap *map, gpointer data)
{
  const Walk *walk = data;

  walk->func (gassoc_map_get_owner (map), &(GassocSlotIter){ .map = map }, walk->data);
}

/* Calls @func on every owner that is not in doubt. That may be in finalize, so @func must not
 * reference it, nor run any foreign code. */
void
gassoc_storage_foreach (GassocOwnerFunc func, gpointer data)
{
  gassoc_manager_foreach (visit_map, &(Walk){ func, data });
}

static void
visit_doubtful (gpointer negated_owner G_GNUC_UNUSED, gpointer negated_map, gpointer walk)
{
  if (negated_map != NULL)
    visit_map (negate (negated_map), walk);
}

/* The same with the owners in doubt too. Those may have been freed, so @func gets only an address. */
void
gassoc_storage_foreach_address (GassocOwnerFunc func, gpointer data)
{
  gassoc_storage_foreach (func, data);

  g_mutex_lock (&doubtful_lock);
  if (doubtful_maps != NULL)
    g_hash_table_foreach (doubtful_maps, visit_doubtful, &(Walk){ func, data });
  g_mutex_unlock (&doubtful_lock);
}

/* The same for the owner at @address alone, if there still is one. */
void
gassoc_storage_revisit (gconstpointer address, GassocOwnerFunc func, gpointer data)
{
  Walk walk = { func, data };

  gassoc_manager_revisit (address, visit_map, &walk);

  g_mutex_lock (&doubtful_lock);
  if (doubtful_maps != NULL)
    visit_doubtful (NULL, g_hash_table_lookup (doubtful_maps, negate (address)), &walk);
  g_mutex_unlock (&doubtful_lock);
}
