/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What an override costs, and what is left after an uninstall. */

#include "bench.h"

#define N_ROUNDS 10000
#define N_BLOCKS 10
#define WITHIN_5_PERCENT (1 / 1.05)

typedef struct
{
  GObject parent;
  int number;
} Counter;

typedef struct
{
  GObjectClass parent_class;
  int (*step) (Counter *self, int by);
} CounterClass;

static GType base_type;
static CounterClass *base_class;
static int (*next_step) (Counter *self, int by);
static Counter *ours, *theirs;
static int number;

static int
step (Counter *self, int by)
{
  return self->number + by;
}

static int
step_by_override (Counter *self, int by)
{
  return next_step (self, by) + 1;
}

static int
step_by_subclass (Counter *self, int by)
{
  return base_class->step (self, by) + 1;
}

static void
set_number (GObject *object,
            guint id G_GNUC_UNUSED,
            const GValue *value,
            GParamSpec *pspec G_GNUC_UNUSED)
{
  ((Counter *) object)->number = g_value_get_int (value);
}

static void
get_number (GObject *object, guint id G_GNUC_UNUSED, GValue *value, GParamSpec *pspec G_GNUC_UNUSED)
{
  g_value_set_int (value, ((Counter *) object)->number);
}

static void
counter_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->set_property = set_number;
  G_OBJECT_CLASS (klass)->get_property = get_number;
  g_object_class_install_property (
      klass, 1, g_param_spec_int ("number", NULL, NULL, G_MININT, G_MAXINT, 0, G_PARAM_READWRITE));
  ((CounterClass *) klass)->step = step;
}

static void
wrapping_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  ((CounterClass *) klass)->step = step_by_subclass;
}

static GType
type_new (GType parent, GClassInitFunc class_init)
{
  static guint serial;
  g_autofree char *name = g_strdup_printf ("Counter%u", serial++);

  return g_type_register_static_simple (parent, name, sizeof (CounterClass), class_init,
                                        sizeof (Counter), NULL, G_TYPE_FLAG_NONE);
}

static Counter *
counter_of_new_type (void)
{
  return g_object_new (type_new (G_TYPE_OBJECT, counter_class_init), NULL);
}

