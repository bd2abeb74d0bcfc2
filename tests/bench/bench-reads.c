/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "bench.h"

#define MAX_KEYS 12345

static GassocKey *keys[MAX_KEYS + 1];
static GQuark quarks[MAX_KEYS + 1];
static GassocKey *key;
static GQuark quark;
static GType owner_type = G_TYPE_OBJECT;
static GObject *ours;
static GObject *theirs;

/* A sequence of owners or keys that repeats, and carries on from round to round. */
static gpointer *our_sequence;
static gpointer *their_sequence;
static gsize sequence_length;

#define SEQUENCE_LOOP(name, sequence, ...) \
  static void name (gsize n)               \
  {                                        \
    static gsize position;                 \
    gpointer *items = sequence;            \
    gsize length = sequence_length;        \
    gsize at = position % length;          \
                                           \
    for (gsize i = 0; i < n; i++)          \
      {                                    \
        gpointer item = items[at];         \
                                           \
        at = at + 1 < length ? at + 1 : 0; \
        __VA_ARGS__;                       \
      }                                    \
    position = at;                         \
  }

/* It returns its argument. Volatile, or the compiler would know that the call can be left out. */
static volatile GHashFunc empty_function = g_direct_hash;

BENCH_LOOP (empty_call, empty_function (ours))
BENCH_LOOP (get, gassoc_get (ours, key))
BENCH_LOOP (get_int, gassoc_get_int (ours, key))
BENCH_LOOP (has, gassoc_has (ours, key))
BENCH_LOOP (get_qdata, g_object_get_qdata (theirs, quark))
SEQUENCE_LOOP (get_keys, our_sequence, gassoc_get (ours, item))
SEQUENCE_LOOP (get_quarks, their_sequence, g_object_get_qdata (theirs, GPOINTER_TO_UINT (item)))
SEQUENCE_LOOP (get_owners, our_sequence, gassoc_get (item, key))
SEQUENCE_LOOP (get_qdata_owners, their_sequence, g_object_get_qdata (item, quark))

static GObject *
owner_new (guint n_keys, gboolean use_qdata)
{
  GObject *owner = g_object_new (owner_type, NULL);

  for (guint i = 0; i < n_keys; i++)
    if (use_qdata)
      g_object_set_qdata (owner, quarks[i], owner);
    else
      gassoc_set (owner, keys[i], owner, GASSOC_POLICY_ASSIGN);

  return owner;
}

static void
prepare (guint n_keys, guint wanted)
{
  g_clear_object (&ours);
  g_clear_object (&theirs);
  ours = owner_new (n_keys, FALSE);
  theirs = owner_new (n_keys, TRUE);
  key = keys[wanted];
  quark = quarks[wanted];
}

static void
start_sequences (gsize length)
{
  sequence_length = length;
  our_sequence = g_renew (gpointer, our_sequence, length);
  their_sequence = g_renew (gpointer, their_sequence, length);
}

static void
shuffle (gpointer *items)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (gsize i = sequence_length - 1; i > 0; i--)
    {
      gsize j = (gsize) g_rand_int_range (rand, 0, (gint32) i + 1);
      gpointer swap = items[i];

      items[i] = items[j];
      items[j] = swap;
    }
}

static void
compare_keys (guint n_keys, double target)
{
  g_autofree char *work = g_strdup_printf ("get: each of %u keys, shuffled", n_keys);

  prepare (n_keys, 0);
  start_sequences (n_keys);
  for (guint i = 0; i < n_keys; i++)
    {
      our_sequence[i] = keys[i];
      their_sequence[i] = GUINT_TO_POINTER (quarks[i]);
    }
  shuffle (our_sequence);
  shuffle (their_sequence);

  bench_compare (work, get_keys, "g_object_get_qdata", get_quarks, target);
}

typedef struct
{
  gsize n_owners;
  gsize n_read;
  double target;
} Population;

