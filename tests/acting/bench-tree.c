/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Inherited properties in a tree of GTK 4 widgets, beside the code that one would write by hand.
 *
 * An inherited property that is in use slows every widget's notifications. So each side of a row that
 * notifies has a process to itself, and a baseline's never installs a category. The two take turns
 * on one processor, so that whatever else the machine does slows both. */

#include "bench.h"

#include <gassoc/gassoc-gtk.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define FAN_OUT 10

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
  gboolean builds; /* the tree each time, and does not change it */
} Work;

static GassocKey *key;
static GQuark quark;
static GParamSpec *native;
static GtkWidget *leaf;
static volatile int sink;
static int our_channel;
static int their_channel;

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

static void
do_once (const Work *work, GtkWidget *root)
{
  static int value;

  sink = 0;
  if (work->builds)
    g_object_unref (build_tree (work->n_widgets, NULL));
  else if (work->way == BY_HAND)
    change_by_hand (root, ++value);
  else if (work->way == BY_KEY)
    gassoc_set_int (root, key, ++value);
  else
    g_object_set (root, "bench-level", ++value, NULL);

  if (work->has_handlers && sink != (int) work->n_widgets)
    g_error ("Not every widget has heard of the change");
}

/* Does @work as often as each message says, and answers when that is done. */
static void
serve (const Work *work, int channel)
{
  const char *signal = work->way == BY_HAND ? "notify::name" : "notify::bench-level";
  GtkWidget *root;
  gsize n;

  start (work->way);
  root = build_tree (work->builds ? 1 : work->n_widgets, work->has_handlers ? signal : NULL);
  if (work->way == ELSEWHERE)
    gassoc_set_int (root, key, 1);

  while (read (channel, &n, sizeof n) == sizeof n && n > 0)
    {
      for (gsize i = 0; i < n; i++)
        do_once (work, root);
      if (write (channel, &n, sizeof n) != sizeof n)
        break;
    }
}

static void
ask (int channel, gsize n)
{
  if (write (channel, &n, sizeof n) != sizeof n ||
      (n > 0 && read (channel, &n, sizeof n) != sizeof n))
    g_error ("A measurement failed");
}

static int
start_side (Work work)
{
  int ends[2];
  pid_t child;

  if (socketpair (AF_UNIX, SOCK_STREAM, 0, ends) != 0 || (child = fork ()) < 0)
    g_error ("Cannot start a process");

  if (child == 0)
    {
      close (ends[0]);
      serve (&work, ends[1]);
      _exit (0);
    }

  close (ends[1]);
  ask (ends[0], 1);

  return ends[0];
}

static void
end_side (int channel)
{
  ask (channel, 0);
  close (channel);
  wait (NULL);
}

static void
ask_ours (gsize n)
{
  ask (our_channel, n);
}

static void
ask_theirs (gsize n)
{
  ask (their_channel, n);
}

static void
compare (const char *name, Work work, const char *baseline, double target)
{
  double ours;
  double theirs;

  our_channel = start_side (work);
  work.way = BY_HAND;
  their_channel = start_side (work);

  bench_measure_both (ask_ours, ask_theirs, &ours, &theirs);
  bench_report (name, ours / work.n_widgets, baseline, theirs / work.n_widgets, "ns", target);

  end_side (our_channel);
  end_side (their_channel);
}

int
main (void)
{
  const char *walk = "a walk with qdata and notify";
  cpu_set_t processors;

  CPU_ZERO (&processors);
  CPU_SET (sched_getcpu (), &processors);
  sched_setaffinity (0, sizeof processors, &processors);

  bench_begin ("tree");

  compare ("change at the root, each of 10,000", (Work){ 10000, FALSE, BY_KEY, FALSE }, walk, 1);
  compare ("  by g_object_set", (Work){ 10000, FALSE, BY_NAME, FALSE }, walk, 1);
  compare ("  each of 100,000", (Work){ 100000, FALSE, BY_KEY, FALSE }, walk, 1);
  compare ("the same with handlers, each of 10,000", (Work){ 10000, TRUE, BY_KEY, FALSE }, walk, 1);
  compare ("  by g_object_set", (Work){ 10000, TRUE, BY_NAME, FALSE }, walk, 1);
  compare ("  each of 100,000", (Work){ 100000, TRUE, BY_KEY, FALSE }, walk, 1);
  compare ("build and destroy, each of 10,000: unused", (Work){ 10000, FALSE, BY_KEY, TRUE },
           "no category", 0.9);
  compare ("  in use in another tree", (Work){ 10000, FALSE, ELSEWHERE, TRUE }, "no category",
           BENCH_NO_TARGET);

  start (BY_KEY);
  compare_reads ("inherited read, 3 levels down", 3);
  compare_reads ("inherited read, 30 levels down", 30);

  return 0;
}
