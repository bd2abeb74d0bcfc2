/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A bad call logs a critical that names the key and the cause, and changes nothing. */

#include "checks.h"

static gpointer
never_called (GObject *owner G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  g_assert_not_reached ();
}

static void
test_bad_set (void)
{
  g_autoptr (GObject) owner = g_object_new (G_TYPE_FILE_INFO, NULL);
  g_autoptr (GFileInfo) kept = g_file_info_new ();
  g_autoptr (GObject) stranger = test_object_new ();
  GassocKey *key = gassoc_key_new ("info", G_TYPE_FILE_INFO);

  gassoc_set (owner, key, kept, GASSOC_POLICY_RETAIN);

  assert_refused ("*'info'*GObject, not GFileInfo",
                  gassoc_set (owner, key, stranger, GASSOC_POLICY_RETAIN));
  assert_refused ("*'info'*GObject, not GFileInfo",
                  gassoc_set (owner, key, stranger, GASSOC_POLICY_ASSIGN));
  assert_refused ("*'info'*unknown (policy 2,*", gassoc_set (owner, key, kept, 2));
  assert_refused ("*'info'*unknown*", gassoc_set (owner, key, NULL, 2));
  assert_refused ("*'info'*retain itself", gassoc_set (owner, key, owner, GASSOC_POLICY_RETAIN));
  assert_refused ("*'info'*retain itself",
                  gassoc_set (owner, key, owner, GASSOC_POLICY_RETAIN_NONATOMIC));
  assert_refused ("*'info'*retain itself", g_assert_false (gassoc_compare_and_set (
                                               owner, key, kept, owner, GASSOC_POLICY_RETAIN)));
  assert_refused ("*'info'*accessor*gint", gassoc_set_int (owner, key, 1));
  assert_refused ("*'info'*accessor*gint", g_assert_cmpint (gassoc_get_int (owner, key), ==, 0));

  g_assert_true (gassoc_get (owner, key) == kept);
  g_assert_cmpuint (test_ref_count (kept), ==, 2);
  g_assert_cmpuint (test_ref_count (owner), ==, 1);
  g_assert_cmpuint (test_ref_count (stranger), ==, 1);

  /* These do not keep the owner alive. */
  gassoc_set (owner, key, owner, GASSOC_POLICY_ASSIGN);
  gassoc_set (owner, key, owner, GASSOC_POLICY_WEAK);
  g_assert_true (gassoc_get (owner, key) == owner);
}

static void
test_refused_take_releases (void)
{
  g_autoptr (GObject) owner = g_object_new (G_TYPE_FILE_INFO, NULL);
  g_autoptr (GParamSpec) no_object =
      g_param_spec_ref_sink (g_param_spec_pointer ("p", NULL, NULL, 0));
  GassocKey *key = gassoc_key_new ("info", G_TYPE_FILE_INFO);
  gboolean finalized;

  assert_refused (
      "*'info'*not GFileInfo",
      gassoc_take (owner, key, test_object_new_tracked (G_TYPE_INITIALLY_UNOWNED, &finalized)));
  g_assert_true (finalized);

  assert_refused ("*'info'*not a GObject",
                  gassoc_take (NULL, key, test_object_new_tracked (G_TYPE_FILE_INFO, &finalized)));
  g_assert_true (finalized);

  assert_refused ("*'info'*retain itself", gassoc_take (owner, key, g_object_ref (owner)));
  g_assert_cmpuint (test_ref_count (owner), ==, 1);

  assert_refused ("*'info'*not of the type GFileInfo", gassoc_take (owner, key, no_object));
  g_assert_cmpuint (no_object->ref_count, ==, 1);
  g_assert_false (gassoc_has (owner, key));
}

/* Asserts that every pointer call is refused alike. */
static void
assert_pointer_calls_refused (gpointer owner, GassocKey *key, const char *pattern)
{
  assert_refused (pattern, gassoc_set (owner, key, "x", GASSOC_POLICY_ASSIGN));
  assert_refused (pattern, gassoc_take (owner, key, NULL));
  assert_refused (pattern, g_assert_null (gassoc_get (owner, key)));
  assert_refused (pattern, g_assert_null (gassoc_dup (owner, key)));
  assert_refused (pattern, g_assert_null (gassoc_steal (owner, key)));
  assert_refused (pattern, g_assert_null (gassoc_ensure (owner, key, never_called, NULL)));
  assert_refused (
      pattern, g_assert_false (gassoc_compare_and_set (owner, key, NULL, "x", GASSOC_POLICY_COPY)));
}

static void
test_pointer_call_on_scalar (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  GassocKey *key = gassoc_key_new ("count", G_TYPE_INT);

  gassoc_set_int (owner, key, 7);
  assert_pointer_calls_refused (owner, key, "*'count'*gint*accessor*gpointer");
  assert_refused ("*'count'*gassoc_get_int()*accessor*guint", gassoc_set_uint (owner, key, 1));
  g_assert_cmpint (gassoc_get_int (owner, key), ==, 7);

  assert_refused ("*gassoc_get_value()*",
                  gassoc_get (owner, gassoc_key_new ("type", G_TYPE_GTYPE)));
}

