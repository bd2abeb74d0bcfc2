/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support.h"

static GassocKey *object_key;
static GassocKey *string_key;

static void
test_absent (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  guint n_keys = 1;
  g_autofree GassocKey **keys = gassoc_list_keys (owner, &n_keys);

  g_assert_null (gassoc_get (owner, string_key));
  g_assert_null (gassoc_get (owner, string_key));
  g_assert_null (gassoc_dup (owner, string_key));
  g_assert_null (gassoc_steal (owner, string_key));
  g_assert_false (gassoc_has (owner, string_key));
  g_assert_false (gassoc_remove (owner, string_key));
  g_assert_cmpuint (n_keys, ==, 0);
  g_assert_null (keys[0]);

  gassoc_remove_all (owner);
  gassoc_set (owner, string_key, NULL, GASSOC_POLICY_COPY);
  gassoc_take (owner, string_key, NULL);
  g_assert_false (gassoc_has (owner, string_key));
}

static void
test_remove (void)
{
  g_autoptr (GObject) owner = test_object_new ();

  gassoc_set (owner, string_key, "a", GASSOC_POLICY_COPY);
  g_assert_true (gassoc_has (owner, string_key));
  g_assert_true (gassoc_remove (owner, string_key));
  g_assert_false (gassoc_remove (owner, string_key));

  gassoc_set (owner, string_key, "b", GASSOC_POLICY_ASSIGN);
  g_assert_true (gassoc_has (owner, string_key));
  gassoc_set (owner, string_key, NULL, GASSOC_POLICY_ASSIGN);
  g_assert_false (gassoc_has (owner, string_key));
}

static void
test_take (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  GassocKey *key = gassoc_key_new_pointer ("no-copy", NULL, g_object_unref);
  gboolean finalized;
  GObject *value = test_object_new_tracked (G_TYPE_INITIALLY_UNOWNED, &finalized);

  gassoc_take (owner, object_key, value);
  g_assert_false (g_object_is_floating (value));
  g_assert_cmpuint (test_ref_count (value), ==, 1);

  gassoc_take (owner, key, gassoc_steal (owner, object_key));
  assert_refused ("*'no-copy'*copy function", g_assert_null (gassoc_dup (owner, key)));
  gassoc_take (owner, key, gassoc_steal (owner, key));
  g_assert_true (gassoc_get (owner, key) == value);
  g_assert_false (finalized);

  gassoc_remove (owner, key);
  g_assert_true (finalized);
}

static void
test_dup_and_steal (void)
{
  const GassocPolicy policies[] = { GASSOC_POLICY_ASSIGN, GASSOC_POLICY_RETAIN_NONATOMIC,
                                    GASSOC_POLICY_RETAIN, GASSOC_POLICY_WEAK };
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GObject) value = test_object_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (policies); i++)
    {
      g_autoptr (GObject) dupped = NULL;
      g_autoptr (GObject) stolen = NULL;

      gassoc_set (owner, object_key, value, policies[i]);
      dupped = gassoc_dup (owner, object_key);
      stolen = gassoc_steal (owner, object_key);

      g_assert_true (dupped == value && stolen == value);
      g_assert_cmpuint (test_ref_count (value), ==, 3);
      g_assert_false (gassoc_has (owner, object_key));
    }
}

static void
test_steal_copies_only_if_needed (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  GassocKey *bare = gassoc_key_new ("bare", G_TYPE_POINTER);
  GassocKey *freed = gassoc_key_new_pointer ("freed", NULL, g_free);
  const char *text = "text";
  gconstpointer stored;
  g_autofree char *own = NULL;
  g_autofree char *copy = NULL;

  gassoc_set (owner, string_key, text, GASSOC_POLICY_COPY);
  stored = gassoc_get (owner, string_key);
  own = gassoc_steal (owner, string_key);
  g_assert_true (own == stored);

  gassoc_set (owner, string_key, text, GASSOC_POLICY_ASSIGN);
  copy = gassoc_steal (owner, string_key);
  g_assert_true (copy != text);
  g_assert_cmpstr (copy, ==, text);

  gassoc_set (owner, bare, text, GASSOC_POLICY_ASSIGN);
  g_assert_true (gassoc_steal (owner, bare) == text);

  gassoc_set (owner, freed, text, GASSOC_POLICY_ASSIGN);
  assert_refused ("*'freed'*copy function", g_assert_null (gassoc_steal (owner, freed)));
  g_assert_true (gassoc_get (owner, freed) == text);
}

static gpointer
make_string (GObject *owner G_GNUC_UNUSED, gpointer data)
{
  return g_strdup (data);
}

