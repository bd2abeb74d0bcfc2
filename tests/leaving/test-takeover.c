/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Signals and selectors, which outlast their categories. */

#include "speaker.h"

static int
answer (GObject *object G_GNUC_UNUSED, gpointer number)
{
  return GPOINTER_TO_INT (number);
}

static GClosure *
answer_new (int number)
{
  return g_cclosure_new (G_CALLBACK (answer), GINT_TO_POINTER (number), NULL);
}

static gboolean
add_up (GSignalInvocationHint *hint G_GNUC_UNUSED,
        GValue *total,
        const GValue *returned,
        gpointer data G_GNUC_UNUSED)
{
  g_value_set_int (total, g_value_get_int (total) + g_value_get_int (returned));
  return TRUE;
}

static GassocCategory *
asking_category_new (GType target, GSignalFlags flags, GType return_type)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  gassoc_category_add_signal (category, "app-ask", flags, return_type, 0);

  return category;
}

static GassocCategory *
install_sum (GType target, int addend)
{
  GassocCategory *category = asking_category_new (target, G_SIGNAL_RUN_LAST, G_TYPE_INT);

  gassoc_category_set_default_handler (category, "app-ask", answer_new (addend));
  gassoc_category_set_accumulator (category, "app-ask", add_up, NULL, NULL);

  return installed (category);
}

static int
ask (GObject *object)
{
  int result = -1;

  g_signal_emit_by_name (object, "app-ask", &result);

  return result;
}

static void
test_signal (gconstpointer is_on_interface)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType type = implementor_new (G_TYPE_OBJECT, iface);
  GType target = is_on_interface != NULL ? iface : type;
  g_autoptr (GObject) object = g_object_new (type, NULL);
  GassocCategory *category = install_sum (target, 100);
  guint id = g_signal_lookup ("app-ask", type);

  g_signal_connect_closure (object, "app-ask", answer_new (1), FALSE);
  g_signal_connect_closure (object, "app-ask", answer_new (2), FALSE);
  g_assert_cmpint (ask (object), ==, 103);

  uninstall (category);
  g_assert_cmpint (ask (object), ==, 2);

  category = install_sum (target, 200);
  g_assert_cmpuint (g_signal_lookup ("app-ask", type), ==, id);
  g_assert_cmpint (ask (object), ==, 203);

  uninstall (category);
  installed (asking_category_new (target, G_SIGNAL_RUN_LAST, G_TYPE_INT));
  g_assert_cmpint (ask (object), ==, 2);
}

static void
test_other_signal (void)
{
  GType type = speaker_new_heir (G_TYPE_OBJECT);

  uninstall (install_sum (type, 1));

  test_install_fails (asking_category_new (type, G_SIGNAL_RUN_LAST, G_TYPE_UINT),
                      GASSOC_ERROR_CLASH, "*'app-ask'*another signature*");
  test_install_fails (asking_category_new (type, G_SIGNAL_RUN_FIRST, G_TYPE_INT),
                      GASSOC_ERROR_CLASH, "*'app-ask'*other flags*");
  test_install_fails (asking_category_new (speaker_new_heir (type), G_SIGNAL_RUN_LAST, G_TYPE_INT),
                      GASSOC_ERROR_CLASH, "*cannot remove*");
}

static int
chain_up_and_answer (GObject *object)
{
  int inherited = 0;

  g_signal_chain_from_overridden_handler (object, &inherited);

  return inherited + 5;
}

static void
test_subclass_handler (void)
{
  GType type = speaker_new_heir (G_TYPE_OBJECT);
  GassocCategory *category = install_sum (type, 100);
  g_autoptr (GObject) object = g_object_new (speaker_new_heir (type), NULL);

  g_signal_override_class_handler ("app-ask", G_OBJECT_TYPE (object),
                                   G_CALLBACK (chain_up_and_answer));
  g_assert_cmpint (ask (object), ==, 105);

  uninstall (category);
  g_assert_cmpint (ask (object), ==, 5);
}

static GassocSelector *
intern_for_script (const char *name, GType return_type)
{
  g_autoptr (GError) error = NULL;

  return gassoc_selector_try_intern (name, return_type, 0, NULL, &error);
}

static GassocCategory *
method_category_new (const char *name, GassocSelector *selector)
{
  GassocCategory *category = gassoc_category_new (name, SPEAKER_TYPE);

  g_assert_nonnull (selector);
  gassoc_category_add_method_closure (category, selector, answer_new (1));

  return category;
}

static void
test_script_selector (void)
{
  GassocSelector *first = intern_for_script ("app-reloaded", G_TYPE_INT);
  GassocCategory *category = installed (method_category_new ("app", first));
  GassocSelector *last;

  g_assert_null (intern_for_script ("app-reloaded", G_TYPE_UINT));
  uninstall (category);

  test_install_fails (
      method_category_new ("wrong", intern_for_script ("app-reloaded", G_TYPE_UINT)),
      GASSOC_ERROR_INVALID_NAME, "*");

  last = intern_for_script ("app-reloaded", G_TYPE_BOOLEAN);
  test_install_fails (method_category_new ("app", first), GASSOC_ERROR_INVALID_MEMBER,
                      "*another signature*");
  installed (method_category_new ("app", last));
  g_assert_true (gassoc_selector_find ("app-reloaded") == last);
  g_assert_false (gassoc_has_method (SPEAKER_TYPE, first));
}

static void
test_c_selector (void)
{
  GassocSelector *selector = gassoc_selector_intern ("app-kept", G_TYPE_INT, 0);

  uninstall (installed (method_category_new ("app", selector)));
  g_assert_null (intern_for_script ("app-kept", G_TYPE_UINT));
  g_assert_true (intern_for_script ("app-kept", G_TYPE_INT) == selector);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/takeover/signal", NULL, test_signal);
  g_test_add_data_func ("/takeover/signal-on-interface", "", test_signal);
  g_test_add_func ("/takeover/other-signal", test_other_signal);
  g_test_add_func ("/takeover/subclass-handler", test_subclass_handler);
  g_test_add_func ("/takeover/script-selector", test_script_selector);
  g_test_add_func ("/takeover/c-selector", test_c_selector);

  return g_test_run ();
}
