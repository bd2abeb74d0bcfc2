/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Every mistake is an error from the install, and installs nothing. */

#include "fixtures.h"

static GassocCategory *
category_new (void)
{
  return counting_category_new (test_type_new (G_TYPE_OBJECT, NULL, 0), NULL);
}

static void
noop (void)
{
}

/* The category's sound members, of each kind, must all be left out. */
static void
assert_installs_nothing (GassocCategory *category, GassocError code, const char *pattern)
{
  GType target = gassoc_category_get_target (category);
  GassocSelector *selector = gassoc_selector_intern ("app-sound", G_TYPE_NONE, 0);
  g_autofree GassocCategory **installed = NULL;

  gassoc_category_add_signal (category, "app-sound", 0, G_TYPE_NONE, 0);
  gassoc_category_add_method (category, selector, noop);
  test_install_fails (category, code, pattern);

  installed = gassoc_list_categories (target, NULL);
  g_assert_null (installed[0]);
  g_assert_null (find_property (target, "app-count"));
  g_assert_cmpuint (g_signal_lookup ("app-sound", target), ==, 0);
  g_assert_null (gassoc_lookup_method (target, selector));
}

static void
assert_bad_property (GParamSpec *pspec, GassocPolicy policy, const char *pattern)
{
  GassocCategory *category = category_new ();

  gassoc_category_add_property (category, pspec, policy);
  assert_installs_nothing (category, GASSOC_ERROR_INVALID_MEMBER, pattern);
}

static void
test_bad_properties (void)
{
  const GParamFlags rw = G_PARAM_READWRITE;
  GParamSpec *native = g_object_class_find_property (
      g_type_class_ref (native_type_new (G_TYPE_OBJECT)), "app-taken");

  assert_bad_property (NULL, 0, "*'app' on TestType*no GParamSpec");
  assert_bad_property (int_pspec_new ("app-x", rw | G_PARAM_CONSTRUCT_ONLY), 0,
                       "*TestType*'app-x'*CONSTRUCT_ONLY*");
  assert_bad_property (int_pspec_new ("app-x", 0), 0, "*'app-x'*neither readable nor writable");
  assert_bad_property (int_pspec_new ("app-x", rw), GASSOC_POLICY_WEAK, "*'app-x'*objects only*");
  assert_bad_property (int_pspec_new ("app-x", rw), 2, "*'app-x'*unknown*");
  assert_bad_property (native, 0, "*'app-taken'*installed on a type already");
  assert_bad_property (g_param_spec_override ("app-x", native), 0, "*'app-x'*override*");
  assert_bad_property (g_param_spec_string ("app-x", NULL, NULL, NULL, rw), GASSOC_POLICY_ASSIGN,
                       "*'app-x'*dangling*");
  assert_bad_property (g_param_spec_object ("app-x", NULL, NULL, G_TYPE_OBJECT, rw),
                       GASSOC_POLICY_ASSIGN, "*dangling*");
  assert_bad_property (g_param_spec_boxed ("app-x", NULL, NULL, G_TYPE_BYTES, rw),
                       GASSOC_POLICY_ASSIGN, "*dangling*");
  assert_bad_property (g_param_spec_object ("app-x", NULL, NULL, G_TYPE_OBJECT, rw),
                       GASSOC_POLICY_COPY, "*copier*");
  assert_bad_property (g_param_spec_pointer ("app-x", NULL, NULL, rw), GASSOC_POLICY_RETAIN,
                       "*copy function*");
}

static void
test_bad_declarations (void)
{
  GassocCategory *category = category_new ();

  g_assert_null (gassoc_category_add (category, "app-x", G_TYPE_NONE, NULL, 0));
  assert_installs_nothing (category, GASSOC_ERROR_INVALID_MEMBER, "*'app-x'*no values");

  category = category_new ();
  g_assert_null (gassoc_category_add_from_template (category, G_TYPE_ACTION, "app-x", 0));
  assert_installs_nothing (category, GASSOC_ERROR_INVALID_MEMBER, "*'app-x'*template*");
}

