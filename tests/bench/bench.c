/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The method: the two sides of a row take turns for 21 rounds of about 10 ms, and the row shows the
 * median of each. Speed is the baseline's time over gassoc's, so more than 1x is faster. */

#include "bench.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define ROUNDS 21
#define ROUND_NS 1e7

void
bench_begin (const char *section)
{
  g_print ("## %s (GLib %u.%u.%u)\n", section, glib_major_version, glib_minor_version,
           glib_micro_version);
  g_print ("| %-44s | %11s | %-36s | %11s | %7s | %-11s |\n", "Work", "gassoc", "Baseline", "",
           "Ratio", "Target");
  g_print ("| --- | ---: | --- | ---: | ---: | --- |\n");
}

double
bench_now (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);

  return (double) now.tv_sec * 1e9 + (double) now.tv_nsec;
}

static double
time_per_operation (BenchFunc func, gsize n)
{
  double start = bench_now ();

  func (n);

  return (bench_now () - start) / (double) n;
}

static gsize
calibrate (BenchFunc func)
{
  gsize n = 1;

  /* Twice, so that one slow start does not end it. */
  for (guint pass = 0; pass < 2; pass++)
    while (time_per_operation (func, n) * (double) n < ROUND_NS / 2)
      n *= 2;

  return 2 * n;
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
median (double *times)
{
  qsort (times, ROUNDS, sizeof *times, compare_doubles);

  return times[ROUNDS / 2];
}

void
bench_measure_both (BenchFunc ours, BenchFunc theirs, double *our_time, double *their_time)
{
  gsize n_ours = calibrate (ours);
  gsize n_theirs = calibrate (theirs);
  double our_times[ROUNDS];
  double their_times[ROUNDS];

  for (guint i = 0; i < ROUNDS; i++)
    {
      our_times[i] = time_per_operation (ours, n_ours);
      their_times[i] = time_per_operation (theirs, n_theirs);
    }

  *our_time = median (our_times);
  *their_time = median (their_times);
}

void
bench_compare (const char *work,
               BenchFunc ours,
               const char *baseline,
               BenchFunc theirs,
               double target)
{
  double our_time;
  double their_time;

  bench_measure_both (ours, theirs, &our_time, &their_time);
  bench_report (work, our_time, baseline, their_time, "ns", target);
}

/* The ratio that bench_compare() would print. */
double
bench_get_ratio (BenchFunc ours, BenchFunc theirs)
{
  double our_time;
  double their_time;

  bench_measure_both (ours, theirs, &our_time, &their_time);
  return their_time / our_time;
}

/* Prints a row of two costs. @target is the least ratio of the baseline's to ours. */
void
bench_report (const char *work,
              double ours,
              const char *baseline,
              double theirs,
              const char *unit,
              double target)
{
  g_autofree char *verdict =
      target > 0 ? g_strdup_printf ("%.2fx%s", target, theirs / ours >= target ? "" : " MISS")
                 : g_strdup ("");

  g_print ("| %-44s | %8.1f %-2s | %-36s | %8.1f %-2s | %6.2fx | %-11s |\n", work, ours, unit,
           baseline, theirs, unit, theirs / ours, verdict);
}

/* Prints a row that has no baseline. */
void
bench_note (const char *work, double figure, const char *unit)
{
  g_print ("| %-44s | %8.1f %-2s | %-36s | %11s | %7s | %-11s |\n", work, figure, unit, "", "", "",
           "");
}

/* Measures in a copy of this process, so that no measurement inherits another's heap. */
double
bench_in_child (double (*measure) (gpointer data), gpointer data)
{
  double result = 0;
  int ends[2];
  pid_t child;

  if (pipe (ends) != 0 || (child = fork ()) < 0)
    g_error ("Cannot start a process");

  if (child == 0)
    {
      result = measure (data);
      _exit (write (ends[1], &result, sizeof result) != sizeof result);
    }

  close (ends[1]);
  if (read (ends[0], &result, sizeof result) != sizeof result)
    g_error ("A measurement failed");
  close (ends[0]);
  waitpid (child, NULL, 0);

  return result;
}

/* Memory that the process has really touched, less the files that it has mapped. */
double
bench_resident_bytes (void)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) pages = NULL;

  if (!g_file_get_contents ("/proc/self/statm", &text, NULL, NULL))
    g_error ("Cannot read the memory in use");

  pages = g_strsplit (text, " ", -1);

  return (g_ascii_strtod (pages[1], NULL) - g_ascii_strtod (pages[2], NULL)) *
         (double) sysconf (_SC_PAGESIZE);
}

/* An instance of a subclass of GObject that has not been seen before. */
GObject *
bench_object_of_new_type (void)
{
  static guint serial;
  g_autofree char *name = g_strdup_printf ("BenchSubclass%u", serial++);

  return g_object_new (g_type_register_static_simple (G_TYPE_OBJECT, name, sizeof (GObjectClass),
                                                      NULL, sizeof (GObject), NULL,
                                                      G_TYPE_FLAG_NONE),
                       NULL);
}

/* Takes the category over. */
void
bench_install (GassocCategory *category)
{
  g_autoptr (GError) error = NULL;

  if (!gassoc_category_install (category, &error))
    g_error ("%s", error->message);
  g_object_unref (category);
}
