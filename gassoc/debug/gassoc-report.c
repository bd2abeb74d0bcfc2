/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GASSOC_DEBUG: reports on standard error, with no change to the program. */

#include "gassoc-report-private.h"

#include "gassoc-graph-private.h"
#include "gassoc-text-private.h"

#include "gassoc/association/gassoc-policy-private.h"
#include "gassoc/category/gassoc-registry-private.h"

#include <gassoc/gassoc-debug.h>

enum
{
  REPORT_CYCLES = 1 << 0,
  REPORT_LEAKS = 1 << 1,
  REPORT_CATEGORIES = 1 << 2,
};

static guint reports;

static void
report_category (GassocCategory *category, const char *event)
{
  g_autoptr (GString) line = g_string_new (NULL);

  gassoc_text_append_category (line, category);
  g_printerr ("gassoc: %s %s\n", event, line->str);
}

static void
report_cycles (void)
{
  g_auto (GStrv) cycles = gassoc_debug_find_cycles ();

  for (char **cycle = cycles; *cycle != NULL; cycle++)
    g_printerr ("gassoc: retain cycle: %s\n", *cycle);
}

static void
report_leaks (void)
{
  g_autoptr (GassocGraph) graph = gassoc_graph_snapshot ();
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      const GassocNode *node = &graph->nodes[i];

      /* Class values are meant to last. */
      if (node->held_type != G_TYPE_INVALID)
        continue;

      gassoc_text_append_owner (g_string_truncate (line, 0), node->type, G_TYPE_INVALID,
                                node->address);
      for (guint j = 0; j < node->n_edges; j++)
        {
          const GassocEdge *edge = &graph->edges[node->first_edge + j];

          gassoc_text_append (g_string_append (line, j == 0 ? " holds " : ", "), edge->key->name);
          g_string_append_printf (line, " (%s)", gassoc_hold_get_nick (edge->hold));
        }

      g_printerr ("gassoc: alive at exit: %s\n", line->str);
    }
}

GASSOC_AT_LOAD void
gassoc_report_read_flags (void)
{
  static const GDebugKey keys[] = {
    { "cycles", REPORT_CYCLES },
    { "leaks", REPORT_LEAKS },
    { "categories", REPORT_CATEGORIES },
  };

  reports = g_parse_debug_string (g_getenv ("GASSOC_DEBUG"), keys, G_N_ELEMENTS (keys));
  if (reports & REPORT_CATEGORIES)
    gassoc_registry_observe (report_category);
}

GASSOC_AT_EXIT static void
report_at_exit (void)
{
  if (reports & REPORT_CYCLES)
    report_cycles ();
  if (reports & REPORT_LEAKS)
    report_leaks ();
}
