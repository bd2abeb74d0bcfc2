/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The policy table, a row to a test. */

#include "support.h"

static const GassocPolicy retains[] = { GASSOC_POLICY_RETAIN_NONATOMIC, GASSOC_POLICY_RETAIN };
static const GassocPolicy copies[] = { GASSOC_POLICY_COPY_NONATOMIC, GASSOC_POLICY_COPY };
static const GassocPolicy owning[] = { GASSOC_POLICY_RETAIN_NONATOMIC, GASSOC_POLICY_RETAIN,
                                       GASSOC_POLICY_COPY_NONATOMIC, GASSOC_POLICY_COPY };

#define EACH(policy, list) \
  for (const GassocPolicy *policy = (list); policy < (list) + G_N_ELEMENTS (list); policy++)

static void
test_assign (void)
{
  const GType types[] = { G_TYPE_STRING, G_TYPE_BYTES, G_TYPE_VARIANT, G_TYPE_POINTER };
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GObject) object = test_object_new ();
  GassocKey *key = gassoc_key_new ("object", G_TYPE_OBJECT);

  gassoc_set (owner, key, object, GASSOC_POLICY_ASSIGN);
  g_assert_true (gassoc_get (owner, key) == object);
  g_assert_cmpuint (test_ref_count (object), ==, 1);

  /* Following this address would crash. */
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      key = gassoc_key_new ("bare", types[i]);
      gassoc_set (owner, key, GINT_TO_POINTER (1), GASSOC_POLICY_ASSIGN);
      gassoc_set (owner, key, GINT_TO_POINTER (3), GASSOC_POLICY_ASSIGN);
      g_assert_true (gassoc_get (owner, key) == GINT_TO_POINTER (3));
    }
}

static void
test_object_retain (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  GassocKey *key = gassoc_key_new ("object", G_TYPE_OBJECT);

  EACH (policy, retains)
    for (guint round = 0; round < 3; round++)
      {
        gboolean finalized;
        GObject *floating = test_object_new_tracked (G_TYPE_INITIALLY_UNOWNED, &finalized);

        gassoc_set (owner, key, floating, *policy);
        g_assert_false (g_object_is_floating (floating));
        g_assert_cmpuint (test_ref_count (floating), ==, 1);

        gassoc_set (owner, key, floating, *policy);
        g_assert_false (finalized);

        gassoc_set (owner, key, NULL, *policy);
        g_assert_true (finalized);
      }
}

static gpointer
copy_by_type (gpointer object)
{
  return g_object_new (G_OBJECT_TYPE (object), NULL);
}

static gpointer
copy_as_nothing (gpointer object G_GNUC_UNUSED)
{
  return NULL;
}

static gpointer
copy_as_stranger (gpointer object G_GNUC_UNUSED)
{
  return test_object_new ();
}

static void
test_object_copy (void)
{
  GType base = test_type_new (G_TYPE_INITIALLY_UNOWNED, NULL, 0);
  GType derived = test_type_new (base, NULL, 0);
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GObject) value = g_object_ref_sink (g_object_new (derived, NULL));
  GassocKey *key = gassoc_key_new ("copied", base);
  gboolean finalized;

  EACH (policy, copies)
    assert_refused ("*'copied'*without a copier*", gassoc_set (owner, key, value, *policy));

  gassoc_register_copier (base, copy_by_type);
  EACH (policy, copies)
    {
      gassoc_set (owner, key, value, *policy);
      g_assert_true (gassoc_get (owner, key) != value);
      g_assert_cmpuint (G_OBJECT_TYPE (gassoc_get (owner, key)), ==, derived);
      g_assert_false (g_object_is_floating (gassoc_get (owner, key)));
      g_assert_cmpuint (test_ref_count (value), ==, 1);
    }

  gassoc_set (owner, key, test_object_new_tracked (base, &finalized), GASSOC_POLICY_COPY);
  g_assert_true (finalized);

  gassoc_register_copier (derived, copy_as_nothing);
  assert_refused ("*'copied'*returned NULL", gassoc_set (owner, key, value, GASSOC_POLICY_COPY));
  gassoc_register_copier (derived, copy_as_stranger);
  assert_refused ("*'copied'*GObject, not*", gassoc_set (owner, key, value, GASSOC_POLICY_COPY));
  g_assert_cmpuint (G_OBJECT_TYPE (gassoc_get (owner, key)), ==, base);

  assert_refused ("*gchararray cannot have a copier*",
                  gassoc_register_copier (G_TYPE_STRING, copy_by_type));
}

