/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-graph-private.h"

#include "gassoc-text-private.h"
#include "gassoc/association/gassoc-class-value-private.h"
#include "gassoc/script/gassoc-anchor-private.h"

typedef struct
{
  GArray *nodes;
  GArray *edges;
} Snapshot;

/* The slot's lock keeps an atomic value in place. Nothing keeps a NONATOMIC or an assigned one. */
static void
fill_edge (GassocHeld held, gpointer data)
{
  GassocEdge *edge = data;

  edge->bits = held.bits;
  edge->hold = gassoc_anchor_get_meant_hold (held);

  if (held.hold & GASSOC_HOLD_WEAK)
    edge->bits = gassoc_bits_from_pointer (gassoc_weak_link_peek (held.bits.pointer));
  else if ((held.hold & GASSOC_HOLD_ATOMIC) && (held.hold & GASSOC_HOLD_OWNED) &&
           edge->key->values.kind == GASSOC_KIND (string))
    edge->text = gassoc_text_copy_string (held.bits.pointer);
}

static gboolean
read_edge (GassocSlot *slot, GassocEdge *edge)
{
  GassocKey *key = gassoc_key_from_id (gassoc_slot_get_key (slot));

  if (key->is_hidden || key->is_retired)
    return FALSE;

  *edge = (GassocEdge){ .key = key, .target = GASSOC_NO_NODE };
  gassoc_slot_inspect (slot, fill_edge, edge);

  if (edge->hold & GASSOC_HOLD_WEAK)
    return edge->bits.pointer != NULL;

  return gassoc_held_is_stored ((GassocHeld){ edge->bits, edge->hold }, key->fallback);
}

static void
add_owner (GObject *owner, GassocSlotIter *slots, gpointer data)
{
  Snapshot *snapshot = data;
  GassocNode node = { owner,
                      G_OBJECT_TYPE (owner),
                      gassoc_class_holder_get_type_held (owner),
                      snapshot->edges->len,
                      0,
                      0 };
  GassocSlot *slot;
  GassocEdge edge;

  while ((slot = gassoc_slot_iter_next (slots)) != NULL)
    if (read_edge (slot, &edge))
      g_array_append_val (snapshot->edges, edge);

  node.n_edges = snapshot->edges->len - node.first_edge;
  if (node.n_edges > 0)
    g_array_append_val (snapshot->nodes, node);
}

static void
link_edges (GassocGraph *graph)
{
  g_autoptr (GHashTable) nodes_by_address = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < graph->n_nodes; i++)
    g_hash_table_insert (nodes_by_address, (gpointer) graph->nodes[i].address, &graph->nodes[i]);

  for (guint i = 0; i < graph->n_edges; i++)
    {
      GassocEdge *edge = &graph->edges[i];
      GassocNode *target = edge->key->values.kind == GASSOC_KIND (object)
                               ? g_hash_table_lookup (nodes_by_address, edge->bits.pointer)
                               : NULL;

      if (target != NULL)
        edge->target = (guint) (target - graph->nodes);
    }
}

GassocGraph *
gassoc_graph_snapshot (void)
{
  Snapshot snapshot = { g_array_new (FALSE, FALSE, sizeof (GassocNode)),
                        g_array_new (FALSE, FALSE, sizeof (GassocEdge)) };
  GassocGraph *graph = g_new (GassocGraph, 1);

  gassoc_storage_foreach (add_owner, &snapshot);

  graph->n_nodes = snapshot.nodes->len;
  graph->n_edges = snapshot.edges->len;
  graph->nodes = (GassocNode *) (gpointer) g_array_free (snapshot.nodes, FALSE);
  graph->edges = (GassocEdge *) (gpointer) g_array_free (snapshot.edges, FALSE);
  link_edges (graph);

  return graph;
}

void
gassoc_graph_free (GassocGraph *graph)
{
  for (guint i = 0; i < graph->n_edges; i++)
    g_free (graph->edges[i].text);

  g_free (graph->nodes);
  g_free (graph->edges);
  g_free (graph);
}

gboolean
gassoc_edge_retains_node (const GassocEdge *edge)
{
  return edge->target != GASSOC_NO_NODE && gassoc_key_releases_at_dispose (edge->key, edge->hold);
}
