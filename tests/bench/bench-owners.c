/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An owner's whole life, and how that scales. */

#include "bench.h"

#include <sys/resource.h>

#define MILLION ((gsize) 1000000)

typedef struct
{
  GObject *(*make) (void);
  gsize n_owners;
} Population;

static GassocKey *keys[3];
static GassocKey *int_keys[3];
static GassocKey *object_key;
static GQuark quarks[3];
static GObject *value;
static guint n_reads;

static GObject *
make_ours (void)
{
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);

  for (guint i = 0; i < 3; i++)
    gassoc_set (owner, keys[i], value, GASSOC_POLICY_ASSIGN);

  return owner;
}

static GObject *
make_theirs (void)
{
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);

  for (guint i = 0; i < 3; i++)
    g_object_set_qdata (owner, quarks[i], value);

  return owner;
}

static void
drop_qdata (gpointer data G_GNUC_UNUSED, GObject *owner)
{
  g_object_set_qdata (owner, quarks[0], NULL);
}

#define LIFE_LOOP(name, ...)                                                          \
  BENCH_LOOP (name, GObject *owner = g_object_new (G_TYPE_OBJECT, NULL); __VA_ARGS__; \
              g_object_unref (owner))

/* clang-format off */
BENCH_LOOP (life, g_object_unref (make_ours ()))
BENCH_LOOP (qdata_life, g_object_unref (make_theirs ()))
LIFE_LOOP (counting, for (guint k = 0; k < 3; k++) gassoc_set_int (owner, int_keys[k], 1))
LIFE_LOOP (retaining, gassoc_set (owner, object_key, value, GASSOC_POLICY_RETAIN))
LIFE_LOOP (qdata_retaining, g_object_set_qdata_full (owner, quarks[0], g_object_ref (value), g_object_unref))
LIFE_LOOP (qdata_disposing, g_object_set_qdata_full (owner, quarks[0], g_object_ref (value), g_object_unref);
                            g_object_weak_ref (owner, drop_qdata, NULL))
LIFE_LOOP (reading, gassoc_set (owner, keys[0], value, GASSOC_POLICY_ASSIGN);
                    for (guint k = 0; k < n_reads; k++) gassoc_get (owner, keys[0]))
LIFE_LOOP (qdata_reading, g_object_set_qdata (owner, quarks[0], value);
                          for (guint k = 0; k < n_reads; k++) g_object_get_qdata (owner, quarks[0]))
/* clang-format on */

/* The first value costs more than with qdata, and each read less. */
static void
compare_lives (void)
{
  n_reads = 10;
  bench_compare ("create, one set, ten reads, destroy", reading, "the same with qdata",
                 qdata_reading, BENCH_NO_TARGET);

  n_reads = 0;
  while (n_reads < 100 && bench_get_ratio (reading, qdata_reading) < 1)
    n_reads++;
  bench_note ("reads at which such a life breaks even", n_reads, "");
}

/* Without the kernel's time: in a virtual machine, what a fresh page costs depends on the host. */
static double
user_time (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);

  return (double) usage.ru_utime.tv_sec * 1e9 + (double) usage.ru_utime.tv_usec * 1e3;
}

/* Makes all the owners, then reads each, then destroys each. */
static double
time_per_owner (gpointer data)
{
  const Population *population = data;
  g_autofree GObject **owners = g_new (GObject *, population->n_owners);
  double start = user_time ();

  for (gsize i = 0; i < population->n_owners; i++)
    owners[i] = population->make ();
  for (gsize i = 0; i < population->n_owners; i++)
    if (population->make == make_ours)
      gassoc_get (owners[i], keys[1]);
    else
      g_object_get_qdata (owners[i], quarks[1]);
  for (gsize i = 0; i < population->n_owners; i++)
    g_object_unref (owners[i]);

  return (user_time () - start) / (double) population->n_owners;
}

static void
round_of_owners (void)
{
  time_per_owner (&(Population){ make_ours, MILLION / 10 });
}

