/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Threads that race on one key. */

#include "probe.h"
#include "stress.h"

#include <string.h>

#define N_ROUNDS 20000

typedef struct
{
  Probe *owner;
  GassocKey *key;
} Place;

static void
write_objects (StressThread *thread)
{
  static const GassocPolicy policies[] = { GASSOC_POLICY_RETAIN, GASSOC_POLICY_COPY,
                                           GASSOC_POLICY_WEAK };
  Place *place = thread->data;

  STRESS_REPEAT (thread, i, N_ROUNDS)
    {
      g_autoptr (Probe) value = probe_new ();
      g_autoptr (Probe) seen = gassoc_dup (place->owner, place->key);
      GassocPolicy policy = policies[stress_pick (thread, G_N_ELEMENTS (policies))];

      switch (stress_pick (thread, 8))
        {
        case 0:
          gassoc_take (place->owner, place->key, probe_new ());
          break;
        case 1:
          gassoc_compare_and_set (place->owner, place->key, seen, value, policy);
          break;
        case 2:
          probe_consume (gassoc_steal (place->owner, place->key));
          break;
        case 3:
          gassoc_remove (place->owner, place->key);
          break;
        case 4:
          gassoc_remove_all (place->owner);
          break;
        case 5:
          /* The same address again, so that a reader cannot tell its value was displaced. */
          gassoc_set (place->owner, place->key, seen, GASSOC_POLICY_RETAIN);
          break;
        default:
          gassoc_set (place->owner, place->key, value, policy);
        }
    }
}

static void
read_objects (StressThread *thread)
{
  Place *place = thread->data;

  STRESS_MEANWHILE (thread, i)
    probe_consume (gassoc_dup (place->owner, place->key));
}

static void
test_objects (void)
{
  Place place = { probe_new (), gassoc_key_new ("object", PROBE_TYPE) };

  stress_race (&place, write_objects, read_objects, write_objects, read_objects);

  gassoc_remove (place.owner, place.key);
  g_assert_cmpint (probe_count (), ==, 1);
  g_object_unref (place.owner);
}

/* A string of this test is one letter, repeated as often as that letter says. */
static gsize
length_for (char letter)
{
  return (gsize) (letter - 'a' + 1) * 8;
}

static void
write_strings (StressThread *thread)
{
  Place *place = thread->data;

  STRESS_REPEAT (thread, i, N_ROUNDS)
    {
      char letter = (char) ('a' + stress_pick (thread, 26));
      char *text = g_strnfill (length_for (letter), letter);

      if (i % 2 == 0)
        gassoc_take (place->owner, place->key, g_steal_pointer (&text));
      else
        g_object_set (place->owner, "test-text", text, NULL);
      g_free (text);
    }
}

static void
read_strings (StressThread *thread)
{
  Place *place = thread->data;

  STRESS_MEANWHILE (thread, i)
    {
      g_autofree char *text = NULL;

      if (i % 2 == 0)
        text = gassoc_dup (place->owner, place->key);
      else
        g_object_get (place->owner, "test-text", &text, NULL);

      g_assert_cmpuint (strspn (text, (char[]){ text[0], '\0' }), ==, length_for (text[0]));
    }
}

static void
test_string_property (void)
{
  GType type = test_type_new (PROBE_TYPE, NULL, G_TYPE_FLAG_NONE);
  GassocCategory *category = gassoc_category_new ("test", type);
  GParamSpec *pspec = g_param_spec_string ("test-text", NULL, NULL, "aaaaaaaa", G_PARAM_READWRITE);
  Place place = { probe_new_of_type (type),
                  gassoc_category_add_property (category, pspec, GASSOC_POLICY_COPY) };

  test_install (category);
  stress_race (&place, write_strings, read_strings, write_strings);
  g_object_unref (place.owner);
}

/* A number of this test has equal halves. */
static void
write_and_read_numbers (StressThread *thread)
{
  Place *place = thread->data;

  STRESS_REPEAT (thread, i, 50 * N_ROUNDS)
    {
      guint32 half = i % 16 != 0 ? i * 2 + thread->index : 0;
      guint64 seen;

      gassoc_set_uint64 (place->owner, place->key, (guint64) half << 32 | half);
      seen = gassoc_get_uint64 (place->owner, place->key);
      g_assert_cmphex (seen >> 32, ==, seen & G_MAXUINT32);
    }
}

static void
test_no_tearing (void)
{
  Place place = { probe_new (), gassoc_key_new ("number", G_TYPE_UINT64) };

  stress_race (&place, write_and_read_numbers, write_and_read_numbers);
  g_assert_true (gassoc_has (place.owner, place.key));
  g_object_unref (place.owner);
}

