/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Each baseline is what a user would write with qdata for the same effect. */

#include "bench.h"

static GassocKey *key;
static GassocKey *three_keys[3];
static GQuark quarks[3];
static GObject *ours;
static GObject *theirs;
static GObject *objects[2];
static const char *const strings[2] = { "a short string", "and another one" };
static GValue values[2];
static GassocPolicy policy;

static gpointer
ref_if_any (gpointer object, gpointer data G_GNUC_UNUSED)
{
  return object != NULL ? g_object_ref (object) : NULL;
}

static gpointer
copy_string (gpointer string, gpointer data G_GNUC_UNUSED)
{
  return g_strdup (string);
}

static gpointer
make_object (GObject *owner G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return g_object_new (G_TYPE_OBJECT, NULL);
}

static void
weak_ref_free (gpointer ref)
{
  g_weak_ref_clear (ref);
  g_free (ref);
}

static void
value_free (gpointer value)
{
  g_boxed_free (G_TYPE_VALUE, value);
}

static void
set_weak_qdata (GObject *object)
{
  GWeakRef *ref = g_object_get_qdata (theirs, quarks[0]);

  if (ref == NULL)
    g_object_set_qdata_full (theirs, quarks[0], ref = g_new0 (GWeakRef, 1), weak_ref_free);
  g_weak_ref_set (ref, object);
}

static void
get_value_qdata (GValue *value)
{
  const GValue *stored = g_object_get_qdata (theirs, quarks[0]);

  g_value_copy (stored, g_value_init (value, G_VALUE_TYPE (stored)));
}

/* clang-format off */
BENCH_LOOP (set_object, gassoc_set (ours, key, objects[i & 1], policy))
BENCH_LOOP (set_string, gassoc_set (ours, key, strings[i & 1], policy))
BENCH_LOOP (set_int, gassoc_set_int (ours, key, (int) i))
BENCH_LOOP (take_string, gassoc_take (ours, key, g_strdup (strings[i & 1])))
BENCH_LOOP (set_value, gassoc_set_value (ours, key, &values[i & 1], GASSOC_POLICY_ASSIGN))
BENCH_LOOP (get, gassoc_get (ours, key))
BENCH_LOOP (get_value, GValue value; gassoc_get_value (ours, key, &value); g_value_unset (&value))
BENCH_LOOP (dup_object, g_object_unref (gassoc_dup (ours, key)))
BENCH_LOOP (dup_string, g_free (gassoc_dup (ours, key)))
BENCH_LOOP (ensure, gassoc_ensure (ours, key, make_object, NULL))
BENCH_LOOP (ensure_remove, gassoc_ensure (ours, key, make_object, NULL); gassoc_remove (ours, key))
BENCH_LOOP (swap, gassoc_compare_and_set (ours, key, objects[0], objects[1], policy);
                  gassoc_compare_and_set (ours, key, objects[1], objects[0], policy))
BENCH_LOOP (remove_all, for (guint k = 0; k < 3; k++) gassoc_set (ours, three_keys[k], ours, GASSOC_POLICY_ASSIGN);
                        gassoc_remove_all (ours))

BENCH_LOOP (qdata_assign, g_object_set_qdata (theirs, quarks[0], objects[i & 1]))
BENCH_LOOP (qdata_retain, g_object_set_qdata_full (theirs, quarks[0], g_object_ref (objects[i & 1]), g_object_unref))
BENCH_LOOP (qdata_string, g_object_set_qdata_full (theirs, quarks[0], g_strdup (strings[i & 1]), g_free))
BENCH_LOOP (qdata_set_weak, set_weak_qdata (objects[i & 1]))
BENCH_LOOP (qdata_set_value, g_object_set_qdata_full (theirs, quarks[0], g_boxed_copy (G_TYPE_VALUE, &values[i & 1]), value_free))
BENCH_LOOP (qdata_get_value, GValue value = G_VALUE_INIT; get_value_qdata (&value); g_value_unset (&value))
BENCH_LOOP (qdata_dup_object, g_object_unref (g_object_dup_qdata (theirs, quarks[0], ref_if_any, NULL)))
BENCH_LOOP (qdata_dup_string, g_free (g_object_dup_qdata (theirs, quarks[0], copy_string, NULL)))
BENCH_LOOP (qdata_get_weak, (void) *(gpointer volatile *) g_object_get_qdata (theirs, quarks[1]))
BENCH_LOOP (qdata_dup_weak, g_object_unref (g_weak_ref_get (g_object_get_qdata (theirs, quarks[0]))))
BENCH_LOOP (qdata_ensure, if (g_object_get_qdata (theirs, quarks[0]) == NULL)
                            g_object_set_qdata_full (theirs, quarks[0], make_object (theirs, NULL), g_object_unref))
BENCH_LOOP (qdata_ensure_remove, qdata_ensure (1); g_object_set_qdata (theirs, quarks[0], NULL))
BENCH_LOOP (qdata_swap, g_object_replace_qdata (theirs, quarks[0], objects[0], objects[1], NULL, NULL);
                        g_object_replace_qdata (theirs, quarks[0], objects[1], objects[0], NULL, NULL))
