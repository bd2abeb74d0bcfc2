/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Owners that are written to as they die, die twice, or die in a long chain. */

#include "probe.h"
#include "stress.h"

#include <pthread.h>

#define CHAIN_LENGTH 1000000
#define SMALL_STACK ((gsize) 256 * 1024)

static struct
{
  GType type;
  GassocKey *retained, *ensured, *pointer, *weak, *self, *number, *property, *weak_property;
} keys;

static Probe *bystander;
static guint n_writes;

static void
make_keys (void)
{
  GassocCategory *category;

  keys.type = probe_type_new_with_property (GASSOC_POLICY_RETAIN, &keys.property);
  category = gassoc_category_new ("test", keys.type);
  keys.weak_property =
      gassoc_category_add (category, "test-weak", PROBE_TYPE, NULL, GASSOC_POLICY_WEAK);
  test_install (category);

  keys.retained = gassoc_key_new ("retained", PROBE_TYPE);
  keys.ensured = gassoc_key_new ("ensured", PROBE_TYPE);
  keys.pointer = gassoc_key_new_pointer ("pointer", NULL, g_object_unref);
  keys.weak = gassoc_key_new ("weak", PROBE_TYPE);
  keys.self = gassoc_key_new ("self", PROBE_TYPE);
  keys.number = gassoc_key_new ("number", G_TYPE_INT);
}

static void
write_everything (Probe *owner)
{
  Probe *ensured = gassoc_ensure (owner, keys.ensured, probe_factory, NULL);

  if (ensured != NULL)
    probe_assert_alive (ensured);

  gassoc_remove_all (owner);
  gassoc_take (owner, keys.retained, probe_new ());
  gassoc_take (owner, keys.pointer, probe_new ());
  gassoc_take (owner, keys.property, probe_new ());
  gassoc_set (owner, keys.weak, bystander, GASSOC_POLICY_WEAK);
  gassoc_set (owner, keys.weak_property, bystander, GASSOC_POLICY_WEAK);
  gassoc_set (owner, keys.self, owner, GASSOC_POLICY_WEAK);
  gassoc_set (bystander, keys.weak_property, owner, GASSOC_POLICY_WEAK);
  gassoc_compare_and_set (owner, keys.ensured, NULL, bystander, GASSOC_POLICY_RETAIN);
  gassoc_set_int (owner, keys.number, 1);

  n_writes++;
  stress_count (1);
}

static void
write_to_data (Probe *value)
{
  write_everything (value->data);
}

static void
write_from_weak_notify (gpointer data G_GNUC_UNUSED, GObject *owner)
{
  write_everything ((Probe *) owner);
}

typedef enum
{
  BEFORE_DISPOSE,
  WEAK_NOTIFY,
  RETAINED_VALUE,
  AFTER_DISPOSE,
  FINALIZE,
  QDATA,
  POINTER_VALUE,
  N_MOMENTS,
} Moment;

static void
arm (Probe *owner, Moment moment)
{
  Probe *value;

  switch (moment)
    {
    case BEFORE_DISPOSE:
      owner->before_dispose = write_everything;
      break;
    case WEAK_NOTIFY:
      g_object_weak_ref (G_OBJECT (owner), write_from_weak_notify, NULL);
      break;
    case AFTER_DISPOSE:
      owner->after_dispose = write_everything;
      break;
    case FINALIZE:
      owner->before_finalize = write_everything;
      break;
    case QDATA:
      g_object_set_data_full (G_OBJECT (owner), "unrelated", owner,
                              (GDestroyNotify) write_everything);
      break;
    default:
      value = probe_new ();
      value->data = owner;
      value->before_finalize = write_to_data;
      gassoc_take (owner, moment == RETAINED_VALUE ? keys.retained : keys.pointer, value);
    }
}

/* An allocator that reuses addresses at all gives some of these a dead owner's. */
static void
assert_nothing_is_inherited (void)
{
  g_autoptr (GPtrArray) heirs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < 64; i++)
    {
      guint n_keys;

      g_ptr_array_add (heirs, probe_new_of_type (keys.type));
      g_free (gassoc_list_keys (heirs->pdata[i], &n_keys));
      g_assert_cmpuint (n_keys, ==, 0);
    }
}

/* The owner has no map, or has had one since before or after the writer was armed; the order
 * decides which of two qdata entries or weak notifies goes first. */
