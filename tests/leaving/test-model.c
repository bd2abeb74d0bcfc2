/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Random installs, uninstalls, writes and new subclasses, beside a plain model of what each class
 * should then say, run and hold. */

#include "speaker.h"
#include "stress.h"

#define N_CLASSES 10
#define N_ROUNDS 6
#define N_STEPS 250

typedef struct _Class Class;
struct _Class
{
  Class *parent;
  GType type;
  char own;       /* what its own function says, or 0 if it has none */
  GObject *owner; /* NULL until the class is first used */
  int values[N_VOICES];
};

/* A category. Its number picks its voice and its property's name. */
typedef struct
{
  GassocCategory *category; /* NULL while it is not installed */
  Class *target;
  GassocKey *key;
  char letter;
  gboolean has_override;
  gboolean has_hook;
  gboolean is_listed;
  int fallback;
} Guest;

static Class classes[N_CLASSES];
static guint n_classes;
static Guest guests[N_VOICES];
static GQueue newest_first;
static GString *hooks_run;
static int n_held;

#define pick(n) ((guint) g_test_rand_int_range (0, (int) (n)))

static gboolean
descends (Class *klass, Class *ancestor)
{
  return g_type_is_a (klass->type, ancestor->type);
}

static void
add_class (void)
{
  Class *parent = &classes[pick (n_classes)];
  Class *klass = &classes[n_classes++];
  char own = "\0\0+!"[pick (4)];

  /* To set the function that the parent has is the same as to inherit it. */
  for (Class *each = parent; each != NULL; each = each->parent)
    if (own == each->own)
      own = 0;

  klass->parent = parent;
  klass->own = own;
  if (own == '+')
    klass->type = speaker_new_chainer (parent->type);
  else if (own == '!')
    klass->type = speaker_new_loner (parent->type);
  else
    klass->type = speaker_new_heir (parent->type);
}

static const char *
property_of (Guest *guest)
{
  return g_intern_string ((char[]){ guest->letter, '-', 'n', '\0' });
}

static void
run_hook (GObject *object G_GNUC_UNUSED, gpointer guest)
{
  g_string_prepend_c (hooks_run, ((Guest *) guest)->letter);
}

static void
release_hook (gpointer guest G_GNUC_UNUSED)
{
  n_held--;
}

static void
arrive (Guest *guest)
{
  Class *target = &classes[pick (n_classes)];
  char letter = (char) ('a' + (guest - guests));
  GassocCategory *category;

  *guest =
      (Guest){ NULL, target, NULL, letter, pick (4) > 0, pick (2), pick (2), (int) pick (1000) };
  category = guest->has_override ? voice_category_new (target->type, letter)
                                 : gassoc_category_new ((char[]){ letter, '\0' }, target->type);
  guest->key = gassoc_category_add_with_default (category, property_of (guest), G_TYPE_INT,
                                                 GASSOC_POLICY_ASSIGN, guest->fallback);
  if (guest->is_listed)
    gassoc_category_set_listed (category, property_of (guest));
  if (guest->has_hook)
    gassoc_category_on_constructed (category, run_hook, guest, release_hook);

  /* One in eight is spoiled by its last member, and must leave no trace. */
  n_held += guest->has_hook;
  if (pick (8) == 0)
    {
      gassoc_category_add_override (category, "spoiler", G_TYPE_OBJECT, 0, NULL, NULL);
      test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*spoiler*");
      return;
    }

  guest->category = installed (category);
  g_queue_push_head (&newest_first, guest);
  for (guint i = 0; i < N_CLASSES; i++)
    classes[i].values[guest - guests] = guest->fallback;
}

static void
depart (Guest *guest)
{
  uninstall (g_steal_pointer (&guest->category));
  g_queue_remove (&newest_first, guest);
}

static void
check_calls (Class *klass)
{
  g_autoptr (GString) speech = g_string_new (NULL);
  g_autoptr (GString) hooks = g_string_new (NULL);
  gboolean is_reached = TRUE;

  for (Class *each = klass; each != NULL; each = each->parent)
    {
      for (GList *link = newest_first.head; link != NULL; link = link->next)
        {
          Guest *guest = link->data;

          if (guest->target == each && guest->has_override && is_reached)
            g_string_append_c (speech, guest->letter);
          if (guest->target == each && guest->has_hook)
            g_string_append_c (hooks, guest->letter);
        }

      if (each->own != 0 && is_reached)
        g_string_append_c (speech, each->own);
      is_reached = is_reached && each->own != '!';
    }

  g_string_truncate (hooks_run, 0);
  assert_says (klass->type, speech->str);
  g_assert_cmpstr (hooks_run->str, ==, hooks->str);
}

static void
check_property (Class *klass, Guest *guest)
{
  gboolean has_it = guest->category != NULL && descends (klass, guest->target);
  const char *name = property_of (guest);
  int *value = &klass->values[guest - guests];

  g_assert_cmpint (find_property (klass->type, name) != NULL, ==, has_it);
  g_assert_cmpint (test_is_listed (klass->type, name), ==, has_it && guest->is_listed);
  if (!has_it)
    return;

  g_assert_cmpint (get_int_property (klass->owner, name), ==, *value);
  g_assert_cmpint (gassoc_get_int (klass->owner, guest->key), ==, *value);
  if (pick (2))
    g_object_set (klass->owner, name, *value = (int) pick (1000), NULL);
}

static void
check (Class *klass)
{
  int n_hooks = 0;

  if (klass->owner == NULL)
    klass->owner = g_object_new (klass->type, NULL);

  check_calls (klass);
  for (Guest *guest = guests; guest < guests + N_VOICES; guest++)
    {
      n_hooks += guest->category != NULL && guest->has_hook;
      if (guest->letter != 0)
        check_property (klass, guest);
    }
  g_assert_cmpint (n_held, ==, n_hooks);
}

static void
run_round (void)
{
  classes[0] = (Class){ .type = speaker_new_heir (SPEAKER_TYPE), .own = '.' };
  n_classes = 1;

  for (guint step = 0; step < N_STEPS; step++)
    {
      Guest *guest = &guests[pick (N_VOICES)];

      if (n_classes < N_CLASSES && pick (10) == 0)
        add_class ();
      else if (guest->category == NULL)
        arrive (guest);
      else
        depart (guest);

      check (&classes[pick (n_classes)]);
    }

  while (newest_first.head != NULL)
    depart (newest_first.head->data);
  for (guint i = 0; i < n_classes; i++)
    {
      check (&classes[i]);
      g_clear_object (&classes[i].owner);
    }

  stress_count (N_STEPS);
}

static void
test_model (void)
{
  hooks_run = g_string_new (NULL);
  for (guint i = 0; i < N_ROUNDS; i++)
    run_round ();
  g_string_free (hooks_run, TRUE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/leaving/model", test_model);

  return stress_run (argv[0]);
}
