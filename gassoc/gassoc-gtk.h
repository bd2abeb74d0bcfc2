/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc.h>
#include <gtk/gtk.h>

/**
 * SECTION:gassoc-gtk
 * @title: GTK
 * @short_description: Inherit properties down the tree of widgets
 * @include: gassoc/gassoc-gtk.h
 *
 * This header is all inline, and serves GTK 3 and GTK 4. The library does not link to either.
 *
 * |[<!-- language="C" -->
 * gassoc_category_set_widget_tree (category);
 *
 * gassoc_category_add (category, "app-read-only", G_TYPE_BOOLEAN, NULL, GASSOC_POLICY_ASSIGN);
 * gassoc_category_set_inherited (category, "app-read-only");
 * gassoc_category_on_changed (category, "app-read-only", apply_read_only, NULL, NULL);
 * ]|
 */

G_BEGIN_DECLS

#ifndef __GTK_DOC_IGNORE__
#if GTK_MAJOR_VERSION >= 4

#define GASSOC_PRIVATE_WIDGET_PARENTS "parent"

static inline GObject *
gassoc_private_get_widget_parent (GObject *object, gpointer data G_GNUC_UNUSED)
{
  return (GObject *) gtk_widget_get_parent ((GtkWidget *) object);
}

static inline void
gassoc_private_list_widgets (GObject *object, GPtrArray *children, gpointer data G_GNUC_UNUSED)
{
  for (GtkWidget *child = gtk_widget_get_first_child ((GtkWidget *) object); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    g_ptr_array_add (children, child);
}

#else

/* GTK 3 keeps a popup in a window. It inherits from the widget that it is attached to instead. */
#define GASSOC_PRIVATE_WIDGET_PARENTS "parent relative-to attach-widget"

static inline GObject *
gassoc_private_get_widget_parent (GObject *object, gpointer data G_GNUC_UNUSED)
{
  GtkWidget *parent = gtk_widget_get_parent ((GtkWidget *) object);

  if (parent != NULL && !GTK_IS_WINDOW (parent))
    return (GObject *) parent;
  if (GTK_IS_POPOVER (object))
    return (GObject *) gtk_popover_get_relative_to ((GtkPopover *) object);
  if (GTK_IS_MENU (object))
    return (GObject *) gtk_menu_get_attach_widget ((GtkMenu *) object);

  return (GObject *) parent;
}

static inline void
gassoc_private_add_widget (GtkWidget *child, gpointer children)
{
  g_ptr_array_add ((GPtrArray *) children, child);
}

static inline void
gassoc_private_list_widgets (GObject *object, GPtrArray *children, gpointer data)
{
  /* GTK 3 has no call that lists a widget's popovers. */
  GHashTable *popovers = (GHashTable *) g_object_get_data (object, "gtk-quark-widget-popovers");
  guint n_kept = 0;

  if (GTK_IS_CONTAINER (object))
    gtk_container_forall ((GtkContainer *) object, gassoc_private_add_widget, children);

  for (GList *menu = gtk_menu_get_for_attach_widget ((GtkWidget *) object); menu != NULL;
       menu = menu->next)
    g_ptr_array_add (children, menu->data);

  if (popovers != NULL)
    {
      GHashTableIter iter;
      gpointer popover;

      g_hash_table_iter_init (&iter, popovers);
      while (g_hash_table_iter_next (&iter, &popover, NULL))
        g_ptr_array_add (children, popover);
    }

  /* A window also lists the popovers in it, and a box a child that it is removing. */
  for (guint i = 0; i < children->len; i++)
    if (gassoc_private_get_widget_parent ((GObject *) children->pdata[i], data) == object)
      children->pdata[n_kept++] = children->pdata[i];
  g_ptr_array_set_size (children, (int) n_kept);
}

#endif
#endif

/**
 * gassoc_category_set_widget_tree:
 * @self: a category that is not installed, and whose target is a kind of widget
 *
 * Makes the category's inherited properties go down the tree of widgets, internal children
 * included. A popover or a menu inherits from the widget that it is attached to.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
static inline void
gassoc_category_set_widget_tree (GassocCategory *self)
{
  gassoc_category_set_tree (self, GASSOC_PRIVATE_WIDGET_PARENTS, gassoc_private_get_widget_parent,
                            gassoc_private_list_widgets, NULL, NULL);
}

G_END_DECLS