static double
compare_population (gpointer data)
{
  const Population *population = data;
  gsize n_owners = population->n_owners;
  gsize n_read = population->n_read;
  g_autofree char *work =
      g_strdup_printf ("get: %" G_GSIZE_FORMAT " of %" G_GSIZE_FORMAT " %s, shuffled", n_read,
                       n_owners, owner_type == G_TYPE_OBJECT ? "owners" : "large owners");

  prepare (0, 1);
  start_sequences (n_owners);
  for (gsize i = 0; i < n_owners; i++)
    our_sequence[i] = owner_new (3, FALSE);
  for (gsize i = 0; i < n_owners; i++)
    their_sequence[i] = owner_new (3, TRUE);
  sequence_length = n_read;
  shuffle (our_sequence);
  shuffle (their_sequence);

  bench_compare (work, get_owners, "g_object_get_qdata", get_qdata_owners, population->target);

  return 0;
}

/* In a process of its own, since the owners that one row frees would scatter those of the next. */
static void
compare_owners (gsize n_owners, gsize n_read, double target)
{
  bench_in_child (compare_population, &(Population){ n_owners, n_read, target });
}

static void
compare_types (gsize n_types)
{
  g_autofree char *work =
      g_strdup_printf ("get: absent, owners of %" G_GSIZE_FORMAT " types", n_types);

  prepare (0, 2);
  start_sequences (n_types);
  for (gsize i = 0; i < n_types; i++)
    our_sequence[i] = their_sequence[i] = bench_object_of_new_type ();

  bench_compare (work, get_owners, "g_object_get_qdata", get_qdata_owners, 6);
}

int
main (void)
{
  bench_begin ("reads");

  for (guint i = 0; i <= MAX_KEYS; i++)
    {
      g_autofree char *name = g_strdup_printf ("key-%u", i);

      keys[i] = gassoc_key_new (name, G_TYPE_POINTER);
      quarks[i] = g_quark_from_string (name);
    }

  prepare (1, 0);
  bench_compare ("the floor: an empty call into a library", empty_call, "g_object_get_qdata",
                 get_qdata, BENCH_NO_TARGET);
  bench_compare ("get: 1 key", get, "g_object_get_qdata", get_qdata, 6);
  bench_compare ("has: 1 key", has, "g_object_get_qdata", get_qdata, BENCH_NO_TARGET);
  prepare (3, 2);
  bench_compare ("get: the last of 3 keys", get, "g_object_get_qdata", get_qdata, 6);
  prepare (3, MAX_KEYS);
  bench_compare ("get: absent among 3 keys", get, "g_object_get_qdata", get_qdata, 6);
  prepare (0, MAX_KEYS);
  bench_compare ("get: absent, no keys", get, "g_object_get_qdata", get_qdata, 6);

  prepare (1, 0);
  key = gassoc_key_new ("int", G_TYPE_INT);
  gassoc_remove_all (ours);
  gassoc_set_int (ours, key, 1);
  bench_compare ("get: int", get_int, "g_object_get_qdata", get_qdata, 6);

  compare_types (5);
  compare_keys (5, BENCH_NO_TARGET);
  compare_keys (16, 4);
  compare_keys (77, 4);
  compare_keys (1000, 4);
  compare_keys (MAX_KEYS, BENCH_NO_TARGET);
  compare_owners (4000, 4000, 4);
  compare_owners (60000, 60000, BENCH_NO_TARGET);
  compare_owners (500000, 4096, 4);
  compare_owners (500000, 500000, 2);

  /* As large as a widget. */
  owner_type = g_type_register_static_simple (G_TYPE_OBJECT, "BenchLarge", sizeof (GObjectClass),
                                              NULL, 1100, NULL, G_TYPE_FLAG_NONE);
  compare_owners (4000, 4000, 4);
  compare_owners (200000, 200000, BENCH_NO_TARGET);

  return 0;
}