#define DEFINE_LOOPS(side)                                                                     \
  BENCH_LOOP (call_##side, ((CounterClass *) G_OBJECT_GET_CLASS (side))->step (side, (int) i)) \
  BENCH_LOOP (set_##side, g_object_set (side, "number", (int) i, NULL))                        \
  BENCH_LOOP (get_##side, g_object_get (side, "number", &number, NULL))                        \
  BENCH_LOOP (make_##side, g_object_unref (g_object_new (G_OBJECT_TYPE (side), NULL)))

DEFINE_LOOPS (ours)
DEFINE_LOOPS (theirs)

/* How much a category has. Each has what the one before it has. */
typedef enum
{
  ONE_PROPERTY,
  WRAPPERS,
  EVERY_KIND,
  LISTED,
} Size;

static const char *const size_names[] = { "a property", "+ hook, override", "+ 4 more kinds",
                                          "+ listed" };

static void
do_nothing (GObject *object G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

static void
get_nothing (GObject *object G_GNUC_UNUSED,
             GValue *value G_GNUC_UNUSED,
             gpointer data G_GNUC_UNUSED)
{
}

static GassocCategory *
install (GType type, Size size)
{
  GassocCategory *category = gassoc_category_new ("app", type);

  gassoc_category_add (category, "app-text", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  if (size >= WRAPPERS)
    {
      gassoc_category_on_dispose (category, do_nothing, NULL, NULL);
      GASSOC_OVERRIDE (category, type, CounterClass, step, step_by_override, &next_step);
    }
  if (size >= EVERY_KIND)
    {
      gassoc_category_add_getter (category, "app-echo", G_TYPE_INT, get_nothing, NULL, NULL);
      gassoc_category_add_dependency (category, "app-echo", "number");
      gassoc_category_add_signal (category, "app-poke", 0, G_TYPE_NONE, 0);
      gassoc_category_add_method (category,
                                  gassoc_selector_intern ("app-step", G_TYPE_INT, 1, G_TYPE_INT),
                                  G_CALLBACK (step));
    }
  if (size >= LISTED)
    gassoc_category_set_listed (category, "app-text");

  bench_install (category);
  return category;
}

static void
uninstall (GassocCategory *category)
{
  g_autoptr (GError) error = NULL;

  if (!gassoc_category_uninstall (category, &error))
    g_error ("%s", error->message);
}

static void
come_and_go (Counter *owner, Size size, guint n_rounds)
{
  for (guint i = 0; i < n_rounds; i++)
    {
      GassocCategory *category = install (G_OBJECT_TYPE (owner), size);

      g_object_set (owner, "app-text", "text", NULL);
      uninstall (category);
    }
}

static void
time_override (void)
{
  const gsize n = 10000000;
  GassocCategory *category = install (type_new (base_type, NULL), WRAPPERS);
  double start, baseline;

  ours = g_object_new (gassoc_category_get_target (category), NULL);
  theirs = g_object_new (type_new (base_type, wrapping_class_init), NULL);

  start = bench_now ();
  call_theirs (n);
  baseline = (bench_now () - start) / (double) n;
  bench_compare ("call through an override (at most 1 ns more)", call_ours,
                 "the wrapper as a subclass", call_theirs, baseline / (baseline + 1));
  uninstall (category);
}

static void
time_afterwards (Size size)
{
  const char *const works[] = { "native set", "native get", "virtual call", "new and unref" };
  const BenchFunc loops[][2] = { { set_ours, set_theirs },
                                 { get_ours, get_theirs },
                                 { call_ours, call_theirs },
                                 { make_ours, make_theirs } };

  ours = counter_of_new_type ();
  theirs = counter_of_new_type ();
  come_and_go (ours, size, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (works); i++)
    {
      g_autofree char *work =
          g_strdup_printf ("%s after an uninstall%s", works[i], size == LISTED ? ", listed" : "");

      bench_compare (work, loops[i][0], "a twin class that had no category", loops[i][1],
                     WITHIN_5_PERCENT);
    }
}

static double
measure_kept_bytes (gpointer size)
{
  Counter *owner = counter_of_new_type ();
  double before;

  come_and_go (owner, GPOINTER_TO_INT (size), 10);
  before = bench_resident_bytes ();
  come_and_go (owner, GPOINTER_TO_INT (size), N_ROUNDS);

  return (bench_resident_bytes () - before) / N_ROUNDS;
}

/* The mean round of the fastest of a few blocks, which leaves out other programs' turns. */
static double
time_rounds (Counter *owner)
{
  const guint n = N_ROUNDS / 10 / N_BLOCKS;
  double best = G_MAXDOUBLE;

  for (guint i = 0; i < N_BLOCKS; i++)
    {
      double start = bench_now ();
      double time;

      come_and_go (owner, LISTED, n);
      time = (bench_now () - start) / n / 1e3;
      best = MIN (best, time);
    }

  return best;
}

static void
compare_rounds (void)
{
  Counter *owner = counter_of_new_type ();
  double first;

  /* A cold start would flatter the last rounds. */
  time_rounds (counter_of_new_type ());

  first = time_rounds (owner);
  come_and_go (owner, LISTED, N_ROUNDS / 10 * 8);
  bench_report ("round of all kinds: last 1,000 of 10,000", time_rounds (owner), "the first 1,000",
                first, "us", 0.8);
}

static double
measure_uninstall (gpointer n_owners)
{
  GassocCategory *category = install (base_type, ONE_PROPERTY);
  double start;

  for (gsize i = 0; i < GPOINTER_TO_SIZE (n_owners); i++)
    g_object_new (base_type, "app-text", "text", NULL);

  start = bench_now ();
  uninstall (category);

  return (bench_now () - start) / (double) GPOINTER_TO_SIZE (n_owners);
}

int
main (void)
{
  base_type = type_new (G_TYPE_OBJECT, counter_class_init);
  base_class = g_type_class_ref (base_type);

  bench_begin ("leaving");
  for (Size size = ONE_PROPERTY; size <= LISTED; size++)
    {
      g_autofree char *work = g_strconcat ("kept for each round: ", size_names[size], NULL);

      bench_report (work, bench_in_child (measure_kept_bytes, GINT_TO_POINTER (size)), "the limit",
                    2048, "B", 1);
    }

  bench_report ("uninstall, for each of 1,000,000 owners",
                bench_in_child (measure_uninstall, GSIZE_TO_POINTER (1000000)),
                "for each of 100,000",
                bench_in_child (measure_uninstall, GSIZE_TO_POINTER (100000)), "ns", 0.5);

  time_override ();
  time_afterwards (EVERY_KIND);
  time_afterwards (LISTED);
  compare_rounds ();

  return 0;
}
