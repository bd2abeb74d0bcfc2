/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A stored property through its key. */

#include "fixtures.h"

typedef struct
{
  GObject *object;
  GassocKey *text;
  GassocKey *count;
  guint n_notified;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = counting_category_new (type, &f->count);
  GParamSpec *pspec = g_param_spec_string ("app-text", NULL, NULL, "default", G_PARAM_READWRITE);

  G_PARAM_SPEC_STRING (pspec)->cset_first = g_strdup (G_CSET_a_2_z);
  f->text = gassoc_category_add_property (category, pspec, GASSOC_POLICY_COPY);
  test_install (category);

  f->object = g_object_new (type, NULL);
  test_count_notify (f->object, "app-text", &f->n_notified);
}

static void
tear_down (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_object_unref (f->object);
}

#define assert_state(f, expected, stored, notified)                    \
  G_STMT_START                                                         \
  {                                                                    \
    g_autofree char *text = NULL;                                      \
                                                                       \
    g_object_get ((f)->object, "app-text", &text, NULL);               \
    g_assert_cmpstr (text, ==, expected);                              \
    g_assert_cmpstr (gassoc_get ((f)->object, (f)->text), ==, text);   \
    g_assert_cmpint (gassoc_has ((f)->object, (f)->text), ==, stored); \
    g_assert_cmpuint ((f)->n_notified, ==, notified);                  \
  }                                                                    \
  G_STMT_END

static gpointer
make_text (GObject *owner G_GNUC_UNUSED, gpointer data)
{
  return g_strdup (data);
}

static void
test_default (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autofree char *dupped = gassoc_dup (f->object, f->text);
  g_autofree char *stolen = gassoc_steal (f->object, f->text);
  g_auto (GValue) value = G_VALUE_INIT;

  g_assert_cmpstr (dupped, ==, "default");
  g_assert_cmpstr (stolen, ==, "default");
  g_assert_false (gassoc_get_value (f->object, f->text, &value));
  g_assert_cmpstr (g_value_get_string (&value), ==, "default");
  g_assert_cmpint (gassoc_get_int (f->object, f->count), ==, 7);
  assert_state (f, "default", FALSE, 0);

  gassoc_set (f->object, f->text, "default", GASSOC_POLICY_COPY);
  assert_state (f, "default", TRUE, 0);
  g_assert_true (gassoc_remove (f->object, f->text));
  assert_state (f, "default", FALSE, 0);

  gassoc_set_int (f->object, f->count, 7);
  g_assert_true (gassoc_remove (f->object, f->count));
  gassoc_set_int (f->object, f->count, 0);
  g_assert_cmpint (get_int_property (f->object, "app-count"), ==, 0);
}

static void
test_every_write_notifies (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_auto (GValue) value = G_VALUE_INIT;

  gassoc_set (f->object, f->text, "set", GASSOC_POLICY_COPY);
  assert_state (f, "set", TRUE, 1);
  gassoc_take (f->object, f->text, g_strdup ("taken"));
  gassoc_take (f->object, f->text, g_strdup ("taken"));
  assert_state (f, "taken", TRUE, 2);
  g_assert_true (
      gassoc_compare_and_set (f->object, f->text, "taken", "swapped", GASSOC_POLICY_COPY));
  assert_state (f, "swapped", TRUE, 3);
  g_free (gassoc_steal (f->object, f->text));
  assert_state (f, "default", FALSE, 4);
  gassoc_ensure (f->object, f->text, make_text, (gpointer) "made");
  assert_state (f, "made", TRUE, 5);
  gassoc_remove (f->object, f->text);
  assert_state (f, "default", FALSE, 6);
  g_value_set_string (g_value_init (&value, G_TYPE_STRING), "value");
  gassoc_set_value (f->object, f->text, &value, GASSOC_POLICY_COPY);
  assert_state (f, "value", TRUE, 7);

  gassoc_set_int (f->object, f->count, 1);
  gassoc_remove_all (f->object);
  assert_state (f, "default", FALSE, 8);
  g_assert_cmpint (gassoc_get_int (f->object, f->count), ==, 7);
}

