/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc.h>

/* Does its operation @n times. */
typedef void (*BenchFunc) (gsize n);

/* Defines a BenchFunc whose operation may use the counter `i`. */
#define BENCH_LOOP(name, ...)     \
  static void name (gsize n)      \
  {                               \
    for (gsize i = 0; i < n; i++) \
      {                           \
        __VA_ARGS__;              \
      }                           \
  }

#define BENCH_NO_TARGET 0.0

void bench_begin (const char *section);
void bench_compare (const char *work,
                    BenchFunc ours,
                    const char *baseline,
                    BenchFunc theirs,
                    double target);
void bench_measure_both (BenchFunc ours, BenchFunc theirs, double *our_time, double *their_time);
double bench_get_ratio (BenchFunc ours, BenchFunc theirs);
void bench_report (const char *work,
                   double ours,
                   const char *baseline,
                   double theirs,
                   const char *unit,
                   double target);
void bench_note (const char *work, double figure, const char *unit);
double bench_in_child (double (*measure) (gpointer data), gpointer data);
double bench_resident_bytes (void);
double bench_now (void);
GObject *bench_object_of_new_type (void);
void bench_install (GassocCategory *category);