BENCH_LOOP (qdata_remove_all, for (guint k = 0; k < 6; k++) g_object_set_qdata (theirs, quarks[k % 3], k < 3 ? theirs : NULL))
/* clang-format on */

static void
prepare (GType type, GassocPolicy new_policy)
{
  g_clear_object (&ours);
  g_clear_object (&theirs);
  ours = g_object_new (G_TYPE_OBJECT, NULL);
  theirs = g_object_new (G_TYPE_OBJECT, NULL);
  key = gassoc_key_new ("key", type);
  policy = new_policy;
}

static void
compare_policies (void)
{
  prepare (G_TYPE_POINTER, GASSOC_POLICY_ASSIGN);
  bench_compare ("set: ASSIGN a pointer", set_object, "g_object_set_qdata", qdata_assign, 4);
  prepare (G_TYPE_OBJECT, GASSOC_POLICY_ASSIGN);
  bench_compare ("set: ASSIGN an object", set_object, "g_object_set_qdata", qdata_assign, 4);
  prepare (G_TYPE_INT, GASSOC_POLICY_ASSIGN);
  bench_compare ("set: int", set_int, "g_object_set_qdata", qdata_assign, 4);

  prepare (G_TYPE_OBJECT, GASSOC_POLICY_RETAIN_NONATOMIC);
  bench_compare ("set: RETAIN_NONATOMIC an object", set_object, "ref, g_object_set_qdata_full",
                 qdata_retain, 1.4);
  prepare (G_TYPE_OBJECT, GASSOC_POLICY_RETAIN);
  bench_compare ("set: RETAIN an object", set_object, "ref, g_object_set_qdata_full", qdata_retain,
                 1.1);
  bench_compare ("dup: object", dup_object, "g_object_dup_qdata", qdata_dup_object, 1);

  prepare (G_TYPE_STRING, GASSOC_POLICY_COPY_NONATOMIC);
  bench_compare ("set: COPY_NONATOMIC a string", set_string, "g_strdup, g_object_set_qdata_full",
                 qdata_string, BENCH_NO_TARGET);
  prepare (G_TYPE_STRING, GASSOC_POLICY_COPY);
  bench_compare ("set: COPY a string", set_string, "g_strdup, g_object_set_qdata_full",
                 qdata_string, BENCH_NO_TARGET);
  bench_compare ("take: string", take_string, "g_object_set_qdata_full", qdata_string,
                 BENCH_NO_TARGET);
  bench_compare ("dup: string", dup_string, "g_object_dup_qdata", qdata_dup_string,
                 BENCH_NO_TARGET);

  prepare (G_TYPE_OBJECT, GASSOC_POLICY_WEAK);
  bench_compare ("set: WEAK", set_object, "a GWeakRef in qdata", qdata_set_weak, BENCH_NO_TARGET);
  g_object_set_qdata (theirs, quarks[1], &objects[0]);
  bench_compare ("get: WEAK", get, "a weak pointer in qdata", qdata_get_weak, BENCH_NO_TARGET);
  bench_compare ("dup: WEAK", dup_object, "a GWeakRef in qdata", qdata_dup_weak, BENCH_NO_TARGET);
}

static void
compare_calls (void)
{
  prepare (G_TYPE_OBJECT, GASSOC_POLICY_RETAIN);
  bench_compare ("ensure: present", ensure, "get_qdata, else set_qdata_full", qdata_ensure,
                 BENCH_NO_TARGET);
  bench_compare ("ensure an object, remove", ensure_remove, "the same with qdata",
                 qdata_ensure_remove, BENCH_NO_TARGET);

  prepare (G_TYPE_POINTER, GASSOC_POLICY_ASSIGN);
  set_object (1);
  qdata_assign (1);
  bench_compare ("compare_and_set, twice", swap, "g_object_replace_qdata, twice", qdata_swap,
                 BENCH_NO_TARGET);

  prepare (G_TYPE_POINTER, GASSOC_POLICY_ASSIGN);
  bench_compare ("three ASSIGN sets, remove_all", remove_all, "three sets, three removals",
                 qdata_remove_all, BENCH_NO_TARGET);

  prepare (G_TYPE_INT, GASSOC_POLICY_ASSIGN);
  bench_compare ("set_value: int", set_value, "a GValue in qdata", qdata_set_value,
                 BENCH_NO_TARGET);
  bench_compare ("get_value: int", get_value, "a GValue in qdata", qdata_get_value,
                 BENCH_NO_TARGET);
}

int
main (void)
{
  bench_begin ("writes");

  for (guint i = 0; i < 3; i++)
    {
      g_autofree char *name = g_strdup_printf ("key-%u", i);

      three_keys[i] = gassoc_key_new (name, G_TYPE_POINTER);
      quarks[i] = g_quark_from_string (name);
    }
  for (int i = 0; i < 2; i++)
    {
      /* From GLib 2.85 a count that moves between 1 and 2 takes a lock, on either side alike. */
      objects[i] = g_object_ref (bench_object_of_new_type ());
      g_value_set_int (g_value_init (&values[i], G_TYPE_INT), i + 1);
    }

  compare_policies ();
  compare_calls ();

  return 0;
}
