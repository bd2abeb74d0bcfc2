/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A guest for any program, through LD_PRELOAD: every kind of member on GObject, and values on each
 * object. A new kind of member takes a function, and a line in kinds[]. There is no real interface,
 * because GObject's class is initialised before any category exists.
 *
 * This category stays. Those of the visitors come and go as the host makes objects. */

#include "guest.h"

#define TEXT "a guest's text"

typedef struct
{
  GassocKey *number;
  GassocKey *text;
  GassocKey *retained;
  GassocKey *weak;
} Keys;

static Keys keys;
static Keys properties;

static GassocSelector *answer_selector;
static GObject *companion;
static gboolean writes_properties;
static void (*next_dispose) (GObject *object);
static thread_local int last_change;

static void
add_stored (GassocCategory *category)
{
  properties.number =
      gassoc_category_add (category, "guest-number", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  properties.text =
      gassoc_category_add (category, "guest-text", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  properties.retained =
      gassoc_category_add (category, "guest-retained", G_TYPE_OBJECT, NULL, GASSOC_POLICY_RETAIN);
  properties.weak =
      gassoc_category_add (category, "guest-weak", G_TYPE_OBJECT, NULL, GASSOC_POLICY_WEAK);
}

static void
get_answer (GObject *object, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int (value, gassoc_get_int (object, keys.number));
}

static void
add_computed (GassocCategory *category)
{
  gassoc_category_add_getter (category, "guest-answer", G_TYPE_INT, get_answer, NULL, NULL);
  gassoc_category_add_getter (category, "guest-echo", G_TYPE_INT, get_answer, NULL, NULL);
  gassoc_category_add_dependency (category, "guest-answer", "guest-number");
  gassoc_category_add_dependency (category, "guest-echo", "guest-answer");
}

static int
answer (GObject *object)
{
  return gassoc_get_int (object, keys.number);
}

static void
add_signal (GassocCategory *category)
{
  gassoc_category_add_signal (category, "guest-ask", G_SIGNAL_RUN_LAST, G_TYPE_INT, 0);
  gassoc_category_set_default_handler (category, "guest-ask",
                                       g_cclosure_new (G_CALLBACK (answer), NULL, NULL));
  gassoc_category_set_accumulator (category, "guest-ask", g_signal_accumulator_first_wins, NULL,
                                   NULL);
}

static void
add_methods (GassocCategory *category)
{
  answer_selector = gassoc_selector_intern ("guest-answer", G_TYPE_INT, 0);
  gassoc_category_add_method (category, answer_selector, G_CALLBACK (answer));
  gassoc_category_add_class_method (
      category, gassoc_selector_intern ("guest-depth", G_TYPE_UINT, 0), G_CALLBACK (g_type_depth));
}

static gpointer
adapt_to_nothing (GObject *object G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return NULL;
}

static void
add_adapter (GassocCategory *category)
{
  gassoc_category_add_adapter (category, G_TYPE_TYPE_PLUGIN, adapt_to_nothing, NULL, NULL);
}

static void
make_even (GObject *object G_GNUC_UNUSED, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int (value, g_value_get_int (value) / 2 * 2);
}

static void
note_change (GObject *object,
             const GValue *old_value,
             const GValue *new_value,
             gpointer data G_GNUC_UNUSED)
{
  last_change = g_value_get_int (new_value);
  g_assert_cmpint (g_value_get_int (old_value), !=, last_change);
  g_assert_cmpint (gassoc_get_int (object, properties.number), ==, last_change);
}

static void
add_actions (GassocCategory *category)
{
  gassoc_category_set_coercion (category, "guest-number", make_even, NULL, NULL);
  gassoc_category_on_changed (category, "guest-number", note_change, NULL, NULL);
}

static void
attach_values (GObject *object, const Keys *with)
{
  /* Anything here would be left from an earlier object at this address. */
  g_assert_false (gassoc_has (object, with->text));

  gassoc_set_int (object, with->number, NUMBER);
  gassoc_set (object, with->text, TEXT, GASSOC_POLICY_COPY);
  gassoc_set (object, with->retained, companion, GASSOC_POLICY_RETAIN);
  gassoc_set (object, with->weak, companion, GASSOC_POLICY_WEAK);
}

static void
assert_members_work (GObject *object)
{
  GCallback method = gassoc_lookup_method (G_OBJECT_TYPE (object), answer_selector);
  int computed = 0;

  g_object_get (object, "guest-answer", &computed, NULL);
  g_assert_cmpint (computed, ==, NUMBER);
  g_assert_cmpint (((int (*) (GObject *)) method) (object), ==, NUMBER);
  g_assert_cmpstr (gassoc_type_get (G_OBJECT_TYPE (object), keys.text), ==, TEXT);
}

static void
assert_actions_work (GObject *object)
{
  gassoc_set_int (object, properties.number, NUMBER + 3);
  g_assert_cmpint (last_change, ==, NUMBER + 2);
}

static void
constructed (GObject *object, gpointer data G_GNUC_UNUSED)
{
  /* A class may chain up twice, and gassoc's own objects are no hosts. */
  if (gassoc_has (object, keys.number) || g_str_has_prefix (G_OBJECT_TYPE_NAME (object), "Gassoc"))
    return;

  attach_values (object, &keys);
  if (writes_properties)
    {
      attach_values (object, &properties);
      assert_actions_work (object);
    }
  assert_members_work (object);
  visitors_count_object ();
}

static void
disposing (GObject *object, gpointer data G_GNUC_UNUSED)
{
  if (gassoc_has (object, keys.number))
    assert_members_work (object);
}

static void
dispose (GObject *object)
{
  g_atomic_pointer_get (&next_dispose) (object);
  g_assert_false (gassoc_has (object, keys.retained));
}

static void
add_wrappers (GassocCategory *category)
{
  gassoc_category_on_constructed (category, constructed, NULL, NULL);
  gassoc_category_on_dispose (category, disposing, NULL, NULL);
  GASSOC_OVERRIDE (category, G_TYPE_OBJECT, GObjectClass, dispose, dispose, &next_dispose);
}

static void (*const kinds[]) (GassocCategory *category) = {
  add_stored, add_actions, add_computed, add_signal, add_methods, add_adapter, add_wrappers,
};

__attribute__ ((constructor)) static void
arrive (void)
{
  g_autoptr (GassocCategory) category = gassoc_category_new ("guest", G_TYPE_OBJECT);
  g_autoptr (GError) error = NULL;

  writes_properties = g_getenv ("GUEST_IS_QUIET") == NULL;
  companion = g_object_new (G_TYPE_OBJECT, NULL);
  keys.number = gassoc_key_new ("number", G_TYPE_INT);
  keys.text = gassoc_key_new ("text", G_TYPE_STRING);
  keys.retained = gassoc_key_new ("retained", G_TYPE_OBJECT);
  keys.weak = gassoc_key_new ("weak", G_TYPE_OBJECT);
  gassoc_type_set (G_TYPE_OBJECT, keys.text, TEXT, GASSOC_POLICY_COPY);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    kinds[i](category);
  gassoc_category_install (category, &error);
  g_assert_no_error (error);

  visitors_init (writes_properties);

  /* The loader goes on without a library that it cannot preload. */
  guest_leave_sign ("arrived");
}
