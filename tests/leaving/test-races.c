/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One thread installs and uninstalls, while others use the members. */

#include "probe.h"
#include "speaker.h"
#include "stress.h"

#define N_ROUNDS 300

typedef struct _Scene Scene;
struct _Scene
{
  GType parent;
  GType child;
  GObject *object; /* of the child */
  GassocCategory *(*category_new) (Scene *scene, guint round);
  GassocCategory *category;
};

static void
come_and_go (StressThread *thread)
{
  Scene *scene = thread->data;

  STRESS_REPEAT (thread, i, N_ROUNDS)
    {
      GassocCategory *category = scene->category_new (scene, i);

      installed (category);
      if (stress_pick (thread, 16) == 0)
        g_thread_yield ();
      uninstall (category);
    }
}

static void
scene_init (Scene *scene, GassocCategory *(*category_new) (Scene *scene, guint round))
{
  scene->parent = native_type_new (SPEAKER_TYPE);
  scene->child = speaker_new_heir (scene->parent);
  scene->object = g_object_new (scene->child, NULL);
  scene->category_new = category_new;
}

static void
scene_clear (Scene *scene)
{
  g_object_unref (scene->object);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

/* Overrides: "a" stays on the parent and "b" on the child, and "c" and "d" come and go. */

static GassocCategory *
voices_new (Scene *scene, guint round)
{
  return round % 2 ? voice_category_new (scene->parent, 'c')
                   : voice_category_new (scene->child, 'd');
}

static void
assert_whole_chain (GType type)
{
  static const char *const chains[] = { "ba.", "bca.", "dba.", "dbca.", NULL };
  g_autofree char *said = speaker_listen (type);

  if (!g_strv_contains (chains, said))
    g_error ("A call went through '%s'", said);
}

static void
speak (StressThread *thread)
{
  STRESS_MEANWHILE (thread, i)
    assert_whole_chain (((Scene *) thread->data)->child);
}

static void
derive (StressThread *thread)
{
  STRESS_REPEAT (thread, i, N_ROUNDS / 2)
    assert_whole_chain (speaker_new_heir (((Scene *) thread->data)->child));
}

static void
test_overrides (void)
{
  g_auto (Scene) scene = { 0 };
  g_autofree GType *heirs = NULL;

  scene_init (&scene, voices_new);
  installed (voice_category_new (scene.parent, 'a'));
  installed (voice_category_new (scene.child, 'b'));
  stress_race (&scene, come_and_go, speak, speak, derive);

  heirs = g_type_children (scene.child, NULL);
  for (GType *heir = heirs; *heir != G_TYPE_INVALID; heir++)
    assert_says (*heir, "ba.");
}

/* Hooks: each passing one has a probe for its data, and a lasting one must run exactly once. */

static thread_local guint n_lasting_runs;

static void
run_lasting (GObject *object G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  n_lasting_runs++;
}

static void
use_probe (GObject *object G_GNUC_UNUSED, gpointer probe)
{
  probe_assert_alive (probe);
  g_thread_yield ();
  probe_assert_alive (probe);
}

static GassocCategory *
hooks_new (Scene *scene, guint round)
{
  GassocCategory *category = gassoc_category_new ("app", round % 2 ? scene->parent : scene->child);
  Probe *probe = probe_new ();

  gassoc_category_on_constructed (category, use_probe, probe, NULL);
  gassoc_category_on_dispose (category, use_probe, probe, g_object_unref);

  return category;
}

static void
live_and_die (StressThread *thread)
{
  STRESS_MEANWHILE (thread, i)
    {
      g_object_unref (g_object_new (((Scene *) thread->data)->child, NULL));
      g_assert_cmpuint (n_lasting_runs, ==, i + 1);
    }
}

static void
test_hooks (void)
{
  g_auto (Scene) scene = { 0 };
  GassocCategory *lasting;

  scene_init (&scene, hooks_new);
  lasting = gassoc_category_new ("lasting", scene.child);
  gassoc_category_on_dispose (lasting, run_lasting, NULL, NULL);
  installed (lasting);

  stress_race (&scene, come_and_go, live_and_die, live_and_die);
  g_assert_cmpint (probe_count (), ==, 0);
}

/* Values: whatever a write and an uninstall do to each other, no value is left behind. */

static GassocCategory *
stored_new (Scene *scene, guint round G_GNUC_UNUSED)
{
  GassocCategory *category = gassoc_category_new ("app", scene->parent);

  gassoc_category_add (category, "app-probe", PROBE_TYPE, NULL, GASSOC_POLICY_RETAIN);
  gassoc_category_set_listed (category, "app-probe");

  return category;
}

static void
write_values (StressThread *thread)
{
  Scene *scene = thread->data;

  STRESS_MEANWHILE (thread, i)
    {
      g_auto (GValue) value = G_VALUE_INIT;
      g_autoptr (GError) error = NULL;
      GassocKey *key = gassoc_find_key (scene->child, "app-probe");

      if (key == NULL)
        continue;

      g_value_take_object (g_value_init (&value, PROBE_TYPE), probe_new ());
      if (!gassoc_try_set_value (scene->object, key, &value, GASSOC_POLICY_RETAIN, &error))
        assert_matches (error->message, "*uninstalled*");
      probe_consume (gassoc_dup (scene->object, key));
    }
}

static void
list_properties (StressThread *thread)
{
  STRESS_MEANWHILE (thread, i)
    g_assert_true (test_is_listed (((Scene *) thread->data)->child, "own"));
}

static void
test_values (void)
{
  g_auto (Scene) scene = { 0 };

  scene_init (&scene, stored_new);
  stress_race (&scene, come_and_go, write_values, write_values, list_properties);
  g_assert_cmpint (probe_count (), ==, 0);
}

/* Other members: the child's adapter and method hide the parent's, which must serve in between. */

static GassocSelector *selector;

static gpointer
make_action (GObject *object G_GNUC_UNUSED, gpointer probe)
{
  if (probe != NULL)
    probe_assert_alive (probe);

  return g_simple_action_new ("adapter", NULL);
}

static void
get_nothing (GObject *object G_GNUC_UNUSED,
             GValue *value G_GNUC_UNUSED,
             gpointer data G_GNUC_UNUSED)
{
}

static void
release_probe (gpointer probe, GClosure *closure G_GNUC_UNUSED)
{
  g_object_unref (probe);
}

static GassocCategory *
members_new (Scene *scene, guint round G_GNUC_UNUSED)
{
  GassocCategory *category = gassoc_category_new ("app", scene->child);

  gassoc_category_add_adapter (category, G_TYPE_ACTION, make_action, probe_new (), g_object_unref);
  gassoc_category_add_method (category, selector, G_CALLBACK (test_ref_count));
  gassoc_category_add_signal (category, "app-poke", 0, G_TYPE_NONE, 0);
  gassoc_category_set_default_handler (
      category, "app-poke", g_cclosure_new (G_CALLBACK (use_probe), probe_new (), release_probe));
  gassoc_category_add_getter (category, "app-echo", G_TYPE_INT, get_nothing, NULL, NULL);
  gassoc_category_add_dependency (category, "app-echo", "own");

  return category;
}

static void
use_members (StressThread *thread)
{
  Scene *scene = thread->data;

  STRESS_MEANWHILE (thread, i)
    {
      g_autoptr (GObject) object = g_object_new (scene->child, NULL);
      g_autoptr (GObject) adapter = gassoc_adapt (object, G_TYPE_ACTION);
      guint n_notified;

      g_assert_nonnull (adapter);
      g_assert_true (gassoc_invoke_method (object, G_TYPE_NONE, selector, 0, NULL, NULL, NULL));
      g_signal_emit_by_name (object, "app-poke");

      test_count_notify (object, "own", &n_notified);
      g_object_set (object, "own", 1, NULL);
      g_assert_cmpuint (n_notified, ==, 1);
    }
}

static void
test_members (void)
{
  g_auto (Scene) scene = { 0 };
  GassocCategory *lasting;

  scene_init (&scene, members_new);
  selector = gassoc_selector_intern ("app-count", G_TYPE_UINT, 0);
  lasting = gassoc_category_new ("app", scene.parent);
  gassoc_category_add_method (lasting, selector, G_CALLBACK (test_ref_count));
  gassoc_category_add_adapter (lasting, G_TYPE_ACTION, make_action, NULL, NULL);
  installed (lasting);
  uninstall (installed (members_new (&scene, 0)));

  stress_race (&scene, come_and_go, use_members, use_members);
  g_assert_cmpint (probe_count (), ==, 0);
}

/* Of several threads that uninstall one category, one succeeds. */

static atomic_uint n_uninstalls;

static void
compete (StressThread *thread)
{
  Scene *scene = thread->data;

  STRESS_REPEAT (thread, i, N_ROUNDS)
    {
      if (thread->index == 0)
        scene->category = installed (hooks_new (scene, i));

      stress_meet (thread);
      n_uninstalls += gassoc_category_uninstall (scene->category, NULL);
      stress_meet (thread);
      g_assert_cmpuint (n_uninstalls, ==, i + 1);
    }
}

static void
test_one_winner (void)
{
  g_auto (Scene) scene = { 0 };

  scene_init (&scene, NULL);
  stress_race (&scene, compete, compete);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/leaving/overrides", test_overrides);
  g_test_add_func ("/leaving/hooks", test_hooks);
  g_test_add_func ("/leaving/values", test_values);
  g_test_add_func ("/leaving/members", test_members);
  g_test_add_func ("/leaving/one-winner", test_one_winner);

  return stress_run (argv[0]);
}