static void
test_names (void)
{
  const char *bad[] = { "bare", "apple", "app", "app-", "app-%s \xff", "" };
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category;

  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      category = category_new ();
      gassoc_category_add (category, bad[i], G_TYPE_INT, NULL, 0);
      assert_installs_nothing (category, GASSOC_ERROR_INVALID_NAME, "*property*name*");
    }

  test_install_fails (gassoc_category_new ("1st", type), GASSOC_ERROR_INVALID_NAME, "*'1st'*");

  category = gassoc_category_new ("my_app", type);
  gassoc_category_add (category, "my-app_size", G_TYPE_INT, NULL, 0);
  gassoc_category_add (category, "bare", G_TYPE_INT, NULL, 0);
  g_assert_false (gassoc_category_install (category, NULL));
  gassoc_category_allow_bare_names (category);
  test_install (category);
  g_assert_nonnull (find_property (type, "my-app-size"));
  g_assert_nonnull (find_property (type, "bare"));
}

static void
test_bad_target (void)
{
  const GType targets[] = { G_TYPE_INVALID, G_TYPE_INT, G_TYPE_BYTES, G_TYPE_PARAM_INT,
                            G_TYPE_INTERFACE };

  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    test_install_fails (counting_category_new (targets[i], NULL), GASSOC_ERROR_INVALID_TARGET,
                        "*neither*");
}

static void
test_native_clashes (void)
{
  GType above = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType holder = native_type_new (test_type_new (above, NULL, 0));
  const GType targets[] = { above, holder, test_type_new (holder, NULL, 0) };
  g_autofree char *pattern =
      g_strdup_printf ("*'app-taken': %s has it already", g_type_name (holder));

  g_type_class_ref (holder);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (targets); i++)
    {
      GassocCategory *category = counting_category_new (targets[i / 2], NULL);

      if (i % 2 == 0)
        gassoc_category_add (category, "app_taken", G_TYPE_INT, NULL, 0);
      else
        gassoc_category_add_signal (category, "app_taken", 0, G_TYPE_NONE, 0);
      assert_installs_nothing (category, GASSOC_ERROR_CLASH, pattern);
    }
}

static void
test_category_clashes (void)
{
  GType above = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType holder = test_type_new (above, NULL, 0);
  const GType targets[] = { above, holder, test_type_new (holder, NULL, 0) };
  g_autofree char *pattern =
      g_strdup_printf ("*'app-count'*from the category 'app' on %s", g_type_name (holder));
  GassocCategory *category = counting_category_new (holder, NULL);

  /* A signal and a property do not compete. */
  gassoc_category_add_signal (category, "app-count", 0, G_TYPE_NONE, 0);
  test_install (category);

  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    {
      test_install_fails (counting_category_new (targets[i], NULL), GASSOC_ERROR_CLASH, pattern);

      category = gassoc_category_new ("app", targets[i]);
      gassoc_category_add_signal (category, "app-count", 0, G_TYPE_NONE, 0);
      test_install_fails (category, GASSOC_ERROR_CLASH, pattern);
    }

  install_count (test_type_new (above, NULL, 0));

  category = category_new ();
  gassoc_category_add (category, "app_count", G_TYPE_INT, NULL, 0);
  assert_installs_nothing (category, GASSOC_ERROR_CLASH, "*'app-count'*twice");
}

static void
test_is_permanent (void)
{
  GassocCategory *category = category_new ();

  test_install (g_object_ref (category));

  assert_refused ("*installed already*",
                  g_assert_null (gassoc_category_add (category, "app-x", G_TYPE_INT, NULL, 0)));
  assert_refused ("*installed already*",
                  g_assert_null (gassoc_category_add_property (
                      category, int_pspec_new ("app-x", G_PARAM_READWRITE), 0)));
  assert_refused ("*installed already*",
                  gassoc_category_add_signal (category, "app-x", 0, G_TYPE_NONE, 0));
  assert_refused ("*installed already*",
                  gassoc_category_add_dependency (category, "app-x", "app-count"));
  assert_refused ("*installed already*",
                  gassoc_category_add_interface (category, G_TYPE_SEEKABLE, NULL));
  assert_refused ("*installed already*", gassoc_category_add_method (category, NULL, noop));
  assert_refused ("*installed already*",
                  gassoc_category_set_default_handler (category, "app-x", NULL));
  test_install_fails (category, GASSOC_ERROR_INSTALLED, "*installed already");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/install/bad-properties", test_bad_properties);
  g_test_add_func ("/install/bad-declarations", test_bad_declarations);
  g_test_add_func ("/install/names", test_names);
  g_test_add_func ("/install/bad-target", test_bad_target);
  g_test_add_func ("/install/native-clashes", test_native_clashes);
  g_test_add_func ("/install/category-clashes", test_category_clashes);
  g_test_add_func ("/install/is-permanent", test_is_permanent);

  return g_test_run ();
}
