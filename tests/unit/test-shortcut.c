/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A write's shortcuts are taken only once gassoc knows the types, or has a slot. So each case here is
 * run twice, and must give the same result the long way and the short. */

#include "support.h"

#define N_ROUNDS 2

static const GassocPolicy retaining[] = { GASSOC_POLICY_RETAIN, GASSOC_POLICY_RETAIN_NONATOMIC };

static void
test_first_object (void)
{
  GassocKey *other = gassoc_key_new ("other", G_TYPE_INT);
  GassocKey *key = gassoc_key_new ("key", G_TYPE_OBJECT);

  for (gsize i = 0; i < N_ROUNDS * G_N_ELEMENTS (retaining); i++)
    {
      g_autoptr (GObject) owner = test_object_new ();
      gboolean finalized;
      GObject *value = test_object_new_tracked (G_TYPE_INITIALLY_UNOWNED, &finalized);

      /* This gives the owner a map, but no reason to be watched. */
      gassoc_set_int (owner, other, 0);
      gassoc_set (owner, key, value, retaining[i / N_ROUNDS]);
      g_assert_true (gassoc_get (owner, key) == value);
      g_assert_false (g_object_is_floating (value));
      g_assert_cmpuint (test_ref_count (value), ==, 1);

      g_object_run_dispose (owner);
      g_assert_true (finalized);
      g_assert_true (gassoc_has (owner, other));
    }
}

static void
test_first_refused (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_autoptr (GObject) stranger = test_object_new ();
  GassocKey *key = gassoc_key_new ("info", G_TYPE_FILE_INFO);
  GassocKey *text = gassoc_key_new ("text", G_TYPE_STRING);

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GFileInfo) owner = g_file_info_new ();

      for (gsize i = 0; i < G_N_ELEMENTS (retaining); i++)
        assert_refused ("*retain itself", gassoc_set (owner, key, owner, retaining[i]));
      assert_refused ("*not GFileInfo", gassoc_set (owner, key, stranger, GASSOC_POLICY_ASSIGN));
      assert_refused ("*policy is unknown*", gassoc_set (owner, key, info, 2));
      assert_refused ("*objects only*", gassoc_set (owner, text, "x", GASSOC_POLICY_WEAK));
      g_assert_false (gassoc_has (owner, key));
      g_assert_false (gassoc_has (owner, text));

      gassoc_set (owner, key, info, GASSOC_POLICY_ASSIGN);
    }
}

static void
test_assign_over_owned (void)
{
  GassocKey *key = gassoc_key_new ("key", G_TYPE_OBJECT);
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GObject) value = test_object_new ();

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      gassoc_set (owner, key, value, GASSOC_POLICY_RETAIN);
      gassoc_set (owner, key, value, GASSOC_POLICY_ASSIGN);
      g_assert_cmpuint (test_ref_count (value), ==, 1);
    }
}

typedef struct
{
  GObject *owner;
  GObject *value;
  GassocKey *key;
} LateWrite;

static void
write_late (gpointer data)
{
  LateWrite *write = data;

  gassoc_set (write->owner, write->key, write->value, GASSOC_POLICY_RETAIN);
  g_assert_cmpuint (test_ref_count (write->value), ==, 1);
  g_assert_false (gassoc_has (write->owner, write->key));
  write->owner = NULL;
}

static void
test_first_in_finalize (void)
{
  g_autoptr (GObject) value = test_object_new ();
  LateWrite write = { NULL, value, gassoc_key_new ("key", G_TYPE_OBJECT) };

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      write.owner = test_object_new ();
      g_object_set_data_full (write.owner, "late", &write, write_late);
      g_object_unref (write.owner);
      g_assert_null (write.owner);
    }
}

static const char *
name_of (const GValue *value)
{
  return g_value_get_string (value) != NULL ? g_value_get_string (value) : "NULL";
}

static void
log_change (GObject *object G_GNUC_UNUSED, const GValue *old, const GValue *new, gpointer log)
{
  g_string_append_printf (log, "%s>%s ", name_of (old), name_of (new));
}

static void
shout (GObject *object G_GNUC_UNUSED, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_take_string (value, g_ascii_strup (g_value_get_string (value), -1));
}

static void
test_string_property (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, G_TYPE_FLAG_NONE);
  GassocCategory *category = gassoc_category_new ("app", type);
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (GObject) owner = NULL;
  GassocKey *loud;
  GassocKey *text;

  loud = gassoc_category_add (category, "app-loud", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  text = gassoc_category_add_property (
      category, g_param_spec_string ("app-text", NULL, NULL, "default", G_PARAM_READWRITE),
      GASSOC_POLICY_COPY);
  gassoc_category_set_coercion (category, "app-loud", shout, NULL, NULL);
  gassoc_category_on_changed (category, "app-text", log_change, log, NULL);
  test_install (category);
  owner = g_object_new (type, NULL);

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      char word[] = "one";

      g_object_set (owner, "app-loud", word, "app-text", word, "app-text", "one", NULL);
      word[0] = '\0';
      g_assert_cmpstr (gassoc_get (owner, loud), ==, "ONE");
      g_assert_cmpstr (gassoc_get (owner, text), ==, "one");

      g_object_set (owner, "app-text", "two", "app-text", NULL, NULL);
      g_assert_null (gassoc_get (owner, text));
      g_assert_cmpstr (log->str, ==, "default>one one>two two>NULL ");

      gassoc_remove (owner, text);
      g_string_truncate (log, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shortcut/first-in-finalize", test_first_in_finalize);
  g_test_add_func ("/shortcut/first-object", test_first_object);
  g_test_add_func ("/shortcut/first-refused", test_first_refused);
  g_test_add_func ("/shortcut/assign-over-owned", test_assign_over_owned);
  g_test_add_func ("/shortcut/string-property", test_string_property);

  return g_test_run ();
}
