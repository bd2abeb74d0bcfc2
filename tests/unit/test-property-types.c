/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Every type of value that a GParamSpec can have. */

#include "fixtures.h"

#define FLAGS G_PARAM_READWRITE

/* Takes a property from its default to @value, to @value again, and back. It unsets @value. */
static void
assert_round_trip (GassocCategory *category, GassocKey *key, GValue *value)
{
  g_autoptr (GObject) object = g_object_new (gassoc_category_get_target (category), NULL);
  g_auto (GValue) initial = G_VALUE_INIT;
  g_auto (GValue) by_name = G_VALUE_INIT;
  g_auto (GValue) by_key = G_VALUE_INIT;
  GParamSpec *pspec;
  guint n_notified;

  test_install (category);
  pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), "app-value");
  test_count_notify (object, "app-value", &n_notified);

  g_object_get_property (object, "app-value", &initial);
  g_assert_true (g_param_value_defaults (pspec, &initial));

  g_object_set_property (object, "app-value", value);
  gassoc_set_value (object, key, value, gassoc_key_get_policy (key));
  g_assert_cmpuint (n_notified, ==, G_VALUE_HOLDS_BOXED (value) ? 2 : 1);

  g_object_get_property (object, "app-value", &by_name);
  g_assert_true (gassoc_get_value (object, key, &by_key));
  g_assert_cmpint (g_param_values_cmp (pspec, &by_name, value), ==, 0);
  g_assert_cmpint (g_param_values_cmp (pspec, &by_key, value), ==, 0);
  g_assert_false (g_param_value_defaults (pspec, &by_name));

  n_notified = 0;
  gassoc_remove (object, key);
  g_object_get_property (object, "app-value", &by_name);
  g_assert_true (g_param_value_defaults (pspec, &by_name));
  g_assert_cmpuint (n_notified, ==, 1);

  g_value_unset (value);
}

static GassocCategory *
category_new (void)
{
  return gassoc_category_new ("app", test_type_new (G_TYPE_OBJECT, NULL, 0));
}

static GassocPolicy
policy_for (GType type)
{
  return type == G_TYPE_POINTER ? GASSOC_POLICY_ASSIGN : GASSOC_POLICY_RETAIN;
}

static void
check_pspec (GParamSpec *pspec, GValue *value)
{
  GassocCategory *category = category_new ();

  assert_round_trip (category,
                     gassoc_category_add_property (category, pspec, policy_for (pspec->value_type)),
                     value);
}

/* The same again with only the type. */
static void
check_both (GParamSpec *pspec, GValue *value)
{
  GassocCategory *category = category_new ();
  GValue copy = G_VALUE_INIT;

  g_value_copy (value, g_value_init (&copy, pspec->value_type));
  assert_round_trip (category,
                     gassoc_category_add (category, "app-value", pspec->value_type, NULL,
                                          policy_for (pspec->value_type)),
                     &copy);
  check_pspec (pspec, value);
}

#define CHECK(kind, setter, datum, ...)                                             \
  G_STMT_START                                                                      \
  {                                                                                 \
    GParamSpec *pspec = g_param_spec_##kind ("app-value", NULL, NULL, __VA_ARGS__); \
    GValue value = G_VALUE_INIT;                                                    \
                                                                                    \
    g_value_##setter (g_value_init (&value, pspec->value_type), datum);             \
    check_both (pspec, &value);                                                     \
  }                                                                                 \
  G_STMT_END

static void
test_scalars (void)
{
  CHECK (boolean, set_boolean, TRUE, FALSE, FLAGS);
  CHECK (char, set_schar, -3, -9, 9, 1, FLAGS);
  CHECK (uchar, set_uchar, 200, 0, 255, 1, FLAGS);
  CHECK (int, set_int, -3, -9, 9, 1, FLAGS);
  CHECK (uint, set_uint, 3, 0, 9, 1, FLAGS);
  CHECK (long, set_long, G_MINLONG, G_MINLONG, 9, 1, FLAGS);
  CHECK (ulong, set_ulong, G_MAXULONG, 0, G_MAXULONG, 1, FLAGS);
  CHECK (int64, set_int64, G_MININT64, G_MININT64, 9, 1, FLAGS);
  CHECK (uint64, set_uint64, G_MAXUINT64, 0, G_MAXUINT64, 1, FLAGS);
  CHECK (unichar, set_uint, 0x263a, 'a', FLAGS);
  CHECK (float, set_float, 0.5F, -9, 9, 1, FLAGS);
  CHECK (double, set_double, 0.5, -9, 9, 1, FLAGS);
  CHECK (enum, set_enum, G_FILE_TYPE_SPECIAL, G_TYPE_FILE_TYPE, G_FILE_TYPE_REGULAR, FLAGS);
  CHECK (flags, set_flags, G_FILE_COPY_BACKUP, G_TYPE_FILE_COPY_FLAGS, G_FILE_COPY_OVERWRITE,
         FLAGS);
  CHECK (gtype, set_gtype, G_TYPE_FILE_INFO, G_TYPE_OBJECT, FLAGS);
}

