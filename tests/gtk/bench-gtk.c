/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Sorting files by an injected property beside the wrapper class that it replaces, and installing a
 * category under every widget class. Each measurement is made in a fresh process, with no
 * display. */

#include "bench.h"
#include "toolkit.h"

#define N_FILES 100000
#define N_RUNS 5

G_DECLARE_FINAL_TYPE (BenchRow, bench_row, BENCH, ROW, GObject)

struct _BenchRow
{
  GObject parent_instance;
  GFileInfo *info;
};

G_DEFINE_FINAL_TYPE (BenchRow, bench_row, G_TYPE_OBJECT)

enum
{
  PROP_SIZE = 1,
  PROP_NAME,
};

static void
get_size (GObject *info, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int64 (value, g_file_info_get_size ((GFileInfo *) info));
}

static void
get_name (GObject *info, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_string (value, g_file_info_get_display_name ((GFileInfo *) info));
}

static void
bench_row_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec G_GNUC_UNUSED)
{
  GObject *info = (GObject *) ((BenchRow *) object)->info;

  if (id == PROP_SIZE)
    get_size (info, value, NULL);
  else
    get_name (info, value, NULL);
}

static void
bench_row_finalize (GObject *object)
{
  g_object_unref (BENCH_ROW (object)->info);

  G_OBJECT_CLASS (bench_row_parent_class)->finalize (object);
}

static void
bench_row_class_init (BenchRowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = bench_row_get_property;
  object_class->finalize = bench_row_finalize;

  g_object_class_install_property (
      object_class, PROP_SIZE,
      g_param_spec_int64 ("bench-size", NULL, NULL, 0, G_MAXINT64, 0, G_PARAM_READABLE));
  g_object_class_install_property (
      object_class, PROP_NAME,
      g_param_spec_string ("bench-name", NULL, NULL, NULL, G_PARAM_READABLE));
}

static void
bench_row_init (BenchRow *self G_GNUC_UNUSED)
{
}

GASSOC_DEFINE_CATEGORY (BenchInfo, bench_info, "bench", G_TYPE_FILE_INFO)
{
  gassoc_category_add_getter (category, "bench-size", G_TYPE_INT64, get_size, NULL, NULL);
  gassoc_category_add_getter (category, "bench-name", G_TYPE_STRING, get_name, NULL, NULL);
}

static GListModel *
files_new (void)
{
  GListStore *files = g_list_store_new (G_TYPE_FILE_INFO);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < N_FILES; i++)
    {
      g_autoptr (GFileInfo) info = g_file_info_new ();
      g_autofree char *name = g_strdup_printf ("file-%08x.txt", g_rand_int (random));

      g_file_info_set_display_name (info, name);
      g_file_info_set_size (info, g_rand_int (random));
      g_list_store_append (files, info);
    }

  return G_LIST_MODEL (files);
}

static gpointer
wrap (gpointer info, gpointer data G_GNUC_UNUSED)
{
  BenchRow *row = g_object_new (bench_row_get_type (), NULL);

  row->info = info;

  return row;
}

/* How a live list, such as a GtkDirectoryList, is wrapped. */
static GListModel *
wrap_on_demand (GListModel *files)
{
  return G_LIST_MODEL (gtk_map_list_model_new (files, wrap, NULL, NULL));
}

static GListModel *
wrap_all (GListModel *files)
{
  GListStore *rows = g_list_store_new (bench_row_get_type ());

  for (guint i = 0; i < N_FILES; i++)
    {
      g_autoptr (BenchRow) row = wrap (g_list_model_get_item (files, i), NULL);

      g_list_store_append (rows, row);
    }

  return G_LIST_MODEL (rows);
}

static GListModel *
inject (GListModel *files)
{
  bench_info_ensure ();

  return files;
}

typedef struct
{
  const char *property;
  double (*meter) (void);
  GListModel *(*give_properties) (GListModel *files);
} Sort;

/* What the meter gains from a list of files to a sorted one. */
static double
measure_sort (gpointer data)
{
  const Sort *sort = data;
  GListModel *model = files_new ();
  g_autoptr (GtkSortListModel) sorted = NULL;
  g_autoptr (GObject) first = NULL;
  GtkExpression *expression;
  GtkSorter *sorter;
  double before;

  g_type_class_ref (GTK_TYPE_SORT_LIST_MODEL);
  before = sort->meter ();

  model = sort->give_properties (model);
  first = g_list_model_get_item (model, 0);
  expression = gtk_property_expression_new (G_OBJECT_TYPE (first), NULL, sort->property);
  sorter = gtk_expression_get_value_type (expression) == G_TYPE_STRING
               ? GTK_SORTER (gtk_string_sorter_new (expression))
               : GTK_SORTER (gtk_numeric_sorter_new (expression));
  sorted = gtk_sort_list_model_new (model, sorter);
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (sorted)), ==, N_FILES);

  return sort->meter () - before;
}

static double
best_of_runs (double (*measure) (gpointer), gpointer data)
{
  double best = G_MAXDOUBLE;

  for (guint i = 0; i < N_RUNS; i++)
    {
      double cost = bench_in_child (measure, data);

      best = MIN (best, cost);
    }

  return best;
}

static void
compare_sorts (const char *work,
               const char *property,
               double (*meter) (void),
               double scale,
               const char *unit)
{
  double ours = best_of_runs (measure_sort, &(Sort){ property, meter, inject }) / scale;
  double mapped = best_of_runs (measure_sort, &(Sort){ property, meter, wrap_on_demand }) / scale;
  double stored = best_of_runs (measure_sort, &(Sort){ property, meter, wrap_all }) / scale;

  bench_report (work, ours, "wrappers from a GtkMapListModel", mapped, unit, BENCH_NO_TARGET);
  bench_report (work, ours, "wrappers in a GListStore", stored, unit, BENCH_NO_TARGET);
}

static void
get_greyed (GObject *widget, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_boolean (value, !gtk_widget_get_sensitive (GTK_WIDGET (widget)));
}

static double
measure_install (gpointer data G_GNUC_UNUSED)
{
  g_autoptr (GassocCategory) category = NULL;
  g_autoptr (GError) error = NULL;
  double start;

  test_initialise_gtk_classes ();

  start = bench_now ();
  category = gassoc_category_new ("bench", GTK_TYPE_WIDGET);
  gassoc_category_add (category, "bench-count", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add_getter (category, "bench-greyed", G_TYPE_BOOLEAN, get_greyed, NULL, NULL);
  gassoc_category_add_dependency (category, "bench-greyed", "sensitive");
  gassoc_category_add_signal (category, "bench-poked", 0, G_TYPE_NONE, 0);
  gassoc_category_add_method (category, gassoc_selector_intern ("bench-redraw", G_TYPE_NONE, 0),
                              G_CALLBACK (gtk_widget_queue_draw));
  gassoc_category_install (category, &error);
  g_assert_no_error (error);

  return bench_now () - start;
}

int
main (void)
{
  bench_begin ("gtk");

  compare_sorts ("sort 100,000 GFileInfo by size", "bench-size", bench_now, 1e6, "ms");
  compare_sorts ("sort 100,000 GFileInfo by name", "bench-name", bench_now, 1e6, "ms");
  compare_sorts ("memory of sorting by size, for each item", "bench-size", bench_resident_bytes,
                 N_FILES, "B");
  bench_note ("install on GtkWidget, every GTK class ready",
              best_of_runs (measure_install, NULL) / 1e3, "us");

  return 0;
}
