/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Properties that ask to be in g_object_class_list_properties(). */

#include "fixtures.h"
#include "forwarding.h"
#include "stepped.h"

static void
get_double (GObject *object, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int (value, 2 * get_int_property (object, "app-count"));
}

static GassocCategory *
listing_category_new (GType target)
{
  GassocCategory *category = counting_category_new (target, NULL);

  gassoc_category_add (category, "app-hidden", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add_getter (category, "app-double", G_TYPE_INT, get_double, NULL, NULL);
  gassoc_category_add_getter (category, "app-unseen", G_TYPE_INT, get_double, NULL, NULL);
  gassoc_category_add_dependency (category, "app-double", "app-count");
  gassoc_category_set_listed (category, "app-count");
  gassoc_category_set_listed (category, "app_double");

  return category;
}

static void
assert_lists_and_works (GType type)
{
  g_autoptr (GObject) object = g_object_new (type, "app-count", 2, "app-hidden", 3, NULL);
  guint n_count;
  guint n_double;

  g_assert_true (test_is_listed (type, "app-count"));
  g_assert_true (test_is_listed (type, "app-double"));
  g_assert_false (test_is_listed (type, "app-hidden"));
  g_assert_false (test_is_listed (type, "app-unseen"));
  g_assert_cmpuint (find_property (type, "app-count")->param_id, ==, 1);
  g_assert_cmpuint (find_property (type, "app-double")->param_id, ==, 1);
  g_assert_cmpint (get_int_property (object, "app-double"), ==, 4);

  test_count_notify (object, "app-count", &n_count);
  test_count_notify (object, "app-double", &n_double);
  gassoc_set_int (object, gassoc_find_key (type, "app-count"), 5);
  g_assert_cmpuint (n_count, ==, 1);
  g_assert_cmpuint (n_double, ==, 1);
  g_assert_cmpint (get_int_property (object, "app-unseen"), ==, 10);
  g_assert_cmpint (get_int_property (object, "app-hidden"), ==, 3);
}

static void
test_class_target (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType present = test_type_new (type, NULL, 0);

  g_type_class_ref (present);
  test_install (listing_category_new (type));

  assert_lists_and_works (type);
  assert_lists_and_works (present);
  assert_lists_and_works (test_type_new (type, NULL, 0));
  g_assert_false (test_is_listed (G_TYPE_OBJECT, "app-count"));
}

static void
test_interface_target (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType present = implementor_new (G_TYPE_OBJECT, iface);

  g_type_class_ref (present);
  test_install (listing_category_new (iface));

  assert_lists_and_works (present);
  assert_lists_and_works (implementor_new (present, iface));
  assert_lists_and_works (implementor_new (G_TYPE_OBJECT, iface));
  g_assert_cmpuint (find_property (present, "app-count")->owner_type, ==, present);
}

/* The class's own "own" has the id 1 as well. */
static void
test_shared_id (void)
{
  GType type = native_type_new (G_TYPE_OBJECT);
  g_autoptr (GObject) object = g_object_new (type, "own", 1, NULL);

  test_install (listing_category_new (type));
  assert_lists_and_works (type);

  g_object_set (object, "app-count", 2, NULL);
  g_assert_cmpint (get_int_property (object, "own"), ==, 1);
  g_object_set (object, "own", 3, NULL);
  g_assert_cmpint (get_int_property (object, "own"), ==, 3);
  g_assert_cmpint (get_int_property (object, "app-count"), ==, 2);
}

static void
test_subclass_forwards (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);

  test_install (listing_category_new (type));
  forwarding_assert_works (type);
}

static void
test_clone (gconstpointer is_dynamic)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GassocCategory *category = gassoc_category_new ("app", iface);

  gassoc_category_add_property (category, stepped_pspec_new (is_dynamic != NULL),
                                GASSOC_POLICY_ASSIGN);
  gassoc_category_set_listed (category, "app-stepped");
  test_install (category);

  for (guint i = 0; i < 2; i++)
    {
      GType type = implementor_new (G_TYPE_OBJECT, iface);

      g_assert_true (test_is_listed (type, "app-stepped"));
      stepped_assert_whole (type);
    }
}

static void
test_mistakes (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = listing_category_new (type);

  gassoc_category_set_listed (category, "app-nothing");
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*'app-nothing'*");
  g_assert_null (find_property (type, "app-count"));

  category = counting_category_new (native_type_new (G_TYPE_OBJECT), NULL);
  gassoc_category_set_listed (category, "own");
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*'own'*");

  test_install_fails (listing_category_new (G_TYPE_OBJECT), GASSOC_ERROR_INVALID_TARGET,
                      "*GObject*");
  g_assert_null (find_property (G_TYPE_OBJECT, "app-hidden"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/listing/class-target", test_class_target);
  g_test_add_func ("/listing/interface-target", test_interface_target);
  g_test_add_func ("/listing/shared-id", test_shared_id);
  g_test_add_func ("/listing/subclass-forwards", test_subclass_forwards);
  g_test_add_data_func ("/listing/clone/static", NULL, test_clone);
  g_test_add_data_func ("/listing/clone/dynamic", "dynamic", test_clone);
  g_test_add_func ("/listing/mistakes", test_mistakes);

  return g_test_run ();
}
