/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "speaker.h"

#include <string.h>

/* Who has run: "(" and ")" are a class's own constructed and dispose. */
static char events[64];
static GObjectClass *object_class;

static void
note (GObject *object G_GNUC_UNUSED, gpointer text)
{
  g_strlcat (events, text, sizeof events);
}

static void
own_constructed (GObject *object)
{
  object_class->constructed (object);
  note (object, (gpointer) "(");
}

static void
own_dispose (GObject *object)
{
  note (object, (gpointer) ")");
  object_class->dispose (object);
}

static void
noting_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  object_class = g_type_class_peek (G_TYPE_OBJECT);
  G_OBJECT_CLASS (klass)->constructed = own_constructed;
  G_OBJECT_CLASS (klass)->dispose = own_dispose;
}

static GType
noting_type_new (void)
{
  return test_type_new (SPEAKER_TYPE, noting_class_init, G_TYPE_FLAG_NONE);
}

static const char *
live_and_die (GType type)
{
  events[0] = '\0';
  g_object_unref (g_object_new (type, NULL));

  return events;
}

static GassocCategory *
hooks_new (GType target, const char *name)
{
  GassocCategory *category = gassoc_category_new (name, target);

  gassoc_category_on_constructed (category, note, (gpointer) name, NULL);
  gassoc_category_on_dispose (category, note, (gpointer) name, NULL);

  return category;
}

static void
test_order (void)
{
  GType parent = noting_type_new ();
  GType child = speaker_new_heir (parent);
  GassocCategory *a = installed (hooks_new (child, "a"));
  GassocCategory *b = installed (hooks_new (parent, "b"));
  GassocCategory *c = installed (hooks_new (child, "c"));
  GassocCategory *d = installed (hooks_new (child, "d"));

  g_assert_cmpstr (live_and_die (child), ==, "(bacddcab)");
  g_assert_cmpstr (live_and_die (parent), ==, "(bb)");
  g_assert_cmpstr (live_and_die (speaker_new_heir (parent)), ==, "(bb)");

  uninstall (c);
  g_assert_cmpstr (live_and_die (child), ==, "(baddab)");
  uninstall (b);
  uninstall (a);
  g_assert_cmpstr (live_and_die (child), ==, "(dd)");
  uninstall (d);
  g_assert_true (speaker_class (child)->parent_class.constructed == own_constructed);
  g_assert_true (speaker_class (child)->parent_class.dispose == own_dispose);
}

static void (*next_dispose) (GObject *object);

static void
wrap_dispose (GObject *object)
{
  note (object, (gpointer) "<");
  next_dispose (object);
  note (object, (gpointer) ">");
}

static GassocCategory *
wrapper_new (GType target)
{
  GassocCategory *category = gassoc_category_new ("wrapper", target);

  GASSOC_OVERRIDE (category, G_TYPE_OBJECT, GObjectClass, dispose, wrap_dispose, &next_dispose);

  return category;
}

static void
test_inside_overrides (void)
{
  GType type = noting_type_new ();
  GassocCategory *wrapper = installed (wrapper_new (type));
  GassocCategory *a = installed (hooks_new (type, "a"));

  g_assert_cmpstr (live_and_die (type), ==, "(a<a)>");
  uninstall (a);
  g_assert_true (next_dispose == own_dispose);

  a = installed (hooks_new (type, "a"));
  uninstall (wrapper);
  g_assert_cmpstr (live_and_die (type), ==, "(aa)");
  uninstall (a);
}

static void
note_value (GObject *object, gpointer key)
{
  note (object, (gpointer) (gassoc_get (object, key) != NULL ? "held" : "lost"));
}

static void
test_values_are_there (void)
{
  GType type = speaker_new_heir (G_TYPE_OBJECT);
  GassocKey *key = gassoc_key_new ("friend", G_TYPE_OBJECT);
  GassocCategory *category = gassoc_category_new ("app", type);
  GObject *older = g_object_new (type, NULL);

  gassoc_take (older, key, test_object_new ());
  gassoc_category_on_dispose (category, note_value, key, NULL);
  installed (category);

  events[0] = '\0';
  g_object_unref (older);
  g_assert_cmpstr (events, ==, "held");
}

static void
test_interface_target (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType stranger = noting_type_new ();
  GType present = implementor_new (stranger, iface);
  GassocCategory *category;
  GType later;

  g_assert_cmpstr (live_and_die (present), ==, "()");
  category = installed (hooks_new (iface, "a"));
  later = implementor_new (stranger, iface);

  g_assert_cmpstr (live_and_die (present), ==, "(aa)");
  g_assert_cmpstr (live_and_die (later), ==, "(aa)");
  g_assert_cmpstr (live_and_die (implementor_new (later, iface)), ==, "(aa)");
  g_assert_cmpstr (live_and_die (stranger), ==, "()");

  uninstall (category);
  g_assert_true (speaker_class (present)->parent_class.dispose == own_dispose);
  g_assert_true (speaker_class (later)->parent_class.dispose == own_dispose);
  g_assert_true (speaker_class (implementor_new (stranger, iface))->parent_class.dispose ==
                 own_dispose);
}

