/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A category that listens to notifications makes GLib freeze those of each new object. If it leaves
 * while one is half made, that object must still be thawed. */

#include "speaker.h"

typedef GassocCategory *(*Listener) (GType target);

static GassocCategory *leaver;
static void (*next_notify) (GObject *object, GParamSpec *pspec);
static int n_heard;

static void
get_nothing (GObject *object G_GNUC_UNUSED,
             GValue *value G_GNUC_UNUSED,
             gpointer data G_GNUC_UNUSED)
{
}

static GassocCategory *
install_dependency (GType target)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  gassoc_category_add_getter (category, "app-echo", G_TYPE_INT, get_nothing, NULL, NULL);
  gassoc_category_add_dependency (category, "app-echo", "own");

  return installed (category);
}

static void
hear (GObject *object G_GNUC_UNUSED, GParamSpec *pspec G_GNUC_UNUSED)
{
  n_heard++;
}

static GassocCategory *
install_notify (GType target)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  GASSOC_OVERRIDE (category, G_TYPE_OBJECT, GObjectClass, notify, hear, &next_notify);

  return installed (category);
}

static gpointer
leave (gpointer data G_GNUC_UNUSED)
{
  uninstall (leaver);
  return NULL;
}

static void
leave_here (GTypeInstance *instance G_GNUC_UNUSED, gpointer klass G_GNUC_UNUSED)
{
  leave (NULL);
}

static void
leave_on_other_thread (GTypeInstance *instance G_GNUC_UNUSED, gpointer klass G_GNUC_UNUSED)
{
  g_thread_join (g_thread_new ("leaver", leave, NULL));
}

static void
assert_is_thawed (GType target, Listener listen, GInstanceInitFunc init)
{
  static guint serial;
  g_autofree char *name = g_strdup_printf ("HalfMade%u", serial++);
  GType type = g_type_register_static_simple (target, name, sizeof (GObjectClass), NULL,
                                              sizeof (GObject), init, G_TYPE_FLAG_NONE);
  g_autoptr (GObject) object = NULL;
  guint n_notified;

  leaver = listen (target);
  object = g_object_new (type, NULL);

  n_heard = 0;
  test_count_notify (object, "own", &n_notified);
  g_object_set (object, "own", 1, NULL);
  g_assert_cmpuint (n_notified, ==, 1);
  g_assert_cmpint (n_heard, ==, 0);
}

static void
test_thawed (void)
{
  assert_is_thawed (native_type_new (G_TYPE_OBJECT), install_dependency, leave_here);
  assert_is_thawed (native_type_new (G_TYPE_OBJECT), install_dependency, leave_on_other_thread);
  assert_is_thawed (native_type_new (G_TYPE_OBJECT), install_notify, leave_here);
  assert_is_thawed (native_type_new (G_TYPE_OBJECT), install_notify, leave_on_other_thread);
}

static GObject *
construct (GType type, guint n_params, GObjectConstructParam *params)
{
  return G_OBJECT_CLASS (g_type_class_peek (G_TYPE_OBJECT))->constructor (type, n_params, params);
}

static void
constructing_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->constructor = construct;
}

static void
test_own_constructor (void)
{
  GType type =
      test_type_new (native_type_new (G_TYPE_OBJECT), constructing_class_init, G_TYPE_FLAG_NONE);
  GassocCategory *category = install_dependency (type);

  g_assert_true (G_OBJECT_CLASS (g_type_class_peek (type))->constructor == construct);
  uninstall (category);
  assert_is_thawed (type, install_dependency, leave_on_other_thread);
}

/* With none half made, GLib's fast ways are open again. */
static void
test_class_restored (void)
{
  GType parent = native_type_new (G_TYPE_OBJECT);
  GType child = speaker_new_heir (parent);
  GObjectClass *klass = g_type_class_ref (child);
  GObjectClass before = *klass;
  GassocCategory *dependency = install_dependency (parent);
  GassocCategory *notify = install_notify (child);

  n_heard = 0;
  g_object_unref (g_object_new (child, "own", 1, NULL));
  g_assert_cmpint (n_heard, ==, 2);

  uninstall (dependency);
  uninstall (notify);
  g_assert_true (klass->notify == NULL);
  g_assert_true (klass->dispatch_properties_changed == before.dispatch_properties_changed);
  g_assert_true (klass->constructor == before.constructor);
}

int
main (int argc, char **argv)
{
  /* With it, a class that has been listened to is never restored. */
  g_unsetenv ("G_ENABLE_DIAGNOSTIC");

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/half-made/thawed", test_thawed);
  g_test_add_func ("/half-made/own-constructor", test_own_constructor);
  g_test_add_func ("/half-made/class-restored", test_class_restored);

  return g_test_run ();
}
