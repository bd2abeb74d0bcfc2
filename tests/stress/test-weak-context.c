/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A weak property outlives the thread that set it and that thread's main context. It keeps neither
 * alive, and still tells of its value's death. */

#include "probe.h"
#include "stress.h"

#include <malloc.h>
#include <pthread.h>

#define N_CONTEXTS 1100
#define N_THREADS 100
#define N_BATCHES 10
#define BATCH_SIZE 1000
#define MAX_BYTES_PER_DEAD_OWNER 32

typedef struct
{
  GType type;
  GMainContext *context;
  Probe *owner;
  Probe *value;
  guint n_notified;
  GThread *notified_thread;
  GThread *acting_thread;
  pthread_t stack; /* a thread's id is an address in its stack */
  atomic_bool is_set;
} Scene;

typedef void (*Action) (Scene *scene);

static void
notified (Scene *scene)
{
  scene->n_notified++;
  scene->notified_thread = g_thread_self ();
}

static void
connect_handler (Scene *scene)
{
  g_signal_connect_swapped (scene->owner, "notify::test-link", G_CALLBACK (notified), scene);
}

static void
set_up (Scene *scene, gconstpointer data G_GNUC_UNUSED)
{
  GassocKey *key;

  scene->type = probe_type_new_with_property (GASSOC_POLICY_WEAK, &key);
  scene->context = g_main_context_new ();
  scene->owner = probe_new_of_type (scene->type);
  scene->value = probe_new ();
}

static void
drop_context (Scene *scene)
{
  g_clear_pointer (&scene->context, g_main_context_unref);
}

static void
drop_value (Scene *scene)
{
  g_clear_object (&scene->value);
}

static void
tear_down (Scene *scene, gconstpointer data G_GNUC_UNUSED)
{
  g_clear_object (&scene->owner);
  drop_value (scene);
  drop_context (scene);
  g_assert_cmpint (probe_count (), ==, 0);
}

static Probe *
link_under (GMainContext *context, Probe *owner, Probe *value)
{
  g_main_context_push_thread_default (context);
  g_object_set (owner, "test-link", value, NULL);
  g_main_context_pop_thread_default (context);

  return owner;
}

static void
set_and_listen (Scene *scene)
{
  link_under (scene->context, scene->owner, scene->value);
  connect_handler (scene);
}

typedef struct
{
  Scene *scene;
  Action action;
} Errand;

static void
run_errand (StressThread *thread)
{
  Errand *errand = thread->data;

  errand->scene->acting_thread = g_thread_self ();
  errand->action (errand->scene);
  thread->n_operations++;
}

static void
in_new_thread (Scene *scene, Action action)
{
  stress_race (&((Errand){ scene, action }), run_errand);
}

static void
assert_notified_by (Scene *scene, GThread *thread)
{
  g_assert_cmpuint (scene->n_notified, ==, 1);
  g_assert_true (scene->notified_thread == thread);
}

static void
assert_notified_through (Scene *scene, GMainContext *context)
{
  g_assert_cmpuint (scene->n_notified, ==, 0);
  while (g_main_context_iteration (context, FALSE))
    ;
  assert_notified_by (scene, g_thread_self ());
}

static gboolean
never_dispatched (gpointer data G_GNUC_UNUSED)
{
  g_assert_not_reached ();
}

static void
increment (gpointer count)
{
  (*(guint *) count)++;
}

static void
test_context_is_freed (Scene *scene, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GPtrArray) owners = g_ptr_array_new_with_free_func (g_object_unref);
  guint n_freed = 0;

  for (guint i = 0; i < N_CONTEXTS; i++)
    {
      GMainContext *context = g_main_context_new ();
      GSource *witness = g_idle_source_new ();

      g_source_set_callback (witness, never_dispatched, &n_freed, increment);
      g_source_attach (witness, context);
      g_source_unref (witness);

      g_ptr_array_add (owners, link_under (context, probe_new_of_type (scene->type), scene->value));
      g_main_context_unref (context);
      g_assert_cmpuint (n_freed, ==, i + 1);
    }
}

static gpointer
set_and_exit (gpointer data)
{
  Scene *scene = data;

  g_object_set (scene->owner, "test-link", scene->value, NULL);
  scene->stack = pthread_self ();
  atomic_store (&scene->is_set, TRUE);

  return NULL;
}

