/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

static void
get_zero (GObject *object G_GNUC_UNUSED, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int (value, 0);
}

/* Adds a computed property that depends on the sources, which end with NULL. */
static GassocCategory *
add_dependent (GassocCategory *category, const char *name, ...)
{
  const char *source;
  va_list sources;

  va_start (sources, name);
  while ((source = va_arg (sources, const char *)) != NULL)
    gassoc_category_add_dependency (category, name, source);
  va_end (sources);

  gassoc_category_add_getter (category, name, G_TYPE_INT, get_zero, NULL, NULL);

  return category;
}

static void
test_sources (void)
{
  GType type = native_type_new (G_TYPE_OBJECT);
  g_autoptr (GObject) object = g_object_new (type, NULL);
  GassocKey *count;
  GassocCategory *category = counting_category_new (type, &count);
  guint n_sum;
  guint n_chained;

  add_dependent (category, "app-chained", "app_sum", "own", NULL);
  test_install (add_dependent (category, "app-sum", "own", "app-count", "own", NULL));
  test_count_notify (object, "app-sum", &n_sum);
  test_count_notify (object, "app-chained", &n_chained);

  g_object_set (object, "own", 1, NULL);
  g_assert_cmpuint (n_sum, ==, 1);
  gassoc_set_int (object, count, 1);
  g_assert_cmpuint (n_sum, ==, 2);
  g_object_notify (object, "own");
  g_assert_cmpuint (n_sum, ==, 3);

  g_object_set (object, "own", 2, "app-count", 2, NULL);
  g_assert_cmpuint (n_sum, ==, 4);

  g_object_set (object, "app-taken", 1, "app-count", 2, NULL);
  g_assert_cmpuint (n_sum, ==, 4);
  g_assert_cmpuint (n_chained, ==, 4);
}

static void
append_name (GString *names, GParamSpec *pspec)
{
  g_string_append_printf (names, "%s ", pspec->name);
}

static void
test_stored_source_comes_first (void)
{
  GType type = native_type_new (G_TYPE_OBJECT);
  g_autoptr (GObject) object = g_object_new (type, NULL);
  g_autoptr (GString) names = g_string_new (NULL);
  GassocCategory *other = add_dependent (gassoc_category_new ("app", type), "app-x", "own", NULL);
  GassocKey *count;

  test_install (add_dependent (counting_category_new (type, &count), "app-y", "app-count", NULL));
  g_signal_connect_swapped (object, "notify", G_CALLBACK (append_name), names);

  gassoc_set_int (object, count, 1);
  g_object_set (object, "app-count", 2, NULL);
  g_assert_cmpstr (names->str, ==, "app-count app-y app-count app-y ");

  /* The class is hooked as the source is written, and no longer as it notifies. */
  test_install (other);
  g_object_freeze_notify (object);
  gassoc_set_int (object, count, 3);
  g_assert_true (gassoc_category_uninstall (other, NULL));
  g_string_truncate (names, 0);
  g_object_thaw_notify (object);
  g_assert_cmpstr (names->str, ==, "app-count app-y ");
}

/* More than GLib's queue is given, and each with a dependent of its own. */
static void
test_many_dependents (void)
{
  GType type = native_type_new (G_TYPE_OBJECT);
  g_autoptr (GObject) object = g_object_new (type, NULL);
  GassocKey *count;
  GassocCategory *category = counting_category_new (type, &count);
  guint counts[100];

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      g_autofree char *name = g_strdup_printf ("app-%" G_GSIZE_FORMAT, i);
      g_autofree char *last = g_strdup_printf ("app-%" G_GSIZE_FORMAT, i - 1);

      add_dependent (category, name, i % 2 == 0 ? "app-count" : last, NULL);
      test_count_notify (object, name, &counts[i]);
    }
  test_install (category);

  gassoc_set_int (object, count, 1);
  g_object_set (object, "app-count", 2, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++)
    g_assert_cmpuint (counts[i], ==, 2);
}

static guint n_dispatched;
static GObjectClass *chain_class;

static void
chaining_dispatch (GObject *object, guint n_pspecs, GParamSpec **pspecs)
{
  n_dispatched++;
  chain_class->dispatch_properties_changed (object, n_pspecs, pspecs);
}

static void
chaining_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  chain_class = g_type_class_peek_parent (klass);
  G_OBJECT_CLASS (klass)->dispatch_properties_changed = chaining_dispatch;
}

static guint
count_changes (GType type, const char *dependent)
{
  g_autoptr (GObject) object = g_object_new (type, NULL);
  guint n_notified;

  test_count_notify (object, dependent, &n_notified);
  g_object_set (object, "own", 1, NULL);

  return n_notified;
}

static void
test_subclasses (void)
{
  GType root = native_type_new (G_TYPE_OBJECT);
  GType base = test_type_new (root, NULL, 0);
  GType plain = test_type_new (base, NULL, 0);
  GType sibling = test_type_new (base, NULL, 0);
  GType overriding = test_type_new (base, chaining_class_init, 0);

  g_type_class_ref (overriding);
  g_type_class_ref (sibling);
  test_install (add_dependent (gassoc_category_new ("app", plain), "app-low", "own", NULL));
  test_install (add_dependent (gassoc_category_new ("app", base), "app-high", "own", NULL));

  g_assert_cmpuint (count_changes (plain, "app-low"), ==, 1);
  g_assert_cmpuint (count_changes (plain, "app-high"), ==, 1);
  g_assert_cmpuint (count_changes (sibling, "app-high"), ==, 1);
  g_assert_cmpuint (count_changes (base, "app-low"), ==, 0);
  g_assert_cmpuint (count_changes (root, "app-high"), ==, 0);
  g_assert_cmpuint (count_changes (overriding, "app-high"), ==, 1);
  g_assert_cmpuint (n_dispatched, ==, 2); /* the source, and then its dependents */
  g_assert_cmpuint (count_changes (test_type_new (base, chaining_class_init, 0), "app-high"), ==,
                    1);
}

