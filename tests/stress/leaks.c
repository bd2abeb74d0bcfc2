/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A program for leak checkers. It uses every part of the library and leaks nothing, or else, with
 * the argument "owner" or "cycle", leaks just that besides. */

#include "native.h"
#include "probe.h"
#include "stress.h"

#define N_KEYS 100

/* Still alive at exit. */
static GObject *volatile survivors[3];

static int
answer (GObject *object G_GNUC_UNUSED)
{
  return 42;
}

static void
assert_answers (GObject *object)
{
  GCallback method =
      gassoc_lookup_method (G_OBJECT_TYPE (object), gassoc_selector_find ("test-answer"));

  g_assert_cmpint (((int (*) (GObject *)) method) (object), ==, 42);
}

static gpointer
make_adapter (GObject *object G_GNUC_UNUSED, gpointer type)
{
  return probe_new_of_type (GPOINTER_TO_SIZE (type));
}

static GType
use_categories (void)
{
  GType type = native_type_new ();
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType adapter_type = test_type_new (PROBE_TYPE, NULL, G_TYPE_FLAG_NONE);
  GassocSelector *selector = gassoc_selector_intern ("test-answer", G_TYPE_INT, 0);
  GassocCategory *category = gassoc_category_new ("test", adapter_type);
  g_autoptr (GObject) object = NULL;

  gassoc_category_add_interface (category, iface, NULL);
  test_install (category);
  native_install ("iface", iface, NULL);

  /* Twice, so that the second is refused and dropped. */
  for (guint i = 0; i < 2; i++)
    {
      category = gassoc_category_new ("test", type);
      native_add_members (category, "native");
      gassoc_category_add (category, "test-weak", PROBE_TYPE, NULL, GASSOC_POLICY_WEAK);
      gassoc_category_add_signal (category, "test-poked", G_SIGNAL_RUN_LAST, G_TYPE_NONE, 0);
      gassoc_category_add_method (category, selector, G_CALLBACK (answer));
      gassoc_category_add_class_method (category, selector, G_CALLBACK (answer));
      gassoc_category_add_adapter (category, iface, make_adapter, GSIZE_TO_POINTER (adapter_type),
                                   NULL);
      g_assert_cmpint (gassoc_category_install (category, NULL), ==, i == 0);
      g_object_unref (category);
    }

  native_assert_extended (type, "test");
  native_assert_extended (adapter_type, "iface");
  object = g_object_new (type, NULL);
  assert_answers (object);
  g_signal_emit_by_name (object, "test-poked");
  probe_consume (gassoc_adapt (object, iface));
  gassoc_type_set (type, gassoc_key_intern ("class-value", G_TYPE_STRING), "text",
                   GASSOC_POLICY_COPY);

  return type;
}

static GObject *
owner_new (GType type, guint n_keys)
{
  GObject *owner = g_object_new (type, NULL);
  Probe *value = probe_new ();

  gassoc_take (owner, gassoc_key_intern ("retained", PROBE_TYPE), value);
  g_object_set (owner, "test-weak", value, NULL);

  for (guint i = 0; i < n_keys; i++)
    {
      gassoc_set (owner, gassoc_key_new ("string", G_TYPE_STRING), "text", GASSOC_POLICY_COPY);
      gassoc_set (owner, gassoc_key_new ("weak", PROBE_TYPE), value, GASSOC_POLICY_WEAK);
      gassoc_set (owner, gassoc_key_new ("copy", PROBE_TYPE), value, GASSOC_POLICY_COPY);
      gassoc_set (owner, gassoc_key_new ("variant", G_TYPE_VARIANT), g_variant_new_int32 (1),
                  GASSOC_POLICY_RETAIN);
      gassoc_take (owner, gassoc_key_new_pointer ("pointer", NULL, g_free), g_malloc (8));
      gassoc_set_double (owner, gassoc_key_new ("double", G_TYPE_DOUBLE), 1.0);
    }

  return owner;
}

/* In a thread, whose stack and registers are gone by the time that the checker looks. */
static void
leak (StressThread *thread)
{
  GassocKey *link = gassoc_key_new ("link", G_TYPE_OBJECT);
  GObject *leaked_owner = test_object_new ();
  GObject *other = test_object_new ();

  gassoc_take (leaked_owner, link, other);
  if (g_str_equal (thread->data, "cycle"))
    gassoc_take (other, link, leaked_owner);
}

int
main (int argc, char **argv)
{
  GType type;

  g_test_init (&argc, &argv, NULL);
  type = use_categories ();

  for (guint i = 0; i < G_N_ELEMENTS (survivors); i++)
    {
      g_object_unref (owner_new (type, i * N_KEYS));
      survivors[i] = owner_new (type, i * N_KEYS);
    }

  if (argc > 1)
    stress_race (argv[1], leak);

  g_free (gassoc_debug_describe (survivors[1]));
  g_strfreev (gassoc_debug_find_cycles ());
  g_free (gassoc_debug_to_dot ());

  return 0;
}
