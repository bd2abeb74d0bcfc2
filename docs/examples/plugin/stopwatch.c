/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A plug-in. While it is on, it times each widget's `measure`, and each button has a property that
 * tells its own time. When it is switched off it prints all the times, and leaves nothing behind. */

#include "plugin.h"

#include <gassoc/gassoc.h>
#include <gtk/gtk.h>

typedef struct
{
  const char *type_name;
  guint n_calls;
  gint64 microseconds; /* with the widget's children */
} Timing;

static GassocKey *timing_key;
static GSList *categories;

static char *
timing_describe (const Timing *timing)
{
  return g_strdup_printf ("%s: measured %u times in %" G_GINT64_FORMAT " us", timing->type_name,
                          timing->n_calls, timing->microseconds);
}

static void
timing_print_and_free (gpointer timing)
{
  g_autofree char *line = timing_describe (timing);

  g_print ("%s\n", line);
  g_free (timing);
}

static gpointer
timing_new (GObject *widget, gpointer data G_GNUC_UNUSED)
{
  return g_memdup2 (&(Timing){ .type_name = G_OBJECT_TYPE_NAME (widget) }, sizeof (Timing));
}

static Timing *
ensure_timing (gpointer widget)
{
  return gassoc_ensure (widget, timing_key, timing_new, NULL);
}

static void
add_time (GtkWidget *widget, gint64 start)
{
  Timing *timing = ensure_timing (widget);

  timing->n_calls++;
  timing->microseconds += g_get_monotonic_time () - start;
}

static void
get_report (GObject *button, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_take_string (value, timing_describe (ensure_timing (button)));
}

/* A widget is measured by its layout manager, or else by its class. Few of those functions chain
 * up, so each needs an override, and each override its own `next`. */

#define PARAMETERS                                                                         \
  GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural, \
      int *minimum_baseline, int *natural_baseline
#define ARGUMENTS \
  widget, orientation, for_size, minimum, natural, minimum_baseline, natural_baseline

#define DEFINE_WRAPPER(n)                                                                      \
  static void (*next_widget_##n) (PARAMETERS);                                                 \
  static void (*next_layout_##n) (GtkLayoutManager *, PARAMETERS);                             \
  static void measure_widget_##n (PARAMETERS)                                                  \
  {                                                                                            \
    gint64 start = g_get_monotonic_time ();                                                    \
    next_widget_##n (ARGUMENTS);                                                               \
    add_time (widget, start);                                                                  \
  }                                                                                            \
  static void measure_layout_##n (GtkLayoutManager *manager, PARAMETERS)                       \
  {                                                                                            \
    gint64 start = g_get_monotonic_time ();                                                    \
    next_layout_##n (manager, ARGUMENTS);                                                      \
    add_time (widget, start);                                                                  \
  }                                                                                            \
  static void wrap_##n (GassocCategory *category, GType type)                                  \
  {                                                                                            \
    if (g_type_is_a (type, GTK_TYPE_WIDGET))                                                   \
      GASSOC_OVERRIDE (category, GTK_TYPE_WIDGET, GtkWidgetClass, measure, measure_widget_##n, \
                       &next_widget_##n);                                                      \
    else                                                                                       \
      GASSOC_OVERRIDE (category, GTK_TYPE_LAYOUT_MANAGER, GtkLayoutManagerClass, measure,      \
                       measure_layout_##n, &next_layout_##n);                                  \
  }
#define LIST_WRAPPER(n) wrap_##n,

/* clang-format off */
#define TEN(X, n) X (n##0) X (n##1) X (n##2) X (n##3) X (n##4) X (n##5) X (n##6) X (n##7) X (n##8) X (n##9)
#define FIFTY(X) TEN (X, 0) TEN (X, 1) TEN (X, 2) TEN (X, 3) TEN (X, 4)
/* clang-format on */

FIFTY (DEFINE_WRAPPER)

static void (*const wrappers[]) (GassocCategory *category, GType type) = { FIFTY (LIST_WRAPPER) };

/* Takes over @category. */
static gboolean
install (GassocCategory *category, GError **error)
{
  if (!gassoc_category_install (category, error))
    {
      g_object_unref (category);
      return FALSE;
    }

  categories = g_slist_prepend (categories, category);
  return TRUE;
}

/* Adds @type, and each class under it that is in use and has a function of its own. */
static void
find_measurers (GType type, gsize offset, gpointer inherited, GArray *found)
{
  gpointer klass = g_type_class_peek (type);
  g_autofree GType *children = g_type_children (type, NULL);

  if (klass == NULL)
    return;

  if (G_STRUCT_MEMBER (gpointer, klass, offset) != inherited)
    g_array_append_val (found, type);

  for (GType *child = children; *child != G_TYPE_INVALID; child++)
    find_measurers (*child, offset, G_STRUCT_MEMBER (gpointer, klass, offset), found);
}

gboolean
plugin_enable (GError **error)
{
  g_autoptr (GArray) types = g_array_new (FALSE, FALSE, sizeof (GType));
  GassocCategory *category = gassoc_category_new ("stopwatch", GTK_TYPE_BUTTON);
  gboolean is_on;

  if (timing_key == NULL)
    timing_key = gassoc_key_new_pointer ("stopwatch-timing", NULL, timing_print_and_free);

  gassoc_category_add_getter (category, "stopwatch-report", G_TYPE_STRING, get_report, NULL, NULL);
  is_on = install (category, error);

  find_measurers (GTK_TYPE_WIDGET, G_STRUCT_OFFSET (GtkWidgetClass, measure), NULL, types);
  find_measurers (GTK_TYPE_LAYOUT_MANAGER, G_STRUCT_OFFSET (GtkLayoutManagerClass, measure), NULL,
                  types);
  if (types->len > G_N_ELEMENTS (wrappers))
    g_message ("The stopwatch can time only %zu of %u classes", G_N_ELEMENTS (wrappers),
               types->len);

  for (guint i = 0; is_on && i < MIN (types->len, G_N_ELEMENTS (wrappers)); i++)
    {
      category = gassoc_category_new ("stopwatch", g_array_index (types, GType, i));
      wrappers[i](category, g_array_index (types, GType, i));
      is_on = install (category, error);
    }

  if (!is_on)
    plugin_disable (NULL);

  return is_on;
}

gboolean
plugin_disable (GError **error)
{
  while (categories != NULL)
    {
      if (!gassoc_category_uninstall (categories->data, error))
        return FALSE;

      g_object_unref (categories->data);
      categories = g_slist_delete_link (categories, categories);
    }

  if (timing_key != NULL)
    gassoc_remove_everywhere (timing_key);

  return TRUE;
}
