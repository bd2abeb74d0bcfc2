/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Modules that use the library and are then closed: one that links the shared library, and one that
 * embeds a copy, which then shares the process with this program's. */

#include "native.h"
#include "plugin.h"
#include "probe.h"
#include "stress.h"

typedef struct
{
  const char *module_name;
  void (*test) (const Plugin *plugin);
} Case;

static GModule *module;
static GObject *object;

static void
close_module (void)
{
  g_assert_true (g_module_close (g_steal_pointer (&module)));
}

static void
assert_text_works (void)
{
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), "plugin-text");
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  g_object_get (object, "plugin-text", &before, NULL);
  g_object_set (object, "plugin-text", "changed", NULL);
  g_object_get (object, "plugin-text", &after, NULL);

  g_assert_cmpstr (g_param_spec_get_nick (pspec), ==, PLUGIN_NICK);
  g_assert_cmpstr (before, ==, "default");
  g_assert_cmpstr (after, ==, "changed");
}

static void
test_static_strings (const Plugin *plugin)
{
  plugin->add_static_strings (G_OBJECT_TYPE (object));
  close_module ();
  assert_text_works ();
}

static void
test_heap_strings (const Plugin *plugin)
{
  plugin->add_heap_strings (G_OBJECT_TYPE (object));
  close_module ();
  assert_text_works ();
}

static void
assert_getter_works (void)
{
  guint n_notified;
  int answer;

  test_count_notify (object, "plugin-answer", &n_notified);
  native_assert_works (object);
  g_object_get (object, "plugin-answer", &answer, NULL);
  g_signal_handlers_disconnect_by_data (object, &n_notified);

  g_assert_cmpint (answer, ==, PLUGIN_ANSWER);
  g_assert_cmpuint (n_notified, ==, 1);
}

static void
test_getter (const Plugin *plugin)
{
  plugin->add_getter (G_OBJECT_TYPE (object));
  close_module ();
  assert_getter_works ();
}

static void
test_method (const Plugin *plugin)
{
  GCallback method;

  plugin->add_method (G_OBJECT_TYPE (object));
  close_module ();

  method = gassoc_lookup_method (G_OBJECT_TYPE (object), gassoc_selector_find ("plugin-answer"));
  g_assert_cmpint (((int (*) (GObject *)) method) (object), ==, PLUGIN_ANSWER);
}

static void
test_free_function (const Plugin *plugin)
{
  g_autoptr (Probe) value = probe_new ();

  plugin->attach_with_free_function (object, G_OBJECT (value));
  close_module ();
  g_assert_cmpuint (test_ref_count (value), ==, 2);
}

static void
test_copier (const Plugin *plugin)
{
  g_autoptr (Probe) value = probe_new_of_type (test_type_new (PROBE_TYPE, NULL, 0));
  GassocKey *key = gassoc_key_new ("copy", PROBE_TYPE);

  plugin->register_copier (G_OBJECT_TYPE (value));
  close_module ();

  gassoc_set (object, key, value, GASSOC_POLICY_COPY);
  g_assert_true (G_OBJECT_TYPE (gassoc_get (object, key)) == G_OBJECT_TYPE (value));
}

