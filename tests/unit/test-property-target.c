/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Every kind of class takes a property, and keeps its own. */

#include "fixtures.h"
#include "forwarding.h"

static void
assert_has_count (GType type)
{
  g_autoptr (GObject) object = g_object_new (type, "app-count", 5, NULL);
  guint n_notified;

  test_count_notify (object, "app-count", &n_notified);
  g_assert_cmpint (get_int_property (object, "app-count"), ==, 5);
  g_object_set (object, "app-count", 6, NULL);
  g_assert_cmpuint (n_notified, ==, 1);
  g_assert_false (test_is_listed (type, "app-count"));
}

static void
test_abstract_and_derived (void)
{
  GType base = test_type_new (G_TYPE_OBJECT, NULL, G_TYPE_FLAG_ABSTRACT);
  GType initialised = test_type_new (test_type_new (base, NULL, 0), NULL, 0);
  GType registered = test_type_new (base, NULL, 0);

  g_type_class_ref (initialised);
  install_count (base);
  g_assert_null (g_type_class_peek (registered));

  assert_has_count (initialised);
  assert_has_count (registered);
  assert_has_count (test_type_new (initialised, NULL, 0));
}

static void
test_final (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, G_TYPE_FLAG_FINAL);

  install_count (type);
  assert_has_count (type);
}

static void
test_own_properties (void)
{
  GType base = native_type_new (G_TYPE_OBJECT);
  g_autoptr (GObject) object = g_object_new (base, "own", 1, NULL);
  GassocCategory *second = gassoc_category_new ("other", base);

  install_count (base);
  gassoc_category_add (second, "other-count", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  test_install (second);

  g_object_set (object, "app-taken", 2, "app-count", 3, "other-count", 4, NULL);
  g_assert_cmpint (get_int_property (object, "own"), ==, 1);
  g_assert_cmpint (get_int_property (object, "app-taken"), ==, 2);
  g_assert_cmpint (get_int_property (object, "app-count"), ==, 3);
  g_assert_cmpint (get_int_property (object, "other-count"), ==, 4);
}

static void
overriding_get (GObject *object G_GNUC_UNUSED,
                guint id,
                GValue *value,
                GParamSpec *pspec G_GNUC_UNUSED)
{
  g_value_set_int (value, (int) id);
}

static void
overriding_set (GObject *object,
                guint id G_GNUC_UNUSED,
                const GValue *value G_GNUC_UNUSED,
                GParamSpec *pspec)
{
  g_object_set_data (object, "overridden", pspec);
}

static void
overriding_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->get_property = overriding_get;
  G_OBJECT_CLASS (klass)->set_property = overriding_set;
  g_object_class_override_property (klass, 55, "own");
}

/* An override arrives with its parent's pspec, and both classes are extended. */
static void
test_overridden_properties (void)
{
  GType base = native_type_new (G_TYPE_OBJECT);
  g_autoptr (GObject) object = g_object_new (test_type_new (base, overriding_class_init, 0), NULL);
  GassocCategory *category = gassoc_category_new ("other", G_OBJECT_TYPE (object));

  install_count (base);
  gassoc_category_add (category, "other-count", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  test_install (category);

  g_object_set (object, "own", 1, "app-taken", 2, NULL);
  g_assert_nonnull (g_object_get_data (object, "overridden"));
  g_assert_cmpint (get_int_property (object, "own"), ==, 55);
  g_assert_cmpint (get_int_property (object, "app-taken"), ==, 2);
}

static guint n_class_notified;

static void
count_notify (GObject *object G_GNUC_UNUSED, GParamSpec *pspec G_GNUC_UNUSED)
{
  n_class_notified++;
}

static void
notified_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->notify = count_notify;
}

static void
set_in_init (GTypeInstance *instance, gpointer klass)
{
  gassoc_set_int (instance, gassoc_find_key (G_TYPE_FROM_CLASS (klass), "app-count"), 1);
}

/* Unless the class is flagged as having properties, GLib never thaws this object. */
static void
test_notify_in_construction (void)
{
  GType base = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType type =
      g_type_register_static_simple (base, "SetsInInit", sizeof (GObjectClass), notified_class_init,
                                     sizeof (GObject), set_in_init, 0);
  g_autoptr (GObject) object = NULL;

  g_type_class_ref (type);
  install_count (base);

  object = g_object_new (type, NULL);
  g_assert_cmpuint (n_class_notified, ==, 1);
  g_object_set (object, "app-count", 2, NULL);
  g_assert_cmpuint (n_class_notified, ==, 2);
}

static void
test_gobject_itself (void)
{
  GassocCategory *category = gassoc_category_new ("all", G_TYPE_OBJECT);
  g_autoptr (GFile) file = g_file_new_for_path ("/a");

  gassoc_category_add (category, "all-rank", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  test_install (g_object_ref (category));

  g_object_set (file, "all-rank", 1, NULL);
  g_object_set (category, "all-rank", 2, NULL);
  g_assert_cmpint (get_int_property (file, "all-rank"), ==, 1);
  g_assert_cmpint (get_int_property (category, "all-rank"), ==, 2);
  g_object_unref (category);
}

static void
test_subclass_forwards (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GType iface = test_interface_new (G_TYPE_OBJECT);

  install_count (type);
  forwarding_assert_works (type);
  install_count (iface);
  forwarding_assert_works (implementor_new (G_TYPE_OBJECT, iface));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/property-target/abstract-and-derived", test_abstract_and_derived);
  g_test_add_func ("/property-target/final", test_final);
  g_test_add_func ("/property-target/own-properties", test_own_properties);
  g_test_add_func ("/property-target/overridden-properties", test_overridden_properties);
  g_test_add_func ("/property-target/notify-in-construction", test_notify_in_construction);
  /* Last, since it gives every class a property. */
  g_test_add_func ("/property-target/gobject-itself", test_gobject_itself);
  g_test_add_func ("/property-target/subclass-forwards", test_subclass_forwards);

  return g_test_run ();
}
