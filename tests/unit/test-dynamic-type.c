/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A plug-in's own types, before anything has referenced their classes. Each use gets a new type,
 * since the first use that works may reference the class for good. */

#include "dynamic.h"
#include "fixtures.h"

typedef struct
{
  const char *name;
  void (*use) (GType type);
} Use;

static GassocPolicy
policy_for (GType type)
{
  return G_TYPE_IS_OBJECT (type) ? GASSOC_POLICY_RETAIN : GASSOC_POLICY_ASSIGN;
}

static void
init_sample (GValue *value, GType type)
{
  g_value_init (value, type);

  if (G_TYPE_IS_OBJECT (type))
    g_value_take_object (value, g_object_new (type, NULL));
  else if (G_TYPE_IS_ENUM (type))
    g_value_set_enum (value, 2);
  else
    g_value_set_flags (value, 2);
}

static void
assert_key_works (GType owner_type, GassocKey *key, GType type)
{
  g_autoptr (GObject) owner = g_object_new (owner_type, NULL);
  g_auto (GValue) given = G_VALUE_INIT;
  g_auto (GValue) read = G_VALUE_INIT;
  g_autofree char *expected = NULL;
  g_autofree char *actual = NULL;

  init_sample (&given, type);
  gassoc_set_value (owner, key, &given, policy_for (type));
  g_assert_true (gassoc_get_value (owner, key, &read));

  expected = g_strdup_value_contents (&given);
  actual = g_strdup_value_contents (&read);
  g_assert_cmpstr (actual, ==, expected);
}

static void
use_for_key (GType type)
{
  assert_key_works (G_TYPE_OBJECT, gassoc_key_new ("dynamic", type), type);
}

static void
use_for_interned_key (GType type)
{
  assert_key_works (G_TYPE_OBJECT, gassoc_key_intern (g_type_name (type), type), type);
}

static void
use_for_property (GType type)
{
  GType target = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", target);
  GassocKey *key = gassoc_category_add (category, "app-dynamic", type, NULL, policy_for (type));

  test_install (category);
  assert_key_works (target, key, type);
}

static void
keep_default (GObject *object G_GNUC_UNUSED,
              GValue *value G_GNUC_UNUSED,
              gpointer data G_GNUC_UNUSED)
{
}

static void
use_for_getter (GType type)
{
  GType target = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", target);

  gassoc_category_add_getter (category, "app-dynamic", type, keep_default, NULL, NULL);
  test_install (category);
  g_assert_cmpuint (find_property (target, "app-dynamic")->value_type, ==, type);
}

static void
use_for_parameter (GType type)
{
  GassocSelector *selector = gassoc_selector_intern (g_type_name (type), G_TYPE_NONE, 1, type);
  guint n_params;

  g_assert_cmpuint (gassoc_selector_get_param_types (selector, &n_params)[0], ==, type);
}

static void
use_for_result (GType type)
{
  GassocSelector *selector = gassoc_selector_intern (g_type_name (type), type, 0);

  g_assert_cmpuint (gassoc_selector_get_return_type (selector), ==, type);
}

static void
use_for_signal (GType type)
{
  GType target = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("app", target);
  GSignalQuery query;

  gassoc_category_add_signal (category, "app-dynamic", 0, G_TYPE_NONE, 1, type);
  test_install (category);

  g_signal_query (g_signal_lookup ("app-dynamic", target), &query);
  g_assert_cmpuint (query.param_types[0], ==, type);
}

static gpointer
copy_object (gpointer object)
{
  return g_object_new (G_OBJECT_TYPE (object), NULL);
}

static void
use_for_copier (GType type)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GObject) value = NULL;
  GassocKey *key = gassoc_key_new ("copy", G_TYPE_OBJECT);

  if (!G_TYPE_IS_OBJECT (type))
    {
      assert_refused ("*cannot have a copier*", gassoc_register_copier (type, copy_object));
      return;
    }

  gassoc_register_copier (type, copy_object);
  value = g_object_new (type, NULL);
  gassoc_set (owner, key, value, GASSOC_POLICY_COPY);
  g_assert_true (gassoc_get (owner, key) != value);
  g_assert_cmpuint (G_OBJECT_TYPE (gassoc_get (owner, key)), ==, type);
}

static void
test_use (gconstpointer data)
{
  static const GEnumValue constants[] = { { 1, "ONE", "one" }, { 2, "TWO", "two" }, { 0 } };
  static const GFlagsValue flags[] = { { 1, "ONE", "one" }, { 2, "TWO", "two" }, { 0 } };
  const GType parents[] = { G_TYPE_OBJECT, G_TYPE_ENUM, G_TYPE_FLAGS };
  GTypeInfo infos[] = { { .class_size = sizeof (GObjectClass), .instance_size = sizeof (GObject) },
                        { 0 },
                        { 0 } };
  const Use *self = data;

  g_enum_complete_type_info (G_TYPE_ENUM, &infos[1], constants);
  g_flags_complete_type_info (G_TYPE_FLAGS, &infos[2], flags);

  for (gsize i = 0; i < G_N_ELEMENTS (parents); i++)
    {
      GType unloaded = dynamic_type_new (parents[i], &infos[i]);

      dynamic_type_unload (unloaded);
      self->use (dynamic_type_new (parents[i], &infos[i]));
      self->use (unloaded);
    }
}

int
main (int argc, char **argv)
{
  static const Use uses[] = {
    { "/dynamic-type/key", use_for_key },
    { "/dynamic-type/interned-key", use_for_interned_key },
    { "/dynamic-type/property", use_for_property },
    { "/dynamic-type/getter", use_for_getter },
    { "/dynamic-type/parameter", use_for_parameter },
    { "/dynamic-type/result", use_for_result },
    { "/dynamic-type/signal", use_for_signal },
    { "/dynamic-type/copier", use_for_copier },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (uses); i++)
    g_test_add_data_func (uses[i].name, &uses[i], test_use);

  return g_test_run ();
}
