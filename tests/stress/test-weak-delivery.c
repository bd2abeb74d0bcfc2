/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the handler of a weak property's death may do, and whom it must not hold up. */

#include "probe.h"
#include "stress.h"

static GassocKey *key;
static Probe *owners[2];
static Probe *values[2];
static guint n_notified;

static gpointer
unref_both (gpointer data G_GNUC_UNUSED)
{
  g_object_unref (values[0]);
  g_object_unref (values[1]);

  return NULL;
}

static gpointer
set_both (gpointer context)
{
  g_main_context_push_thread_default (context);
  for (guint i = 0; i < 2; i++)
    gassoc_set (owners[i], key, values[i], GASSOC_POLICY_WEAK);
  g_main_context_pop_thread_default (context);

  return NULL;
}

static void
set_up (GCallback handler)
{
  GType type = probe_type_new_with_property (GASSOC_POLICY_WEAK, &key);

  n_notified = 0;
  for (guint i = 0; i < 2; i++)
    {
      owners[i] = probe_new_of_type (type);
      values[i] = probe_new ();
      g_signal_connect (owners[i], "notify", handler, NULL);
    }
}

static void
tear_down (void)
{
  g_object_unref (owners[0]);
  g_object_unref (owners[1]);
  g_assert_cmpint (probe_count (), ==, 0);
}

/* The first two notifications are of the sets. */
static void
run_loop_in_third (void)
{
  if (++n_notified != 3)
    return;

  g_main_context_iteration (NULL, FALSE);
  g_assert_cmpuint (n_notified, ==, 4);
}

static void
test_nested_loop (void)
{
  set_up (run_loop_in_third);
  set_both (NULL);
  g_thread_join (g_thread_new ("dropper", unref_both, NULL));

  g_main_context_iteration (NULL, FALSE);
  g_assert_cmpuint (n_notified, ==, 4);
  g_assert_false (g_main_context_pending (NULL));
  tear_down ();
}

static void
count_outside_default_context (void)
{
  n_notified++;
  g_assert_false (g_main_context_is_owner (g_main_context_default ()));
}

static void
test_default_context_stays_free (void)
{
  GMainContext *context = g_main_context_new ();

  set_up (count_outside_default_context);
  g_thread_join (g_thread_new ("setter", set_both, context));
  g_main_context_unref (context);

  unref_both (NULL);
  g_assert_cmpuint (n_notified, ==, 4);
  tear_down ();
}

static void
dispose_once (GObject *object)
{
  static GType done;

  if (done != G_OBJECT_TYPE (object))
    G_OBJECT_CLASS (g_type_class_peek (G_TYPE_OBJECT))->dispose (object);
  done = G_OBJECT_TYPE (object);
}

static void
once_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->dispose = dispose_once;
}

static void
ignore (void)
{
}

/* The value dies with the owner's handlers, which a newer GLib drops with no reference left. */
static void
test_owner_without_references (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, once_class_init, 0);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *peer =
      gassoc_category_add (category, "app-peer", PROBE_TYPE, NULL, GASSOC_POLICY_WEAK);
  Probe *value = probe_new ();
  gboolean is_finalized;
  GObject *owner;

  test_install (category);
  owner = test_object_new_tracked (type, &is_finalized);
  gassoc_set (owner, peer, value, GASSOC_POLICY_WEAK);
  g_object_run_dispose (owner);
  g_signal_connect_data (owner, "notify", ignore, value,
                         (GClosureNotify) G_CALLBACK (g_object_unref), 0);

  g_object_unref (owner);
  g_assert_true (is_finalized);
  g_assert_cmpint (probe_count (), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/weak-delivery/nested-loop", test_nested_loop);
  g_test_add_func ("/weak-delivery/default-context-stays-free", test_default_context_stays_free);
  g_test_add_func ("/weak-delivery/owner-without-references", test_owner_without_references);

  return stress_run (argv[0]);
}
