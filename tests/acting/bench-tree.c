/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Inherited properties in a tree of GTK 4 widgets, beside the code that one would write by hand.
 *
 * An inherited property that is in use slows every widget's notifications. So each measurement that
 * notifies has a process to itself, and a baseline's never installs a category. The two sides
 * take turns, and a row shows the best of each. */

#include "bench.h"

#include <gassoc/gassoc-gtk.h>

#define FAN_OUT 10
#define N_PROCESSES 6U
#define N_ROUNDS 9

typedef enum
{
  BY_HAND,
  BY_KEY,
  BY_NAME,
  ELSEWHERE, /* only a widget outside the tree gets a value */
} Way;

typedef struct
{
  guint n_widgets;
  gboolean has_handlers;
  Way way;
} Work;

static GassocKey *key;
static GQuark quark;
static GParamSpec *native;
static GtkWidget *leaf;
static volatile int sink;

static void
start (Way way)
{
  g_autoptr (GassocCategory) category = NULL;

  gtk_init ();
  quark = g_quark_from_static_string ("bench-level");
  native = g_object_class_find_property (g_type_class_ref (GTK_TYPE_WIDGET), "name");
  if (way == BY_HAND)
    return;

  category = gassoc_category_new ("bench", GTK_TYPE_WIDGET);
  key = gassoc_category_add (category, "bench-level", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_set_inherited (category, "bench-level");
  gassoc_category_set_widget_tree (category);
  if (!gassoc_category_install (category, NULL))
    g_error ("Cannot install the category");
}

static void
hear (void)
{
  sink++;
}

/* Boxes of ten, with labels for leaves. */
static GtkWidget *
build_tree (guint n_widgets, const char *signal)
{
  GtkWidget **widgets = g_new0 (GtkWidget *, n_widgets);
  GtkWidget *root;

  for (guint i = 0; i < n_widgets; i++)
    {
      widgets[i] = i * FAN_OUT + 1 < n_widgets ? gtk_box_new (GTK_ORIENTATION_VERTICAL, 0)
                                               : gtk_label_new (NULL);
      if (i > 0)
        gtk_box_append (GTK_BOX (widgets[(i - 1) / FAN_OUT]), widgets[i]);
      if (signal != NULL)
        g_signal_connect (widgets[i], signal, hear, NULL);
    }

  root = g_object_ref_sink (widgets[0]);
  g_free (widgets);

  return root;
}

static int
read_by_hand (GtkWidget *widget)
{
  for (; widget != NULL; widget = gtk_widget_get_parent (widget))
    {
      gpointer value = g_object_get_qdata ((GObject *) widget, quark);

      if (value != NULL)
        return GPOINTER_TO_INT (value);
    }

  return 0;
}

BENCH_LOOP (read_inherited, sink = gassoc_get_int (leaf, key))
BENCH_LOOP (read_qdata, sink = read_by_hand (leaf))

static void
compare_reads (const char *work, guint depth)
{
  g_autoptr (GtkWidget) root = g_object_ref_sink (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  leaf = root;
  for (guint i = 0; i < depth; i++)
    {
      GtkWidget *child = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

      gtk_box_append (GTK_BOX (leaf), child);
      leaf = child;
    }

  gassoc_set_int (root, key, 1);
  g_object_set_qdata (G_OBJECT (root), quark, GINT_TO_POINTER (1));
  bench_compare (work, read_inherited, "gtk_widget_get_parent and qdata", read_qdata, 2);
}

static void
change_by_hand (GtkWidget *widget, int value)
{
  g_object_set_qdata ((GObject *) widget, quark, GINT_TO_POINTER (value));
  g_object_notify_by_pspec ((GObject *) widget, native);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    change_by_hand (child, value);
}

/* Each of the next two returns its best time for one widget. */

static double
measure_change (gpointer data)
{
  const Work *work = data;
  const char *signal = work->way == BY_HAND ? "notify::name" : "notify::bench-level";
  double best = G_MAXDOUBLE;
  GtkWidget *root;

  start (work->way);
  root = build_tree (work->n_widgets, work->has_handlers ? signal : NULL);

  for (int value = 1; value <= N_ROUNDS; value++)
    {
      double time = bench_now ();

      if (work->way == BY_HAND)
        change_by_hand (root, value);
      else if (work->way == BY_KEY)
        gassoc_set_int (root, key, value);
      else
        g_object_set (root, "bench-level", value, NULL);

      time = bench_now () - time;
      best = MIN (best, time);
    }

  if (work->has_handlers && sink != (int) work->n_widgets * N_ROUNDS)
    g_error ("Not every widget has heard of every change");

  return best / work->n_widgets;
}

static double
measure_building (gpointer data)
{
  const Work *work = data;
  double best = G_MAXDOUBLE;

  start (work->way);
  if (work->way == ELSEWHERE)
    g_object_set (build_tree (1, NULL), "bench-level", 1, NULL);

  for (guint i = 0; i < N_ROUNDS / 3; i++)
    {
      double time = bench_now ();

      g_object_unref (build_tree (work->n_widgets, NULL));
      time = bench_now () - time;
      best = MIN (best, time);
    }

  return best / work->n_widgets;
}

static void
compare (const char *name,
         double (*measure) (gpointer data),
         Work work,
         const char *baseline,
         double target)
{
  Work by_hand = { work.n_widgets, work.has_handlers, BY_HAND };
  double ours = G_MAXDOUBLE;
  double theirs = G_MAXDOUBLE;

  for (guint i = 0; i < (work.n_widgets > 10000 ? N_PROCESSES / 2 : N_PROCESSES); i++)
    {
      double our_time = bench_in_child (measure, &work);
      double their_time = bench_in_child (measure, &by_hand);

      ours = MIN (ours, our_time);
      theirs = MIN (theirs, their_time);
    }

  bench_report (name, ours, baseline, theirs, "ns", target);
}

int
main (void)
{
  const char *walk = "a walk with qdata and notify";

  bench_begin ("tree");

  compare ("change at the root, each of 10,000", measure_change, (Work){ 10000, FALSE, BY_KEY },
           walk, 1);
  compare ("  by g_object_set", measure_change, (Work){ 10000, FALSE, BY_NAME }, walk, 1);
  compare ("  each of 100,000", measure_change, (Work){ 100000, FALSE, BY_KEY }, walk, 1);
  compare ("the same with handlers, each of 10,000", measure_change, (Work){ 10000, TRUE, BY_KEY },
           walk, 1);
  compare ("  by g_object_set", measure_change, (Work){ 10000, TRUE, BY_NAME }, walk, 1);
  compare ("  each of 100,000", measure_change, (Work){ 100000, TRUE, BY_KEY }, walk, 1);
  compare ("build and destroy, each of 10,000: unused", measure_building,
           (Work){ 10000, FALSE, BY_KEY }, "no category", 0.9);
  compare ("  in use in another tree", measure_building, (Work){ 10000, FALSE, ELSEWHERE },
           "no category", BENCH_NO_TARGET);

  start (BY_KEY);
  compare_reads ("inherited read, 3 levels down", 3);
  compare_reads ("inherited read, 30 levels down", 30);

  return 0;
}
