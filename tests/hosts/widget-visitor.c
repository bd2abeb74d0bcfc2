/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The visitor on GtkWidget: an inherited property, and an override that checks it. */

#include "guest.h"

#include <gtk/gtk.h>

#include <gassoc/gassoc-gtk.h>

/* The guest does not link to GTK, so these are NULL in a host that does not. */
#pragma weak gtk_widget_get_first_child
#pragma weak gtk_widget_get_next_sibling
#pragma weak gtk_widget_get_parent

static GassocKey *level;
static void (*next_measure) (GtkWidget *, GtkOrientation, int, int *, int *, int *, int *);
static void (*next_map) (GtkWidget *);

static void
assert_inherits (GtkWidget *widget)
{
  static guint n_calls;
  GtkWidget *source = widget;

  if (n_calls++ == 0)
    guest_leave_sign ("wrapped");

  while (source != NULL && !gassoc_has (source, level))
    source = gtk_widget_get_parent (source);

  g_assert_cmpint (gassoc_get_int (widget, level), ==, source != NULL ? NUMBER : 0);
}

static void
measure (GtkWidget *widget,
         GtkOrientation orientation,
         int for_size,
         int *minimum,
         int *natural,
         int *minimum_baseline,
         int *natural_baseline)
{
  assert_inherits (widget);
  next_measure (widget, orientation, for_size, minimum, natural, minimum_baseline,
                natural_baseline);
}

/* Unlike `measure`, this is one that every widget chains up to. */
static void
map (GtkWidget *widget)
{
  GassocKey *key = gassoc_find_key (G_OBJECT_TYPE (widget), "visitor-level");

  if (key != NULL && gtk_widget_get_parent (widget) == NULL)
    gassoc_set_int (widget, key, NUMBER);

  assert_inherits (widget);
  next_map (widget);
}

static void
changed (GObject *widget,
         const GValue *old_value,
         const GValue *new_value,
         gpointer data G_GNUC_UNUSED)
{
  g_assert_cmpint (g_value_get_int (old_value), !=, g_value_get_int (new_value));
  g_assert_cmpint (g_value_get_int (new_value), ==, gassoc_get_int (widget, level));
}

GassocCategory *
widget_visitor_new (void)
{
  GType type = g_type_from_name ("GtkWidget");
  GassocCategory *category;

  /* GTK 3 has no such function. */
  if (gtk_widget_get_first_child == NULL || g_type_class_peek (type) == NULL)
    return NULL;

  category = gassoc_category_new ("visitor", type);
  level = gassoc_category_add (category, "visitor-level", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_set_widget_tree (category);
  gassoc_category_set_inherited (category, "visitor-level");
  gassoc_category_on_changed (category, "visitor-level", changed, NULL, NULL);
  GASSOC_OVERRIDE (category, type, GtkWidgetClass, measure, measure, &next_measure);
  GASSOC_OVERRIDE (category, type, GtkWidgetClass, map, map, &next_map);

  return category;
}
