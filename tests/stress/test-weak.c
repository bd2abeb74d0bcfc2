/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Weak values that die while other threads use them. */

#include "probe.h"
#include "stress.h"

#define N_PAIRS 5000
#define N_PER_MEETING 100
#define N_SHARERS 100000

typedef struct
{
  GassocKey *key;
  Probe *owners[N_PAIRS];
  Probe *values[N_PAIRS];
} Pairs;

/* With @is_property, the key is a weak property's. */
static GType
make_key (gconstpointer is_property, GassocKey **key)
{
  if (is_property != NULL)
    return probe_type_new_with_property (GASSOC_POLICY_WEAK, key);

  *key = gassoc_key_new ("weak", PROBE_TYPE);
  return PROBE_TYPE;
}

static Pairs *
pairs_new (gconstpointer is_property)
{
  Pairs *pairs = g_new (Pairs, 1);
  GType type = make_key (is_property, &pairs->key);

  for (guint i = 0; i < N_PAIRS; i++)
    {
      pairs->owners[i] = probe_new_of_type (type);
      pairs->values[i] = probe_new ();
      gassoc_set (pairs->owners[i], pairs->key, pairs->values[i], GASSOC_POLICY_WEAK);
    }

  return pairs;
}

static void
pairs_free (Pairs *pairs)
{
  while (g_main_context_iteration (NULL, FALSE))
    ;

  g_free (pairs);
  g_assert_cmpint (probe_count (), ==, 0);
}

static void
sweep (StressThread *thread, void (*step) (Pairs *pairs, guint i))
{
  STRESS_REPEAT (thread, i, N_PAIRS)
    {
      if (i % N_PER_MEETING == 0)
        stress_meet (thread);
      step (thread->data, i);
    }
}

static void
drop_value (Pairs *pairs, guint i)
{
  g_object_unref (pairs->values[i]);
}

static void
drop_owner (Pairs *pairs, guint i)
{
  g_object_unref (pairs->owners[i]);
}

/* What is read is alive, and can be stored again, here and on an owner that is new to it. */
static void
read_and_store (Pairs *pairs, guint i)
{
  Probe *value = gassoc_dup (pairs->owners[i], pairs->key);
  g_autoptr (Probe) other = probe_new_of_type (G_OBJECT_TYPE (pairs->owners[i]));

  if (value == NULL)
    g_assert_false (gassoc_has (pairs->owners[i], pairs->key));

  gassoc_set (pairs->owners[i], pairs->key, value, GASSOC_POLICY_WEAK);
  gassoc_set (other, pairs->key, value, GASSOC_POLICY_WEAK);
  probe_consume (value);
  probe_consume (gassoc_dup (other, pairs->key));
}

static void
drop_values (StressThread *thread)
{
  sweep (thread, drop_value);
}

static void
drop_owners (StressThread *thread)
{
  sweep (thread, drop_owner);
}

static void
read_and_store_values (StressThread *thread)
{
  sweep (thread, read_and_store);
}

static void
test_use_while_dying (gconstpointer is_property)
{
  Pairs *pairs = pairs_new (is_property);

  stress_race (pairs, drop_values, read_and_store_values);

  for (guint i = 0; i < N_PAIRS; i++)
    {
      g_assert_null (gassoc_get (pairs->owners[i], pairs->key));
      drop_owner (pairs, i);
    }

  pairs_free (pairs);
}

static void
test_die_together (gconstpointer is_property)
{
  Pairs *pairs = pairs_new (is_property);

  stress_race (pairs, drop_values, drop_owners);
  pairs_free (pairs);
}

/* Both threads give one value its first weak holder. */
static void
hold_first (StressThread *thread)
{
  Pairs *pairs = thread->data;

  STRESS_REPEAT (thread, i, N_PAIRS / 2)
    {
      if (i % N_PER_MEETING == 0)
        stress_meet (thread);
      gassoc_set (pairs->owners[2 * i + thread->index], pairs->key, pairs->values[i],
                  GASSOC_POLICY_WEAK);
    }
}

