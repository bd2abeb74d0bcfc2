/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Categories that are installed from inside a class_init. */

#include "native.h"
#include "stress.h"

static GType target;
static guint n_notified;

static void
count_notify (GObject *object G_GNUC_UNUSED, GParamSpec *pspec G_GNUC_UNUSED)
{
  n_notified++;
}

static void
set_twice_when_constructed (GObject *object)
{
  guint n_before = n_notified;

  G_OBJECT_CLASS (g_type_class_peek (G_TYPE_OBJECT))->constructed (object);
  g_object_set (object, "test-stored", 5, NULL);
  g_object_set (object, "test-stored", 6, NULL);

  /* As for a native property, they wait until construction is over. */
  g_assert_cmpuint (n_notified, ==, n_before);
}

static void
install_from_subclass (gpointer data, gpointer class_data G_GNUC_UNUSED)
{
  GObjectClass *klass = data;
  gboolean has_native = g_object_class_find_property (klass, "native") != NULL;

  klass->notify = count_notify;
  klass->constructed = set_twice_when_constructed;
  native_install ("test", target, has_native ? "native" : NULL);
}

static void
assert_subclass_is_extended (GType type)
{
  g_autoptr (GObject) object = NULL;

  n_notified = 0;
  object = g_object_new (type, NULL);
  g_assert_cmpuint (n_notified, ==, 2);
  g_object_set (object, "test-stored", 1, NULL);
  g_assert_cmpuint (n_notified, ==, 4);

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (object), "native") != NULL)
    {
      native_assert_works (object);
      g_assert_cmpuint (n_notified, ==, 6);
    }
}

/* The target has properties already or none, and is the subclass's parent or its grandparent. */
static void
test_subclass (gconstpointer flags)
{
  for (guint variant = 0; variant < 4; variant++)
    {
      GType parent, subclass, sibling;

      target = variant & 1 ? native_type_new () : test_type_new (G_TYPE_OBJECT, NULL, 0);
      parent = variant & 2 ? test_type_new (target, NULL, 0) : target;
      subclass = test_type_new (parent, install_from_subclass, GPOINTER_TO_UINT (flags));
      sibling = test_type_new (parent, NULL, 0);

      assert_subclass_is_extended (subclass);
      if (!G_TYPE_IS_FINAL (subclass))
        assert_subclass_is_extended (test_type_new (subclass, NULL, 0));

      g_assert_null (g_type_class_peek (sibling));
      native_assert_extended (sibling, "test");
      native_assert_extended (target, "test");
      stress_count (1);
    }
}

static int
answer (GObject *object G_GNUC_UNUSED)
{
  return 42;
}

static GassocSelector *
answer_selector (void)
{
  return gassoc_selector_intern ("test-answer", G_TYPE_INT, 0);
}

static void
install_from_target (gpointer klass, gpointer class_data G_GNUC_UNUSED)
{
  GassocCategory *category = gassoc_category_new ("test", G_TYPE_FROM_CLASS (klass));

  native_add_members (category, NULL);
  test_install_fails (category, GASSOC_ERROR_INVALID_TARGET, "*test-stored*class_init*");

  category = gassoc_category_new ("test", G_TYPE_FROM_CLASS (klass));
  gassoc_category_add_method (category, answer_selector (), G_CALLBACK (answer));
  gassoc_category_add_signal (category, "test-poked", G_SIGNAL_RUN_LAST, G_TYPE_NONE, 0);
  test_install (category);
}

/* Properties are refused there, and leave no trace; other members are not. */
static void
test_target (void)
{
  GType type = test_type_new (native_type_new (), install_from_target, 0);
  g_autoptr (GObject) object = g_object_new (type, NULL);

  g_assert_null (g_object_class_find_property (G_OBJECT_GET_CLASS (object), "test-stored"));
  g_assert_true (gassoc_lookup_method (type, answer_selector ()) == G_CALLBACK (answer));
  g_assert_cmpuint (g_signal_lookup ("test-poked", type), !=, 0);
  native_assert_works (object);

  native_install ("test", type, "native");
  native_assert_extended (type, "test");
  stress_count (1);
}

static void
install_from_implementor (gpointer klass G_GNUC_UNUSED, gpointer class_data G_GNUC_UNUSED)
{
  native_install ("test", target, NULL);
}

static void
test_implementor (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, install_from_implementor, 0);

  target = test_interface_new (G_TYPE_OBJECT);
  test_type_implement (type, target);

  native_assert_extended (type, "test");
  stress_count (1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/class-init/subclass/derivable", GUINT_TO_POINTER (G_TYPE_FLAG_NONE),
                        test_subclass);
  g_test_add_data_func ("/class-init/subclass/final", GUINT_TO_POINTER (G_TYPE_FLAG_FINAL),
                        test_subclass);
  g_test_add_func ("/class-init/target", test_target);
  g_test_add_func ("/class-init/implementor", test_implementor);

  return stress_run (argv[0]);
}
