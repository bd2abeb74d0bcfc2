/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "targets.h"

typedef struct
{
  const char *name;
  GType (*get_type) (void);
} Target;

static TargetInstallFunc install_func;
static TargetListsFunc lists_func;

static void
get_length (GObject *object, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_autofree char *name = test_read_property (object, "app-name");

  g_value_set_int (value, name != NULL ? (int) strlen (name) : 0);
}

static gboolean
install_on (GType target)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  gassoc_category_add (category, "app-name", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  gassoc_category_add_getter (category, "app-length", G_TYPE_INT, get_length, NULL, NULL);
  gassoc_category_add_dependency (category, "app-length", "app-name");

  return install_func (category, target);
}

static void
assert_properties_work (GObject *object)
{
  GType type = G_OBJECT_TYPE (object);
  guint n_notified;

  test_count_notify (object, "app-length", &n_notified);
  g_object_set (object, "app-name", "four", NULL);
  g_signal_handlers_disconnect_by_data (object, &n_notified);

  assert_property (object, "app-length", "4");
  g_assert_cmpuint (n_notified, ==, 1);
  g_assert_cmpint (test_is_listed (type, "app-name"), ==, lists_func (type));
  g_assert_cmpint (test_is_listed (type, "app-length"), ==, lists_func (type));
}

static void
install_and_use_gtk (GType target)
{
  gboolean is_installed = install_on (target);
  g_autoptr (GtkCssProvider) provider = NULL;
  gpointer objects[3];

  test_init_gtk ();
  provider = gtk_css_provider_new ();
  objects[0] = test_open_window ();
  objects[1] = gtk_settings_get_default ();
  objects[2] = provider;

  for (gsize i = 0; is_installed && i < G_N_ELEMENTS (objects); i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE (objects[i], target))
      assert_properties_work (objects[i]);

  test_assert_gtk_works ();
}

static void
test_before_init (gconstpointer target)
{
  if (test_in_subprocess ())
    install_and_use_gtk (((const Target *) target)->get_type ());
}

static void
test_after_init (gconstpointer target)
{
  if (!test_in_subprocess ())
    return;

  test_init_gtk ();
  test_open_window ();
  install_and_use_gtk (((const Target *) target)->get_type ());
}

static GType
object_get_type (void)
{
  return G_TYPE_OBJECT;
}

void
targets_add_tests (const char *prefix, TargetInstallFunc install, TargetListsFunc lists)
{
  static const Target targets[] = {
    { "object", object_get_type },
    { "initially-unowned", g_initially_unowned_get_type },
    { "widget", gtk_widget_get_type },
    { "settings", gtk_settings_get_type },
    { "style-provider", gtk_style_provider_get_type },
  };

  install_func = install;
  lists_func = lists;

  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    {
      g_autofree char *before = g_strjoin ("/", prefix, targets[i].name, "before-init", NULL);
      g_autofree char *after = g_strjoin ("/", prefix, targets[i].name, "after-init", NULL);

      g_test_add_data_func (before, &targets[i], test_before_init);
      g_test_add_data_func (after, &targets[i], test_after_init);
    }
}
