/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-cycles-private.h"
#include "gassoc-text-private.h"

#include <gassoc/gassoc-debug.h>

/* Tarjan's algorithm, with a stack of its own, since a chain may be a million owners long. */

typedef struct
{
  guint order; /* from 1; 0 if the search has not come by */
  guint low;
  guint n_edges_done;
  guint caller;
  guint below; /* the next on the stack of nodes that have no group yet */
} Visit;

typedef struct
{
  GassocGraph *graph;
  Visit *visits;
  guint n_visited;
  guint top;
} Search;

static guint
enter (Search *search, guint node, guint caller)
{
  search->n_visited++;
  search->visits[node] = (Visit){ search->n_visited, search->n_visited, 0, caller, search->top };
  search->graph->nodes[node].group = GASSOC_NO_NODE;
  search->top = node;

  return node;
}

static guint
leave (Search *search, guint node)
{
  const Visit *visit = &search->visits[node];

  if (visit->low < visit->order)
    search->visits[visit->caller].low = MIN (search->visits[visit->caller].low, visit->low);
  else
    for (; search->top != visit->below; search->top = search->visits[search->top].below)
      search->graph->nodes[search->top].group = node;

  return visit->caller;
}

/* Takes one step from @node, and returns where the search then is. */
static guint
step (Search *search, guint node)
{
  const GassocNode *nodes = search->graph->nodes;
  Visit *visit = &search->visits[node];
  const GassocEdge *edge;

  if (visit->n_edges_done == nodes[node].n_edges)
    return leave (search, node);

  edge = &search->graph->edges[nodes[node].first_edge + visit->n_edges_done++];
  if (!gassoc_edge_retains_node (edge))
    return node;
  if (search->visits[edge->target].order == 0)
    return enter (search, edge->target, node);

  if (nodes[edge->target].group == GASSOC_NO_NODE)
    visit->low = MIN (visit->low, search->visits[edge->target].order);

  return node;
}

/* Gives nodes that retain each other, directly or not, the number of one of them as their group. */
void
gassoc_graph_find_groups (GassocGraph *graph)
{
  Search search = { graph, g_new0 (Visit, graph->n_nodes), 0, GASSOC_NO_NODE };

  for (guint root = 0; root < graph->n_nodes; root++)
    if (search.visits[root].order == 0)
      for (guint node = enter (&search, root, GASSOC_NO_NODE); node != GASSOC_NO_NODE;)
        node = step (&search, node);

  g_free (search.visits);
}

gboolean
gassoc_graph_edge_is_in_cycle (const GassocGraph *graph, guint from, const GassocEdge *edge)
{
  return gassoc_edge_retains_node (edge) &&
         graph->nodes[edge->target].group == graph->nodes[from].group;
}

/* A node's first edge within its group, or NULL if it is in no cycle. */
static const GassocEdge *
next_in_cycle (const GassocGraph *graph, guint from)
{
  const GassocNode *node = &graph->nodes[from];

  for (guint i = node->first_edge; i < node->first_edge + node->n_edges; i++)
    if (gassoc_graph_edge_is_in_cycle (graph, from, &graph->edges[i]))
      return &graph->edges[i];

  return NULL;
}

static void
append_node (GString *out, const GassocNode *node)
{
  gassoc_text_append_owner (out, node->type, node->held_type, node->address);
}

/* Following edges within a group must come back to some node, and the way from there is a cycle. */
static char *
describe_cycle (const GassocGraph *graph, guint start, guint8 *seen)
{
  GString *out = g_string_new (NULL);
  guint node;

  for (; !seen[start]; start = next_in_cycle (graph, start)->target)
    seen[start] = TRUE;

  node = start;
  do
    {
      const GassocEdge *edge = next_in_cycle (graph, node);

      append_node (out, &graph->nodes[node]);
      g_string_append (out, " --");
      gassoc_text_append (out, edge->key->name);
      g_string_append (out, "--> ");
      node = edge->target;
    }
  while (node != start);

  append_node (out, &graph->nodes[start]);

  return g_string_free (out, FALSE);
}

/**
 * gassoc_debug_find_cycles:
 *
 * Finds owners that keep each other alive through associations. For each strongly connected group
 * it gives one cycle, as a path of types and key names. Weak and assigned links are no cycle, and
 * references that objects hold in their own fields cannot be seen. It takes time linear in the
 * number of associations.
 *
 * Thread safety: safe while other threads work and owners die. It reads no NONATOMIC value.
 *
 * Returns: (transfer full): a line for each group, perhaps none; free with g_strfreev()
 *
 * Since: 1.0
 */
char **
gassoc_debug_find_cycles (void)
{
  g_autoptr (GassocGraph) graph = gassoc_graph_snapshot ();
  guint8 *seen = g_new0 (guint8, graph->n_nodes);
  GPtrArray *lines = g_ptr_array_new ();

  gassoc_graph_find_groups (graph);

  for (guint i = 0; i < graph->n_nodes; i++)
    if (graph->nodes[i].group == i && next_in_cycle (graph, i) != NULL)
      g_ptr_array_add (lines, describe_cycle (graph, i, seen));
  g_ptr_array_add (lines, NULL);
  g_free (seen);

  return (char **) g_ptr_array_free (lines, FALSE);
}
