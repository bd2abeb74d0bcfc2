/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "speaker.h"

#include <string.h>

#define SPEAK G_STRUCT_OFFSET (SpeakerClass, speak)

static GassocCategory *
install_voice (GType target, char letter)
{
  return installed (voice_category_new (target, letter));
}

static void
test_reach (void)
{
  GType parent = speaker_new_heir (SPEAKER_TYPE);
  GType target = speaker_new_heir (parent);
  GType sibling = speaker_new_heir (parent);
  GType heir = speaker_new_heir (speaker_new_heir (target));
  GType chainer = speaker_new_heir (speaker_new_chainer (target));
  GType loner = speaker_new_loner (target);
  GassocCategory *category;
  GType later;

  assert_says (heir, ".");
  assert_says (chainer, "+.");
  assert_says (sibling, ".");

  category = install_voice (target, 'a');
  later = speaker_new_heir (heir);
  assert_says (target, "a.");
  assert_says (heir, "a.");
  assert_says (chainer, "+a.");
  assert_says (later, "a.");
  assert_says (speaker_new_chainer (target), "+a.");
  assert_says (loner, "!");
  assert_says (parent, ".");
  assert_says (sibling, ".");

  uninstall (category);
  assert_says (chainer, "+.");
  g_assert_true (speaker_class (target)->speak == speaker_class (parent)->speak);
  g_assert_true (speaker_class (later)->speak == speaker_class (parent)->speak);
  g_assert_true (voice_nexts[0] == speaker_class (parent)->speak);
}

static void
test_parent_and_child (void)
{
  GType parent = speaker_new_heir (SPEAKER_TYPE);
  GType child = speaker_new_heir (speaker_new_heir (parent));
  GassocCategory *a = install_voice (child, 'a');
  GassocCategory *b = install_voice (parent, 'b');
  GassocCategory *c = install_voice (child, 'c');
  GassocCategory *d = install_voice (parent, 'd');

  assert_says (parent, "db.");
  assert_says (child, "cadb.");
  g_assert_true (voice_nexts[0] == voices[3]);

  uninstall (d);
  assert_says (child, "cab.");
  uninstall (a);
  assert_says (child, "cb.");
  uninstall (c);
  assert_says (child, "b.");
  uninstall (b);
  assert_says (child, ".");
}

static void
test_any_order (void)
{
  static const char *const orders[] = { "abc", "acb", "bac", "bca", "cab", "cba" };
  GType type = speaker_new_heir (SPEAKER_TYPE);
  GType heir = speaker_new_heir (type);

  for (gsize i = 0; i < G_N_ELEMENTS (orders); i++)
    {
      g_autoptr (GString) expected = g_string_new ("cba.");
      GassocCategory *categories[3];

      for (int n = 0; n < 3; n++)
        categories[n] = install_voice (type, 'a' + n);

      for (const char *letter = orders[i]; *letter != '\0'; letter++)
        {
          assert_says (heir, expected->str);
          uninstall (categories[*letter - 'a']);
          g_string_erase (expected, strchr (expected->str, *letter) - expected->str, 1);
        }

      assert_says (heir, ".");
    }
}

static GassocCategory *leavers[2];
static SpeakFunc next_of_leaver;

static void
leave_and_go_on (GObject *object, GString *said)
{
  uninstall (leavers[0]);
  uninstall (leavers[1]);
  g_string_append_c (said, '-');
  next_of_leaver (object, said);
}

static void
test_removal_during_call (void)
{
  GType type = speaker_new_heir (SPEAKER_TYPE);
  GassocCategory *inner = install_voice (type, 'a');

  leavers[0] = gassoc_category_new ("app", type);
  GASSOC_OVERRIDE (leavers[0], SPEAKER_TYPE, SpeakerClass, speak, leave_and_go_on, &next_of_leaver);
  installed (leavers[0]);
  leavers[1] = install_voice (type, 'b');

  assert_says (type, "b-a.");
  assert_says (type, "a.");
  uninstall (inner);
}

