/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "native.h"

#include "support.h"

/* GObject's own qdata keeps the value, so that any subclass of GObject will do. */
static void
set_native (GObject *object, guint id, const GValue *value, GParamSpec *pspec G_GNUC_UNUSED)
{
  g_assert_cmpuint (id, ==, 1);
  g_object_set_data (object, "native", GINT_TO_POINTER (g_value_get_int (value)));
}

static void
get_native (GObject *object, guint id, GValue *value, GParamSpec *pspec G_GNUC_UNUSED)
{
  g_assert_cmpuint (id, ==, 1);
  g_value_set_int (value, GPOINTER_TO_INT (g_object_get_data (object, "native")));
}

static GParamSpec *
int_pspec (const char *name, GParamFlags flags)
{
  return g_param_spec_int (name, NULL, NULL, 0, G_MAXINT, 0, flags);
}

static void
native_class_init (gpointer data, gpointer class_data G_GNUC_UNUSED)
{
  GObjectClass *klass = data;

  klass->set_property = set_native;
  klass->get_property = get_native;
  g_object_class_install_property (klass, 1, int_pspec ("native", G_PARAM_READWRITE));
}

/* Registers a type with the int property "native". */
GType
native_type_new (void)
{
  return test_type_new (G_TYPE_OBJECT, native_class_init, G_TYPE_FLAG_NONE);
}

static void
get_twice (GObject *object, GValue *value, gpointer stored)
{
  g_value_set_int (value, 2 * gassoc_get_int (object, stored));
}

/* Adds NAME-stored, and NAME-twice, which depends on that and on @source if there is one. */
void
native_add_members (GassocCategory *category, const char *source)
{
  g_autofree char *stored = g_strconcat (gassoc_category_get_name (category), "-stored", NULL);
  g_autofree char *twice = g_strconcat (gassoc_category_get_name (category), "-twice", NULL);
  GassocKey *key = gassoc_category_add_property (category, int_pspec (stored, G_PARAM_READWRITE),
                                                 GASSOC_POLICY_ASSIGN);

  gassoc_category_add_computed (category, int_pspec (twice, G_PARAM_READABLE), get_twice, NULL, key,
                                NULL);
  gassoc_category_add_dependency (category, twice, stored);
  if (source != NULL)
    gassoc_category_add_dependency (category, twice, source);
}

void
native_install (const char *name, GType target, const char *source)
{
  GassocCategory *category = gassoc_category_new (name, target);

  native_add_members (category, source);
  test_install (category);
}

static void
assert_set_notifies (GObject *object, const char *set, const char *read, int value, int expected)
{
  guint n_notified;
  int seen = -1;

  test_count_notify (object, read, &n_notified);
  g_object_set (object, set, value, NULL);
  g_object_get (object, read, &seen, NULL);
  g_signal_handlers_disconnect_by_data (object, &n_notified);

  g_assert_cmpint (seen, ==, expected);
  g_assert_cmpuint (n_notified, ==, 1);
}

/* It also fails if construction has left the object's notifications frozen. */
void
native_assert_works (GObject *object)
{
  assert_set_notifies (object, "native", "native", 7, 7);
}

/* Checks the members of the category @name on a new instance of @type. */
void
native_assert_extended (GType type, const char *name)
{
  g_autofree char *stored = g_strconcat (name, "-stored", NULL);
  g_autofree char *twice = g_strconcat (name, "-twice", NULL);
  g_autoptr (GObject) object = g_object_new (type, stored, 2, NULL);

  g_assert_cmpint (gassoc_get_int (object, gassoc_find_key (type, stored)), ==, 2);
  assert_set_notifies (object, stored, stored, 3, 3);
  assert_set_notifies (object, stored, twice, 4, 8);
}