static gpointer
make_but_lose (GObject *owner, gpointer data)
{
  gassoc_set (owner, string_key, "winner", GASSOC_POLICY_COPY);

  return g_strdup (data);
}

static void
test_ensure (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  const char *first;

  g_assert_null (gassoc_ensure (owner, string_key, make_string, NULL));
  g_assert_false (gassoc_has (owner, string_key));

  first = gassoc_ensure (owner, string_key, make_string, (gpointer) "first");
  g_assert_cmpstr (first, ==, "first");
  g_assert_true (gassoc_ensure (owner, string_key, make_string, (gpointer) "second") == first);

  gassoc_remove (owner, string_key);
  g_assert_cmpstr (gassoc_ensure (owner, string_key, make_but_lose, (gpointer) "loser"), ==,
                   "winner");
}

static void
test_compare_and_set (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GObject) a = test_object_new ();
  g_autoptr (GObject) b = test_object_new ();

  g_assert_true (gassoc_compare_and_set (owner, object_key, NULL, NULL, GASSOC_POLICY_RETAIN));
  g_assert_false (gassoc_compare_and_set (owner, object_key, a, b, GASSOC_POLICY_RETAIN));
  g_assert_true (gassoc_compare_and_set (owner, object_key, NULL, a, GASSOC_POLICY_WEAK));
  g_assert_false (gassoc_compare_and_set (owner, object_key, NULL, b, GASSOC_POLICY_RETAIN));
  g_assert_cmpuint (test_ref_count (b), ==, 1);
  g_assert_true (gassoc_compare_and_set (owner, object_key, a, b, GASSOC_POLICY_RETAIN));
  g_assert_true (gassoc_compare_and_set (owner, object_key, b, a, GASSOC_POLICY_RETAIN));
  g_assert_cmpuint (test_ref_count (a), ==, 2);
  g_assert_true (gassoc_compare_and_set (owner, object_key, a, b, GASSOC_POLICY_ASSIGN));
  g_assert_true (gassoc_compare_and_set (owner, object_key, b, a, GASSOC_POLICY_ASSIGN));
  g_assert_false (gassoc_compare_and_set (owner, object_key, b, NULL, GASSOC_POLICY_ASSIGN));
  g_assert_true (gassoc_compare_and_set (owner, object_key, a, NULL, GASSOC_POLICY_ASSIGN));
  g_assert_false (gassoc_has (owner, object_key));

  gassoc_set (owner, string_key, "old", GASSOC_POLICY_COPY);
  g_assert_false (gassoc_compare_and_set (owner, string_key, "other", "new", GASSOC_POLICY_COPY));
  g_assert_true (gassoc_compare_and_set (owner, string_key, "old", "new", GASSOC_POLICY_COPY));
  g_assert_cmpstr (gassoc_get (owner, string_key), ==, "new");
}

static void
test_many_keys (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autofree GassocKey **listed = NULL;
  GassocKey *keys[1000];
  guint n_keys;

  g_object_set_data (owner, "other", owner);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    keys[i] = gassoc_key_new ("many", G_TYPE_STRING);
  for (gsize i = G_N_ELEMENTS (keys); i-- > 0;)
    gassoc_take (owner, keys[i], g_strdup_printf ("%" G_GSIZE_FORMAT, i));
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    g_assert_cmpuint (g_ascii_strtoull (gassoc_get (owner, keys[i]), NULL, 10), ==, i);

  gassoc_remove (owner, keys[0]);
  listed = gassoc_list_keys (owner, &n_keys);
  g_assert_cmpmem (listed, n_keys * sizeof *listed, keys + 1, sizeof keys - sizeof *keys);
  g_assert_null (listed[n_keys]);

  gassoc_remove_all (owner);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    g_assert_false (gassoc_has (owner, keys[i]));
  g_assert_true (g_object_get_data (owner, "other") == owner);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  object_key = gassoc_key_new ("object", G_TYPE_OBJECT);
  string_key = gassoc_key_new ("string", G_TYPE_STRING);

  g_test_add_func ("/association/absent", test_absent);
  g_test_add_func ("/association/remove", test_remove);
  g_test_add_func ("/association/take", test_take);
  g_test_add_func ("/association/dup-and-steal", test_dup_and_steal);
  g_test_add_func ("/association/steal-copies-only-if-needed", test_steal_copies_only_if_needed);
  g_test_add_func ("/association/ensure", test_ensure);
  g_test_add_func ("/association/compare-and-set", test_compare_and_set);
  g_test_add_func ("/association/many-keys", test_many_keys);

  return g_test_run ();
}