static void
test_bad_owner (void)
{
  g_autoptr (GParamSpec) no_object =
      g_param_spec_ref_sink (g_param_spec_pointer ("p", NULL, NULL, 0));
  GassocKey *key = gassoc_key_new ("name", G_TYPE_STRING);
  gpointer owners[] = { NULL, no_object };

  for (gsize i = 0; i < G_N_ELEMENTS (owners); i++)
    {
      assert_pointer_calls_refused (owners[i], key, "*'name'*not a GObject");
      assert_refused ("*'name'*not a GObject", g_assert_false (gassoc_has (owners[i], key)));
      assert_refused ("*'name'*not a GObject", g_assert_false (gassoc_remove (owners[i], key)));
      assert_refused ("*G_IS_OBJECT*", gassoc_remove_all (owners[i]));
      assert_refused ("*G_IS_OBJECT*", g_assert_null (gassoc_list_keys (owners[i], NULL)));
    }
}

static void
test_no_key (void)
{
  g_autoptr (GObject) owner = test_object_new ();

  assert_pointer_calls_refused (owner, NULL, "*key != NULL*");
}

static void
test_name_stays_text (void)
{
  assert_refused ("*'%s%n \xef\xbf\xbd'*",
                  gassoc_get (NULL, gassoc_key_new ("%s%n \xff", G_TYPE_STRING)));
}

static void
test_class_of_type_zero (void)
{
  GTypeClass klass = { G_TYPE_INVALID };
  GObject impostor = { .g_type_instance.g_class = &klass };

  test_assert_is_no_object (&impostor);
}

static void
test_retain_without_copy_function (void)
{
  GassocKey *key = gassoc_key_new_pointer ("freed", NULL, g_free);
  g_autoptr (GObject) owner = test_object_new ();

  assert_refused ("*'freed'*gassoc_take*", gassoc_set (owner, key, "a", GASSOC_POLICY_RETAIN));
  assert_refused ("*'freed'*gassoc_take*",
                  gassoc_set (owner, key, "a", GASSOC_POLICY_RETAIN_NONATOMIC));
  g_assert_false (gassoc_has (owner, key));
}

/* GLib's rule: a call is not made with an error that is already set. */
static void
test_error_is_set (void)
{
  g_autoptr (GError) error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_BUSY, "earlier");
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GassocCategory) category = gassoc_category_new ("unwanted", G_TYPE_FILE_INFO);
  g_autoptr (GClosure) copy = g_cclosure_new (G_CALLBACK (never_called), NULL, NULL);
  GassocKey *key = gassoc_key_new ("count", G_TYPE_INT);
  GassocSelector *selector = gassoc_selector_intern ("unwanted", G_TYPE_NONE, 0);
  GType type = G_TYPE_FILE_INFO;
  GValue value = G_VALUE_INIT;
  GValue *result;
  gboolean found;

  g_closure_set_marshal (copy, g_cclosure_marshal_generic);
  g_value_init (&value, G_TYPE_INT);

#define assert_not_made(func, ...) assert_refused ("*error == NULL*", func (__VA_ARGS__, &error))
  assert_not_made (gassoc_category_install, category);
  assert_not_made (gassoc_category_uninstall, category);
  assert_not_made (gassoc_invoke_class_method, type, 0, selector, 0, NULL, NULL);
  assert_not_made (gassoc_invoke_method, owner, 0, selector, 0, NULL, NULL);
  assert_not_made (gassoc_key_try_intern, "unwanted", G_TYPE_INT);
  assert_not_made (gassoc_key_try_new, "unwanted", G_TYPE_INT);
  assert_not_made (gassoc_register_copier_closure, type, copy);
  assert_not_made (gassoc_script_get_value, owner, key, &found, &result);
  assert_not_made (gassoc_script_invoke_class_method, type, 0, selector, 0, NULL, &result);
  assert_not_made (gassoc_script_invoke_method, owner, 0, selector, 0, NULL, &result);
  assert_not_made (gassoc_script_type_get_value, type, key, &found, &result);
  assert_not_made (gassoc_selector_internv, "unwanted", G_TYPE_NONE, 0, NULL);
  assert_not_made (gassoc_selector_try_intern, "unwanted", G_TYPE_NONE, 0, NULL);
  assert_not_made (gassoc_try_adapt, owner, G_TYPE_ICON);
  assert_not_made (gassoc_try_get_value, owner, key, &value);
  assert_not_made (gassoc_try_has, owner, key);
  assert_not_made (gassoc_try_remove, owner, key);
  assert_not_made (gassoc_try_set_property, owner, "count", &value);
  assert_not_made (gassoc_try_set_value, owner, key, &value, GASSOC_POLICY_ASSIGN);
  assert_not_made (gassoc_type_set_value, type, key, &value, GASSOC_POLICY_ASSIGN);
  assert_not_made (gassoc_type_try_get_value, type, key, &value);
#undef assert_not_made

  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
  g_assert_false (gassoc_has (owner, key));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/refusal/bad-set", test_bad_set);
  g_test_add_func ("/refusal/refused-take-releases", test_refused_take_releases);
  g_test_add_func ("/refusal/pointer-call-on-scalar", test_pointer_call_on_scalar);
  g_test_add_func ("/refusal/bad-owner", test_bad_owner);
  g_test_add_func ("/refusal/no-key", test_no_key);
  g_test_add_func ("/refusal/name-stays-text", test_name_stays_text);
  g_test_add_func ("/refusal/class-of-type-zero", test_class_of_type_zero);
  g_test_add_func ("/refusal/retain-without-copy-function", test_retain_without_copy_function);
  g_test_add_func ("/refusal/error-is-set", test_error_is_set);

  return g_test_run ();
}
