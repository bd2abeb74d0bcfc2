/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support.h"

static void
test_nearest_ancestor (void)
{
  GType base = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType middle = test_type_new (base, NULL, 0);
  GType leaf = test_type_new (middle, NULL, 0);
  GassocKey *key = gassoc_key_new ("label", G_TYPE_STRING);
  g_autofree char *copy = NULL;

  g_assert_null (gassoc_type_get (leaf, key));
  g_assert_null (gassoc_type_dup (leaf, key));

  gassoc_type_set (base, key, "base", GASSOC_POLICY_COPY);
  g_assert_cmpstr (gassoc_type_get (leaf, key), ==, "base");
  gassoc_type_set (middle, key, "middle", GASSOC_POLICY_COPY);
  g_assert_cmpstr (gassoc_type_get (leaf, key), ==, "middle");
  g_assert_cmpstr (gassoc_type_get (test_type_new (leaf, NULL, 0), key), ==, "middle");
  g_assert_cmpstr (gassoc_type_get (base, key), ==, "base");
  g_assert_null (gassoc_type_get (G_TYPE_OBJECT, key));

  gassoc_type_set (middle, key, NULL, GASSOC_POLICY_COPY);
  copy = gassoc_type_dup (leaf, key);
  g_assert_cmpstr (copy, ==, "base");
  g_assert_null (g_type_class_peek (base));
}

static void
test_policies (void)
{
  GType base = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType leaf = test_type_new (base, NULL, 0);
  GassocKey *key = gassoc_key_new ("object", G_TYPE_OBJECT);
  g_autoptr (GObject) retained = test_object_new ();
  g_autoptr (GObject) instance = g_object_new (leaf, NULL);
  GObject *weak = test_object_new ();

  gassoc_type_set (base, key, retained, GASSOC_POLICY_RETAIN);
  gassoc_type_set (leaf, key, weak, GASSOC_POLICY_WEAK);
  g_assert_cmpuint (test_ref_count (retained), ==, 2);
  g_assert_true (gassoc_type_get (leaf, key) == weak);
  g_assert_null (gassoc_get (instance, key));

  g_object_unref (weak);
  g_assert_true (gassoc_type_get (leaf, key) == retained);

  gassoc_type_set (base, key, NULL, GASSOC_POLICY_RETAIN);
  g_assert_cmpuint (test_ref_count (retained), ==, 1);
}

static void
test_interface (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType base = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType implementor = test_type_new (base, NULL, 0);
  GassocKey *key = gassoc_key_new ("label", G_TYPE_STRING);

  gassoc_type_set (base, key, "base", GASSOC_POLICY_COPY);
  gassoc_type_set (iface, key, "interface", GASSOC_POLICY_COPY);
  g_assert_cmpstr (gassoc_type_get (implementor, key), ==, "base");

  test_type_implement (implementor, iface);
  g_assert_cmpstr (gassoc_type_get (implementor, key), ==, "interface");
}

static void
test_gvalue (void)
{
  GassocKey *key = gassoc_key_new ("rank", G_TYPE_INT);
  g_auto (GValue) value = G_VALUE_INIT;

  g_assert_false (gassoc_type_get_value (G_TYPE_FILE_TYPE, key, &value));
  g_assert_true (gassoc_type_set_value (G_TYPE_ENUM, key, &value, GASSOC_POLICY_ASSIGN, NULL));
  g_value_set_int (&value, 9);
  g_assert_true (gassoc_type_get_value (G_TYPE_FILE_TYPE, key, &value));
  g_assert_cmpint (g_value_get_int (&value), ==, 0);

  assert_refused ("*'rank'*accessor*", g_assert_null (gassoc_type_get (G_TYPE_ENUM, key)));
  assert_refused ("*'rank'*accessor*", g_assert_null (gassoc_type_dup (G_TYPE_ENUM, key)));
}

static void
test_refusals (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *property =
      gassoc_category_add (category, "app-text", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  GassocKey *key = gassoc_key_new ("label", G_TYPE_STRING);
  g_auto (GValue) value = G_VALUE_INIT;

  test_install (category);
  assert_refused ("*'app-text'*property's*",
                  gassoc_type_set (type, property, "a", GASSOC_POLICY_COPY));
  assert_refused ("*'label'*invalid", g_assert_null (gassoc_type_get (G_TYPE_INVALID, key)));
  assert_refused ("*'label'*invalid",
                  g_assert_false (gassoc_type_get_value (G_TYPE_INVALID, key, &value)));
  assert_refused ("*'label'*objects only*", gassoc_type_set (type, key, "a", GASSOC_POLICY_WEAK));
}

static gpointer
copy_as_nothing (gpointer value G_GNUC_UNUSED)
{
  return NULL;
}

static void
test_copy_fails (void)
{
  GType base = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType leaf = test_type_new (base, NULL, 0);
  GassocKey *keys[] = {
    gassoc_key_new_pointer ("pointer", copy_as_nothing, NULL),
    gassoc_key_new ("boxed",
                    g_boxed_type_register_static ("TestUncopied", copy_as_nothing, g_free)),
  };

  if (!test_in_subprocess ())
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      gassoc_type_set (base, keys[i], "value", GASSOC_POLICY_ASSIGN);
      g_assert_null (gassoc_type_dup (base, keys[i]));
      g_assert_null (gassoc_type_dup (leaf, keys[i]));
      g_assert_cmpstr (gassoc_type_get (leaf, keys[i]), ==, "value");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/class-value/nearest-ancestor", test_nearest_ancestor);
  g_test_add_func ("/class-value/policies", test_policies);
  g_test_add_func ("/class-value/interface", test_interface);
  g_test_add_func ("/class-value/gvalue", test_gvalue);
  g_test_add_func ("/class-value/refusals", test_refusals);
  g_test_add_func ("/class-value/copy-fails", test_copy_fails);

  return g_test_run ();
}
