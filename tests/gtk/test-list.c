/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Sorters, filters and list item factories that name injected properties. */

#include "badge.h"

typedef struct
{
  GtkBuilder *builder;
  GtkWidget *window;
  GtkWidget *pear;
} Fixture;

/* Labels whose order is neither that of their texts nor that of their counts. */
static GListModel *
badged_labels_new (void)
{
  static const struct
  {
    const char *text;
    int count;
  } badges[] = { { "pear", 10 }, { "apple", 9 }, { "plum", 0 } };
  GListStore *store = g_list_store_new (GTK_TYPE_LABEL);

  for (guint i = 0; i < G_N_ELEMENTS (badges); i++)
    {
      g_autoptr (GObject) label = test_widget_new (GTK_TYPE_LABEL);

      g_object_set (label, "test-text", badges[i].text, "test-count", badges[i].count, NULL);
      g_list_store_append (store, label);
    }

  return G_LIST_MODEL (store);
}

/* @xml describes "model", a list model over the badged labels. A list view shows its summaries. */
static void
set_up (Fixture *fixture, gconstpointer xml)
{
  g_autoptr (GListModel) labels = badged_labels_new ();
  g_autofree char *objects =
      g_strconcat (xml,
                   "<object class='GtkWindow' id='window'><child><object class='GtkListView'>"
                   "  <property name='model'><object class='GtkNoSelection'>"
                   "    <property name='model'>model</property>"
                   "  </object></property>"
                   "  <property name='factory'><object class='GtkBuilderListItemFactory'>"
                   "    <property name='bytes'><![CDATA[<interface><template class='GtkListItem'>"
                   "      <property name='child'><object class='GtkLabel'>"
                   "        <binding name='label'><lookup name='test-summary' type='GtkLabel'>"
                   "          <lookup name='item'>GtkListItem</lookup>"
                   "        </lookup></binding>"
                   "      </object></property>"
                   "    </template></interface>]]></property>"
                   "  </object></property>"
                   "</object></child></object>",
                   NULL);

  fixture->builder = test_build (objects);
  fixture->window = test_built (fixture->builder, "window");
  fixture->pear = g_list_model_get_item (labels, 0);

  g_object_set (test_built (fixture->builder, "model"), "model", labels, NULL);
  gtk_window_present (GTK_WINDOW (fixture->window));
}

static void
tear_down (Fixture *fixture, gconstpointer xml G_GNUC_UNUSED)
{
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  g_object_unref (fixture->builder);
  g_assert_finalize_object (fixture->pear);
}

static void
test_factory (Fixture *fixture, gconstpointer xml G_GNUC_UNUSED)
{
  test_wait_for_labels (fixture->window, "pear (10)|apple (9)|plum (0)");
  g_object_set (fixture->pear, "test-count", 11, NULL);
  test_wait_for_labels (fixture->window, "pear (11)|apple (9)|plum (0)");
}

static void
test_numeric_sorter (Fixture *fixture, gconstpointer xml G_GNUC_UNUSED)
{
  test_wait_for_labels (fixture->window, "plum (0)|apple (9)|pear (10)");

  /* A sorter does not watch its items, and the model keeps their keys until it is told of one. */
  g_object_set (fixture->pear, "test-count", 1, NULL);
  test_wait_for_labels (fixture->window, "plum (0)|apple (9)|pear (1)");
  g_list_model_items_changed (
      gtk_sort_list_model_get_model (test_built (fixture->builder, "model")), 0, 1, 1);
  test_wait_for_labels (fixture->window, "plum (0)|pear (1)|apple (9)");
}

static void
test_string_sorter (Fixture *fixture, gconstpointer xml G_GNUC_UNUSED)
{
  test_wait_for_labels (fixture->window, "apple (9)|pear (10)|plum (0)");
}

static void
test_stored_filter (Fixture *fixture, gconstpointer xml G_GNUC_UNUSED)
{
  gtk_string_filter_set_search (test_built (fixture->builder, "rule"), "l");
  test_wait_for_labels (fixture->window, "apple (9)|plum (0)");
}

static void
test_computed_filter (Fixture *fixture, gconstpointer xml G_GNUC_UNUSED)
{
  gtk_string_filter_set_search (test_built (fixture->builder, "rule"), "0)");
  test_wait_for_labels (fixture->window, "pear (10)|plum (0)");
}

#define MODEL(model_class, role, rule_class, property)                      \
  "<object class='" model_class "' id='model'><property name='" role "'>"   \
  "  <object class='" rule_class "' id='rule'><property name='expression'>" \
  "    <lookup name='" property "' type='GtkLabel'/>"                       \
  "  </property></object>"                                                  \
  "</property></object>"
#define SORTED(sorter, property) MODEL ("GtkSortListModel", "sorter", sorter, property)
#define FILTERED(property) MODEL ("GtkFilterListModel", "filter", "GtkStringFilter", property)
#define ADD(path, xml, test) g_test_add (path, Fixture, xml, set_up, test, tear_down)

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  test_badge_ensure ();

  ADD ("/list/factory", "<object class='GtkSortListModel' id='model'/>", test_factory);
  ADD ("/list/sorter/stored", SORTED ("GtkNumericSorter", "test-count"), test_numeric_sorter);
  ADD ("/list/sorter/computed", SORTED ("GtkStringSorter", "test-summary"), test_string_sorter);
  ADD ("/list/filter/stored", FILTERED ("test-text"), test_stored_filter);
  ADD ("/list/filter/computed", FILTERED ("test-summary"), test_computed_filter);

  return g_test_run ();
}
