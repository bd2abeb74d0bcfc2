/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

GParamSpec *
int_pspec_new (const char *name, GParamFlags flags)
{
  return g_param_spec_int (name, NULL, NULL, 0, 100, 7, flags);
}

static void
native_set (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  g_assert_true (id == 1 || id == G_MAXINT);
  g_object_set_data (object, pspec->name, GINT_TO_POINTER (g_value_get_int (value)));
}

static void
native_get (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_assert_true (id == 1 || id == G_MAXINT);
  g_value_set_int (value, GPOINTER_TO_INT (g_object_get_data (object, pspec->name)));
}

static void
native_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->set_property = native_set;
  G_OBJECT_CLASS (klass)->get_property = native_get;

  /* The second id is among those that injected properties have. */
  g_object_class_install_property (klass, 1, int_pspec_new ("own", G_PARAM_READWRITE));
  g_object_class_install_property (klass, G_MAXINT, int_pspec_new ("app-taken", G_PARAM_READWRITE));
  g_signal_newv ("app-taken", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, NULL, NULL, NULL, NULL,
                 G_TYPE_NONE, 0, NULL);
}

GType
native_type_new (GType parent)
{
  return test_type_new (parent, native_class_init, G_TYPE_FLAG_NONE);
}

GassocCategory *
counting_category_new (GType target, GassocKey **key)
{
  GassocCategory *category = gassoc_category_new ("app", target);
  GassocKey *added = gassoc_category_add_property (
      category, int_pspec_new ("app-count", G_PARAM_READWRITE), GASSOC_POLICY_ASSIGN);

  if (key != NULL)
    *key = added;

  return category;
}

GassocKey *
install_count (GType target)
{
  GassocKey *key;

  test_install (counting_category_new (target, &key));

  return key;
}

int
get_int_property (gpointer object, const char *name)
{
  int value = -1;

  g_object_get (object, name, &value, NULL);

  return value;
}

GParamSpec *
find_property (GType type, const char *name)
{
  return g_object_class_find_property (g_type_class_ref (type), name);
}

GType
implementor_new (GType parent, GType iface)
{
  GType type = test_type_new (parent, NULL, G_TYPE_FLAG_NONE);

  test_type_implement (type, iface);

  return type;
}