static void
test_interface_sources (void)
{
  GType base = native_type_new (G_TYPE_OBJECT);
  GType iface = test_interface_new (base);
  GType type = test_type_new (base, NULL, 0);
  g_autoptr (GSimpleAction) action = g_simple_action_new ("a", NULL);
  guint n_notified;

  install_count (iface);
  test_install (
      add_dependent (gassoc_category_new ("app", iface), "app-sum", "own", "app-count", NULL));
  test_type_implement (type, iface);
  g_assert_cmpuint (count_changes (type, "app-sum"), ==, 1);

  test_install (
      add_dependent (gassoc_category_new ("app", G_TYPE_ACTION), "app-usable", "enabled", NULL));
  test_count_notify (action, "app-usable", &n_notified);
  g_simple_action_set_enabled (action, FALSE);
  g_assert_cmpuint (n_notified, ==, 1);

  test_install_fails (add_dependent (gassoc_category_new ("app", iface), "app-x", "enabled", NULL),
                      GASSOC_ERROR_INVALID_MEMBER, "*no property 'enabled'");
}

/* The implementor's own "app-taken" has nothing to do with the category's. */
static void
test_later_implementor_keeps_its_own (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType type = native_type_new (G_TYPE_OBJECT);
  g_autoptr (GObject) object = NULL;
  guint n_notified;

  test_install (
      add_dependent (counting_category_new (iface, NULL), "app-taken", "app-count", NULL));
  test_type_implement (type, iface);

  object = g_object_new (type, NULL);
  test_count_notify (object, "app-taken", &n_notified);
  g_object_set (object, "app-count", 1, NULL);
  g_assert_cmpuint (n_notified, ==, 0);
}

static void
test_mistakes (void)
{
  GType type = native_type_new (G_TYPE_OBJECT);
  GassocCategory *category = counting_category_new (type, NULL);

  gassoc_category_add_dependency (category, "app-count", "own");
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*no computed property 'app-count'");

  test_install_fails (add_dependent (gassoc_category_new ("app", type), "app-a", "nothing", NULL),
                      GASSOC_ERROR_INVALID_MEMBER, "*app-a*TestType* has no property 'nothing'");
  test_install_fails (add_dependent (gassoc_category_new ("app", type), "app-a", "app-a", NULL),
                      GASSOC_ERROR_INVALID_MEMBER, "*'app-a' form a loop");

  category = add_dependent (gassoc_category_new ("app", type), "app-a", "own", "app-b", NULL);
  add_dependent (category, "app-b", "app-c", NULL);
  add_dependent (category, "app-c", "app-a", NULL);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*form a loop");
  g_assert_null (find_property (type, "app-a"));
}

static guint n_dependents_dispatched;

static void
observing_dispatch (GObject *object, guint n_pspecs, GParamSpec **pspecs)
{
  for (guint i = 0; i < n_pspecs; i++)
    n_dependents_dispatched += g_str_equal (pspecs[i]->name, "app-sum");

  chaining_dispatch (object, n_pspecs, pspecs);
}

static void
observing_class_init (gpointer klass, gpointer data)
{
  chaining_class_init (klass, data);
  G_OBJECT_CLASS (klass)->dispatch_properties_changed = observing_dispatch;
}

/* GstObject makes its deep-notify signal from what its own dispatch function is given. */
static void
test_later_dispatch (gconstpointer source)
{
  GType base = native_type_new (G_TYPE_OBJECT);
  GassocCategory *category =
      add_dependent (counting_category_new (base, NULL), "app-computed", NULL);
  g_autoptr (GObject) object = NULL;
  guint n_notified;

  test_install (add_dependent (category, "app-sum", source, NULL));
  object = g_object_new (test_type_new (base, observing_class_init, 0), NULL);
  test_count_notify (object, "app-sum", &n_notified);

  n_dependents_dispatched = 0;
  g_object_set (object, "own", 1, "app-count", 1, NULL);
  g_object_notify (object, "app-computed");
  g_assert_cmpuint (n_notified, ==, 1);
  g_assert_cmpuint (n_dependents_dispatched, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dependency/many-dependents", test_many_dependents);
  g_test_add_func ("/dependency/stored-source-comes-first", test_stored_source_comes_first);
  g_test_add_func ("/dependency/sources", test_sources);
  g_test_add_func ("/dependency/subclasses", test_subclasses);
  g_test_add_func ("/dependency/interface-sources", test_interface_sources);
  g_test_add_func ("/dependency/later-implementor-keeps-its-own",
                   test_later_implementor_keeps_its_own);
  g_test_add_func ("/dependency/mistakes", test_mistakes);
  g_test_add_data_func ("/dependency/later-dispatch/stored", "app-count", test_later_dispatch);
  g_test_add_data_func ("/dependency/later-dispatch/computed", "app-computed", test_later_dispatch);
  g_test_add_data_func ("/dependency/later-dispatch/native", "own", test_later_dispatch);

  return g_test_run ();
}
