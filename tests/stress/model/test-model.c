/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Random operations, checked against the model in model.h. */

#include "model.h"

#define N_STEPS 400000
#define MIN_KEPT 5
#define MAX_NODES 12

/* Dispose breaks any cycle that the object is in. */
static void
retire (Node *node)
{
  if (node->is_kept)
    {
      node_drop (node);
      return;
    }

  value_hold (&node->value);
  g_object_run_dispose (g_object_ref (G_OBJECT (node)));
  value_let_go (&node->value);
}

static void
retire_beyond (guint n_nodes)
{
  while (nodes->len > n_nodes)
    {
      retire (nodes->pdata[model_pick (nodes->len)]);
      values_settle ();
    }
}

static void
replenish (void)
{
  guint n_kept = 0;

  for (guint i = 0; i < nodes->len; i++)
    n_kept += ((Node *) nodes->pdata[i])->is_kept;

  if (n_kept < MIN_KEPT)
    node_new_kept (model_pick (3) == 0);
}

/* Steps keep to a few keys for a while, so that they meet each other's values, and owners come to
 * have their keys in every order. */
static void
test_random_operations (void)
{
  guint focus[3];

  model_start (g_test_rand_int ());

  for (guint i = 0; i < N_STEPS; i++)
    {
      for (guint j = 0; i % 200 == 0 && j < G_N_ELEMENTS (focus); j++)
        focus[j] = model_pick (N_KEYS);

      replenish ();
      operate (NULL, focus[model_pick (G_N_ELEMENTS (focus))]);
      values_settle ();
      retire_beyond (model_pick (100) == 0 ? nodes->len - 1 : MAX_NODES);
      if (nodes->len > 0)
        model_check ();
    }

  retire_beyond (0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/model/random-operations", test_random_operations);
  g_test_add_func ("/model/class-values", test_class_values);

  return stress_run (argv[0]);
}
