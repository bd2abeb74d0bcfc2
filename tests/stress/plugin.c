/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "plugin.h"

static void
install (GassocCategory *category)
{
  g_autoptr (GError) error = NULL;

  gassoc_category_install (category, &error);
  g_assert_no_error (error);
  g_object_unref (category);
}

static void
add_text (GType target, const char *name, GParamFlags flags)
{
  GassocCategory *category = gassoc_category_new ("plugin", target);

  gassoc_category_add_property (
      category, g_param_spec_string (name, PLUGIN_NICK, NULL, "default", G_PARAM_READWRITE | flags),
      GASSOC_POLICY_COPY);
  install (category);
}

static void
add_static_strings (GType target)
{
  add_text (target, "plugin-text", G_PARAM_STATIC_STRINGS);
}

static void
add_heap_strings (GType target)
{
  add_text (target, "plugin-text", 0);
}

static void
get_answer (GObject *object G_GNUC_UNUSED, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int (value, PLUGIN_ANSWER);
}

static void
add_getter (GType target)
{
  GassocCategory *category = gassoc_category_new ("plugin", target);

  gassoc_category_add_getter (category, "plugin-answer", G_TYPE_INT, get_answer, NULL, NULL);
  gassoc_category_add_dependency (category, "plugin-answer", "native");
  install (category);
}

static int
answer (GObject *object G_GNUC_UNUSED)
{
  return PLUGIN_ANSWER;
}

static void
add_method (GType target)
{
  GassocCategory *category = gassoc_category_new ("plugin", target);

  gassoc_category_add_method (category, gassoc_selector_intern ("plugin-answer", G_TYPE_INT, 0),
                              G_CALLBACK (answer));
  install (category);
}

static void
free_value (gpointer value)
{
  g_object_unref (value);
}

static void
attach_with_free_function (GObject *owner, GObject *value)
{
  gassoc_take (owner, gassoc_key_new_pointer ("plugin", NULL, free_value), g_object_ref (value));
}

static void
attach (GObject *owner, GObject *value, GassocPolicy policy)
{
  gassoc_set (owner, gassoc_key_new ("plugin", G_TYPE_OBJECT), value, policy);
}

static gpointer
copy_value (gpointer value)
{
  return g_object_new (G_OBJECT_TYPE (value), NULL);
}

static void
register_copier (GType type)
{
  gassoc_register_copier (type, copy_value);
}

const Plugin *
plugin_get (void)
{
  static const Plugin plugin = {
    add_static_strings, add_heap_strings,          add_getter,
    add_method,         attach_with_free_function, attach,
    register_copier,    gassoc_remove_all,         gassoc_key_new,
  };

  return &plugin;
}
