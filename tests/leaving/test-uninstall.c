/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "speaker.h"

static void
get_one (GObject *object G_GNUC_UNUSED, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int (value, 1);
}

static gpointer
make_action (GObject *object G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return g_simple_action_new ("adapter", NULL);
}

static GassocCategory *
depending_category_new (GType target, const char *source)
{
  GassocCategory *category = gassoc_category_new ("other", target);

  gassoc_category_add_getter (category, "other-one", G_TYPE_INT, get_one, NULL, NULL);
  gassoc_category_add_dependency (category, "other-one", source);

  return category;
}

static void
test_members_go (void)
{
  GType type = native_type_new (G_TYPE_OBJECT);
  GType heir = speaker_new_heir (type);
  GassocSelector *selector = gassoc_selector_intern ("other-count", G_TYPE_UINT, 0);
  GassocCategory *category = depending_category_new (type, "own");
  g_autoptr (GObject) object = g_object_new (heir, NULL);
  g_autoptr (GObject) adapter = NULL;
  g_autofree GassocCategory **during = NULL;
  g_autofree GassocCategory **after = NULL;
  guint n_notified;

  gassoc_category_add (category, "other-count", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_set_listed (category, "other-count");
  gassoc_category_add_method (category, selector, G_CALLBACK (test_ref_count));
  gassoc_category_add_class_method (category, selector, G_CALLBACK (g_type_depth));
  gassoc_category_add_adapter (category, G_TYPE_ACTION, make_action, NULL, NULL);
  g_assert_false (gassoc_category_is_installed (category));
  installed (category);

  adapter = gassoc_adapt (object, G_TYPE_ACTION);
  g_assert_nonnull (adapter);
  g_assert_true (gassoc_has_method (heir, selector) && gassoc_has_class_method (heir, selector));
  g_assert_true (test_is_listed (heir, "other-count"));
  test_count_notify (object, "other-one", &n_notified);
  g_object_set (object, "own", 1, NULL);
  g_assert_cmpuint (n_notified, ==, 1);

  during = gassoc_list_categories (heir, NULL);
  uninstall (during[0]);

  after = gassoc_list_categories (heir, NULL);
  g_assert_null (after[0]);
  g_assert_null (find_property (heir, "other-one"));
  g_assert_null (find_property (heir, "other-count"));
  g_assert_null (gassoc_find_key (heir, "other-count"));
  g_assert_false (test_is_listed (heir, "other-count"));
  g_assert_false (gassoc_has_method (heir, selector) || gassoc_has_class_method (heir, selector));
  g_assert_null (gassoc_adapt (object, G_TYPE_ACTION));
  g_object_set (object, "own", 2, NULL);
  g_assert_cmpint (get_int_property (object, "own"), ==, 2);
  g_assert_cmpuint (n_notified, ==, 1);
}

static void
fail_on_change (GObject *object G_GNUC_UNUSED,
                const GValue *old_value G_GNUC_UNUSED,
                const GValue *new_value,
                gpointer data G_GNUC_UNUSED)
{
  g_assert_nonnull (g_value_get_object (new_value));
}

static void
test_values_go (void)
{
  GType type = speaker_new_heir (G_TYPE_OBJECT);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *strong =
      gassoc_category_add (category, "app-strong", G_TYPE_OBJECT, NULL, GASSOC_POLICY_RETAIN);
  GassocKey *weak =
      gassoc_category_add (category, "app-weak", G_TYPE_OBJECT, NULL, GASSOC_POLICY_WEAK);
  GassocKey *other = gassoc_key_new ("other", G_TYPE_INT);
  g_autoptr (GPtrArray) owners = g_ptr_array_new_with_free_func (g_object_unref);
  GObject *value = test_object_new ();
  g_autofree GassocKey **keys = NULL;
  guint n_notified = 0;

  gassoc_category_on_changed (category, "app-strong", fail_on_change, NULL, NULL);
  installed (category);
  for (guint i = 0; i < 100; i++)
    {
      g_ptr_array_add (owners, g_object_new (type, "app-strong", value, "app-weak", value, NULL));
      g_signal_connect_swapped (owners->pdata[i], "notify", G_CALLBACK (count_call), &n_notified);
    }
  gassoc_set_int (owners->pdata[0], other, 3);

  uninstall (category);
  g_assert_cmpuint (test_ref_count (value), ==, 1);
  g_assert_null (gassoc_get (owners->pdata[0], strong));
  g_assert_null (gassoc_dup (owners->pdata[0], weak));
  keys = gassoc_list_keys (owners->pdata[0], NULL);
  g_assert_true (keys[0] == other && keys[1] == NULL);

  g_object_unref (value);
  g_assert_cmpuint (n_notified, ==, 0);
}

static void
test_values_own_owners (void)
{
  GType type = speaker_new_heir (G_TYPE_OBJECT);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *key = gassoc_category_add (category, "app-peer", type, NULL, GASSOC_POLICY_RETAIN);
  gboolean finalized[2];
  GObject *first = test_object_new_tracked (type, &finalized[0]);
  GObject *second = test_object_new_tracked (type, &finalized[1]);

  installed (category);
  gassoc_take (first, key, second);
  gassoc_take (second, key, first);

  uninstall (category);
  g_assert_true (finalized[0] && finalized[1]);
}

static void
test_old_key_and_pspec (void)
{
  GType type = speaker_new_heir (G_TYPE_OBJECT);
  GassocKey *key;
  GassocCategory *category = installed (counting_category_new (type, &key));
  g_autoptr (GObject) object = g_object_new (type, "app-count", 50, NULL);
  GParamSpec *pspec = find_property (type, "app-count");

  uninstall (category);
  g_assert_cmpint (gassoc_get_int (object, key), ==, 7);
  g_assert_false (gassoc_has (object, key));
  assert_refused ("*'app-count'*uninstalled*", gassoc_set_int (object, key, 1));

  /* Nor does the old key become the new property's. */
  install_count (type);
  g_object_set (object, "app-count", 60, NULL);
  g_assert_cmpint (gassoc_get_int (object, key), ==, 7);
  assert_refused ("*'app-count'*uninstalled*", gassoc_set_int (object, key, 1));
  g_assert_cmpint (get_int_property (object, "app-count"), ==, 60);

  g_assert_true (find_property (type, "app-count") != pspec);
  g_assert_cmpstr (g_param_spec_get_name (pspec), ==, "app-count");
  g_assert_cmpint (g_value_get_int (g_param_spec_get_default_value (pspec)), ==, 7);
}

/* The name comes back with each type, default and listing, on a class and through an interface. */
static void
test_name_is_free (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType type = implementor_new (G_TYPE_OBJECT, iface);
  g_autoptr (GObject) object = g_object_new (type, NULL);

  for (int round = 0; round < 16; round++)
    {
      GassocCategory *category = gassoc_category_new ("app", round & 4 ? iface : type);
      GType value_type = round & 1 ? G_TYPE_INT : G_TYPE_UINT;
      gboolean is_listed = (round & 2) != 0;

      gassoc_category_add_with_default (category, "app-count", value_type, GASSOC_POLICY_ASSIGN,
                                        round);
      if (is_listed)
        gassoc_category_set_listed (category, "app-count");
      installed (category);

      g_assert_cmpuint (find_property (type, "app-count")->value_type, ==, value_type);
      g_assert_cmpint (test_is_listed (type, "app-count"), ==, is_listed);
      g_assert_cmpint (get_int_property (object, "app-count"), ==, round);
      g_object_set (object, "app-count", 99, NULL);
      g_assert_cmpint (get_int_property (object, "app-count"), ==, 99);

      uninstall (category);
      g_assert_null (find_property (type, "app-count"));
      g_assert_false (test_is_listed (type, "app-count"));
    }
}

static void
test_not_installed (void)
{
  GassocCategory *category = counting_category_new (speaker_new_heir (G_TYPE_OBJECT), NULL);

  uninstall_fails (category, GASSOC_ERROR_NOT_INSTALLED, "Cannot uninstall*'app'*not installed");
  uninstall (installed (category));
  uninstall_fails (category, GASSOC_ERROR_NOT_INSTALLED, "*not installed");
  test_install_fails (g_object_ref (category), GASSOC_ERROR_INSTALLED, "*has been uninstalled*");
}

GASSOC_DEFINE_CATEGORY (AppLasting, app_lasting, "app", SPEAKER_TYPE)
{
  gassoc_category_add (category, "app-lasting", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
}

static void
test_permanent (void)
{
  g_autofree GassocCategory **categories = NULL;

  g_type_class_ref (app_lasting_get_type ());
  categories = gassoc_list_categories (SPEAKER_TYPE, NULL);
  uninstall_fails (categories[0], GASSOC_ERROR_PERMANENT, "*GASSOC_DEFINE_CATEGORY*");
  g_assert_nonnull (find_property (SPEAKER_TYPE, "app-lasting"));
}

static void
test_real_interface (void)
{
  GType type = speaker_new_heir (G_TYPE_OBJECT);
  GassocSelector *selector = gassoc_selector_intern ("app-count", G_TYPE_UINT, 0);
  GassocCategory *category = gassoc_category_new ("app", type);

  gassoc_category_add_method (category, selector, G_CALLBACK (test_ref_count));
  gassoc_category_add_interface (category, SINGER_TYPE, NULL);

  uninstall_fails (installed (category), GASSOC_ERROR_PERMANENT, "*interface 'Singer'*");
  g_assert_true (gassoc_has_method (type, selector));
}

static void
test_depended_on (void)
{
  GType parent = speaker_new_heir (G_TYPE_OBJECT);
  GType child = speaker_new_heir (parent);
  GassocCategory *source = installed (counting_category_new (parent, NULL));
  GassocCategory *dependent = installed (depending_category_new (child, "app-count"));
  g_autoptr (GObject) object = g_object_new (child, "app-count", 3, NULL);

  uninstall_fails (source, GASSOC_ERROR_IN_USE, "*property 'app-count'*category 'other'*depends*");
  g_assert_cmpint (get_int_property (object, "app-count"), ==, 3);

  uninstall (dependent);
  uninstall (source);
}

static void
test_remove_everywhere (void)
{
  GType type = speaker_new_heir (G_TYPE_OBJECT);
  GassocKey *key = gassoc_key_new ("friend", G_TYPE_OBJECT);
  GassocKey *other = gassoc_key_new ("other", G_TYPE_OBJECT);
  GassocKey *property = install_count (type);
  g_autoptr (GObject) value = test_object_new ();
  g_autoptr (GObject) first = g_object_new (type, "app-count", 3, NULL);
  g_autoptr (GObject) second = test_object_new ();

  gassoc_set (first, key, value, GASSOC_POLICY_RETAIN);
  gassoc_set (first, other, value, GASSOC_POLICY_RETAIN);
  gassoc_set (second, key, value, GASSOC_POLICY_WEAK);
  gassoc_type_set (type, key, value, GASSOC_POLICY_RETAIN);

  gassoc_remove_everywhere (key);
  g_assert_false (gassoc_has (first, key) || gassoc_has (second, key));
  g_assert_null (gassoc_type_get (type, key));
  g_assert_cmpuint (test_ref_count (value), ==, 2);

  gassoc_set (second, key, value, GASSOC_POLICY_ASSIGN);
  g_assert_true (gassoc_get (second, key) == value);

  assert_refused ("*'app-count'*property's*", gassoc_remove_everywhere (property));
  g_assert_cmpint (gassoc_get_int (first, property), ==, 3);
}

/* Adds @pspec to a new category, and checks that it works as a new one would. */
static GassocCategory *
install_again (GParamSpec *pspec, GType type, gboolean is_listed, GassocKey **key)
{
  GassocCategory *category = gassoc_category_new ("app", type);
  g_autoptr (GObject) object = g_object_new (type, NULL);
  GassocKey *old_key = *key;
  guint n_notified;

  *key = gassoc_category_add_property (category, g_param_spec_ref (pspec), GASSOC_POLICY_ASSIGN);
  if (is_listed)
    gassoc_category_set_listed (category, "app-count");
  installed (category);

  test_count_notify (object, "app-count", &n_notified);
  g_object_set (object, "app-count", 4, NULL);
  g_assert_cmpint (gassoc_get_int (object, *key), ==, 4);
  g_assert_cmpuint (n_notified, ==, 1);
  g_assert_cmpint (test_is_listed (type, "app-count"), ==, is_listed);
  g_assert_true (g_object_class_find_property (g_type_class_peek (type), "app-count")->owner_type ==
                 type);
  if (old_key != NULL)
    g_assert_true (old_key != *key);

  return category;
}

static void
test_same_pspec_again (void)
{
  GParamSpec *pspec = g_param_spec_ref_sink (
      g_param_spec_int ("app-count", NULL, NULL, 0, 9, 3, G_PARAM_READWRITE));
  GType type = native_type_new (G_TYPE_OBJECT);
  GassocKey *key = NULL;

  for (guint round = 0; round < 3; round++)
    {
      GassocCategory *category = install_again (pspec, type, FALSE, &key);

      g_assert_true (g_object_class_find_property (g_type_class_peek (type), "app-count") == pspec);
      uninstall (category);
    }

  uninstall (install_again (pspec, type, TRUE, &key));
  uninstall (install_again (pspec, native_type_new (G_TYPE_OBJECT), FALSE, &key));
  uninstall (install_again (pspec, type, FALSE, &key));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/uninstall/members-go", test_members_go);
  g_test_add_func ("/uninstall/values-go", test_values_go);
  g_test_add_func ("/uninstall/values-own-owners", test_values_own_owners);
  g_test_add_func ("/uninstall/old-key-and-pspec", test_old_key_and_pspec);
  g_test_add_func ("/uninstall/name-is-free", test_name_is_free);
  g_test_add_func ("/uninstall/same-pspec-again", test_same_pspec_again);
  g_test_add_func ("/uninstall/not-installed", test_not_installed);
  g_test_add_func ("/uninstall/permanent", test_permanent);
  g_test_add_func ("/uninstall/real-interface", test_real_interface);
  g_test_add_func ("/uninstall/depended-on", test_depended_on);
  g_test_add_func ("/uninstall/remove-everywhere", test_remove_everywhere);

  return g_test_run ();
}
