/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A tree of GStreamer bins. Their "parent" property does not notify, so each reports the moves. */

#include "tree.h"

#include <gst/gst.h>

static GObject *
get_parent (GObject *object, gpointer data G_GNUC_UNUSED)
{
  return (GObject *) GST_OBJECT_PARENT (object);
}

/* A bin has its newest child first. */
static void
list_children (GObject *object, GPtrArray *children, gpointer data G_GNUC_UNUSED)
{
  if (GST_IS_BIN (object))
    for (GList *each = g_list_last (GST_BIN_CHILDREN (object)); each != NULL; each = each->prev)
      g_ptr_array_add (children, each->data);
}

static void
report_move (GstBin *bin G_GNUC_UNUSED, GstElement *element)
{
  gassoc_reparented (element);
}

void
tree_init (void)
{
  gst_init (NULL, NULL);
}

GType
tree_get_node_type (void)
{
  return GST_TYPE_BIN;
}

void
tree_describe (GassocCategory *category)
{
  gassoc_category_set_tree (category, NULL, get_parent, list_children, NULL, NULL);
}

GObject *
tree_node_new (GType type)
{
  GObject *bin = g_object_ref_sink (g_object_new (type, NULL));

  g_signal_connect (bin, "element-added", G_CALLBACK (report_move), NULL);
  g_signal_connect (bin, "element-removed", G_CALLBACK (report_move), NULL);

  return bin;
}

void
tree_attach (GObject *parent, GObject *child)
{
  g_assert_true (gst_bin_add (GST_BIN (parent), GST_ELEMENT (child)));
}

void
tree_detach (GObject *child)
{
  g_assert_true (gst_bin_remove (GST_BIN (GST_OBJECT_PARENT (child)), GST_ELEMENT (child)));
}

gboolean
tree_can_nest_moves (void)
{
  return TRUE;
}
