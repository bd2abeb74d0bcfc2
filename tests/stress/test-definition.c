/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GASSOC_DEFINE_CATEGORY in modules: against the loader's lock, and compiled into two of them. */

#include "definition.h"
#include "stress.h"

typedef struct
{
  const char *name;
  void (*use) (void);
} Use;

static const Definition *definition;
static GModule *definition_module;
static guint n_definitions;
static atomic_bool is_defining;
static atomic_bool is_constructing;

static const Definition *
open_definition (const char *name)
{
  const Definition *(*get) (void);

  definition_module = stress_open_module (name);
  g_assert_true (g_module_symbol (definition_module, "definition_get", (gpointer *) &get));

  return get ();
}

static void
wait_for (atomic_bool *flag)
{
  while (!atomic_load (flag))
    g_thread_yield ();
}

/* From here on this thread has GType's class lock, and the other has the loader's. */
void
program_on_definition (void)
{
  n_definitions++;
  atomic_store (&is_defining, TRUE);
  wait_for (&is_constructing);
}

void
program_on_constructor (void)
{
  atomic_store (&is_constructing, TRUE);
  g_type_class_ref (test_type_new (G_TYPE_OBJECT, NULL, 0));
}

static void
load_library (StressThread *thread G_GNUC_UNUSED)
{
  wait_for (&is_defining);
  g_assert_true (g_module_close (stress_open_module ("constructor")));
}

static void
use_category (StressThread *thread)
{
  ((const Use *) thread->data)->use ();
}

static void
use_ensure (void)
{
  definition->ensure ();
}

static void
use_accessor (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();

  g_assert_cmpint (definition->get_count (info), ==, 0);
}

static void
use_marker (void)
{
  g_object_unref (g_object_new (definition->get_type (), NULL));
}

static void
ensuring_class_init (gpointer klass G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  use_ensure ();
}

static void
use_class_init (void)
{
  g_type_class_ref (test_type_new (G_TYPE_OBJECT, ensuring_class_init, 0));
}

static void
assert_installed_once (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  int answer = 0;

  g_object_get (info, "shared-answer", &answer, NULL);
  g_assert_cmpint (answer, ==, DEFINITION_ANSWER);
  g_assert_cmpuint (n_definitions, ==, 1);
}

static void
test_against_loader (gconstpointer use)
{
  if (!test_in_subprocess ())
    return;

  definition = open_definition ("definition-first");
  stress_race ((gpointer) use, use_category, load_library);

  g_assert_true (g_module_close (definition_module));
  assert_installed_once ();
}

static void
test_in_two_modules (gconstpointer use)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  const Definition *first;

  if (!test_in_subprocess ())
    return;

  atomic_store (&is_constructing, TRUE);
  first = open_definition ("definition-first");
  definition = open_definition ("definition-second");

  first->set_count (info, 1);
  assert_refused ("*TestShared*", ((const Use *) use)->use ());

  definition->ensure ();
  g_assert_cmpint (definition->get_count (info), ==, 1);
  definition->set_count (info, 2);
  g_assert_cmpint (first->get_count (info), ==, 2);
  assert_installed_once ();
}

int
main (int argc, char **argv)
{
  static const Use uses[] = {
    { "ensure", use_ensure },
    { "accessor", use_accessor },
    { "marker", use_marker },
    { "class-init", use_class_init },
  };

  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (uses); i++)
    {
      g_autofree char *loader = g_strconcat ("/definition/against-loader/", uses[i].name, NULL);
      g_autofree char *twice = g_strconcat ("/definition/in-two-modules/", uses[i].name, NULL);

      g_test_add_data_func (loader, &uses[i], test_against_loader);
      g_test_add_data_func (twice, &uses[i], test_in_two_modules);
    }

  return stress_run (argv[0]);
}
