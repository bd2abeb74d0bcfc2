/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "speaker.h"

static void
speak (GObject *object G_GNUC_UNUSED, GString *said)
{
  g_string_append_c (said, '.');
}

static void
speaker_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  ((SpeakerClass *) klass)->speak = speak;
}

GType
speaker_get_type (void)
{
  static gsize type;

  if (g_once_init_enter (&type))
    g_once_init_leave (&type, g_type_register_static_simple (
                                  G_TYPE_OBJECT, "Speaker", sizeof (SpeakerClass),
                                  speaker_class_init, sizeof (GObject), NULL, G_TYPE_FLAG_NONE));

  return type;
}

GType
singer_get_type (void)
{
  static gsize type;

  if (g_once_init_enter (&type))
    g_once_init_leave (&type, g_type_register_static_simple (G_TYPE_INTERFACE, "Singer",
                                                             sizeof (SingerInterface), NULL, 0,
                                                             NULL, G_TYPE_FLAG_NONE));

  return type;
}

SpeakerClass *
speaker_class (GType type)
{
  return g_type_class_ref (type);
}

GType
speaker_new_heir (GType parent)
{
  return test_type_new (parent, NULL, G_TYPE_FLAG_NONE);
}

/* Atomic, as every call here is, because gassoc changes the pointer while threads use it. */
static void
call (SpeakFunc *place, GObject *object, GString *said)
{
  SpeakFunc function = g_atomic_pointer_get (place);

  if (function != NULL)
    function (object, said);
}

static void
speak_and_chain (GObject *object, GString *said)
{
  GType type = G_OBJECT_TYPE (object);

  while (g_type_get_qdata (type, g_quark_try_string ("chainer")) == NULL)
    type = g_type_parent (type);

  g_string_append_c (said, '+');
  call (&speaker_class (g_type_parent (type))->speak, object, said);
}

static void
chainer_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  g_type_set_qdata (G_TYPE_FROM_CLASS (klass), g_quark_from_string ("chainer"), klass);
  ((SpeakerClass *) klass)->speak = speak_and_chain;
}

GType
speaker_new_chainer (GType parent)
{
  return test_type_new (parent, chainer_class_init, G_TYPE_FLAG_NONE);
}

static void
speak_alone (GObject *object G_GNUC_UNUSED, GString *said)
{
  g_string_append_c (said, '!');
}

static void
loner_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  ((SpeakerClass *) klass)->speak = speak_alone;
}

GType
speaker_new_loner (GType parent)
{
  return test_type_new (parent, loner_class_init, G_TYPE_FLAG_NONE);
}

#define EACH_VOICE(X) X (0) X (1) X (2) X (3) X (4) X (5) X (6) X (7)
#define DEFINE_VOICE(n)                                  \
  static void voice_##n (GObject *object, GString *said) \
  {                                                      \
    g_string_append_c (said, 'a' + n);                   \
    call (&voice_nexts[n], object, said);                \
  }
#define LIST_VOICE(n) voice_##n,

EACH_VOICE (DEFINE_VOICE)

const SpeakFunc voices[N_VOICES] = { EACH_VOICE (LIST_VOICE) };
SpeakFunc voice_nexts[N_VOICES];

/* A category that is named @letter, and overrides `speak` with the voice that says it. */
GassocCategory *
voice_category_new (GType target, char letter)
{
  GassocCategory *category = gassoc_category_new ((char[]){ letter, '\0' }, target);

  GASSOC_OVERRIDE (category, SPEAKER_TYPE, SpeakerClass, speak, voices[letter - 'a'],
                   &voice_nexts[letter - 'a']);

  return category;
}

/* What a new instance of @type says. */
char *
speaker_listen (GType type)
{
  g_autoptr (GObject) object = g_object_new (type, NULL);
  GString *said = g_string_new (NULL);

  call (&speaker_class (type)->speak, object, said);

  return g_string_free (said, FALSE);
}

GassocCategory *
installed (GassocCategory *category)
{
  test_install (category);
  g_assert_true (gassoc_category_is_installed (category));

  return category;
}

void
uninstall (GassocCategory *category)
{
  g_autoptr (GError) error = NULL;
  gboolean is_done = gassoc_category_uninstall (category, &error);

  g_assert_no_error (error);
  g_assert_true (is_done);
  g_assert_false (gassoc_category_is_installed (category));
}

void
uninstall_fails (GassocCategory *category, GassocError code, const char *pattern)
{
  gboolean was_installed = gassoc_category_is_installed (category);
  g_autoptr (GError) error = NULL;

  g_assert_false (gassoc_category_uninstall (category, &error));
  g_assert_error (error, GASSOC_ERROR, (int) code);
  assert_matches (error->message, pattern);
  g_assert_cmpint (gassoc_category_is_installed (category), ==, was_installed);
}

void
count_call (gpointer counter)
{
  g_atomic_int_inc ((int *) counter);
}