/* Whichever thread comes last, its last call is a set, so there must be a value. */
static void
set_against_removal (StressThread *thread)
{
  Place *place = thread->data;

  STRESS_REPEAT (thread, i, N_ROUNDS)
    {
      if (thread->index == 0)
        gassoc_set_int (place->owner, place->key, 0);
      stress_meet (thread);

      if (thread->index == 0)
        gassoc_remove (place->owner, place->key);
      gassoc_set_int (place->owner, place->key, thread->index == 0);
      stress_meet (thread);

      g_assert_true (gassoc_has (place->owner, place->key));
    }
}

static void
test_zero_against_removal (void)
{
  Place place = { probe_new (), gassoc_key_new ("number", G_TYPE_INT) };

  stress_race (&place, set_against_removal, set_against_removal);
  g_object_unref (place.owner);
}

static void
count_in_pointer (StressThread *thread)
{
  Place *place = thread->data;

  STRESS_REPEAT (thread, i, N_ROUNDS)
    {
      gsize seen;

      do
        seen = GPOINTER_TO_SIZE (gassoc_get (place->owner, place->key));
      while (!gassoc_compare_and_set (place->owner, place->key, GSIZE_TO_POINTER (seen),
                                      GSIZE_TO_POINTER (seen + 1), GASSOC_POLICY_ASSIGN));
    }
}

static void
count_in_string (StressThread *thread)
{
  Place *place = thread->data;

  STRESS_REPEAT (thread, i, N_ROUNDS)
    for (gboolean done = FALSE; !done;)
      {
        g_autofree char *seen = gassoc_dup (place->owner, place->key);
        g_autofree char *next =
            g_strdup_printf ("%" G_GUINT64_FORMAT, g_ascii_strtoull (seen, NULL, 10) + 1);

        done = gassoc_compare_and_set (place->owner, place->key, seen, next, GASSOC_POLICY_COPY);
      }
}

static void
test_compare_and_set (void)
{
  g_autoptr (Probe) owner = probe_new ();
  Place pointer = { owner, gassoc_key_new ("pointer", G_TYPE_POINTER) };
  Place string = { owner, gassoc_key_new ("string", G_TYPE_STRING) };

  stress_race (&pointer, count_in_pointer, count_in_pointer, count_in_pointer);
  g_assert_cmpuint (GPOINTER_TO_UINT (gassoc_get (owner, pointer.key)), ==, 3 * N_ROUNDS);

  gassoc_set (owner, string.key, "0", GASSOC_POLICY_COPY);
  stress_race (&string, count_in_string, count_in_string, count_in_string);
  g_assert_cmpuint (g_ascii_strtoull (gassoc_get (owner, string.key), NULL, 10), ==, 3 * N_ROUNDS);
}

/* No caller can store its value until all have run their factory. */
static gpointer
meet_and_make (GObject *object, gpointer thread)
{
  stress_meet (thread);

  return probe_factory (object, NULL);
}

static void
ensure_together (StressThread *thread)
{
  Place *place = thread->data;
  Probe *value = gassoc_ensure (place->owner, place->key, meet_and_make, thread);

  stress_meet (thread);
  probe_assert_alive (value);
  g_assert_true (value == gassoc_get (place->owner, place->key));
  thread->n_operations++;
}

static void
test_ensure (void)
{
  GassocKey *key = gassoc_key_new ("ensured", PROBE_TYPE);

  for (guint i = 0; i < 50; i++)
    {
      Place place = { probe_new (), key };

      stress_race (&place, ensure_together, ensure_together, ensure_together);
      g_assert_cmpint (probe_count (), ==, 2);
      g_object_unref (place.owner);
    }
}

static void
set_and_remove (StressThread *thread)
{
  GObject *owner = thread->data;
  GassocKey *key = gassoc_key_intern ("flipped", G_TYPE_INT);

  STRESS_MEANWHILE (thread, i)
    {
      gassoc_set_int (owner, key, 7);
      gassoc_remove (owner, key);
    }
}

static void
get_value_if_stored (StressThread *thread)
{
  GassocKey *key = gassoc_key_intern ("flipped", G_TYPE_INT);

  STRESS_REPEAT (thread, i, 200000)
    {
      GValue value;
      gboolean is_stored = gassoc_get_value (thread->data, key, &value);

      g_assert_cmpint (g_value_get_int (&value), ==, is_stored ? 7 : 0);
    }
}

static void
test_value_and_presence_agree (void)
{
  g_autoptr (GObject) owner = test_object_new ();

  stress_race (owner, get_value_if_stored, set_and_remove);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/one-key/objects", test_objects);
  g_test_add_func ("/one-key/string-property", test_string_property);
  g_test_add_func ("/one-key/no-tearing", test_no_tearing);
  g_test_add_func ("/one-key/zero-against-removal", test_zero_against_removal);
  g_test_add_func ("/one-key/compare-and-set", test_compare_and_set);
  g_test_add_func ("/one-key/ensure", test_ensure);
  g_test_add_func ("/one-key/value-and-presence-agree", test_value_and_presence_agree);

  return stress_run (argv[0]);
}