static void
test_g_object_set (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  const char *texts[] = { "default", "a", "a", NULL, NULL, "b", "default" };
  const guint n_changes[] = { 0, 1, 1, 2, 2, 3, 4 };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_object_set (f->object, "app-text", texts[i], NULL);
      assert_state (f, texts[i], TRUE, n_changes[i]);
    }

  gassoc_remove (f->object, f->text);
  g_object_set (f->object, "app-text", "default", NULL);
  assert_state (f, "default", TRUE, 4);
}

static void
test_null_is_a_value (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_assert_false (gassoc_compare_and_set (f->object, f->text, "default", "x", GASSOC_POLICY_COPY));
  g_assert_true (gassoc_compare_and_set (f->object, f->text, NULL, NULL, GASSOC_POLICY_COPY));
  assert_state (f, NULL, TRUE, 1);

  gassoc_set (f->object, f->text, NULL, GASSOC_POLICY_COPY);
  g_assert_null (gassoc_ensure (f->object, f->text, make_text, (gpointer) "made"));
  assert_state (f, NULL, TRUE, 1);

  g_assert_true (gassoc_compare_and_set (f->object, f->text, NULL, "x", GASSOC_POLICY_COPY));
  assert_state (f, "x", TRUE, 2);
}

static void
test_refusals (Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GObject) stranger = test_object_new ();
  GassocKey *pending;

  g_object_unref (counting_category_new (G_TYPE_OBJECT, &pending));

  assert_refused ("*'app-count'*101*out of range", gassoc_set_int (f->object, f->count, 101));
  assert_refused ("*'app-text'*invalid*",
                  gassoc_set (f->object, f->text, "Capital", GASSOC_POLICY_COPY));
  assert_refused ("*'app-text'*invalid*", gassoc_take (f->object, f->text, g_strdup ("Capital")));
  assert_refused ("*'app-text'*another policy*",
                  gassoc_set (f->object, f->text, "a", GASSOC_POLICY_ASSIGN));
  assert_refused ("*'app-text'*another policy*",
                  gassoc_set (f->object, f->text, "a", GASSOC_POLICY_RETAIN));
  assert_refused ("*'app-text'*owner is a GObject",
                  gassoc_set (stranger, f->text, "a", GASSOC_POLICY_COPY));
  assert_refused ("*'app-count'*owner is a GObject",
                  g_assert_cmpint (gassoc_get_int (stranger, f->count), ==, 0));
  assert_refused ("*'app-count'*not installed", gassoc_set_int (stranger, pending, 1));

  assert_state (f, "default", FALSE, 0);
  g_assert_false (gassoc_has (f->object, f->count));
}

static void
test_weak_cannot_take (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *key =
      gassoc_category_add (category, "app-peer", G_TYPE_OBJECT, NULL, GASSOC_POLICY_WEAK);
  g_autoptr (GObject) object = g_object_new (type, NULL);
  gboolean finalized;

  test_install (category);
  assert_refused ("*'app-peer'*cannot take*",
                  gassoc_take (object, key, test_object_new_tracked (G_TYPE_OBJECT, &finalized)));
  g_assert_true (finalized);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/property-key/default", Fixture, NULL, set_up, test_default, tear_down);
  g_test_add ("/property-key/every-write-notifies", Fixture, NULL, set_up,
              test_every_write_notifies, tear_down);
  g_test_add ("/property-key/g-object-set", Fixture, NULL, set_up, test_g_object_set, tear_down);
  g_test_add ("/property-key/null-is-a-value", Fixture, NULL, set_up, test_null_is_a_value,
              tear_down);
  g_test_add ("/property-key/refusals", Fixture, NULL, set_up, test_refusals, tear_down);
  g_test_add_func ("/property-key/weak-cannot-take", test_weak_cannot_take);

  return g_test_run ();
}