static void
test_interface (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GFile) file = g_file_new_for_path ("/a");
  GassocKey *key = gassoc_key_new ("file", G_TYPE_FILE);

  gassoc_set (owner, key, file, GASSOC_POLICY_RETAIN);
  g_assert_cmpuint (test_ref_count (file), ==, 2);

  gassoc_register_copier (G_TYPE_FILE, (GBoxedCopyFunc) g_file_dup);
  gassoc_set (owner, key, file, GASSOC_POLICY_COPY);
  g_assert_cmpuint (test_ref_count (file), ==, 1);
  g_assert_true (g_file_equal (gassoc_get (owner, key), file));

  gassoc_set (owner, key, file, GASSOC_POLICY_WEAK);
  g_clear_object (&file);
  g_assert_null (gassoc_get (owner, key));
}

static void
assert_copies_text (GassocKey *key)
{
  g_autoptr (GObject) owner = test_object_new ();

  EACH (policy, owning)
    for (guint round = 0; round < 2; round++)
      {
        char text[] = "text";

        gassoc_set (owner, key, text, *policy);
        text[0] = 'n';
        gassoc_set (owner, key, gassoc_get (owner, key), *policy);
        g_assert_cmpstr (gassoc_get (owner, key), ==, "text");
      }

  assert_refused ("*objects only*", gassoc_set (owner, key, "weak", GASSOC_POLICY_WEAK));
}

static void
test_string (void)
{
  assert_copies_text (gassoc_key_new ("string", G_TYPE_STRING));
}

static void
test_pointer (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  GassocKey *bare = gassoc_key_new ("bare", G_TYPE_POINTER);
  GassocKey *failing = gassoc_key_new_pointer ("failing", copy_as_nothing, NULL);

  assert_copies_text (gassoc_key_new_pointer ("pointer", (GBoxedCopyFunc) g_strdup, g_free));

  EACH (policy, owning)
    assert_refused ("*'bare'*without a copy function*", gassoc_set (owner, bare, "text", *policy));
  assert_refused ("*'failing'*could not be*",
                  gassoc_set (owner, failing, "text", GASSOC_POLICY_RETAIN));
}

static gpointer
copy_bytes (gpointer bytes)
{
  return g_bytes_new (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static void
test_boxed (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GBytes) bytes = g_bytes_new ("abc", 3);
  g_autoptr (GString) string = g_string_new ("abc");
  GassocKey *counted = gassoc_key_new ("bytes", G_TYPE_BYTES);
  GassocKey *plain = gassoc_key_new ("string", G_TYPE_GSTRING);

  EACH (policy, owning)
    {
      gassoc_set (owner, counted, bytes, *policy);
      g_assert_true (gassoc_get (owner, counted) == bytes);
      gassoc_set (owner, plain, string, *policy);
      g_assert_true (gassoc_get (owner, plain) != string);
      g_assert_true (g_string_equal (gassoc_get (owner, plain), string));
    }

  gassoc_register_copier (G_TYPE_BYTES, copy_bytes);
  gassoc_set (owner, counted, bytes, GASSOC_POLICY_COPY);
  g_assert_true (gassoc_get (owner, counted) != bytes);
  gassoc_set (owner, counted, bytes, GASSOC_POLICY_RETAIN);
  g_assert_true (gassoc_get (owner, counted) == bytes);

  assert_refused ("*objects only*", gassoc_set (owner, counted, bytes, GASSOC_POLICY_WEAK));
}

static void
test_containers (void)
{
  const GType types[] = { G_TYPE_BYTE_ARRAY, G_TYPE_PTR_ARRAY, G_TYPE_HASH_TABLE, G_TYPE_ARRAY };
  const gpointer values[] = { g_byte_array_new (), g_ptr_array_new (),
                              g_hash_table_new (NULL, NULL), g_array_new (FALSE, FALSE, 1) };
  g_autoptr (GObject) owner = test_object_new ();
  GassocKey *key = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      key = gassoc_key_new ("container", types[i]);
      gassoc_set (owner, key, values[i], GASSOC_POLICY_RETAIN);
      g_boxed_free (types[i], values[i]);

      EACH (policy, copies)
        assert_refused ("*'container'*copier*", gassoc_set (owner, key, values[i], *policy));
      g_assert_true (gassoc_get (owner, key) == values[i]);
    }

  gassoc_register_copier (G_TYPE_ARRAY, (GBoxedCopyFunc) g_array_copy);
  gassoc_set (owner, key, values[3], GASSOC_POLICY_COPY);
  g_assert_true (gassoc_get (owner, key) != values[3]);
}