static void
test_first_holders (gconstpointer is_property)
{
  Pairs *pairs = pairs_new (is_property);

  for (guint i = 0; i < N_PAIRS; i++)
    {
      drop_value (pairs, i);
      pairs->values[i] = probe_new ();
    }

  stress_race (pairs, hold_first, hold_first);

  for (guint i = 0; i < N_PAIRS; i++)
    g_assert_true (gassoc_get (pairs->owners[i], pairs->key) == pairs->values[i / 2]);

  for (guint i = 0; i < N_PAIRS; i++)
    {
      drop_value (pairs, i);
      g_assert_false (gassoc_has (pairs->owners[i], pairs->key));
      drop_owner (pairs, i);
    }

  pairs_free (pairs);
}

static void
test_shared_by_many (gconstpointer is_property)
{
  g_autoptr (GPtrArray) owners = g_ptr_array_new_with_free_func (g_object_unref);
  Probe *value = probe_new ();
  GassocKey *key;
  GType type = make_key (is_property, &key);

  for (guint i = 0; i < N_SHARERS; i++)
    {
      g_ptr_array_add (owners, probe_new_of_type (type));
      gassoc_set (owners->pdata[i], key, value, GASSOC_POLICY_WEAK);
    }

  /* Some leave before the value does, in no particular order. */
  for (guint i = 0; i < N_SHARERS / 4; i++)
    g_ptr_array_remove_index_fast (owners, g_test_rand_int_range (0, (int) owners->len));

  for (guint i = 0; i < owners->len; i++)
    g_assert_true (gassoc_get (owners->pdata[i], key) == value);

  g_object_unref (value);
  for (guint i = 0; i < owners->len; i++)
    g_assert_false (gassoc_has (owners->pdata[i], key));

  stress_count (N_SHARERS);
}

typedef struct
{
  Pairs *pairs;
  atomic_uint current; /* relaxed: it only steers the reader to where the writer is */
} Removal;

static void
remove_dead_values (StressThread *thread)
{
  Removal *removal = thread->data;

  STRESS_REPEAT (thread, i, N_PAIRS)
    {
      atomic_store_explicit (&removal->current, i, memory_order_relaxed);
      g_assert_false (gassoc_has (removal->pairs->owners[i], removal->pairs->key));
      g_assert_false (gassoc_remove (removal->pairs->owners[i], removal->pairs->key));
    }
}

static void
look_for_dead_values (StressThread *thread)
{
  Removal *removal = thread->data;

  STRESS_MEANWHILE (thread, n)
    {
      guint i = atomic_load_explicit (&removal->current, memory_order_relaxed);

      g_assert_false (gassoc_has (removal->pairs->owners[i], removal->pairs->key));
    }
}

static void
test_dead_stays_absent (void)
{
  Removal removal = { pairs_new (NULL), 0 };

  for (guint i = 0; i < N_PAIRS; i++)
    drop_value (removal.pairs, i);

  for (guint round = 0; round < 20; round++)
    {
      Probe *value = probe_new ();

      for (guint i = 0; i < N_PAIRS; i++)
        gassoc_set (removal.pairs->owners[i], removal.pairs->key, value, GASSOC_POLICY_WEAK);
      g_object_unref (value);

      stress_race (&removal, remove_dead_values, look_for_dead_values);
    }

  for (guint i = 0; i < N_PAIRS; i++)
    drop_owner (removal.pairs, i);
  pairs_free (removal.pairs);
}

static void
add_for_both_keys (const char *name, GTestDataFunc test)
{
  g_autofree char *plain = g_strdup_printf ("/weak/%s/plain", name);
  g_autofree char *property = g_strdup_printf ("/weak/%s/property", name);

  g_test_add_data_func (plain, NULL, test);
  g_test_add_data_func (property, "property", test);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_for_both_keys ("use-while-dying", test_use_while_dying);
  add_for_both_keys ("die-together", test_die_together);
  add_for_both_keys ("first-holders", test_first_holders);
  add_for_both_keys ("shared-by-many", test_shared_by_many);
  g_test_add_func ("/weak/dead-stays-absent", test_dead_stays_absent);

  return stress_run (argv[0]);
}
