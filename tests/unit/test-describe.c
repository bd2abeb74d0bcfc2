/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

static void
test_values (void)
{
  g_autoptr (GObject) owner = g_object_new (test_type_new (G_TYPE_OBJECT, NULL, 0), NULL);
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_autoptr (GBytes) bytes = g_bytes_new ("a", 1);
  g_autofree char *text = NULL;
  g_autofree char *expected = NULL;
  g_auto (GValue) type = G_VALUE_INIT;

  gassoc_set_int (owner, install_count (G_OBJECT_TYPE (owner)), 3);
  gassoc_set (owner, gassoc_key_new ("text", G_TYPE_STRING), "é", GASSOC_POLICY_COPY_NONATOMIC);
  gassoc_set (owner, gassoc_key_new ("kept", G_TYPE_OBJECT), info, GASSOC_POLICY_RETAIN);
  gassoc_set (owner, gassoc_key_new ("seen", G_TYPE_OBJECT), info, GASSOC_POLICY_WEAK);
  gassoc_set (owner, gassoc_key_new ("bytes", G_TYPE_BYTES), bytes, GASSOC_POLICY_RETAIN);
  gassoc_take (owner, gassoc_key_new ("variant", G_TYPE_VARIANT), g_variant_new ("(ib)", 1, TRUE));
  g_value_set_gtype (g_value_init (&type, G_TYPE_GTYPE), G_TYPE_FILE);
  gassoc_set_value (owner, gassoc_key_new ("type", G_TYPE_GTYPE), &type, GASSOC_POLICY_ASSIGN);

  text = gassoc_debug_describe (owner);
  expected = g_strdup_printf ("%s %p\n"
                              "  property app-count (gint, assign) = 3\n"
                              "  text (gchararray, copy-nonatomic) = \"é\"\n"
                              "  kept (GObject, retain) = GFileInfo %p\n"
                              "  seen (GObject, weak) = GFileInfo %p\n"
                              "  bytes (GBytes, retain) = %p\n"
                              "  variant (GVariant, retain) = \"(1, true)\"\n"
                              "  type (GType, assign) = GFile\n"
                              "  category app on %s: property app-count\n",
                              G_OBJECT_TYPE_NAME (owner), (gpointer) owner, (gpointer) info,
                              (gpointer) info, (gpointer) bytes, G_OBJECT_TYPE_NAME (owner));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_never_follows_assign (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autofree char *text = NULL;
  GObject *gone = test_object_new ();

  gassoc_set (owner, gassoc_key_new ("text", G_TYPE_STRING), GINT_TO_POINTER (16),
              GASSOC_POLICY_ASSIGN);
  gassoc_set (owner, gassoc_key_new ("object", G_TYPE_OBJECT), gone, GASSOC_POLICY_ASSIGN);
  g_object_unref (gone);

  text = gassoc_debug_describe (owner);
  assert_matches (text, "*text (gchararray, assign) = 0x10\n  object (GObject, assign) = 0x*");

  g_free (gassoc_debug_to_dot ());
  g_strfreev (gassoc_debug_find_cycles ());
}

static void
test_text_stays_text (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autofree char *text = NULL;

  gassoc_set (owner, gassoc_key_new ("a\n%s", G_TYPE_STRING), "\"\\\033[0m\xff\xe2\x82",
              GASSOC_POLICY_COPY);
  gassoc_take (owner, gassoc_key_new ("long", G_TYPE_STRING), g_strnfill (100000, 'x'));

  text = gassoc_debug_describe (owner);
  assert_matches (
      text, "*  a\\n%s (gchararray, copy) = \"\\\"\\\\\\x1b[0m\\xff\\xe2\\x82\"\n*xxx\"...\n");
  g_assert_cmpuint (strlen (text), <, 1000);
}

static void
test_key_named_as_property (void)
{
  g_autoptr (GObject) owner = g_object_new (test_type_new (G_TYPE_OBJECT, NULL, 0), NULL);
  g_autofree char *text = NULL;

  gassoc_set_int (owner, install_count (G_OBJECT_TYPE (owner)), 3);
  gassoc_set_int (owner, gassoc_key_new ("app-count", G_TYPE_INT), 4);

  text = gassoc_debug_describe (owner);
  assert_matches (text, "*\n  property app-count (gint, assign) = 3\n*");
  assert_matches (text, "*\n  app-count (gint, assign) = 4\n*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/describe/values", test_values);
  g_test_add_func ("/describe/never-follows-assign", test_never_follows_assign);
  g_test_add_func ("/describe/text-stays-text", test_text_stays_text);
  g_test_add_func ("/describe/key-named-as-property", test_key_named_as_property);

  return g_test_run ();
}
