/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A tree of boxes, in GTK 3 or GTK 4. */

#include "toolkit.h"
#include "tree.h"

#include <gassoc/gassoc-gtk.h>

void
tree_init (void)
{
  test_init_gtk ();
}

GType
tree_get_node_type (void)
{
  return GTK_TYPE_BOX;
}

void
tree_describe (GassocCategory *category)
{
  gassoc_category_set_widget_tree (category);
}

GObject *
tree_node_new (GType type)
{
  return test_widget_new (type);
}

void
tree_attach (GObject *parent, GObject *child)
{
#if GTK_MAJOR_VERSION == 3
  gtk_container_add (GTK_CONTAINER (parent), GTK_WIDGET (child));
#else
  gtk_box_append (GTK_BOX (parent), GTK_WIDGET (child));
#endif
}

void
tree_detach (GObject *child)
{
  GtkWidget *widget = GTK_WIDGET (child);

#if GTK_MAJOR_VERSION == 3
  gtk_container_remove (GTK_CONTAINER (gtk_widget_get_parent (widget)), widget);
#else
  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (widget)), widget);
#endif
}

/* GTK goes on using both widgets after it has notified "parent". */
gboolean
tree_can_nest_moves (void)
{
  return FALSE;
}
