/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-cycles-private.h"
#include "gassoc-text-private.h"

#include "gassoc/association/gassoc-policy-private.h"

#include <gassoc/gassoc-debug.h>

/* Graphviz refuses a longer quoted string, though it joins any number of them. */
#define MAX_PIECE 4000

typedef struct
{
  GString *out;
  GString *label;
  GHashTable *leaves; /* the addresses of the objects drawn so far that are no owners */
} Drawing;

/* Moves the pending label, which is valid UTF-8 on one line, to the output. */
static void
flush_label (Drawing *drawing)
{
  gsize piece = 0;

  g_string_append (drawing->out, " [label=\"");
  for (const char *c = drawing->label->str; *c != '\0'; c++, piece++)
    {
      if (piece >= MAX_PIECE && (*c & 0xc0) != 0x80)
        {
          g_string_append (drawing->out, "\" + \"");
          piece = 0;
        }

      /* Graphviz expands entities even in a plain label. */
      if (*c == '&')
        g_string_append (drawing->out, "&amp;");
      else if (*c == '"' || *c == '\\')
        g_string_append_printf (drawing->out, "\\%c", *c);
      else
        g_string_append_c (drawing->out, *c);
    }
  g_string_append_c (drawing->out, '"');

  g_string_truncate (drawing->label, 0);
}

/* Draws a value that is no owner, unless it is an object that is there already. Returns its id. */
static char *
draw_value (Drawing *drawing, const GassocEdge *edge, guint number)
{
  gboolean is_object = edge->key->values.kind == GASSOC_KIND (object) && edge->bits.pointer != NULL;
  char *id = is_object ? g_strdup_printf ("o%" G_GINT64_MODIFIER "x", edge->bits.word)
                       : g_strdup_printf ("v%u", number);
  g_autofree char *scalar = NULL;

  if (is_object && !g_hash_table_add (drawing->leaves, edge->bits.pointer))
    return id;

  if (edge->key->values.kind->is_scalar)
    scalar = gassoc_text_from_scalar (edge->key, edge->bits);

  if (scalar != NULL || edge->text != NULL)
    g_string_append (drawing->label, scalar != NULL ? scalar : edge->text);
  else if (edge->bits.pointer == NULL)
    g_string_append (drawing->label, "NULL");
  else
    gassoc_text_append_owner (drawing->label, edge->key->values.type, G_TYPE_INVALID,
                              edge->bits.pointer);

  g_string_append_printf (drawing->out, "  %s", id);
  flush_label (drawing);
  g_string_append (drawing->out, is_object ? "];\n" : ", shape=plaintext];\n");

  return id;
}

static const char *
style_of (guint hold)
{
  if (hold & GASSOC_HOLD_WEAK)
    return "dashed";
  if (hold & GASSOC_HOLD_COPIED)
    return "bold";

  return hold & GASSOC_HOLD_OWNED ? "solid" : "dotted";
}

/* A format string would cost several times as much. */
static void
append_between (GString *out, const char *before, const char *text, const char *after)
{
  g_string_append (out, before);
  g_string_append (out, text);
  g_string_append (out, after);
}

static void
draw_edge (Drawing *drawing, const GassocGraph *graph, guint from, guint number)
{
  const GassocEdge *edge = &graph->edges[number];
  gboolean is_in_cycle = gassoc_graph_edge_is_in_cycle (graph, from, edge);
  g_autofree char *leaf =
      edge->target == GASSOC_NO_NODE ? draw_value (drawing, edge, number) : NULL;

  gassoc_text_append (drawing->label, edge->key->name);
  append_between (drawing->label, " (", gassoc_hold_get_nick (edge->hold), ")");

  if (leaf != NULL)
    g_string_append_printf (drawing->out, "  n%u -> %s", from, leaf);
  else
    g_string_append_printf (drawing->out, "  n%u -> n%u", from, edge->target);
  flush_label (drawing);
  append_between (drawing->out, ", style=", style_of (edge->hold),
                  is_in_cycle ? ", color=red, fontcolor=red];\n" : "];\n");
}

/**
 * gassoc_debug_to_dot:
 *
 * Draws every owner and its values, for Graphviz. An edge is solid for RETAIN, bold for COPY,
 * dashed for WEAK and dotted for ASSIGN, and red if it is part of a retain cycle. It takes time
 * linear in the number of associations.
 *
 * Thread safety: safe while other threads work and owners die. It reads no NONATOMIC value.
 *
 * Returns: (transfer full): the graph in the DOT language; free with g_free()
 *
 * Since: 1.0
 */
char *
gassoc_debug_to_dot (void)
{
  g_autoptr (GassocGraph) graph = gassoc_graph_snapshot ();
  g_autoptr (GHashTable) leaves = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) label = g_string_new (NULL);
  Drawing drawing = { g_string_new ("digraph gassoc {\n  rankdir=LR;\n  node [shape=box];\n"),
                      label, leaves };

  gassoc_graph_find_groups (graph);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const GassocNode *node = &graph->nodes[i];

      gassoc_text_append_owner (label, node->type, node->held_type, node->address);
      g_string_append_printf (drawing.out, "  n%u", i);
      flush_label (&drawing);
      g_string_append (drawing.out, "];\n");

      for (guint j = 0; j < node->n_edges; j++)
        draw_edge (&drawing, graph, i, node->first_edge + j);
    }

  return g_string_free (g_string_append (drawing.out, "}\n"), FALSE);
}
