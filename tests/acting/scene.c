/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "scene.h"

Scene scene;

void
scene_log (const char *format, ...)
{
  va_list args;

  if (scene.log->len > 0)
    g_string_append_c (scene.log, ' ');

  va_start (args, format);
  g_string_append_vprintf (scene.log, format, args);
  va_end (args);
}

const char *
scene_get_name (GObject *object)
{
  return g_object_get_data (object, "name");
}

static char *
describe (const GValue *value)
{
  if (!G_VALUE_HOLDS_OBJECT (value))
    return g_strdup_value_contents (value);

  return g_strdup (g_value_get_object (value) != NULL ? scene_get_name (g_value_get_object (value))
                                                      : "NULL");
}

static char *
describe_property (GObject *object)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (object, "app-value", &value);

  return describe (&value);
}

static void
log_change (GObject *object, const GValue *old_value, const GValue *new_value, gpointer data)
{
  g_autofree char *old = describe (old_value);
  g_autofree char *new = describe (new_value);
  g_autofree char *read = describe_property (object);

  g_assert_true (data == &scene);
  g_assert_cmpstr (read, ==, new);

  if (scene_get_name (object) != NULL)
    scene_log ("%s:%s>%s", scene_get_name (object), old, new);
  if (scene.react != NULL)
    scene.react (object);
}

static void
log_notification (GObject *object)
{
  g_autofree char *read = describe_property (object);

  scene_log ("%s=%s", scene_get_name (object), read);
}

static void
open_category (GType target)
{
  scene.target = target;
  scene.category = gassoc_category_new ("app", scene.target);
}

void
scene_begin (GType type, GassocPolicy policy)
{
  open_category (test_type_new (tree_get_node_type (), NULL, 0));
  scene.key = gassoc_category_add (scene.category, "app-value", type, NULL, policy);
  gassoc_category_on_changed (scene.category, "app-value", log_change, &scene, NULL);
}

void
scene_begin_with_number (void)
{
  scene_begin_on (test_type_new (tree_get_node_type (), NULL, 0));
}

void
scene_begin_on (GType target)
{
  open_category (target);
  scene.key = gassoc_category_add_property (
      scene.category,
      g_param_spec_int ("app-value", NULL, NULL, 0, MAXIMUM, DEFAULT, G_PARAM_READWRITE),
      GASSOC_POLICY_ASSIGN);
  gassoc_category_on_changed (scene.category, "app-value", log_change, &scene, NULL);
}

void
scene_install (void)
{
  test_install (g_object_ref (scene.category));
}

void
scene_install_inherited (void)
{
  gassoc_category_set_inherited (scene.category, "app-value");
  tree_describe (scene.category);
  scene_install ();
}

/* Has the log show an object's changes and notifications. */
GObject *
scene_watch (gpointer object, const char *name)
{
  g_object_set_data (object, "name", (gpointer) name);
  g_signal_connect (object, "notify::app-value", G_CALLBACK (log_notification), NULL);

  return object;
}

/* Makes an object that is watched, and lasts until the test ends. @parent may be NULL. */
GObject *
scene_add (GObject *parent, const char *name)
{
  return scene_add_of_type (parent, name, scene.target);
}

GObject *
scene_add_of_type (GObject *parent, const char *name, GType type)
{
  GObject *object = scene_watch (tree_node_new (type), name);

  g_ptr_array_add (scene.objects, object);
  if (parent != NULL)
    tree_attach (parent, object);

  return object;
}

void
scene_set (gpointer object, int value)
{
  gassoc_set_int (object, scene.key, value);
}

int
scene_get (gpointer object)
{
  return gassoc_get_int (object, scene.key);
}

static void
run_test (gconstpointer data)
{
  const GTestFunc *func = data;

  scene = (Scene){ .objects = g_ptr_array_new_with_free_func (g_object_unref),
                   .log = g_string_new (NULL) };
  (*func) ();

  scene.react = NULL;
  g_ptr_array_unref (scene.objects);
  if (gassoc_category_is_installed (scene.category))
    g_assert_true (gassoc_category_uninstall (scene.category, NULL));
  g_object_unref (scene.category);
  g_string_free (scene.log, TRUE);
}

void
scene_add_test (const char *path, GTestFunc func)
{
  g_test_add_data_func_full (path, g_memdup2 (&func, sizeof func), run_test, g_free);
}