static void
test_no_function (void)
{
  GType type = speaker_new_heir (SPEAKER_TYPE);
  SpeakerClass *heir = speaker_class (speaker_new_heir (type));
  GassocCategory *category = gassoc_category_new ("app", type);

  voice_nexts[0] = voices[1];
  GASSOC_OVERRIDE (category, SPEAKER_TYPE, SpeakerClass, whisper, voices[0], &voice_nexts[0]);
  installed (category);
  g_assert_true (voice_nexts[0] == NULL);
  g_assert_true (heir->whisper == voices[0]);

  uninstall (category);
  g_assert_true (heir->whisper == NULL);
}

/* Voice "h" plays code that patches a class by hand. */
static void
test_foreign_patch (void)
{
  GType type = speaker_new_heir (SPEAKER_TYPE);
  GassocCategory *category = voice_category_new (type, 'a');
  GassocCategory *newer;

  gassoc_category_add (category, "a-count", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  installed (category);
  voice_nexts[7] = speaker_class (type)->speak;
  speaker_class (type)->speak = voices[7];

  uninstall_fails (category, GASSOC_ERROR_IN_USE, "*override 'speak'*other code has patched*");
  assert_says (type, "ha.");
  g_assert_nonnull (find_property (type, "a-count"));

  newer = install_voice (type, 'b');
  uninstall_fails (category, GASSOC_ERROR_IN_USE, "*other code has patched*");
  assert_says (type, "bha.");
  uninstall (newer);

  speaker_class (type)->speak = voice_nexts[7];
  uninstall (category);
  assert_says (type, ".");
}

static void
test_foreign_patch_on_heir (void)
{
  GType type = speaker_new_heir (SPEAKER_TYPE);
  SpeakerClass *heir = speaker_class (speaker_new_heir (type));
  GassocCategory *category = install_voice (type, 'a');

  heir->speak = voices[7];
  uninstall (category);
  g_assert_true (heir->speak == voices[7]);
}

static SingerInterface *
singer_table (GType type)
{
  return g_type_interface_peek (speaker_class (type), SINGER_TYPE);
}

static GassocCategory *
singing_category_new (GType target)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  GASSOC_OVERRIDE (category, SINGER_TYPE, SingerInterface, sing, voices[0], &voice_nexts[0]);

  return category;
}

static void
test_interface_function (void)
{
  GType target = implementor_new (SPEAKER_TYPE, SINGER_TYPE);
  GType stranger = implementor_new (SPEAKER_TYPE, SINGER_TYPE);
  GType sharer = speaker_new_heir (target);
  GType again = implementor_new (sharer, SINGER_TYPE);
  GassocCategory *category;
  GType later;

  singer_table (target)->sing = voices[1];
  g_assert_true (singer_table (again)->sing == voices[1]);

  test_install_fails (singing_category_new (sharer), GASSOC_ERROR_INVALID_TARGET,
                      "*only inherits*");
  test_install_fails (singing_category_new (SINGER_TYPE), GASSOC_ERROR_INVALID_TARGET,
                      "*is an interface*");
  test_install_fails (singing_category_new (SPEAKER_TYPE), GASSOC_ERROR_INVALID_MEMBER,
                      "*Speaker is not a Singer*");

  category = installed (singing_category_new (target));
  later = implementor_new (target, SINGER_TYPE);
  g_assert_true (voice_nexts[0] == voices[1]);
  g_assert_true (singer_table (sharer)->sing == voices[0]);
  g_assert_true (singer_table (again)->sing == voices[0]);
  g_assert_true (singer_table (later)->sing == voices[0]);
  g_assert_true (singer_table (stranger)->sing == NULL);

  uninstall (category);
  g_assert_true (singer_table (again)->sing == voices[1]);
  g_assert_true (singer_table (later)->sing == voices[1]);
}

static GassocCategory *
raw_category_new (GType target, GType declarer, gsize offset, SpeakFunc func, SpeakFunc *next)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  gassoc_category_add_override (category, "raw", declarer, offset, G_CALLBACK (func),
                                (GCallback *) next);

  return category;
}

