/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where, and how often, a weak property tells of its value's death. */

#include "probe.h"
#include "stress.h"

#define N_VALUES 2000

typedef struct
{
  GMainContext *context;
  GThread *setter;
  GassocKey *key;
  GType type;
  Probe *owner;
  Probe *value;
  guint n_notified;
} Fixture;

static void
notified (Fixture *fixture)
{
  g_assert_true (g_thread_self () == fixture->setter);
  fixture->n_notified++;
}

static Probe *
owner_new (Fixture *fixture, Probe *value)
{
  Probe *owner = probe_new_of_type (fixture->type);

  g_object_set (owner, "test-link", value, NULL);
  g_signal_connect_swapped (owner, "notify::test-link", G_CALLBACK (notified), fixture);

  return owner;
}

static guint
count_after_dispatch (Fixture *fixture)
{
  while (g_main_context_iteration (fixture->context, FALSE))
    ;

  return fixture->n_notified;
}

static void
set_up (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  fixture->context = g_main_context_new ();
  g_main_context_push_thread_default (fixture->context);
  fixture->setter = g_thread_self ();
  fixture->type = probe_type_new_with_property (GASSOC_POLICY_WEAK, &fixture->key);
  fixture->value = probe_new ();
  fixture->owner = owner_new (fixture, fixture->value);
}

static void
tear_down (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_clear_object (&fixture->owner);
  g_main_context_pop_thread_default (fixture->context);
  g_main_context_unref (fixture->context);
  g_assert_cmpint (probe_count (), ==, 0);
}

static void
drop (StressThread *thread)
{
  g_object_unref (thread->data);
  thread->n_operations++;
}

static void
test_same_thread (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_object_unref (fixture->value);
  g_assert_cmpuint (fixture->n_notified, ==, 1);
  g_assert_cmpuint (count_after_dispatch (fixture), ==, 1);
}

static void
test_other_thread (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  stress_race (fixture->value, drop);

  g_assert_null (gassoc_get (fixture->owner, fixture->key));
  g_assert_false (g_main_context_pending (NULL));
  g_assert_cmpuint (fixture->n_notified, ==, 0);
  g_assert_cmpuint (count_after_dispatch (fixture), ==, 1);
}

static void
test_overtaken (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (Probe) next = probe_new ();

  stress_race (fixture->value, drop);
  g_object_set (fixture->owner, "test-link", next, NULL);

  g_assert_cmpuint (count_after_dispatch (fixture), ==, 1);
  g_assert_true (gassoc_get (fixture->owner, fixture->key) == next);
}

static void
test_owner_gone (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  stress_race (fixture->value, drop);
  g_clear_object (&fixture->owner);

  g_assert_cmpint (probe_count (), ==, 0);
  g_assert_cmpuint (count_after_dispatch (fixture), ==, 0);
}

static void
drop_value_once (Fixture *fixture)
{
  g_clear_object (&fixture->value);
}

/* The value was there when it was removed, whatever a handler then does to it. */
static void
test_dropped_by_handler (Fixture *fixture, gconstpointer is_stolen)
{
  Probe *value = fixture->value;

  g_signal_connect_swapped (fixture->owner, "notify", G_CALLBACK (drop_value_once), fixture);

  if (is_stolen != NULL)
    {
      g_assert_true (gassoc_steal (fixture->owner, fixture->key) == value);
      probe_consume (value);
    }
  else
    g_assert_true (gassoc_remove (fixture->owner, fixture->key));

  g_assert_cmpuint (count_after_dispatch (fixture), ==, 1);
}

/* The teardown's count, and a leak checker, show that the undelivered message holds nothing. */
static void
test_never_dispatched (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  stress_race (fixture->value, drop);

  g_assert_true (g_main_context_pending (fixture->context));
  g_assert_cmpuint (test_ref_count (fixture->owner), ==, 1);
}

/* Each thread sets every value on an owner of its own, and whichever drops a value last kills
 * it. */
static void
set_and_drop (StressThread *thread)
{
  g_autoptr (GPtrArray) owners = g_ptr_array_new_with_free_func (g_object_unref);
  Probe **values = thread->data;
  Fixture fixture = { .context = g_main_context_new (), .setter = g_thread_self () };

  fixture.type = G_OBJECT_TYPE (values[0]);
  g_main_context_push_thread_default (fixture.context);
  stress_meet (thread);

  STRESS_REPEAT (thread, i, N_VALUES)
    {
      g_ptr_array_add (owners, owner_new (&fixture, values[i]));
      g_object_unref (values[i]);
      g_main_context_iteration (fixture.context, FALSE);
    }

  stress_meet (thread);
  g_assert_cmpuint (count_after_dispatch (&fixture), ==, N_VALUES);
  g_main_context_pop_thread_default (fixture.context);
  g_main_context_unref (fixture.context);
}

static void
test_two_setters (void)
{
  GassocKey *key;
  GType type = probe_type_new_with_property (GASSOC_POLICY_WEAK, &key);
  Probe *values[N_VALUES];

  for (guint i = 0; i < N_VALUES; i++)
    values[i] = g_object_ref (probe_new_of_type (type));

  stress_race (values, set_and_drop, set_and_drop);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/weak-notify/same-thread", Fixture, NULL, set_up, test_same_thread, tear_down);
  g_test_add ("/weak-notify/other-thread", Fixture, NULL, set_up, test_other_thread, tear_down);
  g_test_add ("/weak-notify/overtaken", Fixture, NULL, set_up, test_overtaken, tear_down);
  g_test_add ("/weak-notify/owner-gone", Fixture, NULL, set_up, test_owner_gone, tear_down);
  g_test_add ("/weak-notify/never-dispatched", Fixture, NULL, set_up, test_never_dispatched,
              tear_down);
  g_test_add ("/weak-notify/dropped-by-handler/remove", Fixture, NULL, set_up,
              test_dropped_by_handler, tear_down);
  g_test_add ("/weak-notify/dropped-by-handler/steal", Fixture, "steal", set_up,
              test_dropped_by_handler, tear_down);
  g_test_add_func ("/weak-notify/two-setters", test_two_setters);

  return stress_run (argv[0]);
}
