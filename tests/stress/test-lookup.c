/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A chain-up from the root looks a method up on the type 0, while another thread fills the
 * selector's cache, in which 0 marks an unused entry. */

#include "stress.h"

#define N_SELECTORS 800
#define N_SUBTYPES 256

typedef struct
{
  GassocSelector *selectors[N_SELECTORS];
  GType subtypes[N_SUBTYPES];
  atomic_uint current;
} Scene;

static void
method (void)
{
}

static void
fill_caches (StressThread *thread)
{
  Scene *scene = thread->data;

  STRESS_REPEAT (thread, i, N_SELECTORS)
    {
      /* Relaxed: the selectors were made before the race. */
      atomic_store_explicit (&scene->current, i, memory_order_relaxed);

      for (guint j = 0; j < N_SUBTYPES; j++)
        {
          g_assert_true (gassoc_lookup_method (scene->subtypes[j], scene->selectors[i]) == method);
          g_assert_true (gassoc_lookup_class_method (scene->subtypes[j], scene->selectors[i]) ==
                         method);
        }
    }
}

static void
chain_up_from_root (StressThread *thread)
{
  Scene *scene = thread->data;
  GType above_root = g_type_parent (G_TYPE_OBJECT);

  STRESS_MEANWHILE (thread, i)
    {
      /* Relaxed: see fill_caches(). */
      GassocSelector *selector =
          scene->selectors[atomic_load_explicit (&scene->current, memory_order_relaxed)];

      g_assert_true (gassoc_lookup_method (above_root, selector) == NULL);
      g_assert_true (gassoc_lookup_class_method (above_root, selector) == NULL);
      g_assert_false (gassoc_has_method (above_root, selector));
    }
}

static void
test_above_root (void)
{
  GType base = test_type_new (G_TYPE_OBJECT, NULL, 0);
  GassocCategory *category = gassoc_category_new ("test", base);
  Scene scene = { 0 };

  for (guint i = 0; i < N_SELECTORS; i++)
    {
      g_autofree char *name = g_strdup_printf ("test-method%u", i);

      scene.selectors[i] = gassoc_selector_intern (name, G_TYPE_NONE, 0);
      gassoc_category_add_method (category, scene.selectors[i], method);
      gassoc_category_add_class_method (category, scene.selectors[i], method);
    }
  test_install (category);

  for (guint i = 0; i < N_SUBTYPES; i++)
    scene.subtypes[i] = test_type_new (base, NULL, 0);

  stress_race (&scene, fill_caches, chain_up_from_root);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lookup/above-root", test_above_root);

  return stress_run (argv[0]);
}
