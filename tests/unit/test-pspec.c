/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What becomes of the GParamSpec that a property is declared with. */

#include "fixtures.h"
#include "stepped.h"

static void
test_interface_target (gconstpointer is_dynamic)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType present = implementor_new (G_TYPE_OBJECT, iface);
  GassocCategory *category = gassoc_category_new ("app", iface);
  GParamSpec *pspec = stepped_pspec_new (is_dynamic != NULL);
  GType future;

  g_type_class_ref (present);
  gassoc_category_add_property (category, pspec, GASSOC_POLICY_ASSIGN);
  test_install (category);
  future = implementor_new (G_TYPE_OBJECT, iface);

  stepped_assert_whole (present);
  stepped_assert_whole (future);
  g_assert_true (find_property (present, "app-stepped") == pspec);
  g_assert_true (find_property (future, "app-stepped") == pspec);
  g_assert_cmpuint (pspec->owner_type, ==, iface);
}

static void
test_template (gconstpointer is_dynamic)
{
  GType template = test_interface_new (G_TYPE_OBJECT);
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", type);
  GParamSpec *pspec = stepped_pspec_new (is_dynamic != NULL);

  g_object_interface_install_property (g_type_default_interface_ref (template), pspec);
  gassoc_category_add_from_template (category, template, "app-stepped", GASSOC_POLICY_ASSIGN);
  test_install (category);

  stepped_assert_whole (type);
  g_assert_cmpuint (find_property (type, "app-stepped")->owner_type, ==, type);
  g_assert_cmpuint (pspec->owner_type, ==, template);
}

static gpointer forbidden;

static gboolean
reject_forbidden (GParamSpec *pspec G_GNUC_UNUSED, GValue *value)
{
  if (g_value_peek_pointer (value) != forbidden)
    return FALSE;

  g_value_reset (value);
  return TRUE;
}

static void
assert_validator_runs (GType value_type, GassocPolicy policy, gpointer good, gpointer bad)
{
  const GParamSpecTypeInfo info = {
    .instance_size = sizeof (GParamSpec),
    .value_type = value_type,
    .value_validate = reject_forbidden,
  };
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  g_autofree char *name = g_strconcat (g_type_name (type), "Picky", NULL);
  GParamSpec *pspec = g_param_spec_internal (g_param_type_register_static (name, &info),
                                             "app-picky", NULL, NULL, G_PARAM_READWRITE);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *key = gassoc_category_add_property (category, pspec, policy);
  g_autoptr (GObject) owner = g_object_new (type, NULL);

  test_install (category);
  forbidden = bad;

  gassoc_set (owner, key, good, policy);
  assert_refused ("*'app-picky'*invalid*", gassoc_set (owner, key, bad, policy));
  assert_refused ("*'app-picky'*invalid*",
                  g_assert_false (gassoc_compare_and_set (owner, key, good, bad, policy)));
  if (value_type == G_TYPE_OBJECT && policy == GASSOC_POLICY_RETAIN)
    assert_refused ("*'app-picky'*invalid*", gassoc_take (owner, key, g_object_ref (bad)));

  g_assert_true (gassoc_get (owner, key) == good);
}

static void
test_object_validator (void)
{
  g_autoptr (GObject) good = test_object_new ();
  g_autoptr (GObject) bad = test_object_new ();

  assert_validator_runs (G_TYPE_OBJECT, GASSOC_POLICY_RETAIN, good, bad);
  assert_validator_runs (G_TYPE_OBJECT, GASSOC_POLICY_WEAK, good, bad);
  g_assert_cmpuint (test_ref_count (bad), ==, 1);
}

static void
test_param_validator (void)
{
  g_autoptr (GParamSpec) good = g_param_spec_ref_sink (int_pspec_new ("good", 0));
  g_autoptr (GParamSpec) bad = g_param_spec_ref_sink (int_pspec_new ("bad", 0));

  assert_validator_runs (G_TYPE_PARAM, GASSOC_POLICY_RETAIN, good, bad);
}

static void
test_pointer_validator (void)
{
  int good;
  int bad;

  assert_validator_runs (G_TYPE_POINTER, GASSOC_POLICY_ASSIGN, &good, &bad);
}

static void
get_nothing (GObject *object G_GNUC_UNUSED,
             GValue *value G_GNUC_UNUSED,
             gpointer data G_GNUC_UNUSED)
{
  g_assert_not_reached ();
}

/* Gives a pspec to a category that is then dropped, and counts the references that remain. */
static guint
count_references_left (GParamSpec *pspec, gboolean is_computed)
{
  g_autoptr (GParamSpec) observed = g_param_spec_ref (pspec);
  GassocCategory *category = gassoc_category_new ("app", G_TYPE_FILE_INFO);

  if (is_computed)
    gassoc_category_add_computed (category, pspec, get_nothing, NULL, NULL, NULL);
  else
    gassoc_category_add_property (category, pspec, GASSOC_POLICY_ASSIGN);
  g_object_unref (category);

  return observed->ref_count;
}

static void
test_full_reference (gconstpointer is_computed)
{
  GParamSpec *floating = int_pspec_new ("app-count", G_PARAM_READABLE);
  GParamSpec *owned = g_param_spec_ref_sink (int_pspec_new ("app-count", G_PARAM_READABLE));
  guint expected = count_references_left (floating, is_computed != NULL);

  g_assert_cmpuint (count_references_left (owned, is_computed != NULL), ==, expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/pspec/interface-target/static", NULL, test_interface_target);
  g_test_add_data_func ("/pspec/interface-target/dynamic", "dynamic", test_interface_target);
  g_test_add_data_func ("/pspec/template/static", NULL, test_template);
  g_test_add_data_func ("/pspec/template/dynamic", "dynamic", test_template);
  g_test_add_func ("/pspec/object-validator", test_object_validator);
  g_test_add_func ("/pspec/param-validator", test_param_validator);
  g_test_add_func ("/pspec/pointer-validator", test_pointer_validator);
  g_test_add_data_func ("/pspec/full-reference/stored", NULL, test_full_reference);
  g_test_add_data_func ("/pspec/full-reference/computed", "computed", test_full_reference);

  return g_test_run ();
}
