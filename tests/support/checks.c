/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "checks.h"

/* For a boxed type whose copy function only adds a reference. */
void
test_assert_copy_refused (GType boxed_type, gpointer value)
{
  const GassocPolicy policies[] = { GASSOC_POLICY_COPY, GASSOC_POLICY_COPY_NONATOMIC };
  GassocKey *key = gassoc_key_new ("snapshot", boxed_type);
  g_autoptr (GObject) owner = test_object_new ();
  g_auto (GValue) boxed = G_VALUE_INIT;

  g_value_set_boxed (g_value_init (&boxed, boxed_type), value);

  for (gsize i = 0; i < G_N_ELEMENTS (policies); i++)
    {
      g_autoptr (GError) error = NULL;

      assert_refused ("*'snapshot'*RETAIN*", gassoc_set (owner, key, value, policies[i]));
      assert_refused ("*'snapshot'*copier*", g_assert_false (gassoc_compare_and_set (
                                                 owner, key, NULL, value, policies[i])));
      assert_refused ("*'snapshot'*copier*",
                      gassoc_type_set (G_TYPE_MENU, key, value, policies[i]));
      g_assert_false (gassoc_try_set_value (owner, key, &boxed, policies[i], &error));
      g_assert_error (error, GASSOC_ERROR, GASSOC_ERROR_REFUSED);
    }

  g_assert_false (gassoc_has (owner, key));
  g_assert_null (gassoc_type_get (G_TYPE_MENU, key));

  gassoc_set (owner, key, value, GASSOC_POLICY_RETAIN);
  g_assert_true (gassoc_get (owner, key) == value);
}

/* For a structure that starts with a pointer to zeros, as if its class had the type 0. */
void
test_assert_is_no_object (gpointer impostor)
{
  GassocKey *number = gassoc_key_new ("number", G_TYPE_INT);
  GassocKey *icon = gassoc_key_new ("icon", G_TYPE_ICON);
  GassocKey *param = gassoc_key_new ("param", G_TYPE_PARAM);
  g_autoptr (GObject) owner = test_object_new ();

  assert_refused ("*'number'*not a GObject", gassoc_get_int (impostor, number));
  assert_refused ("*'number'*not a GObject", gassoc_set_int (impostor, number, 1));
  assert_refused ("*'icon'*not a GObject", g_assert_null (gassoc_get (impostor, icon)));
  assert_refused ("*'icon'*not of the type GIcon",
                  gassoc_set (owner, icon, impostor, GASSOC_POLICY_ASSIGN));
  assert_refused ("*'icon'*not of the type GIcon",
                  gassoc_set (owner, icon, impostor, GASSOC_POLICY_RETAIN));
  assert_refused ("*'param'*not of the type GParam",
                  gassoc_set (owner, param, impostor, GASSOC_POLICY_ASSIGN));
  g_assert_false (gassoc_has (owner, icon));
}

static struct
{
  gpointer instance;
  GBoxedCopyFunc ref;
  guint n_calls;
} expected;

static void
receive (GObject *object, int before, gpointer instance, double after)
{
  g_assert_true (G_IS_OBJECT (object));
  g_assert_cmpint (before, ==, 1);
  g_assert_true (instance == expected.instance);
  g_assert_cmpfloat (after, ==, 2.5);
  expected.n_calls++;
}

static void
receive_value (GObject *object, gpointer instance)
{
  receive (object, 1, instance, 2.5);
}

static gpointer
give (GObject *object G_GNUC_UNUSED)
{
  return expected.ref (expected.instance);
}

static GassocSelector *
selector_new (GType target, GType return_type, guint n_params, const GType *param_types)
{
  g_autofree char *name = g_strconcat ("app-", g_type_name (target), NULL);

  return gassoc_selector_internv (name, return_type, n_params, param_types, NULL);
}

/* For an instance of a fundamental type that GLib does not know, on its way to C functions. */
void
test_assert_passes_as_argument (GType type, gpointer instance)
{
  const GType types[] = { G_TYPE_INT, type, G_TYPE_DOUBLE };
  GType target = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocSelector *selector = selector_new (target, G_TYPE_NONE, 3, types);
  GassocCategory *category = gassoc_category_new ("app", target);
  g_autoptr (GObject) object = g_object_new (target, NULL);
  GValue args[3] = { G_VALUE_INIT, G_VALUE_INIT, G_VALUE_INIT };

  gassoc_category_add_signalv (category, "app-plain", 0, G_TYPE_NONE, 3, types);
  gassoc_category_add_signal (category, "app-handled", 0, G_TYPE_NONE, 1, type);
  gassoc_category_set_default_handler (category, "app-handled",
                                       g_cclosure_new (G_CALLBACK (receive_value), NULL, NULL));
  gassoc_category_add_method (category, selector, G_CALLBACK (receive));
  test_install (category);
  expected.instance = instance;

  /* GLib takes another route when there is one handler alone. */
  for (guint n_handlers = 1; n_handlers <= 3; n_handlers++)
    {
      g_signal_connect (object, "app-plain", G_CALLBACK (receive), NULL);
      g_signal_connect (object, "app-handled", G_CALLBACK (receive_value), NULL);

      expected.n_calls = 0;
      g_signal_emit_by_name (object, "app-plain", 1, instance, 2.5);
      g_assert_cmpuint (expected.n_calls, ==, n_handlers);
      g_signal_emit_by_name (object, "app-handled", instance);
      g_assert_cmpuint (expected.n_calls, ==, 2 * n_handlers + 1);
    }

  g_value_set_int (g_value_init (&args[0], G_TYPE_INT), 1);
  g_value_set_instance (g_value_init (&args[1], type), instance);
  g_value_set_double (g_value_init (&args[2], G_TYPE_DOUBLE), 2.5);
  expected.n_calls = 0;
  g_assert_true (gassoc_invoke_method (object, G_TYPE_INVALID, selector, 3, args, NULL, NULL));
  g_assert_cmpuint (expected.n_calls, ==, 1);
  g_value_unset (&args[1]);
}

/* The same, on its way back from a method, which returns a reference. */
void
test_assert_passes_as_result (GType type, gpointer instance, GBoxedCopyFunc ref)
{
  GType target = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocSelector *selector = selector_new (target, type, 0, NULL);
  GassocCategory *category = gassoc_category_new ("app", target);
  g_autoptr (GObject) object = g_object_new (target, NULL);
  g_auto (GValue) result = G_VALUE_INIT;

  gassoc_category_add_method (category, selector, G_CALLBACK (give));
  test_install (category);
  expected.instance = instance;
  expected.ref = ref;

  g_assert_true (gassoc_invoke_method (object, G_TYPE_INVALID, selector, 0, NULL, &result, NULL));
  g_assert_true (g_value_peek_pointer (&result) == instance);
}
