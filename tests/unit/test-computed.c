/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

static void
get_number (GObject *object G_GNUC_UNUSED, GValue *value, gpointer number)
{
  g_value_set_int (value, *(int *) number);
}

static void
set_number (GObject *object G_GNUC_UNUSED, const GValue *value, gpointer number)
{
  *(int *) number = g_value_get_int (value);
}

static void
increment (gpointer number)
{
  (*(int *) number)++;
}

static int
closure_get (GObject *object G_GNUC_UNUSED, int *number)
{
  return *number;
}

static void
closure_set (GObject *object G_GNUC_UNUSED, int value, int *number)
{
  *number = value;
}

static void
test_each_way_of_declaring (void)
{
  static int number;
  const char *names[] = { "app-pspec", "app-functions", "app-closures" };
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);
  g_autoptr (GObject) object = g_object_new (type, NULL);
  g_autofree GassocKey **keys = NULL;

  gassoc_category_add_computed (category,
                                int_pspec_new (names[0], G_PARAM_READWRITE | G_PARAM_CONSTRUCT),
                                get_number, set_number, &number, NULL);
  gassoc_category_add_getter (category, names[1], G_TYPE_INT, get_number, &number, NULL);
  gassoc_category_add_setter (category, "app_functions", set_number, &number, NULL);
  gassoc_category_add_getter_closure (category, names[2], G_TYPE_INT,
                                      g_cclosure_new (G_CALLBACK (closure_get), &number, NULL));
  gassoc_category_add_setter_closure (category, names[2],
                                      g_cclosure_new (G_CALLBACK (closure_set), &number, NULL));
  test_install (category);

  for (int i = 0; i < (int) G_N_ELEMENTS (names); i++)
    {
      guint n_notified;

      test_count_notify (object, names[i], &n_notified);
      g_object_set (object, names[i], 10 + i, NULL);
      g_assert_cmpint (number, ==, 10 + i);
      g_assert_cmpuint (n_notified, ==, 1);

      number++;
      g_assert_cmpint (get_int_property (object, names[i]), ==, 11 + i);
      g_assert_null (gassoc_find_key (type, names[i]));
    }

  keys = gassoc_list_keys (object, NULL);
  g_assert_null (keys[0]);
}

static void
test_read_only (void)
{
  static int number = 4;
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);

  gassoc_category_add_getter (category, "app-x", G_TYPE_INT, get_number, &number, increment);
  test_install (category);

  g_assert_cmpuint (g_object_class_find_property (g_type_class_peek (type), "app-x")->flags &
                        G_PARAM_READWRITE,
                    ==, G_PARAM_READABLE);
  g_assert_cmpint (number, ==, 4);
}

static void
test_mistakes_free_data (void)
{
  GassocCategory *category = gassoc_category_new ("app", G_TYPE_FILE_INFO);
  int n_freed = 0;

  gassoc_category_add_computed (category, int_pspec_new ("app-x", G_PARAM_READWRITE), get_number,
                                NULL, &n_freed, increment);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*'app-x'*no setter");

  category = gassoc_category_new ("app", G_TYPE_FILE_INFO);
  gassoc_category_add_computed (category, int_pspec_new ("app-x", G_PARAM_READWRITE), NULL,
                                set_number, &n_freed, increment);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*'app-x'*no getter");

  category = gassoc_category_new ("app", G_TYPE_FILE_INFO);
  gassoc_category_add_setter (category, "app-x", set_number, &n_freed, increment);
  gassoc_category_add_getter (category, "app-y", G_TYPE_NONE, get_number, &n_freed, increment);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*'app-x'*not been added*");

  category = counting_category_new (G_TYPE_FILE_INFO, NULL);
  gassoc_category_add_getter (category, "app-count", G_TYPE_INT, get_number, &n_freed, increment);
  test_install_fails (category, GASSOC_ERROR_CLASH, "*'app-count'*twice");

  g_assert_cmpint (n_freed, ==, 5);
}

