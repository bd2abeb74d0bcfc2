/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support.h"

static GassocKey *link_key;

static void
test_dispose_releases_only_objects (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GObject) kept = test_object_new ();
  GassocKey *weak = gassoc_key_new ("weak", G_TYPE_OBJECT);
  GassocKey *assigned = gassoc_key_new ("assigned", G_TYPE_OBJECT);
  GassocKey *pointer = gassoc_key_new_pointer ("pointer", NULL, g_object_unref);
  gboolean object_gone;
  gboolean pointer_gone;

  gassoc_take (owner, link_key, test_object_new_tracked (G_TYPE_OBJECT, &object_gone));
  gassoc_take (owner, pointer, test_object_new_tracked (G_TYPE_OBJECT, &pointer_gone));
  gassoc_set (owner, weak, kept, GASSOC_POLICY_WEAK);
  gassoc_set (owner, assigned, kept, GASSOC_POLICY_ASSIGN);

  g_object_run_dispose (owner);
  g_assert_true (object_gone);
  g_assert_false (gassoc_has (owner, link_key));
  g_assert_false (pointer_gone);
  g_assert_true (gassoc_get (owner, weak) == kept && gassoc_get (owner, assigned) == kept);

  g_clear_object (&owner);
  g_assert_true (pointer_gone);
}

static GObject *
cycle_new (gboolean finalized[2])
{
  GObject *a = test_object_new_tracked (G_TYPE_OBJECT, &finalized[0]);
  GObject *b = test_object_new_tracked (G_TYPE_OBJECT, &finalized[1]);

  gassoc_take (a, link_key, b);
  gassoc_take (b, link_key, a);

  return a;
}

/* In all but the first, the owner dies inside the call. */
static void
test_breaking_a_cycle (void)
{
  for (guint way = 0; way < 4; way++)
    {
      gboolean finalized[2];
      GObject *owner = cycle_new (finalized);

      if (way == 0)
        g_object_run_dispose (owner);
      else if (way == 1)
        gassoc_remove (owner, link_key);
      else if (way == 2)
        gassoc_remove_all (owner);
      else
        gassoc_take (owner, link_key, test_object_new ());

      g_assert_true (finalized[0] && finalized[1]);
    }
}

/* Each release returns after the next has finished, up to the stated depth. */
static void
note_tail_is_gone (gpointer data, GObject *object G_GNUC_UNUSED)
{
  gboolean *flags = data;

  flags[1] = flags[0];
}

static void
test_release_is_immediate (void)
{
  gboolean flags[2] = { FALSE, FALSE };
  GObject *head = test_object_new_tracked (G_TYPE_OBJECT, &flags[0]);

  for (guint depth = 0; depth < 32; depth++)
    {
      GObject *owner = test_object_new ();

      gassoc_take (owner, link_key, head);
      if (depth == 0)
        g_object_weak_ref (owner, note_tail_is_gone, flags);
      head = owner;
    }

  g_object_unref (head);
  g_assert_true (flags[1]);
}

static void
unbind (gpointer binding)
{
  g_binding_unbind (binding);
  g_object_unref (binding);
}

static void
ignore (void)
{
}

/* Each of these values watches its owner, from after the owner's first value on. */
static void
test_values_that_watch_their_owner (gconstpointer runs_dispose)
{
  g_autoptr (GSimpleAction) source = g_simple_action_new ("source", NULL);
  GObject *owner = G_OBJECT (g_simple_action_new ("owner", NULL));
  GBindingGroup *group = g_binding_group_new ();
  gboolean is_emitter_finalized;
  GObject *emitter = test_object_new_tracked (G_TYPE_OBJECT, &is_emitter_finalized);

  gassoc_take (owner, gassoc_key_new ("emitter", G_TYPE_OBJECT), emitter);
  g_signal_connect_object (emitter, "notify", ignore, owner, 0);

  g_binding_group_bind (group, "enabled", owner, "enabled", 0);
  g_binding_group_set_source (group, source);
  gassoc_take (owner, gassoc_key_new ("group", G_TYPE_BINDING_GROUP), group);

  gassoc_take (owner, gassoc_key_new_resource ("binding", unbind),
               g_object_ref (g_object_bind_property (source, "enabled", owner, "enabled", 0)));

  if (runs_dispose != NULL)
    {
      g_object_run_dispose (owner);
      g_assert_true (is_emitter_finalized);
    }

  g_object_unref (owner);
  g_assert_true (is_emitter_finalized);
  g_assert_cmpuint (test_ref_count (source), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  link_key = gassoc_key_new ("link", G_TYPE_OBJECT);

  g_test_add_func ("/lifetime/dispose-releases-only-objects", test_dispose_releases_only_objects);
  g_test_add_func ("/lifetime/breaking-a-cycle", test_breaking_a_cycle);
  g_test_add_func ("/lifetime/release-is-immediate", test_release_is_immediate);
  g_test_add_data_func ("/lifetime/watching-values/unref", NULL,
                        test_values_that_watch_their_owner);
  g_test_add_data_func ("/lifetime/watching-values/dispose", "",
                        test_values_that_watch_their_owner);

  return g_test_run ();
}
