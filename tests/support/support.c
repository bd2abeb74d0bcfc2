/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support.h"

#define HANG_SECONDS 25

static char *
fresh_name (const char *prefix)
{
  static int serial;

  return g_strdup_printf ("%s%d", prefix, g_atomic_int_add (&serial, 1));
}

/* Registers a subtype that adds no fields. Its class is not initialised. */
GType
test_type_new (GType parent, GClassInitFunc class_init, GTypeFlags flags)
{
  g_autofree char *name = fresh_name ("TestType");
  GTypeQuery query;

  g_type_query (parent, &query);

  return g_type_register_static_simple (parent, name, query.class_size, class_init,
                                        query.instance_size, NULL, flags);
}

/* Registers an interface with no functions. @prerequisite may be G_TYPE_INVALID. */
GType
test_interface_new (GType prerequisite)
{
  g_autofree char *name = fresh_name ("TestInterface");
  GType iface = g_type_register_static_simple (G_TYPE_INTERFACE, name, sizeof (GTypeInterface),
                                               NULL, 0, NULL, 0);

  if (prerequisite != G_TYPE_INVALID)
    g_type_interface_add_prerequisite (iface, prerequisite);

  return iface;
}

void
test_type_implement (GType type, GType iface)
{
  g_type_add_interface_static (type, iface, &(GInterfaceInfo){ 0 });
}

GObject *
test_object_new (void)
{
  return g_object_new (G_TYPE_OBJECT, NULL);
}

static void
mark_finalized (gpointer data)
{
  gboolean *finalized = data;

  *finalized = TRUE;
}

/* Makes an object that sets @finalized when it is finalized, not merely disposed. */
GObject *
test_object_new_tracked (GType type, gboolean *finalized)
{
  GObject *object = g_object_new (type, NULL);

  *finalized = FALSE;
  g_object_set_data_full (object, "test-finalized", finalized, mark_finalized);

  return object;
}

guint
test_ref_count (gpointer object)
{
  return (guint) g_atomic_int_get (&G_OBJECT (object)->ref_count);
}

/* Installs a category and drops it. */
void
test_install (GassocCategory *category)
{
  g_autoptr (GError) error = NULL;
  gboolean installed = gassoc_category_install (category, &error);

  g_assert_no_error (error);
  g_assert_true (installed);
  g_object_unref (category);
}

/* Asserts how installing a category fails, and drops it. */
void
test_install_fails (GassocCategory *category, GassocError code, const char *pattern)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (gassoc_category_install (category, &error));
  g_assert_error (error, GASSOC_ERROR, (int) code);
  assert_matches (error->message, pattern);
  g_object_unref (category);
}

static void
increment (guint *count)
{
  (*count)++;
}

/* Zeroes @count, and counts the notifications of @property in it from now on. */
void
test_count_notify (gpointer object, const char *property, guint *count)
{
  g_autofree char *signal = g_strconcat ("notify::", property, NULL);

  *count = 0;
  g_signal_connect_swapped (object, signal, G_CALLBACK (increment), count);
}

gboolean
test_is_listed (GType type, const char *property)
{
  guint n_pspecs;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (g_type_class_ref (type), &n_pspecs);
  guint count = 0;

  for (guint i = 0; i < n_pspecs; i++)
    count += g_str_equal (pspecs[i]->name, property);
  g_assert_cmpuint (count, <=, 1);

  return count == 1;
}

/* For a test that needs a fresh process, or that could hang. It runs the current test again in a
 * subprocess, which must pass in time. Returns whether the caller is that subprocess. */
gboolean
test_in_subprocess (void)
{
  if (g_test_subprocess ())
    return TRUE;

  g_test_trap_subprocess (NULL, HANG_SECONDS * G_USEC_PER_SEC, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_assert_false (g_test_trap_reached_timeout ());
  g_test_trap_assert_passed ();

  return FALSE;
}
