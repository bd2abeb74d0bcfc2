/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Threads that race for the first use of the error domain, a defined key or a category. */

#include "native.h"
#include "stress.h"

#define N_THREADS 4

static GType target;
static guint n_definitions;
static GassocKey *keys_seen[N_THREADS][2];

static void
use_error_domain (StressThread *thread)
{
  g_assert_cmpstr (g_quark_to_string (GASSOC_ERROR), ==, "gassoc-error-quark");
  thread->n_operations++;
}

/* ThreadSanitizer can miss two accesses that happen at the same moment, but not one that follows
 * another with nothing to order them. */
static void
use_error_domain_later (StressThread *thread)
{
  while (stress_first_is_running (thread))
    g_thread_yield ();

  use_error_domain (thread);
}

static void
test_error_domain (void)
{
  stress_race (NULL, use_error_domain, use_error_domain_later);
}

/* No thread can finish making the key until every one has begun. */
static thread_local StressThread *racing_thread;

static GType
meet_for_type (void)
{
  stress_meet (racing_thread);

  return G_TYPE_INT;
}

static GASSOC_DEFINE_KEY (defined, defined, meet_for_type ());

static void
use_keys (StressThread *thread)
{
  racing_thread = thread;
  keys_seen[thread->index][0] = defined_key ();
  stress_meet (thread);
  keys_seen[thread->index][1] = gassoc_key_intern ("interned", G_TYPE_INT);
  thread->n_operations += 2;
}

static void
test_keys (void)
{
  stress_race (NULL, use_keys, use_keys, use_keys, use_keys);

  g_assert_true (keys_seen[0][0] == defined_key ());
  g_assert_nonnull (keys_seen[0][1]);
  for (guint i = 1; i < N_THREADS; i++)
    g_assert_cmpmem (keys_seen[i], sizeof keys_seen[i], keys_seen[0], sizeof keys_seen[0]);
}

GASSOC_DEFINE_CATEGORY (TestDefined, defined, "defined", target)
{
  n_definitions++;
  native_add_members (category, "native");
}

GASSOC_DEFINE_ACCESSORS (defined, stored, "defined-stored", GObject *, int, int)

static void
use_by_ensure (StressThread *thread)
{
  defined_ensure ();
  native_assert_extended (target, "defined");
  thread->n_operations++;
}

static void
use_by_accessor (StressThread *thread)
{
  g_autoptr (GObject) object = g_object_new (target, NULL);

  defined_set_stored (object, 3);
  g_assert_cmpint (defined_get_stored (object), ==, 3);
  thread->n_operations++;
}

static void
ensure_in_class_init (gpointer klass G_GNUC_UNUSED, gpointer class_data G_GNUC_UNUSED)
{
  defined_ensure ();
}

static void
use_by_class_init (StressThread *thread)
{
  native_assert_extended (test_type_new (target, ensure_in_class_init, G_TYPE_FLAG_NONE),
                          "defined");
  thread->n_operations++;
}

static void
test_category (void)
{
  StressFunc uses[] = { use_by_ensure, use_by_accessor, use_by_class_init };
  int first = g_test_rand_int_range (0, 3);

  target = native_type_new ();
  stress_race (NULL, uses[first], uses[(first + 1) % 3], uses[(first + 2) % 3], use_by_accessor);
  g_assert_cmpuint (n_definitions, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/first-use/error-domain", test_error_domain);
  g_test_add_func ("/first-use/keys", test_keys);
  g_test_add_func ("/first-use/category", test_category);

  return stress_run (argv[0]);
}