static void
replace_older (GObject *object, gpointer older)
{
  note (object, (gpointer) "r");
  if (!gassoc_category_is_installed (older))
    return;

  uninstall (older);
  installed (hooks_new (G_OBJECT_TYPE (object), "b"));
}

static void
test_replaced_during_call (void)
{
  GType type = noting_type_new ();
  GassocCategory *category = gassoc_category_new ("app", type);

  gassoc_category_on_dispose (category, replace_older, installed (hooks_new (type, "a")), NULL);
  installed (category);

  g_assert_cmpstr (live_and_die (type), ==, "(ar)");
  g_assert_cmpstr (live_and_die (type), ==, "(bbr)");
}

static void
test_foreign_patch (void)
{
  GType type = noting_type_new ();
  GObjectClass *klass = g_type_class_ref (type);
  GassocCategory *before = installed (hooks_new (type, "a"));
  GassocCategory *after;

  next_dispose = klass->dispose;
  klass->dispose = wrap_dispose;
  after = installed (hooks_new (type, "b"));

  uninstall_fails (before, GASSOC_ERROR_IN_USE, "*hook 'dispose'*other code has patched*");
  g_assert_cmpstr (live_and_die (type), ==, "(ab<ba)>");
  uninstall (after);
  g_assert_cmpstr (live_and_die (type), ==, "(a<a)>");

  klass->dispose = next_dispose;
  uninstall (before);
  g_assert_true (klass->dispose == own_dispose);
}

static void
test_no_function (void)
{
  GassocCategory *category = gassoc_category_new ("app", noting_type_new ());
  int n_released = 0;

  gassoc_category_on_dispose (category, NULL, &n_released, count_call);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*hook 'dispose'*no function");
  g_assert_cmpint (n_released, ==, 1);
}

static void
test_limit (void)
{
  GType first = noting_type_new ();

  if (!test_in_subprocess ())
    return;

  for (guint i = 0; i < 300; i++)
    uninstall (installed (hooks_new (first, "a")));
  for (guint i = 1; i < 256; i++)
    installed (hooks_new (noting_type_new (), "a"));

  test_install_fails (hooks_new (noting_type_new (), "a"), GASSOC_ERROR_LIMIT, "*limit of 512*");
  installed (hooks_new (first, "b"));
  g_assert_cmpstr (live_and_die (first), ==, "(bb)");
}

static void
test_reflection (void)
{
  GType parent = noting_type_new ();
  GType child = speaker_new_heir (parent);
  g_autoptr (GObject) object = g_object_new (child, NULL);
  GassocCategory *categories[4];
  g_auto (GStrv) hooks = NULL;
  g_auto (GStrv) overrides = NULL;
  g_autofree char *during = NULL;
  g_autofree char *after = NULL;

  categories[0] = installed (voice_category_new (child, 'a'));
  categories[1] = installed (hooks_new (child, "h"));
  categories[2] = installed (voice_category_new (parent, 'b'));
  categories[3] = installed (voice_category_new (child, 'c'));

  hooks = gassoc_category_list_members (categories[1], GASSOC_MEMBER_HOOK);
  overrides = gassoc_category_list_members (categories[0], GASSOC_MEMBER_OVERRIDE);
  g_assert_cmpstrv (hooks, ((const char *[]){ "constructed", "dispose", NULL }));
  g_assert_cmpstrv (overrides, ((const char *[]){ "speak", NULL }));

  during = gassoc_debug_describe (object);
  assert_says (child, "cab.");
  assert_matches (during, "*category h on *: hook constructed, hook dispose\n*"
                          "  override speak of *, from c\n"
                          "  override speak of *, from a\n"
                          "  hook dispose of *, from h\n"
                          "  hook constructed of *, from h\n"
                          "  override speak of *, from b\n");

  for (gsize i = 0; i < G_N_ELEMENTS (categories); i++)
    uninstall (categories[i]);
  after = gassoc_debug_describe (object);
  g_assert_cmpstr (strchr (after, '\n'), ==, "\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hook/order", test_order);
  g_test_add_func ("/hook/inside-overrides", test_inside_overrides);
  g_test_add_func ("/hook/values-are-there", test_values_are_there);
  g_test_add_func ("/hook/interface-target", test_interface_target);
  g_test_add_func ("/hook/replaced-during-call", test_replaced_during_call);
  g_test_add_func ("/hook/foreign-patch", test_foreign_patch);
  g_test_add_func ("/hook/no-function", test_no_function);
  g_test_add_func ("/hook/limit", test_limit);
  g_test_add_func ("/hook/reflection", test_reflection);

  return g_test_run ();
}