static void
test_references (void)
{
  CHECK (string, set_string, "text", "default", FLAGS);
  CHECK (pointer, set_pointer, GINT_TO_POINTER (1), FLAGS);
  CHECK (boxed, take_boxed, g_bytes_new ("a", 1), G_TYPE_BYTES, FLAGS);
  CHECK (object, take_object, g_file_info_new (), G_TYPE_FILE_INFO, FLAGS);
  CHECK (object, take_object, g_file_new_for_path ("/a"), G_TYPE_FILE, FLAGS);
  CHECK (param, take_param, g_param_spec_ref_sink (int_pspec_new ("p", 0)), G_TYPE_PARAM_INT,
         FLAGS);
  CHECK (variant, set_variant, g_variant_new ("(ii)", 1, 2), G_VARIANT_TYPE ("(ii)"),
         g_variant_new ("(ii)", 0, 0), FLAGS);
}

/* A fundamental type of another library's, such as GstFraction: two words, and no pointer. */

static void
pair_init (GValue *value G_GNUC_UNUSED)
{
}

static void
pair_copy (const GValue *source, GValue *dest)
{
  dest->data[0] = source->data[0];
  dest->data[1] = source->data[1];
}

static int
pair_compare (GParamSpec *pspec G_GNUC_UNUSED, const GValue *a, const GValue *b)
{
  return a->data[1].v_int - b->data[1].v_int;
}

static gboolean
pair_validate (GParamSpec *pspec G_GNUC_UNUSED, GValue *value)
{
  return value->data[1].v_int < 0;
}

static void
test_custom_fundamental (void)
{
  static const GTypeValueTable table = { .value_init = pair_init, .value_copy = pair_copy };
  GType type = g_type_register_fundamental (g_type_fundamental_next (), "Pair",
                                            &(GTypeInfo){ .value_table = &table },
                                            &(GTypeFundamentalInfo){ 0 }, 0);
  GParamSpecTypeInfo info = { .instance_size = sizeof (GParamSpec),
                              .value_type = type,
                              .value_validate = pair_validate,
                              .values_cmp = pair_compare };
  GType pspec_type = g_param_type_register_static ("PairSpec", &info);
  GassocCategory *category = category_new ();
  g_autoptr (GObject) object = g_object_new (gassoc_category_get_target (category), NULL);
  GassocKey *key = gassoc_category_add_property (
      category, g_param_spec_internal (pspec_type, "app-value", NULL, NULL, FLAGS),
      GASSOC_POLICY_ASSIGN);
  GValue value = G_VALUE_INIT;

  g_value_init (&value, type)->data[1].v_int = 4;
  assert_round_trip (category, key, &value);

  g_value_init (&value, type)->data[1].v_int = -1;
  assert_refused ("*'app-value'*out of range",
                  gassoc_set_value (object, key, &value, GASSOC_POLICY_ASSIGN));

  category = category_new ();
  g_assert_null (gassoc_category_add (category, "app-value", type, NULL, GASSOC_POLICY_RETAIN));
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER,
                      "*'app-value'*Pair needs a GParamSpec*");
}

static void
test_equal_values (void)
{
  GassocCategory *category = category_new ();
  g_autoptr (GObject) object = g_object_new (gassoc_category_get_target (category), NULL);
  GassocKey *variant = gassoc_category_add_property (
      category,
      g_param_spec_variant ("app-variant", NULL, NULL, G_VARIANT_TYPE_INT32,
                            g_variant_new_int32 (1), FLAGS),
      GASSOC_POLICY_RETAIN);
  guint n_notified;

  gassoc_category_add (category, "app-real", G_TYPE_DOUBLE, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add (category, "app-truth", G_TYPE_BOOLEAN, NULL, GASSOC_POLICY_ASSIGN);
  test_install (category);

  g_object_set (object, "app-truth", TRUE, NULL);
  test_count_notify (object, "app-real", &n_notified);
  test_count_notify (object, "app-truth", &n_notified);
  test_count_notify (object, "app-variant", &n_notified);
  g_object_set (object, "app-real", -0.0, "app-truth", TRUE, "app-variant", g_variant_new_int32 (1),
                NULL);
  g_assert_cmpuint (n_notified, ==, 0);

  assert_refused ("*'app-variant'*invalid*",
                  gassoc_set (object, variant, g_variant_new_string ("a"), GASSOC_POLICY_RETAIN));
}

static void
test_defaults (void)
{
  GassocCategory *category = category_new ();
  g_autoptr (GObject) object = g_object_new (gassoc_category_get_target (category), NULL);
  g_auto (GValue) five = G_VALUE_INIT;
  g_auto (GValue) info = G_VALUE_INIT;
  GassocKey *wide;

  g_value_set_int (g_value_init (&five, G_TYPE_INT), 5);
  wide = gassoc_category_add (category, "app-wide", G_TYPE_UINT64, &five, GASSOC_POLICY_ASSIGN);
  test_install (category);
  g_assert_cmpuint (gassoc_get_uint64 (object, wide), ==, 5);

  category = category_new ();
  gassoc_category_add (category, "app-text", G_TYPE_STRING, &five, GASSOC_POLICY_COPY);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*'app-text'*does not fit*");

  category = category_new ();
  g_value_take_object (g_value_init (&info, G_TYPE_FILE_INFO), g_file_info_new ());
  gassoc_category_add (category, "app-info", G_TYPE_FILE_INFO, &info, GASSOC_POLICY_RETAIN);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER,
                      "*'app-info'*cannot have that default");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/property-types/scalars", test_scalars);
  g_test_add_func ("/property-types/references", test_references);
  g_test_add_func ("/property-types/custom-fundamental", test_custom_fundamental);
  g_test_add_func ("/property-types/equal-values", test_equal_values);
  g_test_add_func ("/property-types/defaults", test_defaults);

  return g_test_run ();
}