static void
test_twice (void)
{
  GType type = speaker_new_heir (SPEAKER_TYPE);
  GassocCategory *category = voice_category_new (type, 'a');

  GASSOC_OVERRIDE (category, SPEAKER_TYPE, SpeakerClass, whisper, voices[1], &voice_nexts[0]);
  test_install_fails (category, GASSOC_ERROR_CLASH, "*'next' pointer is in use*");
  assert_says (type, ".");

  category = install_voice (type, 'a');
  test_install_fails (voice_category_new (type, 'a'), GASSOC_ERROR_CLASH,
                      "*'next' pointer is in use*category 'a'*");
  test_install_fails (voice_category_new (speaker_new_heir (SPEAKER_TYPE), 'a'), GASSOC_ERROR_CLASH,
                      "*'next' pointer is in use*");
  test_install_fails (raw_category_new (type, SPEAKER_TYPE, SPEAK, voices[0], &voice_nexts[1]),
                      GASSOC_ERROR_CLASH, "*function is in use*");
  assert_says (type, "a.");
  uninstall (category);
}

static void
test_wrong_place (void)
{
  const struct
  {
    GType declarer;
    gsize offset;
    const char *pattern;
  } cases[] = {
    { SPEAKER_TYPE, 0, "*outside*" },
    { SPEAKER_TYPE, SPEAK + 1, "*outside*" },
    { SPEAKER_TYPE, sizeof (SpeakerClass), "*outside*" },
    { G_TYPE_OBJECT, SPEAK, "*outside*" },
    { G_TYPE_OBJECT, G_STRUCT_OFFSET (GObjectClass, flags), "*outside*" },
    { SINGER_TYPE, G_STRUCT_OFFSET (GTypeInterface, g_instance_type), "*outside*" },
    { SINGER_TYPE, sizeof (SingerInterface), "*outside*" },
    { G_TYPE_OBJECT, G_STRUCT_OFFSET (GObjectClass, set_property), "*manages*" },
    { G_TYPE_OBJECT, G_STRUCT_OFFSET (GObjectClass, get_property), "*manages*" },
    { SPEAKER_TYPE, G_STRUCT_OFFSET (GObjectClass, dispatch_properties_changed), "*manages*" },
    { G_TYPE_INVALID, SPEAK, "*is not a*" },
  };
  GType type = implementor_new (SPEAKER_TYPE, SINGER_TYPE);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    test_install_fails (
        raw_category_new (type, cases[i].declarer, cases[i].offset, voices[0], &voice_nexts[0]),
        GASSOC_ERROR_INVALID_MEMBER, cases[i].pattern);

  test_install_fails (raw_category_new (type, SPEAKER_TYPE, SPEAK, NULL, &voice_nexts[0]),
                      GASSOC_ERROR_INVALID_MEMBER, "*needs a function*");
  test_install_fails (raw_category_new (type, SPEAKER_TYPE, SPEAK, voices[0], NULL),
                      GASSOC_ERROR_INVALID_MEMBER, "*needs a function*");
}

static GassocCategory *from_class_init;

static void
wrap_parent (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  test_install_fails (voice_category_new (type, 'a'), GASSOC_ERROR_INVALID_TARGET, "*class_init*");
  from_class_init = install_voice (g_type_parent (type), 'a');
}

static void
test_from_class_init (void)
{
  GType type = test_type_new (speaker_new_heir (SPEAKER_TYPE), wrap_parent, G_TYPE_FLAG_FINAL);

  assert_says (type, "a.");
  uninstall (from_class_init);
  assert_says (type, ".");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/override/reach", test_reach);
  g_test_add_func ("/override/parent-and-child", test_parent_and_child);
  g_test_add_func ("/override/any-order", test_any_order);
  g_test_add_func ("/override/removal-during-call", test_removal_during_call);
  g_test_add_func ("/override/no-function", test_no_function);
  g_test_add_func ("/override/foreign-patch", test_foreign_patch);
  g_test_add_func ("/override/foreign-patch-on-heir", test_foreign_patch_on_heir);
  g_test_add_func ("/override/interface-function", test_interface_function);
  g_test_add_func ("/override/twice", test_twice);
  g_test_add_func ("/override/wrong-place", test_wrong_place);
  g_test_add_func ("/override/from-class-init", test_from_class_init);

  return g_test_run ();
}
