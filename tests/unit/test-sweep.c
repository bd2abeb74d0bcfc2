/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Callbacks that run while many values are being removed. */

#include "fixtures.h"

typedef struct
{
  gboolean is_owner_finalized;
  GObject *held;
} Resource;

static guint n_released;

static void
release (gpointer data)
{
  Resource *resource = data;

  g_assert_false (resource->is_owner_finalized);
  g_clear_object (&resource->held);
  n_released++;
}

static GObject *
owner_new (GassocKey *key, Resource *resource)
{
  GObject *owner = test_object_new_tracked (G_TYPE_OBJECT, &resource->is_owner_finalized);

  gassoc_take (owner, key, resource);
  return owner;
}

static void
test_resource_in_deep_chain (void)
{
  GassocKey *key = gassoc_key_new_resource ("resource", release);
  GassocKey *next = gassoc_key_new ("next", G_TYPE_OBJECT);
  Resource resources[100] = { { 0 } };
  GObject *head = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (resources); i++)
    {
      GObject *owner = owner_new (key, &resources[i]);

      gassoc_take (owner, next, head);
      head = owner;
    }

  n_released = 0;
  g_object_unref (head);
  g_assert_cmpuint (n_released, ==, G_N_ELEMENTS (resources));
}

/* Whichever is released first lets the other's owner die. */
static void
test_resource_everywhere (void)
{
  GassocKey *key = gassoc_key_new_resource ("resource", release);
  Resource resources[2] = { { 0 } };

  resources[1].held = owner_new (key, &resources[0]);
  resources[0].held = owner_new (key, &resources[1]);

  n_released = 0;
  gassoc_remove_everywhere (key);
  g_assert_cmpuint (n_released, ==, 2);
  g_assert_true (resources[0].is_owner_finalized && resources[1].is_owner_finalized);
}

/* The first value to be released has the last reference on the owner. */
static void
test_resource_after_cycle (void)
{
  GassocKey *key = gassoc_key_new_resource ("resource", release);
  Resource resources[2] = { { 0 } };
  GObject *owner = test_object_new_tracked (G_TYPE_OBJECT, &resources[1].is_owner_finalized);

  resources[0].held = owner;
  gassoc_take (owner, key, &resources[0]);
  gassoc_take (owner, gassoc_key_new_resource ("second", release), &resources[1]);

  gassoc_remove_all (owner);
  g_assert_true (resources[1].is_owner_finalized);
}

static void
write_other (GObject *object, const GValue *old G_GNUC_UNUSED, const GValue *new, gpointer other)
{
  gassoc_set_int (object, other, 10 + g_value_get_int (new));
}

static void
mirror (GObject *object G_GNUC_UNUSED, const GValue *old, const GValue *new, gpointer copy)
{
  g_assert_cmpint (g_value_get_int (old), ==, *(int *) copy);
  *(int *) copy = g_value_get_int (new);
}

static void
test_change_callback_writes (void)
{
  GType type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  g_autoptr (GObject) object = g_object_new (type, NULL);
  GassocCategory *category = gassoc_category_new ("app", type);
  GassocKey *a = gassoc_category_add (category, "app-a", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  GassocKey *b = gassoc_category_add (category, "app-b", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  int copy = 0;

  gassoc_category_on_changed (category, "app-a", write_other, b, NULL);
  gassoc_category_on_changed (category, "app-b", mirror, &copy, NULL);
  test_install (category);

  gassoc_set_int (object, a, 1);
  g_assert_cmpint (copy, ==, 11);
  gassoc_remove_all (object);
  g_assert_cmpint (copy, ==, gassoc_get_int (object, b));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sweep/resource-in-deep-chain", test_resource_in_deep_chain);
  g_test_add_func ("/sweep/resource-everywhere", test_resource_everywhere);
  g_test_add_func ("/sweep/resource-after-cycle", test_resource_after_cycle);
  g_test_add_func ("/sweep/change-callback-writes", test_change_callback_writes);

  return g_test_run ();
}
