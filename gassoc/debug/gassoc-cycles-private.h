/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-graph-private.h"

void gassoc_graph_find_groups (GassocGraph *graph);
gboolean
gassoc_graph_edge_is_in_cycle (const GassocGraph *graph, guint from, const GassocEdge *edge);
