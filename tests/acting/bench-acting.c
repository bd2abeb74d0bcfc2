/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Change callbacks and the typed macros. */

#include "bench.h"

#define KEEP(value) __asm__ volatile ("" : : "g"(value) : "memory")

G_DECLARE_FINAL_TYPE (BenchDial, bench_dial, BENCH, DIAL, GObject)

struct _BenchDial
{
  GObject parent_instance;
  int level;
};

G_DEFINE_FINAL_TYPE (BenchDial, bench_dial, G_TYPE_OBJECT)

typedef struct
{
  int level;
} DialState;

static GParamSpec *level_pspec;
static BenchDial *dial;
static BenchDial *native_dial;
static GQuark quark;
static guint n_calls;

static void
bench_dial_set_property (GObject *object,
                         guint id G_GNUC_UNUSED,
                         const GValue *value,
                         GParamSpec *pspec G_GNUC_UNUSED)
{
  ((BenchDial *) object)->level = g_value_get_int (value);
}

static void
bench_dial_get_property (GObject *object,
                         guint id G_GNUC_UNUSED,
                         GValue *value,
                         GParamSpec *pspec G_GNUC_UNUSED)
{
  g_value_set_int (value, ((BenchDial *) object)->level);
}

static void
bench_dial_class_init (BenchDialClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = bench_dial_set_property;
  object_class->get_property = bench_dial_get_property;

  level_pspec = g_param_spec_int ("level", NULL, NULL, G_MININT, G_MAXINT, 0,
                                  G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, 2, (GParamSpec *[]){ NULL, level_pspec });
}

static void
bench_dial_init (BenchDial *self G_GNUC_UNUSED)
{
}

static void
count_notify (void)
{
  n_calls++;
}

static void
count_change (GObject *object G_GNUC_UNUSED,
              const GValue *old_value G_GNUC_UNUSED,
              const GValue *new_value G_GNUC_UNUSED,
              gpointer data G_GNUC_UNUSED)
{
  n_calls++;
}

GASSOC_DEFINE_CATEGORY (BenchTuning, tuning, "bench", bench_dial_get_type ())
{
  gassoc_category_add (category, "bench-level", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_on_changed (category, "bench-level", count_change, NULL, NULL);
}

GASSOC_DEFINE_ACCESSORS (tuning, level, "bench-level", BenchDial *, int, int)
GASSOC_DEFINE_ASSOCIATION (dial, twin, BenchDial *, GObject *, G_TYPE_OBJECT, GASSOC_POLICY_RETAIN)
GASSOC_DEFINE_ASSOCIATION (dial, turns, BenchDial *, gulong, G_TYPE_ULONG, GASSOC_POLICY_ASSIGN)
GASSOC_DEFINE_PRIVATE (dial, DialState, NULL)

BENCH_LOOP (set_by_key, tuning_set_level (dial, (int) i))
BENCH_LOOP (set_by_name, g_object_set (dial, "bench-level", (int) i, NULL))
BENCH_LOOP (set_native, g_object_set (native_dial, "level", (int) i, NULL))

BENCH_LOOP (get_object, KEEP (dial_get_twin (dial)))
BENCH_LOOP (get_number, KEEP (dial_get_turns (dial)))
BENCH_LOOP (get_property, KEEP (tuning_get_level (dial)))
BENCH_LOOP (get_private, KEEP (dial_get_private (dial)))
BENCH_LOOP (get_qdata, KEEP (g_object_get_qdata ((GObject *) native_dial, quark)))

static void
compare_getter (const char *work, BenchFunc get, void (*set) (void))
{
  dial = g_object_new (bench_dial_get_type (), NULL);
  set ();
  bench_compare (work, get, "g_object_get_qdata", get_qdata, 5);
  g_object_unref (dial);
}

static void
set_object (void)
{
  dial_set_twin (dial, G_OBJECT (native_dial));
}

static void
set_number (void)
{
  dial_set_turns (dial, 1);
}

static void
set_property (void)
{
  tuning_set_level (dial, 1);
}

static void
set_private (void)
{
  dial_get_private (dial)->level = 1;
}

int
main (void)
{
  const char *native = "g_object_set, native, with a handler";

  bench_begin ("acting");
  tuning_ensure ();

  dial = g_object_new (bench_dial_get_type (), NULL);
  native_dial = g_object_new (bench_dial_get_type (), NULL);
  g_signal_connect (native_dial, "notify::level", count_notify, NULL);
  bench_compare ("set with a change callback, by key", set_by_key, native, set_native, 3);
  bench_compare ("set with a change callback, by name", set_by_name, native, set_native, 1);
  g_object_unref (dial);

  quark = g_quark_from_static_string ("bench-level");
  g_object_set_qdata (G_OBJECT (native_dial), quark, &quark);
  compare_getter ("typed getter: an object", get_object, set_object);
  compare_getter ("typed getter: a gulong", get_number, set_number);
  compare_getter ("typed getter: a property", get_property, set_property);
  compare_getter ("private data", get_private, set_private);

  return 0;
}