static void
round_of_keys (void)
{
  static GassocKey *many[100];

  for (guint i = 0; i < 100000; i++)
    {
      GassocKey **key = &many[i % G_N_ELEMENTS (many)];

      if (*key == NULL)
        *key = gassoc_key_new ("many", G_TYPE_STRING);
      gassoc_set (value, *key, "a string", GASSOC_POLICY_COPY);
      gassoc_remove (value, *key);
    }
}

static double
growth_in_kilobytes (gpointer data)
{
  void (*const *round) (void) = data;
  double before = 0;

  for (guint i = 0; i < 50; i++)
    {
      if (i == 10)
        before = bench_resident_bytes ();
      (*round) ();
    }

  return (bench_resident_bytes () - before) / 1024;
}

static void
compare_populations (const char *work, gsize n_owners)
{
  double ours = G_MAXDOUBLE;
  double theirs = G_MAXDOUBLE;

  for (guint i = 0; i < 3; i++)
    {
      double our_cost = bench_in_child (time_per_owner, &(Population){ make_ours, n_owners });
      double their_cost = bench_in_child (time_per_owner, &(Population){ make_theirs, n_owners });

      ours = MIN (ours, our_cost);
      theirs = MIN (theirs, their_cost);
    }

  bench_report (work, ours, "the same with qdata", theirs, "ns", BENCH_NO_TARGET);
}

static double
time_walk (gpointer data)
{
  gsize n_owners = GPOINTER_TO_SIZE (data);
  GObject *last = value;
  double start;

  for (gsize i = 0; i < n_owners; i++)
    {
      GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);

      gassoc_set (owner, object_key, last, GASSOC_POLICY_RETAIN);
      last = owner;
    }

  start = bench_now ();
  g_strfreev (gassoc_debug_find_cycles ());
  g_free (gassoc_debug_to_dot ());

  return (bench_now () - start) / (double) n_owners;
}

int
main (void)
{
  void (*rounds[]) (void) = { round_of_owners, round_of_keys };

  bench_begin ("owners");

  for (guint i = 0; i < 3; i++)
    {
      g_autofree char *name = g_strdup_printf ("key-%u", i);

      keys[i] = gassoc_key_new (name, G_TYPE_POINTER);
      int_keys[i] = gassoc_key_new (name, G_TYPE_INT);
      quarks[i] = g_quark_from_string (name);
    }
  object_key = gassoc_key_new ("object", G_TYPE_OBJECT);
  value = g_object_new (G_TYPE_OBJECT, NULL);

  compare_lives ();
  bench_compare ("create, three ASSIGN sets, destroy", life, "the same with qdata", qdata_life,
                 0.9);
  bench_compare ("create, three int sets, destroy", counting, "the same with qdata", qdata_life,
                 BENCH_NO_TARGET);
  bench_compare ("create, RETAIN an object, destroy", retaining, "qdata, released at dispose too",
                 qdata_disposing, BENCH_NO_TARGET);
  bench_compare ("create, RETAIN an object, destroy", retaining, "qdata, released at finalize",
                 qdata_retaining, BENCH_NO_TARGET);

  compare_populations ("fill, read, destroy: 1 million owners", MILLION);
  compare_populations ("fill, read, destroy: 10 million owners", 10 * MILLION);

  bench_note ("growth over 40 rounds of 100,000 owners",
              bench_in_child (growth_in_kilobytes, &rounds[0]), "kB");
  bench_note ("growth over 40 rounds of set and remove",
              bench_in_child (growth_in_kilobytes, &rounds[1]), "kB");
  bench_note ("find_cycles, to_dot: each of 100,000 owners",
              bench_in_child (time_walk, GSIZE_TO_POINTER (MILLION / 10)), "ns");
  bench_note ("find_cycles, to_dot: each of 1 million",
              bench_in_child (time_walk, GSIZE_TO_POINTER (MILLION)), "ns");

  return 0;
}
