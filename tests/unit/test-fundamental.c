/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Signals and methods with a fundamental type of another library's, made here so that its
 * references can be counted. */

#include "checks.h"

#include <gobject/gvaluecollector.h>

static GType token_type;
static int n_references;

static gpointer
token_ref (gpointer token)
{
  n_references += token != NULL;
  return token;
}

static void
value_init (GValue *value)
{
  value->data[0].v_pointer = NULL;
}

static void
value_free (GValue *value)
{
  n_references -= value->data[0].v_pointer != NULL;
}

static void
value_copy (const GValue *source, GValue *dest)
{
  dest->data[0].v_pointer = token_ref (source->data[0].v_pointer);
}

static gpointer
value_peek (const GValue *value)
{
  return value->data[0].v_pointer;
}

static char *
value_collect (GValue *value, guint n G_GNUC_UNUSED, GTypeCValue *args, guint flags G_GNUC_UNUSED)
{
  value->data[0].v_pointer = token_ref (args[0].v_pointer);
  return NULL;
}

static char *
value_lcopy (const GValue *value,
             guint n G_GNUC_UNUSED,
             GTypeCValue *args,
             guint flags G_GNUC_UNUSED)
{
  *(gpointer *) args[0].v_pointer = token_ref (value->data[0].v_pointer);
  return NULL;
}

static GType
token_type_new (void)
{
  static const GTypeValueTable table = {
    value_init, value_free, value_copy, value_peek, "p", value_collect, "p", value_lcopy,
  };
  const GTypeInfo info = {
    .class_size = sizeof (GTypeClass),
    .instance_size = sizeof (GTypeInstance),
    .value_table = &table,
  };
  const GTypeFundamentalInfo kind = { G_TYPE_FLAG_CLASSED | G_TYPE_FLAG_INSTANTIATABLE };

  return g_type_register_fundamental (g_type_fundamental_next (), "TestToken", &info, &kind, 0);
}

static void
test_argument (gconstpointer token)
{
  test_assert_passes_as_argument (token_type, (gpointer) token);
  g_assert_cmpint (n_references, ==, 0);
}

static void
test_result (gconstpointer token)
{
  test_assert_passes_as_result (token_type, (gpointer) token, token_ref);
  g_assert_cmpint (n_references, ==, 0);
}

int
main (int argc, char **argv)
{
  GTypeInstance *token;
  int status;

  g_test_init (&argc, &argv, NULL);

  token_type = token_type_new ();
  token = g_type_create_instance (token_type);

  g_test_add_data_func ("/fundamental/argument", token, test_argument);
  g_test_add_data_func ("/fundamental/result", token, test_result);

  status = g_test_run ();
  g_type_free_instance (token);

  return status;
}
