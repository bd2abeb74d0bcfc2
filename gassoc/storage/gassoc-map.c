/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A map's first slot lends its lock to the whole map. It guards the anchor and all growth. */

#include "gassoc-map-private.h"

#define ANCHOR_BITS ((guintptr) (GASSOC_LINK_ANCHOR | GASSOC_MAP_WATCHED | GASSOC_MAP_IN_QDATA))

/* Makes a map with an empty slot for its first key. */
GassocMap *
gassoc_map_new (GObject *owner, GassocMapFlags flags, guint key, GassocBits fallback)
{
  GassocMap *map = g_new (GassocMap, 1);

  /* GObject aligns every instance for a double. */
  g_assert (((guintptr) owner & ANCHOR_BITS) == 0);

  *map = (GassocMap){
    .slots = { { .value = fallback.word, .key = key } },
    .link = (guintptr) owner | GASSOC_LINK_ANCHOR | flags,
  };

  return map;
}

/* The annex or table that a link leads to. Each starts with the anchor. */
static gpointer
follow (guintptr link)
{
  g_assert (!(link & GASSOC_LINK_ANCHOR));

  return (gpointer) (link & ~(guintptr) GASSOC_LINK_TABLE);
}

/* Frees a map that no other thread can reach, but not its values. */
void
gassoc_map_free (GassocMap *map)
{
  guintptr link = gassoc_map_get_link (map);

  while (!(link & GASSOC_LINK_ANCHOR))
    {
      g_autofree GassocTable *part = follow (link);

      link = link & GASSOC_LINK_TABLE ? part->outgrown : GASSOC_LINK_ANCHOR;
    }

  g_free (map);
}

static guintptr
get_anchor (GassocMap *map)
{
  guintptr link = gassoc_map_get_link (map);

  return link & GASSOC_LINK_ANCHOR ? link : *(guintptr *) follow (link);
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
  return (GObject *) (get_anchor (map) & ~ANCHOR_BITS);
}

GObject *
gassoc_map_get_owner (GassocMap *map)
{
  guint state = gassoc_lock (&map->slots[0].state);
  GObject *owner = gassoc_map_get_sole_owner (map);

  gassoc_unlock_to (&map->slots[0].state, state);
  return owner;
}

/* Returns whether this call changed the flag. It takes the lock even if it does not, so of two
 * callers the later sees all that the earlier had written. */
gboolean
gassoc_map_set_flag (GassocMap *map, GassocMapFlags flag, gboolean is_set)
{
  guint state = gassoc_lock (&map->slots[0].state);
  guintptr link = gassoc_map_get_link (map);
  guintptr before = get_anchor (map);
  guintptr after = is_set ? before | flag : before & ~(guintptr) flag;

  if (link & GASSOC_LINK_ANCHOR)
    set_link (map, after);
  else
    *(guintptr *) follow (link) = after;

  gassoc_unlock_to (&map->slots[0].state, state);
  return before != after;
}

/* Block 1 is the annex. With the inline slots that makes 8, and each further block doubles it. */
static guint
block_size (guint block)
{
  G_STATIC_ASSERT (GASSOC_MAP_N_INLINE + GASSOC_MAP_N_ANNEXED == 8);

  if (block < 2)
    return block == 0 ? GASSOC_MAP_N_INLINE : GASSOC_MAP_N_ANNEXED;

  return 2U << block;
}

static guint
count_blocks (guintptr link)
{
  GassocTable *table;

  if (link & GASSOC_LINK_ANCHOR)
    return 0;
  if (!(link & GASSOC_LINK_TABLE))
    return 1;

  /* The buckets follow the list of blocks. */
  table = follow (link);
  return (guint) ((GassocSlot **) (gpointer) table->buckets - table->blocks);
}

/* Returns NULL if the map has no such block. */
static GassocSlot *
find_block (GassocMap *map, guint block)
{
  guintptr link = gassoc_map_get_link (map);

  if (block == 0)
    return map->slots;
  if (block > count_blocks (link))
    return NULL;
  if (link & GASSOC_LINK_TABLE)
    return ((GassocTable *) follow (link))->blocks[block - 1];

  return ((GassocAnnex *) follow (link))->slots;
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

  table->anchor = get_anchor (map);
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

  set_link (map, (guintptr) table | GASSOC_LINK_TABLE);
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

static GassocSlot *
add_slot (GassocMap *map, guint key, GassocBits fallback)
{
  guintptr link = gassoc_map_get_link (map);
  guint n_blocks = count_blocks (link);
  GassocTable *table = NULL;
  GassocSlot *slot;

  if (n_blocks < 2)
    {
      slot = find_block (map, n_blocks);
      for (guint place = 0; place < block_size (n_blocks); place++)
        if (gassoc_slot_get_key (&slot[place]) == 0)
          return claim (&slot[place], key, fallback);
    }
  else
    table = follow (link);

  if (n_blocks == 0)
    {
      GassocAnnex *annex = g_new0 (GassocAnnex, 1);

      annex->anchor = link;
      set_link (map, (guintptr) annex);
      return claim (annex->slots, key, fallback);
    }

  if (table == NULL || table->n_used == block_size (n_blocks))
    table = add_table (map, n_blocks++);

  slot = claim (&table->blocks[n_blocks - 1][table->n_used], key, fallback);
  enter_in_table (table, n_blocks, table->n_used++);

  return slot;
}

/* Finds or adds the slot of @key. */
GassocSlot *
gassoc_map_ensure (GassocMap *map, guint key, GassocBits fallback)
{
  guint state = gassoc_lock (&map->slots[0].state);
  GassocSlot *slot;

  gassoc_map_lookup (map, key, &slot);
  if (slot == NULL)
    slot = add_slot (map, key, fallback);

  gassoc_unlock_to (&map->slots[0].state, state);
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