static gpointer
double_variant (gpointer variant)
{
  return g_variant_new_int32 (2 * g_variant_get_int32 (variant));
}

static void
test_variant (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  GassocKey *key = gassoc_key_new ("variant", G_TYPE_VARIANT);

  EACH (policy, owning)
    {
      GVariant *variant = g_variant_new_int32 (4);

      gassoc_set (owner, key, variant, *policy);
      g_assert_true (gassoc_get (owner, key) == variant);
      g_assert_false (g_variant_is_floating (variant));
    }

  gassoc_register_copier (G_TYPE_VARIANT, double_variant);
  gassoc_set (owner, key, g_variant_new_int32 (4), GASSOC_POLICY_COPY);
  g_assert_cmpint (g_variant_get_int32 (gassoc_get (owner, key)), ==, 8);
  g_assert_false (g_variant_is_floating (gassoc_get (owner, key)));
}

static void
test_param (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  GassocKey *key = gassoc_key_new ("param", G_TYPE_PARAM);
  GParamSpec *pspec;

  EACH (policy, owning)
    {
      pspec = g_param_spec_pointer ("p", NULL, NULL, 0);
      gassoc_set (owner, key, pspec, *policy);
      g_assert_true (gassoc_get (owner, key) == pspec);
      g_assert_cmpuint (pspec->ref_count, ==, 1);
    }

  pspec = g_param_spec_pointer ("p", NULL, NULL, 0);
  gassoc_take (owner, key, pspec);
  gassoc_take (owner, key, g_param_spec_ref_sink (pspec));
  g_assert_cmpuint (pspec->ref_count, ==, 1);

  assert_refused ("*'param'*not of the type GParam",
                  gassoc_set (owner, key, owner, GASSOC_POLICY_RETAIN));
}

static void
test_scalar (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_auto (GValue) value = G_VALUE_INIT;
  GassocKey *key = gassoc_key_new ("scalar", G_TYPE_INT);

  g_value_init (&value, G_TYPE_INT);
  EACH (policy, owning)
    {
      g_value_set_int (&value, *policy);
      gassoc_set_value (owner, key, &value, *policy);
      g_assert_cmpint (gassoc_get_int (owner, key), ==, *policy);
    }

  assert_refused ("*'scalar'*objects only*",
                  gassoc_set_value (owner, key, &value, GASSOC_POLICY_WEAK));
}

static void
test_old_policy_releases (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GObject) value = test_object_new ();
  const GassocPolicy all[] = { GASSOC_POLICY_ASSIGN, GASSOC_POLICY_WEAK, retains[0], retains[1] };
  GassocKey *key = gassoc_key_new ("object", G_TYPE_OBJECT);

  EACH (first, all)
    EACH (second, all)
      {
        gassoc_set (owner, key, value, *first);
        gassoc_set (owner, key, value, *second);
        g_assert_cmpuint (test_ref_count (value), ==, second - all < 2 ? 1 : 2);
        g_assert_true (gassoc_get (owner, key) == value);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/policy/assign", test_assign);
  g_test_add_func ("/policy/object-retain", test_object_retain);
  g_test_add_func ("/policy/object-copy", test_object_copy);
  g_test_add_func ("/policy/interface", test_interface);
  g_test_add_func ("/policy/string", test_string);
  g_test_add_func ("/policy/pointer", test_pointer);
  g_test_add_func ("/policy/boxed", test_boxed);
  g_test_add_func ("/policy/containers", test_containers);
  g_test_add_func ("/policy/variant", test_variant);
  g_test_add_func ("/policy/param", test_param);
  g_test_add_func ("/policy/scalar", test_scalar);
  g_test_add_func ("/policy/old-policy-releases", test_old_policy_releases);

  return g_test_run ();
}
