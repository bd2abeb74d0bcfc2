/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Resident bytes for each owner, beside the same owners with qdata. */

#include "bench.h"

#include <malloc.h>
#include <string.h>

#define MAX_VALUES 1000
#define TOTAL_BYTES 100e6

typedef struct
{
  gsize instance_size;
  guint n_values;
  gboolean uses_qdata;
} Population;

static GassocKey *keys[MAX_VALUES];
static GQuark quarks[MAX_VALUES];

static GObject *
owner_new (GType type, const Population *population)
{
  GObject *owner = g_object_new (type, NULL);

  for (guint i = 0; i < population->n_values; i++)
    if (population->uses_qdata)
      g_object_set_qdata (owner, quarks[i], owner);
    else
      gassoc_set (owner, keys[i], owner, GASSOC_POLICY_ASSIGN);

  return owner;
}

static GType
register_owner_type (const Population *population)
{
  return g_type_register_static_simple (G_TYPE_OBJECT, "BenchOwner", sizeof (GObjectClass), NULL,
                                        population->instance_size, NULL, G_TYPE_FLAG_NONE);
}

static double
bytes_per_owner (gpointer data)
{
  const Population *population = data;
  gsize n_owners = (gsize) (TOTAL_BYTES /
                            (double) (100 + population->instance_size + 32 * population->n_values));
  GType type = register_owner_type (population);
  double before;

  owner_new (type, population);
  before = bench_resident_bytes ();
  for (gsize i = 0; i < n_owners; i++)
    owner_new (type, population);

  return (bench_resident_bytes () - before) / (double) n_owners;
}

static double
bytes_left_per_owner (gpointer data)
{
  const gsize n_owners = 2000000;
  const Population *population = data;
  GType type = register_owner_type (population);
  double before = bench_resident_bytes ();
  GObject **owners = g_new (GObject *, n_owners);

  for (gsize i = 0; i < n_owners; i++)
    owners[i] = owner_new (type, population);
  for (gsize i = 0; i < n_owners; i++)
    g_object_unref (owners[i]);

  g_free (owners);
  malloc_trim (0);

  return (bench_resident_bytes () - before) / (double) n_owners;
}

/* The promise: 128 bytes more than qdata, or half of what qdata adds if that is more, and a
 * sixteenth of the instance. */
static void
compare (const char *allocator, gsize instance_size, guint n_values)
{
  g_autofree char *work =
      g_strdup_printf ("%s%" G_GSIZE_FORMAT "-byte owner, %u value%s", allocator, instance_size,
                       n_values, n_values > 1 ? "s" : "");
  double ours = bench_in_child (bytes_per_owner, &(Population){ instance_size, n_values, FALSE });
  double theirs = bench_in_child (bytes_per_owner, &(Population){ instance_size, n_values, TRUE });
  double bare = bench_in_child (bytes_per_owner, &(Population){ instance_size, 0, TRUE });
  double allowed = theirs + MAX (128, (theirs - bare) / 2) + (double) instance_size / 16;

  bench_report (work, ours, "the same with qdata", theirs, "B",
                *allocator == '\0' ? theirs / allowed : BENCH_NO_TARGET);
}

static void
compare_under (const char *program, const char *library)
{
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "LD_PRELOAD", library, TRUE);
  g_autofree char *label = g_strndup (library + strlen ("lib"), strcspn (library + 3, "_."));
  g_autofree char *complaint = NULL;
  g_autofree char *rows = NULL;
  const char *argv[] = { program, label, NULL };

  /* The loader goes on without a library that is missing, but says so. */
  if (!g_spawn_sync (NULL, (char **) argv, environment, G_SPAWN_DEFAULT, NULL, NULL, &rows,
                     &complaint, NULL, NULL) ||
      *complaint != '\0')
    g_error ("Cannot run under %s", library);

  g_print ("%s", rows);
}

int
main (int argc, char **argv)
{
  static const guint counts[] = { 1, 3, 4, 8, 9, 16, 17, 33, 40, 65, 100, 129, 1000 };

  for (guint i = 0; i < MAX_VALUES; i++)
    {
      g_autofree char *name = g_strdup_printf ("key-%u", i);

      keys[i] = gassoc_key_new (name, G_TYPE_POINTER);
      quarks[i] = g_quark_from_string (name);
    }

  if (argc > 1)
    {
      g_autofree char *allocator = g_strconcat (argv[1], ": ", NULL);

      compare (allocator, sizeof (GObject), 1);
      compare (allocator, sizeof (GObject), 3);
      compare (allocator, 1100, 1);
      return 0;
    }

  bench_begin ("memory");

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++)
    compare ("", sizeof (GObject), counts[i]);
  compare ("", 200, 1);
  compare ("", 1100, 1);
  compare ("", 1100, 4);

  bench_note ("left by each of 2 million dead owners",
              bench_in_child (bytes_left_per_owner, &(Population){ sizeof (GObject), 1, FALSE }),
              "B");

  compare_under (argv[0], "libjemalloc.so.2");
  compare_under (argv[0], "libtcmalloc_minimal.so.4");
  compare_under (argv[0], "libmimalloc.so.2");

  return 0;
}
