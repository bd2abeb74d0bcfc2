/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

#define LIMIT 1024

/* Each class needs a get_property at an address of its own. */

/* clang-format off */
#define TIMES_4(X, n) X (n##0) X (n##1) X (n##2) X (n##3)
#define TIMES_16(X, n) TIMES_4 (X, n##0) TIMES_4 (X, n##1) TIMES_4 (X, n##2) TIMES_4 (X, n##3)
#define TIMES_64(X, n) TIMES_16 (X, n##0) TIMES_16 (X, n##1) TIMES_16 (X, n##2) TIMES_16 (X, n##3)
#define TIMES_256(X, n) TIMES_64 (X, n##0) TIMES_64 (X, n##1) TIMES_64 (X, n##2) TIMES_64 (X, n##3)
#define EACH_CLASS(X) TIMES_256 (X, 10) TIMES_256 (X, 11) TIMES_256 (X, 12) TIMES_256 (X, 13) X (2)
/* clang-format on */

#define DEFINE_GETTER(n)                                                                     \
  static void get_##n (GObject *object G_GNUC_UNUSED, guint id G_GNUC_UNUSED, GValue *value, \
                       GParamSpec *pspec G_GNUC_UNUSED)                                      \
  {                                                                                          \
    g_value_set_int (value, n);                                                              \
  }
#define LIST_GETTER(n) { get_##n, n },

EACH_CLASS (DEFINE_GETTER)

static const struct
{
  GObjectGetPropertyFunc get;
  int result;
} getters[LIMIT + 1] = { EACH_CLASS (LIST_GETTER) };

static guint current;

static void
class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->get_property = getters[current].get;
  g_object_class_install_property (klass, 1, int_pspec_new ("own", G_PARAM_READABLE));
}

static void
assert_extends (guint number)
{
  GType type = test_type_new (G_TYPE_OBJECT, class_init, 0);
  g_autoptr (GObject) object = NULL;

  current = number;
  install_count (type);

  object = g_object_new (type, "app-count", (int) number % 100, NULL);
  g_assert_cmpint (get_int_property (object, "app-count"), ==, number % 100);
  g_assert_cmpint (get_int_property (object, "own"), ==, getters[number].result);
}

static void
test_limit (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType type = test_type_new (G_TYPE_OBJECT, class_init, 0);

  for (guint i = 0; i < LIMIT; i++)
    assert_extends (i);

  current = LIMIT;
  test_install_fails (counting_category_new (type, NULL), GASSOC_ERROR_LIMIT,
                      "*limit of 1024 classes*");
  g_assert_null (find_property (type, "app-count"));

  type = test_type_new (G_TYPE_OBJECT, class_init, 0);
  test_type_implement (type, iface);
  install_count (iface);
  assert_refused ("*did not get the property 'app-count'*limit*", g_type_class_ref (type));

  /* A class that shares its functions with an extended one does not count. */
  assert_extends (0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/limit/classes", test_limit);

  return g_test_run ();
}