/* Each copy's thunks end up both inside and outside the other's. */
static void
test_two_copies_one_class (const Plugin *plugin)
{
  GType type = G_OBJECT_TYPE (object);
  GassocCategory *clash = gassoc_category_new ("plugin", type);

  native_install ("before", type, "native");
  plugin->add_heap_strings (type);
  native_install ("between", type, "plugin-text");
  plugin->add_getter (type);
  native_install ("after", type, "native");
  close_module ();

  assert_text_works ();
  assert_getter_works ();
  native_assert_extended (type, "before");
  native_assert_extended (type, "between");
  native_assert_extended (type, "after");

  g_assert_null (gassoc_find_key (type, "plugin-text"));
  gassoc_category_add (clash, "plugin-text", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  test_install_fails (clash, GASSOC_ERROR_CLASH, "*plugin-text*");
}

static void
test_two_copies_one_owner (const Plugin *plugin)
{
  GassocKey *strong = gassoc_key_new ("strong", PROBE_TYPE);
  GassocKey *weak = gassoc_key_new ("weak", PROBE_TYPE);
  Probe *value = probe_new ();

  gassoc_take (object, strong, value);
  gassoc_set (object, weak, value, GASSOC_POLICY_WEAK);
  plugin->attach (object, G_OBJECT (value), GASSOC_POLICY_RETAIN);
  plugin->attach (object, G_OBJECT (value), GASSOC_POLICY_WEAK);
  g_assert_cmpuint (test_ref_count (value), ==, 2);

  plugin->remove_all (object);
  g_assert_cmpuint (test_ref_count (value), ==, 1);
  g_assert_true (gassoc_get (object, strong) == value);
  g_assert_true (gassoc_get (object, weak) == value);

  plugin->attach (object, G_OBJECT (value), GASSOC_POLICY_RETAIN);
  plugin->attach (object, G_OBJECT (value), GASSOC_POLICY_WEAK);
  close_module ();
  g_object_run_dispose (object);
  g_assert_cmpint (probe_count (), ==, 0);
  g_assert_false (gassoc_has (object, weak));
}

#define assert_foreign(...) assert_refused ("*another copy*", __VA_ARGS__)

static void
assert_pointer_calls_refused (GassocKey *key)
{
  assert_foreign (g_assert_null (gassoc_get (object, key)));
  assert_foreign (g_assert_null (gassoc_dup (object, key)));
  assert_foreign (g_assert_null (gassoc_steal (object, key)));
  assert_foreign (g_assert_false (gassoc_has (object, key)));
  assert_foreign (g_assert_false (gassoc_remove (object, key)));
  assert_foreign (gassoc_set (object, key, "theirs", GASSOC_POLICY_COPY));
  assert_foreign (gassoc_set (object, key, "theirs", GASSOC_POLICY_ASSIGN));
  assert_foreign (gassoc_take (object, key, NULL));
  assert_foreign (g_assert_null (gassoc_ensure (object, key, probe_factory, NULL)));
  assert_foreign (
      g_assert_false (gassoc_compare_and_set (object, key, NULL, "theirs", GASSOC_POLICY_COPY)));
  assert_foreign (gassoc_type_set (G_TYPE_OBJECT, key, "theirs", GASSOC_POLICY_COPY));
  assert_foreign (g_assert_null (gassoc_type_get (G_TYPE_OBJECT, key)));
  assert_foreign (g_assert_null (gassoc_type_dup (G_TYPE_OBJECT, key)));
}

static void
assert_number_calls_refused (GassocKey *key)
{
  g_auto (GValue) given = G_VALUE_INIT;
  g_auto (GValue) read = G_VALUE_INIT;
  g_auto (GValue) inherited = G_VALUE_INIT;
  g_autoptr (GError) error = NULL;

  g_value_set_int (g_value_init (&given, G_TYPE_INT), 1);

  assert_foreign (g_assert_cmpint (gassoc_get_int (object, key), ==, 0));
  assert_foreign (gassoc_set_int (object, key, 1));
  assert_foreign (gassoc_set_value (object, key, &given, GASSOC_POLICY_ASSIGN));
  assert_foreign (g_assert_false (gassoc_get_value (object, key, &read)));
  g_assert_false (gassoc_type_set_value (G_TYPE_OBJECT, key, &given, GASSOC_POLICY_ASSIGN, &error));
  assert_matches (error->message, "*another copy*");
  assert_foreign (g_assert_false (gassoc_type_get_value (G_TYPE_OBJECT, key, &inherited)));
}

/* Each copy numbers its keys by itself, so the owner has values under the numbers of theirs. */
static void
test_two_copies_one_key (const Plugin *plugin)
{
  GassocKey *ours[8];

  for (gsize i = 0; i < G_N_ELEMENTS (ours); i++)
    {
      ours[i] = gassoc_key_new ("ours", G_TYPE_STRING);
      gassoc_set (object, ours[i], "ours", GASSOC_POLICY_COPY);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (ours); i++)
    {
      assert_pointer_calls_refused (plugin->key_new ("theirs", G_TYPE_STRING));
      assert_number_calls_refused (plugin->key_new ("theirs", G_TYPE_INT));
    }

  for (gsize i = 0; i < G_N_ELEMENTS (ours); i++)
    g_assert_cmpstr (gassoc_get (object, ours[i]), ==, "ours");
}

/* A module that is kept loaded stays so, hence a process for each case. */
static void
run_case (gconstpointer data)
{
  const Case *self = data;
  const Plugin *(*get) (void);

  if (!test_in_subprocess ())
    {
      stress_count (1);
      return;
    }

  module = stress_open_module (self->module_name);
  g_assert_true (g_module_symbol (module, "plugin_get", (gpointer *) &get));

  object = g_object_new (native_type_new (), NULL);
  self->test (get ());
  native_assert_works (object);
  g_clear_object (&object);
  g_assert_cmpint (probe_count (), ==, 0);
}

static void
add_case (const char *module_name, const char *name, void (*test) (const Plugin *plugin))
{
  g_autofree char *path = g_strdup_printf ("/module/%s/%s", module_name, name);
  static Case cases[16];
  static guint n_cases;

  cases[n_cases] = (Case){ module_name, test };
  g_test_add_data_func (path, &cases[n_cases++], run_case);
}

int
main (int argc, char **argv)
{
  static const char *const modules[] = { "plugin-linked", "plugin-embedded" };

  g_test_init (&argc, &argv, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (modules); i++)
    {
      add_case (modules[i], "static-strings", test_static_strings);
      add_case (modules[i], "heap-strings", test_heap_strings);
      add_case (modules[i], "getter", test_getter);
      add_case (modules[i], "free-function", test_free_function);
    }
  add_case ("plugin-linked", "method", test_method);
  add_case ("plugin-linked", "copier", test_copier);
  add_case ("plugin-embedded", "two-copies-one-class", test_two_copies_one_class);
  add_case ("plugin-embedded", "two-copies-one-owner", test_two_copies_one_owner);
  add_case ("plugin-embedded", "two-copies-one-key", test_two_copies_one_key);

  return stress_run (argv[0]);
}
