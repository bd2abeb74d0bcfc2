/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/association/gassoc-key-private.h"

/* A snapshot of every association. Its addresses are only numbers: the objects may be gone. */

#define GASSOC_NO_NODE G_MAXUINT

typedef struct
{
  gconstpointer address;
  GType type;
  GType held_type; /* if the owner stands for a type's class values */
  guint first_edge;
  guint n_edges;
  guint group; /* see gassoc_graph_find_groups() */
} GassocNode;

typedef struct
{
  GassocKey *key;
  GassocBits bits; /* for a weak value, its address */
  char *text;      /* for a string that could be read, that, quoted */
  guint hold;
  guint target; /* the node that the value is, or GASSOC_NO_NODE */
} GassocEdge;

typedef struct
{
  GassocNode *nodes;
  GassocEdge *edges;
  guint n_nodes;
  guint n_edges;
} GassocGraph;

GassocGraph *gassoc_graph_snapshot (void);
void gassoc_graph_free (GassocGraph *graph);
gboolean gassoc_edge_retains_node (const GassocEdge *edge);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GassocGraph, gassoc_graph_free)