static void
test_write_while_dying (gconstpointer data)
{
  for (guint order = 0; order < 3; order++)
    {
      Probe *owner = probe_new_of_type (keys.type);

      bystander = probe_new_of_type (keys.type);
      n_writes = 0;

      if (order == 1)
        gassoc_take (owner, keys.ensured, probe_new ());
      arm (owner, GPOINTER_TO_UINT (data));
      if (order == 2)
        gassoc_take (owner, keys.ensured, probe_new ());
      g_object_unref (owner);

      g_assert_cmpuint (n_writes, ==, 1);
      g_assert_cmpint (probe_count (), ==, 1);
      g_assert_false (gassoc_has (bystander, keys.weak_property));
      assert_nothing_is_inherited ();
      g_assert_cmpuint (test_ref_count (bystander), ==, 1);
      g_clear_object (&bystander);
    }
}

/* Of what write_everything() stored, only the retained objects are gone. */
static void
assert_disposed (Probe *owner)
{
  g_assert_cmpint (probe_count (), ==, 3);
  g_assert_false (gassoc_has (owner, keys.retained));
  g_assert_false (gassoc_has (owner, keys.property));
  g_assert_false (gassoc_has (owner, keys.self));
  g_assert_true (gassoc_get (owner, keys.weak) == bystander);
  g_assert_cmpint (gassoc_get_int (owner, keys.number), ==, 1);
  probe_assert_alive (gassoc_get (owner, keys.pointer));
}

static void
run_dispose (Probe *owner)
{
  g_object_run_dispose (G_OBJECT (owner));
}

static void
revive (Probe *owner)
{
  owner->before_dispose = NULL;
  g_object_ref (owner);
}

static void
unref_and_revive (Probe *owner)
{
  owner->before_dispose = revive;
  g_object_unref (owner);
}

static void
survive_repeatedly (ProbeHook dispose)
{
  Probe *owner = probe_new_of_type (keys.type);

  bystander = probe_new_of_type (keys.type);

  for (guint i = 0; i < 3; i++)
    {
      write_everything (owner);
      for (guint j = 0; j < 2; j++)
        {
          dispose (owner);
          assert_disposed (owner);
        }
    }

  g_object_unref (owner);
  g_clear_object (&bystander);
  g_assert_cmpint (probe_count (), ==, 0);
}

static void
test_disposed_twice (void)
{
  survive_repeatedly (run_dispose);
}

static void
test_revived (void)
{
  survive_repeatedly (unref_and_revive);
}

/* The threads free and allocate at once, so addresses also pass from one to the other. */
static void
live_and_die (StressThread *thread)
{
  STRESS_REPEAT (thread, i, 20000)
    {
      g_autoptr (Probe) owner = probe_new ();

      g_assert_false (gassoc_has (owner, keys.number));
      gassoc_set_int (owner, keys.number, 1);
      gassoc_set (thread->data, keys.retained, owner, GASSOC_POLICY_RETAIN);
    }
}

static void
test_address_reuse (void)
{
  g_autoptr (Probe) exchange = probe_new ();

  stress_race (exchange, live_and_die, live_and_die);
}

static gpointer
release_chain (gpointer head)
{
  g_object_unref (head);

  return NULL;
}

/* A retained link goes in dispose, and a pointer in finalize. */
static void
test_chain (void)
{
  Probe *head = NULL;
  pthread_attr_t attributes;
  pthread_t thread;

  for (guint i = 0; i < CHAIN_LENGTH; i++)
    {
      Probe *next = head;

      head = probe_new ();
      gassoc_take (head, i < CHAIN_LENGTH / 2 ? keys.retained : keys.pointer, next);
    }

  pthread_attr_init (&attributes);
  g_assert_cmpint (pthread_attr_setstacksize (&attributes, SMALL_STACK), ==, 0);
  g_assert_cmpint (pthread_create (&thread, &attributes, release_chain, head), ==, 0);
  pthread_join (thread, NULL);
  pthread_attr_destroy (&attributes);

  g_assert_cmpint (probe_count (), ==, 0);
  stress_count (CHAIN_LENGTH);
}

int
main (int argc, char **argv)
{
  static const char *const moments[N_MOMENTS] = {
    "before-dispose", "weak-notify", "retained-value", "after-dispose",
    "finalize",       "qdata",       "pointer-value",
  };

  g_test_init (&argc, &argv, NULL);
  make_keys ();

  for (guint i = 0; i < N_MOMENTS; i++)
    {
      g_autofree char *path = g_strconcat ("/teardown/write-while-dying/", moments[i], NULL);

      g_test_add_data_func (path, GUINT_TO_POINTER (i), test_write_while_dying);
    }
  g_test_add_func ("/teardown/disposed-twice", test_disposed_twice);
  g_test_add_func ("/teardown/revived", test_revived);
  g_test_add_func ("/teardown/address-reuse", test_address_reuse);
  g_test_add_func ("/teardown/chain", test_chain);

  return stress_run (argv[0]);
}