/* A thread that nobody joins gives up its stack only when its GThread is freed. */
static void
test_thread_is_freed (Scene *scene, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GPtrArray) owners = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) stacks = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < N_THREADS; i++)
    {
      g_ptr_array_add (owners, scene->owner);
      scene->owner = probe_new_of_type (scene->type);

      atomic_store (&scene->is_set, FALSE);
      g_thread_unref (g_thread_new ("setter", set_and_exit, scene));
      while (!atomic_load (&scene->is_set))
        g_thread_yield ();
      g_hash_table_add (stacks, (gpointer) scene->stack);
    }

  g_assert_cmpuint (g_hash_table_size (stacks), <, N_THREADS);
}

static void
bury_batch (Scene *scene)
{
  g_autoptr (GPtrArray) owners = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < BATCH_SIZE; i++)
    g_ptr_array_add (owners,
                     link_under (scene->context, probe_new_of_type (scene->type), scene->value));

  in_new_thread (scene, drop_value);
  scene->value = probe_new ();
}

static void
test_never_iterated (Scene *scene, gconstpointer data G_GNUC_UNUSED)
{
  gsize before;

  bury_batch (scene);
  before = mallinfo2 ().uordblks;
  for (guint i = 0; i < N_BATCHES; i++)
    bury_batch (scene);

  if (before == 0)
    g_test_skip ("A sanitizer has replaced the allocator");
  else
    g_assert_cmpuint (mallinfo2 ().uordblks, <,
                      before + N_BATCHES * BATCH_SIZE * MAX_BYTES_PER_DEAD_OWNER);
}

/* The thread that drops the value is likely to have the address of the one that set it. */
static void
test_setter_gone (Scene *scene, gconstpointer data G_GNUC_UNUSED)
{
  in_new_thread (scene, set_and_listen);
  in_new_thread (scene, drop_value);
  assert_notified_through (scene, scene->context);
}

static void
test_gone_on_setter (Scene *scene, gconstpointer data G_GNUC_UNUSED)
{
  set_and_listen (scene);
  drop_context (scene);
  drop_value (scene);
  assert_notified_by (scene, g_thread_self ());
}

/* The last of the value and the context goes in another thread. */
static void
lose_both (Scene *scene, gboolean is_pending)
{
  in_new_thread (scene, set_and_listen);
  in_new_thread (scene, is_pending ? drop_value : drop_context);
  g_assert_cmpuint (scene->n_notified, ==, 0);
  in_new_thread (scene, is_pending ? drop_context : drop_value);
}

static void
test_gone_without_main_loop (Scene *scene, gconstpointer is_pending)
{
  lose_both (scene, is_pending != NULL);
  assert_notified_by (scene, scene->acting_thread);
}

static void
test_gone_with_main_loop (Scene *scene, gconstpointer is_pending)
{
  g_assert_true (g_main_context_acquire (NULL));
  lose_both (scene, is_pending != NULL);
  assert_notified_through (scene, NULL);
  g_main_context_release (NULL);
}

static void
test_owner_disposed (Scene *scene, gconstpointer is_elsewhere)
{
  link_under (scene->context, scene->owner, scene->value);
  g_object_run_dispose (G_OBJECT (scene->owner));
  connect_handler (scene);

  if (is_elsewhere != NULL)
    {
      in_new_thread (scene, drop_value);
      assert_notified_through (scene, scene->context);
    }
  else
    {
      drop_value (scene);
      assert_notified_by (scene, g_thread_self ());
    }
}

static void
add_test (const char *name, const char *variant, void (*test) (Scene *scene, gconstpointer variant))
{
  g_autofree char *path = g_strjoin ("-", name, variant, NULL);

  g_test_add (path, Scene, variant, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/weak-context/context-is-freed", NULL, test_context_is_freed);
  add_test ("/weak-context/thread-is-freed", NULL, test_thread_is_freed);
  add_test ("/weak-context/never-iterated", NULL, test_never_iterated);
  add_test ("/weak-context/setter-gone", NULL, test_setter_gone);
  add_test ("/weak-context/gone-on-setter", NULL, test_gone_on_setter);
  add_test ("/weak-context/gone-without-main-loop", NULL, test_gone_without_main_loop);
  add_test ("/weak-context/gone-without-main-loop", "pending", test_gone_without_main_loop);
  add_test ("/weak-context/gone-with-main-loop", NULL, test_gone_with_main_loop);
  add_test ("/weak-context/gone-with-main-loop", "pending", test_gone_with_main_loop);
  add_test ("/weak-context/owner-disposed", NULL, test_owner_disposed);
  add_test ("/weak-context/owner-disposed", "elsewhere", test_owner_disposed);

  return stress_run (argv[0]);
}
