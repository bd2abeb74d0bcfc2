/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Work that must take time in proportion to its size, and must not hold other threads up. */

#include "bench.h"

#include <stdatomic.h>

#define MAX_CLASSES 10000
#define N_WALKED 1000000

static void
get_nothing (GObject *object G_GNUC_UNUSED,
             GValue *value G_GNUC_UNUSED,
             gpointer data G_GNUC_UNUSED)
{
}

/* One write, whose notification goes down a chain of dependents. */
static double
time_chain (gpointer data)
{
  guint length = GPOINTER_TO_UINT (data);
  g_autoptr (GObject) object = bench_object_of_new_type ();
  GassocCategory *category = gassoc_category_new ("app", G_OBJECT_TYPE (object));
  GassocKey *key = gassoc_category_add (category, "app-0", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  double start;

  for (guint i = 1; i <= length; i++)
    {
      g_autofree char *name = g_strdup_printf ("app-%u", i);
      g_autofree char *source = g_strdup_printf ("app-%u", i - 1);

      gassoc_category_add_getter (category, name, G_TYPE_INT, get_nothing, NULL, NULL);
      gassoc_category_add_dependency (category, name, source);
    }
  bench_install (category);
  gassoc_set_int (object, key, 1);

  start = bench_now ();
  gassoc_set_int (object, key, 2);

  return (bench_now () - start) / length;
}

/* Each class gets the method from a category of its own, and is then asked for it. */
static double
time_selector (gpointer data)
{
  guint n_classes = GPOINTER_TO_UINT (data);
  GassocSelector *selector = gassoc_selector_intern ("app-method", G_TYPE_NONE, 0);
  static GType types[MAX_CLASSES];
  double start;

  for (guint i = 0; i < n_classes; i++)
    {
      g_autoptr (GObject) object = bench_object_of_new_type ();

      types[i] = G_OBJECT_TYPE (object);
    }

  start = bench_now ();
  for (guint i = 0; i < n_classes; i++)
    {
      GassocCategory *category = gassoc_category_new ("app", types[i]);

      gassoc_category_add_method (category, selector, G_CALLBACK (get_nothing));
      bench_install (category);
      gassoc_lookup_method (types[i], selector);
    }

  return (bench_now () - start) / n_classes;
}

static atomic_bool is_walking;

static gpointer
walk (gpointer data G_GNUC_UNUSED)
{
  g_strfreev (gassoc_debug_find_cycles ());
  is_walking = FALSE;

  return NULL;
}

/* The longest that an owner's last unref takes while another thread walks, in microseconds. */
static double
longest_stall (gpointer data G_GNUC_UNUSED)
{
  GassocKey *key = gassoc_key_new ("walked", G_TYPE_INT);
  g_autofree GObject **owners = g_new (GObject *, N_WALKED);
  double longest = 0;
  GThread *walker;

  for (gsize i = 0; i < N_WALKED; i++)
    gassoc_set_int (owners[i] = g_object_new (G_TYPE_OBJECT, NULL), key, 1);

  is_walking = TRUE;
  walker = g_thread_new ("walker", walk, NULL);
  for (gsize i = 0; is_walking; i = (i + 7919) % N_WALKED)
    {
      double start = bench_now ();

      g_object_unref (owners[i]);
      start = bench_now () - start;
      longest = MAX (longest, start);
      gassoc_set_int (owners[i] = g_object_new (G_TYPE_OBJECT, NULL), key, 1);
    }
  g_thread_join (walker);

  return longest / 1e3;
}

/* The best of three, since the kernel may take the processor away at any time. */
static void
note (const char *work, double (*measure) (gpointer), guint size, const char *unit)
{
  double best = G_MAXDOUBLE;

  for (guint i = 0; i < 3; i++)
    {
      double figure = bench_in_child (measure, GUINT_TO_POINTER (size));

      best = MIN (best, figure);
    }

  bench_note (work, best, unit);
}

int
main (void)
{
  bench_begin ("scale");

  note ("notify each of 1,000 chained dependents", time_chain, 1000, "ns");
  note ("notify each of 10,000 chained dependents", time_chain, 10000, "ns");
  note ("one selector, on each of 1,000 classes", time_selector, 1000, "ns");
  note ("one selector, on each of 10,000 classes", time_selector, MAX_CLASSES, "ns");
  note ("longest unref during a walk of 1 million", longest_stall, 0, "us");

  return 0;
}