static void
test_setter_for_stored (void)
{
  GassocCategory *category = counting_category_new (G_TYPE_FILE_INFO, NULL);

  gassoc_category_add_setter (category, "app-count", set_number, NULL, NULL);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*'app-count'*is a stored property*");
}

/* As Vala's `value = x` does. An uninitialised replacement leaves the GValue unset. */
static void
replace_value (GObject *object G_GNUC_UNUSED, GValue *value, gpointer replacement)
{
  g_value_unset (value);
  if (G_IS_VALUE (replacement))
    g_value_copy (replacement, g_value_init (value, G_VALUE_TYPE (replacement)));
}

static GValue replacement;

static GValue *
replace_with (GType type)
{
  g_value_unset (&replacement);

  return g_value_init (&replacement, type);
}

static GObject *
object_new_replacing (GParamSpec *pspec)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);

  gassoc_category_add_computed (category, pspec, replace_value, NULL, &replacement, NULL);
  test_install (category);

  return g_object_new (type, NULL);
}

static void
test_other_number_is_converted (void)
{
  g_autoptr (GObject) object = object_new_replacing (
      g_param_spec_int64 ("app-wide", NULL, NULL, -9, 9, 7, G_PARAM_READABLE));
  g_auto (GValue) value = G_VALUE_INIT;
  gint64 wide = 0;

  g_value_set_int (replace_with (G_TYPE_INT), -1);
  g_object_get (object, "app-wide", &wide, NULL);
  g_assert_cmpint (wide, ==, -1);

  g_value_set_double (replace_with (G_TYPE_DOUBLE), 3);
  g_object_get_property (object, "app-wide", g_value_init (&value, G_TYPE_INT64));
  g_assert_cmpint (g_value_get_int64 (&value), ==, 3);
}

static void
assert_gives_default (GObject *object)
{
  assert_refused ("*'app-x'*", g_assert_cmpint (get_int_property (object, "app-x"), ==, 7));
}

static void
test_unfit_value_is_refused (void)
{
  g_autoptr (GObject) object = object_new_replacing (int_pspec_new ("app-x", G_PARAM_READABLE));

  g_value_set_string (replace_with (G_TYPE_STRING), "3");
  assert_gives_default (object);
  g_value_set_double (replace_with (G_TYPE_DOUBLE), 2.5);
  assert_gives_default (object);
  g_value_set_int64 (replace_with (G_TYPE_INT64), G_MAXINT64);
  assert_gives_default (object);
  g_value_unset (&replacement);
  assert_gives_default (object);
}

static void
test_object_goes_by_its_own_type (void)
{
  g_autoptr (GObject) object = object_new_replacing (
      g_param_spec_object ("app-menu", NULL, NULL, G_TYPE_MENU_MODEL, G_PARAM_READABLE));
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenuModel *read = NULL;

  g_value_set_object (replace_with (G_TYPE_OBJECT), menu);
  g_object_get (object, "app-menu", &read, NULL);
  g_assert_true (read == G_MENU_MODEL (menu));
  g_object_unref (read);

  g_value_take_object (replace_with (G_TYPE_OBJECT), test_object_new ());
  assert_refused ("*'app-menu'*", g_object_get (object, "app-menu", &read, NULL));
  g_assert_null (read);

  g_value_set_int (replace_with (G_TYPE_INT), 1);
  assert_refused ("*'app-menu'*", g_object_get (object, "app-menu", &read, NULL));
  g_assert_null (read);
  g_assert_cmpuint (test_ref_count (menu), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/computed/each-way-of-declaring", test_each_way_of_declaring);
  g_test_add_func ("/computed/read-only", test_read_only);
  g_test_add_func ("/computed/mistakes-free-data", test_mistakes_free_data);
  g_test_add_func ("/computed/setter-for-stored", test_setter_for_stored);
  g_test_add_func ("/computed/other-number-is-converted", test_other_number_is_converted);
  g_test_add_func ("/computed/unfit-value-is-refused", test_unfit_value_is_refused);
  g_test_add_func ("/computed/object-goes-by-its-own-type", test_object_goes_by_its_own_type);

  return g_test_run ();
}
