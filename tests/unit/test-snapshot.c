/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* COPY of a boxed value is a snapshot or a refusal, never an alias of something that can change. */

#include "checks.h"

static int n_references;

static gpointer
counted_ref (gpointer value)
{
  n_references++;
  return value;
}

static void
counted_unref (gpointer value G_GNUC_UNUSED)
{
  n_references--;
}

static void
test_key_file (void)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  test_assert_copy_refused (G_TYPE_KEY_FILE, file);
}

static void
test_refusal_keeps_no_reference (void)
{
  GType type = g_boxed_type_register_static ("TestCounted", counted_ref, counted_unref);

  test_assert_copy_refused (type, &n_references);
  g_assert_cmpint (n_references, ==, 0);
}

static void
test_property (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *key =
      gassoc_category_add (category, "app-file", G_TYPE_KEY_FILE, NULL, GASSOC_POLICY_COPY);
  g_autoptr (GObject) owner = g_object_new (type, NULL);
  g_autoptr (GKeyFile) file = g_key_file_new ();

  test_install (category);
  assert_refused ("*'app-file'*copier*", g_object_set (owner, "app-file", file, NULL));
  g_assert_null (gassoc_get (owner, key));
}

static void
test_immutable (void)
{
  const struct
  {
    GType type;
    gpointer value;
  } samples[] = {
    { G_TYPE_BYTES, g_bytes_new ("a", 1) },
    { G_TYPE_DATE_TIME, g_date_time_new_from_unix_utc (0) },
    { G_TYPE_TIME_ZONE, g_time_zone_new_utc () },
    { G_TYPE_REGEX, g_regex_new ("a", 0, 0, NULL) },
    { G_TYPE_URI, g_uri_parse ("file:///a", G_URI_FLAGS_NONE, NULL) },
  };
  g_autoptr (GObject) owner = test_object_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      GassocKey *key = gassoc_key_new ("immutable", samples[i].type);

      gassoc_set (owner, key, samples[i].value, GASSOC_POLICY_COPY);
      g_assert_true (gassoc_get (owner, key) == samples[i].value);
      g_boxed_free (samples[i].type, samples[i].value);
    }
}

/* A copier may declare its type immutable, by returning the same address. */
static void
test_copier_is_trusted (void)
{
  GType type = g_boxed_type_register_static ("TestConstant", counted_ref, counted_unref);
  GassocKey *key = gassoc_key_new ("constant", type);
  g_autoptr (GObject) owner = test_object_new ();

  gassoc_register_copier (type, counted_ref);
  gassoc_set (owner, key, &n_references, GASSOC_POLICY_COPY);
  g_assert_true (gassoc_get (owner, key) == &n_references);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/snapshot/key-file", test_key_file);
  g_test_add_func ("/snapshot/refusal-keeps-no-reference", test_refusal_keeps_no_reference);
  g_test_add_func ("/snapshot/property", test_property);
  g_test_add_func ("/snapshot/immutable", test_immutable);
  g_test_add_func ("/snapshot/copier-is-trusted", test_copier_is_trusted);

  return g_test_run ();
}
