/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-map-private.h"

#define LABEL_BITS ((guintptr) (GASSOC_LINK_LABEL | GASSOC_MAP_WATCHED | GASSOC_MAP_IN_QDATA))

/* Makes a map with an empty slot for its first key. It is locked, in the state 0. */
GassocMap *
gassoc_map_new (GObject *owner, GassocMapFlags flags, guint key, GassocBits fallback)
{
  GassocMap *map = g_new (GassocMap, 1);

  /* GObject aligns every instance for a double. */
  g_assert (((guintptr) owner & LABEL_BITS) == 0);

  *map = (GassocMap){
    .slots = { { .value = fallback.word, .key = key, .state = GASSOC_LOCKED } },
    .link = (guintptr) owner | GASSOC_LINK_LABEL | flags,
  };

  return map;
}

/* Frees a map that no other thread can reach, but not its values. */
void
gassoc_map_free (GassocMap *map)
{
  guintptr link = gassoc_map_get_link (map);

  while (!(link & GASSOC_LINK_LABEL))
    {
      g_autofree GassocTable *part = (GassocTable *) link;

      link = gassoc_link_is_table (link) ? part->outgrown : GASSOC_LINK_LABEL;
    }

  g_free (map);
}

static guintptr
get_label (GassocMap *map)
{
  guintptr link = gassoc_map_get_link (map);

  return link & GASSOC_LINK_LABEL ? link : gassoc_link_get_label (link) | GASSOC_LINK_LABEL;
}

static void
set_link (GassocMap *map, guintptr link)
{
  /* Release: pairs with gassoc_map_get_link(). */
  atomic_store_explicit (&map->link, link, memory_order_release);
}

/* For an owner in finalize, whose map no other thread changes. */
GObject *
gassoc_map_get_sole_owner (GassocMap *map)
{
  return (GObject *) (get_label (map) & ~LABEL_BITS);
}

GObject *
gassoc_map_get_owner (GassocMap *map)
{
  guint state = gassoc_map_lock (map);
  GObject *owner = gassoc_map_get_sole_owner (map);

  gassoc_map_unlock (map, state);
  return owner;
}

/* The caller has the map's lock. Returns whether this changed the flag. */
gboolean
gassoc_map_set_flag (GassocMap *map, GassocMapFlags flag, gboolean is_set)
{
  guintptr link = gassoc_map_get_link (map);
  atomic_uintptr_t *label = link & GASSOC_LINK_LABEL ? &map->link : (atomic_uintptr_t *) link;
  /* Relaxed, twice: the lock orders these. */
  guintptr before = atomic_load_explicit (label, memory_order_relaxed);
  guintptr after = is_set ? before | flag : before & ~(guintptr) flag;

  atomic_store_explicit (label, after, memory_order_relaxed);
  return before != after;
}

/* Block 1 is the annex. With the inline slots that makes 8, and each further block doubles it. */
static guint
block_size (guint block)
{
  static_assert (GASSOC_MAP_N_INLINE + GASSOC_MAP_N_ANNEXED == 8);

  if (block < 2)
    return block == 0 ? GASSOC_MAP_N_INLINE : GASSOC_MAP_N_ANNEXED;

  return 2U << block;
}

static guint
count_blocks (guintptr link)
{
  GassocTable *table;

  if (link & GASSOC_LINK_LABEL)
    return 0;
  if (!gassoc_link_is_table (link))
    return 1;

  /* The buckets follow the list of blocks. */
  table = (GassocTable *) link;
  return (guint) ((GassocSlot **) (gpointer) table->buckets - table->blocks);
}

/* Returns NULL if the map has no such block. */
static inline GassocSlot *
find_block (GassocMap *map, guint block)
{
  guintptr link = gassoc_map_get_link (map);

  if (block == 0)
    return map->slots;
  if (block > count_blocks (link))
    return NULL;
  if (gassoc_link_is_table (link))
    return ((GassocTable *) link)->blocks[block - 1];

  return ((GassocAnnex *) link)->slots;
}

