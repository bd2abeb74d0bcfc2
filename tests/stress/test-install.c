/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Categories that are installed while other threads initialise and use their targets. */

#include "native.h"
#include "stress.h"

/* Each type takes a quark, and beyond 2,048 of those GLib leaks a table on purpose. */
#define N_TARGETS 12
#define MAX_USES 20
#define N_CATEGORIES 6

typedef struct
{
  GType target;
  GType base;              /* the target, or what the implementors of one derive from */
  atomic_uint n_installed; /* sequentially consistent: who reads n may use the first n */
  GPtrArray *used[3];      /* each thread's objects */
} Scene;

static const char *const names[N_CATEGORIES] = { "a", "b", "c", "d", "e", "f" };

static void
install_categories (StressThread *thread)
{
  Scene *scene = thread->data;

  STRESS_REPEAT (thread, i, N_CATEGORIES)
    {
      native_install (names[i], scene->target, NULL);
      scene->n_installed++;
    }
}

static void
use (StressThread *thread, GType type)
{
  Scene *scene = thread->data;
  guint n_installed = scene->n_installed;
  GObject *object = g_object_new (type, NULL);

  g_ptr_array_add (scene->used[thread->index], object);
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (object), "native") != NULL)
    native_assert_works (object);
  if (n_installed > 0)
    native_assert_extended (type, names[n_installed - 1]);
}

static GType
subtype_new (Scene *scene, GType parent)
{
  GType type = test_type_new (parent, NULL, G_TYPE_FLAG_NONE);

  if (!g_type_is_a (type, scene->target))
    test_type_implement (type, scene->target);

  return type;
}

static void
use_new_types (StressThread *thread)
{
  Scene *scene = thread->data;

  STRESS_MEANWHILE (thread, i)
    {
      use (thread, subtype_new (scene, subtype_new (scene, scene->base)));
      if (i == MAX_USES)
        break;
    }
}

static void
use_one_type (StressThread *thread)
{
  Scene *scene = thread->data;
  GType type = subtype_new (scene, scene->base);

  STRESS_MEANWHILE (thread, i)
    {
      use (thread, type);
      if (i == MAX_USES)
        break;
    }
}

static void
assert_has_each_once (GObject *object)
{
  guint n_pspecs;
  guint n_native = g_object_class_find_property (G_OBJECT_GET_CLASS (object), "native") != NULL;
  guint n_notified;

  for (guint i = 0; i < N_CATEGORIES; i++)
    native_assert_extended (G_OBJECT_TYPE (object), names[i]);

  g_free (g_object_class_list_properties (G_OBJECT_GET_CLASS (object), &n_pspecs));
  g_assert_cmpuint (n_pspecs, ==, n_native);

  /* The object may have been under construction as its class got its first property. */
  test_count_notify (object, "a-twice", &n_notified);
  g_object_set (object, "a-stored", 1, NULL);
  g_assert_cmpuint (n_notified, ==, 1);
}

static void
race_installs (gboolean is_interface)
{
  for (guint i = 0; i < N_TARGETS; i++)
    {
      Scene scene = { .base = i % 2 == 0 ? native_type_new ()
                                         : test_type_new (G_TYPE_OBJECT, NULL, G_TYPE_FLAG_NONE) };

      scene.target = is_interface ? test_interface_new (G_TYPE_OBJECT) : scene.base;
      for (guint j = 1; j < G_N_ELEMENTS (scene.used); j++)
        scene.used[j] = g_ptr_array_new_with_free_func (g_object_unref);

      stress_race (&scene, install_categories, use_new_types, use_one_type);

      for (guint j = 1; j < G_N_ELEMENTS (scene.used); j++)
        {
          for (guint k = 0; k < scene.used[j]->len; k++)
            assert_has_each_once (scene.used[j]->pdata[k]);
          g_ptr_array_unref (scene.used[j]);
        }
    }
}

static void
test_class (void)
{
  race_installs (FALSE);
}

static void
test_interface (void)
{
  race_installs (TRUE);
}

typedef struct
{
  GType target;
  gboolean won[2];
} Rivalry;

static void
install_rival (StressThread *thread)
{
  Rivalry *rivalry = thread->data;
  g_autoptr (GassocCategory) category = gassoc_category_new ("rival", rivalry->target);

  native_add_members (category, NULL);
  stress_meet (thread);
  rivalry->won[thread->index] = gassoc_category_install (category, NULL);
  thread->n_operations++;
}

static void
test_rivals (void)
{
  for (guint i = 0; i < N_TARGETS; i++)
    {
      Rivalry rivalry = { .target = native_type_new () };

      stress_race (&rivalry, install_rival, install_rival);
      g_assert_cmpint (rivalry.won[0] + rivalry.won[1], ==, 1);
      native_assert_extended (rivalry.target, "rival");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/install/class", test_class);
  g_test_add_func ("/install/interface", test_interface);
  g_test_add_func ("/install/rivals", test_rivals);

  return stress_run (argv[0]);
}
