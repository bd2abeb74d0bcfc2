/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The tree of <gassoc/gassoc-gtk.h>, for callers that cannot compile that header. GTK's functions
 * are looked up in the copy that the process has loaded. */

#include "gassoc/base/gassoc-platform-private.h"
#include "gassoc/category/gassoc-category-private.h"

#include <gassoc/gassoc-script.h>

typedef GObject *(*WidgetFunc) (GObject *widget);
typedef void (*WidgetCallback) (GObject *widget, gpointer data);

typedef struct
{
  WidgetFunc widget_get_parent;

  /* GTK 4 */
  WidgetFunc widget_get_first_child;
  WidgetFunc widget_get_next_sibling;

  /* GTK 3 */
  WidgetFunc popover_get_relative_to;
  WidgetFunc menu_get_attach_widget;
  GList *(*menu_get_for_attach_widget) (GObject *widget);
  void (*container_forall) (GObject *container, WidgetCallback callback, gpointer data);
  GType (*container_get_type) (void);
  GType (*menu_get_type) (void);
  GType (*popover_get_type) (void);
  GType (*window_get_type) (void);
} Gtk;

static void
find_functions (Gtk *gtk)
{
  gpointer library = gassoc_find_library ("libgtk-4.so.1");

  if (library == NULL)
    library = gassoc_find_library ("libgtk-3.so.0");

#define FIND(name) gtk->name = (typeof (gtk->name)) gassoc_find_function (library, "gtk_" #name)
  FIND (widget_get_parent);
  FIND (widget_get_first_child);
  FIND (widget_get_next_sibling);
  FIND (popover_get_relative_to);
  FIND (menu_get_attach_widget);
  FIND (menu_get_for_attach_widget);
  FIND (container_forall);
  FIND (container_get_type);
  FIND (menu_get_type);
  FIND (popover_get_type);
  FIND (window_get_type);
#undef FIND
}

static GObject *
get_gtk4_parent (GObject *widget, gpointer gtk)
{
  return ((Gtk *) gtk)->widget_get_parent (widget);
}

static void
list_gtk4_children (GObject *widget, GPtrArray *children, gpointer data)
{
  Gtk *gtk = data;

  for (GObject *child = gtk->widget_get_first_child (widget); child != NULL;
       child = gtk->widget_get_next_sibling (child))
    g_ptr_array_add (children, child);
}

/* GTK 3 keeps a popup in a window. It inherits from the widget that it is attached to instead. */
static GObject *
get_gtk3_parent (GObject *widget, gpointer data)
{
  Gtk *gtk = data;
  GObject *parent = gtk->widget_get_parent (widget);

  if (parent != NULL && !G_TYPE_CHECK_INSTANCE_TYPE (parent, gtk->window_get_type ()))
    return parent;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, gtk->popover_get_type ()))
    return gtk->popover_get_relative_to (widget);
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, gtk->menu_get_type ()))
    return gtk->menu_get_attach_widget (widget);

  return parent;
}

static void
add_child (GObject *child, gpointer children)
{
  g_ptr_array_add (children, child);
}

static void
add_popover (gpointer popover, gpointer value G_GNUC_UNUSED, gpointer children)
{
  g_ptr_array_add (children, popover);
}

static void
list_gtk3_children (GObject *widget, GPtrArray *children, gpointer data)
{
  /* GTK 3 has no call that lists a widget's popovers. */
  GHashTable *popovers = g_object_get_data (widget, "gtk-quark-widget-popovers");
  Gtk *gtk = data;

  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, gtk->container_get_type ()))
    gtk->container_forall (widget, add_child, children);

  for (GList *menu = gtk->menu_get_for_attach_widget (widget); menu != NULL; menu = menu->next)
    g_ptr_array_add (children, menu->data);

  if (popovers != NULL)
    g_hash_table_foreach (popovers, add_popover, children);
}

/**
 * gassoc_category_use_widget_tree:
 * @self: a category that is not installed, and whose target is a kind of widget
 *
 * As gassoc_category_set_widget_tree(), for languages that cannot use an inline function. It serves
 * the GTK 3 or GTK 4 that the process has loaded.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.1
 */
void
gassoc_category_use_widget_tree (GassocCategory *self)
{
  Gtk gtk;

  if (!gassoc_category_check_open (self))
    return;

  find_functions (&gtk);
  if (gtk.widget_get_parent == NULL || !g_type_is_a (self->target, g_type_from_name ("GtkWidget")))
    gassoc_category_note_mistake (self, GASSOC_ERROR_INVALID_TARGET, "tree", "widgets",
                                  "the target is not a widget of GTK 3 or GTK 4");
  else if (gtk.container_forall == NULL)
    gassoc_category_set_tree (self, "parent", get_gtk4_parent, list_gtk4_children,
                              g_memdup2 (&gtk, sizeof gtk), g_free);
  else
    gassoc_category_set_tree (self, "parent relative-to attach-widget", get_gtk3_parent,
                              list_gtk3_children, g_memdup2 (&gtk, sizeof gtk), g_free);
}