static void
enter_in_table (GassocTable *table, guint block, guint place)
{
  gsize bucket;

  gassoc_table_probe (table, gassoc_slot_get_key (&table->blocks[block - 1][place]), &bucket);
  /* Release: pairs with gassoc_table_probe(). */
  atomic_store_explicit (&table->buckets[bucket], place << GASSOC_BLOCK_BITS | block,
                         memory_order_release);
}

/* Adds a table to a map whose @n_blocks are full. */
static GassocTable *
add_table (GassocMap *map, guint n_blocks)
{
  guint n_slots = block_size (n_blocks + 1);
  /* Two thirds full at most, since as many slots are there already. */
  guint n_buckets = 3 * n_slots;
  gsize head = sizeof (GassocTable) + (n_blocks + 1) * sizeof (GassocSlot *) +
               n_buckets * sizeof (atomic_uint);
  gsize padding = -head % G_ALIGNOF (GassocSlot);
  GassocTable *table = g_malloc0 (head + padding + n_slots * sizeof (GassocSlot));

  if (n_slots > G_MAXUINT >> GASSOC_BLOCK_BITS)
    g_error ("An owner has too many keys");

  atomic_init (&table->label, get_label (map) & ~GASSOC_LINK_LABEL);
  table->outgrown = gassoc_map_get_link (map);
  table->buckets = (gpointer) &table->blocks[n_blocks + 1];
  table->n_buckets = n_buckets;
  table->blocks[n_blocks] = G_STRUCT_MEMBER_P (table, head + padding);

  for (guint block = 1; block <= n_blocks; block++)
    {
      table->blocks[block - 1] = find_block (map, block);
      for (guint place = 0; place < block_size (block); place++)
        enter_in_table (table, block, place);
    }

  set_link (map, (guintptr) table);
  return table;
}

static GassocSlot *
claim (GassocSlot *slot, guint key, GassocBits fallback)
{
  gassoc_slot_put_bits (slot, fallback);
  /* Release: pairs with gassoc_slot_get_key(). */
  atomic_store_explicit (&slot->key, key, memory_order_release);

  return slot;
}

/* For a map whose inline slots are claimed, and those of its annex if it has one. */
G_GNUC_NO_INLINE static GassocSlot *
add_slot (GassocMap *map, guint key, GassocBits fallback)
{
  guintptr link = gassoc_map_get_link (map);
  guint n_blocks = count_blocks (link);
  GassocTable *table = (GassocTable *) link;
  GassocSlot *slot;

  if (n_blocks == 0)
    {
      GassocAnnex *annex = g_new0 (GassocAnnex, 1);

      atomic_init (&annex->label, link);
      set_link (map, (guintptr) annex);
      return claim (annex->slots, key, fallback);
    }

  if (n_blocks == 1 || table->n_used == block_size (n_blocks))
    table = add_table (map, n_blocks++);

  slot = claim (&table->blocks[n_blocks - 1][table->n_used], key, fallback);
  enter_in_table (table, n_blocks, table->n_used++);

  return slot;
}

/* Finds or adds the slot of @key. */
GassocSlot *
gassoc_map_ensure (GassocMap *map, guint key, GassocBits fallback)
{
  guint state = gassoc_map_lock (map);
  GassocSlot *slot;

  gassoc_map_lookup (map, key, &slot);
  if (slot == NULL)
    {
      /* An unclaimed slot has the key 0, but no table's bucket names one. */
      gassoc_map_lookup (map, 0, &slot);
      slot = G_LIKELY (slot != NULL) ? claim (slot, key, fallback) : add_slot (map, key, fallback);
    }

  gassoc_map_unlock (map, state);
  return slot;
}

gboolean
gassoc_map_next_block (GassocMapIter *iter)
{
  GassocSlot *slots = iter->map != NULL ? find_block (iter->map, iter->n_blocks) : NULL;

  if (slots == NULL)
    return FALSE;

  iter->next = slots;
  iter->end = slots + block_size (iter->n_blocks++);
  return TRUE;
}
