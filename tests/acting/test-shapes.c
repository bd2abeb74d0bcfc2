/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Trees of unusual shapes and mistaken descriptions. Each object here has one child at most, and no
 * move notifies. */

#include "support.h"

#define DEPTH 1000000

typedef struct _Link Link;
struct _Link
{
  GObject parent_instance;
  Link *above;
  Link *below;
};

static GassocKey *key;
static guint n_changes;
static guint n_parents_asked;

static GType
link_type_new (void)
{
  static guint serial;
  g_autofree char *name = g_strdup_printf ("TestLink%u", serial++);

  return g_type_register_static_simple (G_TYPE_OBJECT, name, sizeof (GObjectClass), NULL,
                                        sizeof (Link), NULL, 0);
}

static GObject *
get_above (GObject *object, gpointer data G_GNUC_UNUSED)
{
  n_parents_asked++;

  return (GObject *) ((Link *) object)->above;
}

static void
list_below (GObject *object, GPtrArray *children, gpointer data G_GNUC_UNUSED)
{
  if (((Link *) object)->below != NULL)
    g_ptr_array_add (children, ((Link *) object)->below);
}

static void
count_change (GObject *object G_GNUC_UNUSED,
              const GValue *old_value G_GNUC_UNUSED,
              const GValue *new_value G_GNUC_UNUSED,
              gpointer data G_GNUC_UNUSED)
{
  n_changes++;
}

static GassocCategory *
category_new (GType target)
{
  GassocCategory *category = gassoc_category_new ("app", target);

  key = gassoc_category_add (category, "app-value", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_set_inherited (category, "app-value");
  gassoc_category_on_changed (category, "app-value", count_change, NULL, NULL);
  gassoc_category_set_tree (category, NULL, get_above, list_below, NULL, NULL);
  n_changes = 0;

  return category;
}

static void
join (Link *above, Link *below)
{
  above->below = below;
  below->above = above;
}

static GPtrArray *
chain_new (GType type, guint length)
{
  GPtrArray *chain = g_ptr_array_new_full (length, g_object_unref);

  for (guint i = 0; i < length; i++)
    {
      g_ptr_array_add (chain, g_object_new (type, NULL));
      if (i > 0)
        join (chain->pdata[i - 1], chain->pdata[i]);
    }

  return chain;
}

static GPtrArray *
begin (guint length)
{
  GType type = link_type_new ();

  test_install (category_new (type));

  return chain_new (type, length);
}

static void
test_deep (void)
{
  g_autoptr (GPtrArray) chain = begin (DEPTH + 1);
  Link *root = chain->pdata[0];

  gassoc_set_int (root, key, 1);
  g_assert_cmpint (gassoc_get_int (chain->pdata[DEPTH], key), ==, 1);
  g_assert_cmpuint (n_changes, ==, 1 + DEPTH);

  root->below = root->below->above = NULL;
  gassoc_reparented (chain->pdata[1]);
  g_assert_cmpint (gassoc_get_int (chain->pdata[DEPTH], key), ==, 0);
  g_assert_cmpuint (n_changes, ==, 1 + 2 * DEPTH);
}

static void
test_growing_deep (void)
{
  const guint depth = 3000;
  g_autoptr (GPtrArray) chain = begin (1);

  gassoc_set_int (chain->pdata[0], key, 1);
  for (guint i = 1; i <= depth; i++)
    {
      g_ptr_array_add (chain, g_object_new (G_OBJECT_TYPE (chain->pdata[0]), NULL));
      join (chain->pdata[i - 1], chain->pdata[i]);
      n_parents_asked = 0;
      gassoc_reparented (chain->pdata[i]);
    }

  g_assert_cmpuint (n_changes, ==, 1 + depth);
  g_assert_cmpuint (n_parents_asked, <, depth / 10);
}

static void
test_loop (void)
{
  const char *message = "*category 'app' has a loop*";

  /* The last object is in the loop, or hangs below it. */
  for (guint length = 1; length <= 9; length++)
    for (guint last_in_loop = 0; last_in_loop < length; last_in_loop++)
      {
        g_autoptr (GPtrArray) chain = begin (length);
        g_autoptr (GPtrArray) other = chain_new (G_OBJECT_TYPE (chain->pdata[0]), 1);
        Link *first = chain->pdata[0];
        Link *last = chain->pdata[length - 1];

        first->above = chain->pdata[last_in_loop];
        assert_refused (message, g_assert_cmpint (gassoc_get_int (last, key), ==, 0));

        gassoc_set_int (other->pdata[0], key, 1);
        assert_refused (message, gassoc_set_int (last, key, 1); gassoc_remove (last, key));
      }
}

static void
test_loop_of_children (void)
{
  g_autoptr (GPtrArray) chain = begin (3);

  join (chain->pdata[2], chain->pdata[0]);
  gassoc_set_int (chain->pdata[0], key, 1);
  g_assert_cmpuint (n_changes, ==, 3);
}

static void
test_reads_need_no_report (void)
{
  g_autoptr (GPtrArray) chain = begin (1);
  g_autoptr (GPtrArray) moved = chain_new (G_OBJECT_TYPE (chain->pdata[0]), 2);

  gassoc_set_int (chain->pdata[0], key, 1);
  join (chain->pdata[0], moved->pdata[0]);
  g_assert_cmpint (gassoc_get_int (moved->pdata[1], key), ==, 1);
  g_assert_cmpuint (n_changes, ==, 1);

  gassoc_reparented (moved->pdata[0]);
  g_assert_cmpuint (n_changes, ==, 3);
  gassoc_reparented (moved->pdata[0]);
  g_assert_cmpuint (n_changes, ==, 3);
}

/* The object that moves is of no class that the target has anything to do with. */
static void
test_stranger (void)
{
  g_autoptr (GPtrArray) chain = NULL;
  g_autoptr (GPtrArray) strangers = chain_new (link_type_new (), 1);
  Link *stranger = strangers->pdata[0];

  chain = begin (2);
  ((Link *) chain->pdata[0])->below = NULL;
  join (stranger, chain->pdata[1]);
  gassoc_set_int (chain->pdata[0], key, 1);

  join (chain->pdata[0], stranger);
  gassoc_reparented (stranger);
  g_assert_cmpuint (n_changes, ==, 2);

  /* It has passed a value on, so it still counts once its own class has a tree. */
  test_install (category_new (G_OBJECT_TYPE (stranger)));
  stranger->above = stranger->above->below = NULL;
  gassoc_reparented (stranger);
  g_assert_cmpuint (n_changes, ==, 1);
}

static void
test_interface_target (void)
{
  GType iface = test_interface_new (G_TYPE_OBJECT);
  GType type = link_type_new ();
  g_autoptr (GassocCategory) category = category_new (iface);
  g_autoptr (GPtrArray) chain = NULL;
  guint n_notified;

  test_type_implement (type, iface);
  test_install (g_object_ref (category));
  chain = chain_new (type, 2);
  test_count_notify (chain->pdata[1], "app-value", &n_notified);

  g_object_set (chain->pdata[0], "app-value", 1, NULL);
  g_assert_cmpuint (n_notified, ==, 1);
  g_assert_true (gassoc_category_uninstall (category, NULL));
}

static void
test_hooked_only_in_use (void)
{
  GType type = link_type_new ();
  GObjectClass *klass = g_type_class_ref (type);
  GObjectClass before = *klass;
  g_autoptr (GassocCategory) category = category_new (type);
  g_autoptr (GPtrArray) chain = chain_new (type, 1);

  test_install (g_object_ref (category));
  g_assert_true (klass->dispatch_properties_changed == before.dispatch_properties_changed);
  gassoc_set_int (chain->pdata[0], key, 1);
  g_assert_true (klass->dispatch_properties_changed != before.dispatch_properties_changed);
  g_assert_true (gassoc_category_uninstall (category, NULL));
  g_assert_true (klass->dispatch_properties_changed == before.dispatch_properties_changed);
}

static void
test_mistakes (void)
{
  GassocCategory *category = gassoc_category_new ("app", link_type_new ());

  gassoc_category_add (category, "app-value", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_set_inherited (category, "app-value");
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*'app-value'*has no tree*");

  category = category_new (link_type_new ());
  gassoc_category_set_tree (category, "mother", get_above, list_below, NULL, NULL);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*no property 'mother'*");

  category = category_new (link_type_new ());
  gassoc_category_set_tree (category, NULL, get_above, NULL, NULL, NULL);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*one for children*");

  category = category_new (link_type_new ());
  gassoc_category_set_tree (category, "a b c d e", get_above, list_below, NULL, NULL);
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*too many*");

  category = category_new (link_type_new ());
  gassoc_category_set_inherited (category, "app-other");
  test_install_fails (category, GASSOC_ERROR_INVALID_MEMBER, "*'app-other'*");
}

static void
count_release (gpointer count)
{
  ++*(guint *) count;
}

static void
test_data_is_released (void)
{
  GType type = link_type_new ();
  g_autoptr (GassocCategory) category = category_new (type);
  g_autoptr (GPtrArray) chain = chain_new (type, 2);
  guint n_released = 0;

  gassoc_category_set_tree (category, NULL, get_above, list_below, &n_released, count_release);
  test_install (g_object_ref (category));
  gassoc_set_int (chain->pdata[0], key, 1);
  g_assert_cmpuint (n_changes, ==, 2);
  g_assert_cmpuint (n_released, ==, 0);

  g_assert_true (gassoc_category_uninstall (category, NULL));
  g_assert_cmpuint (n_released, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shapes/deep", test_deep);
  g_test_add_func ("/shapes/growing-deep", test_growing_deep);
  g_test_add_func ("/shapes/loop", test_loop);
  g_test_add_func ("/shapes/loop-of-children", test_loop_of_children);
  g_test_add_func ("/shapes/reads-need-no-report", test_reads_need_no_report);
  g_test_add_func ("/shapes/stranger", test_stranger);
  g_test_add_func ("/shapes/interface-target", test_interface_target);
  g_test_add_func ("/shapes/hooked-only-in-use", test_hooked_only_in_use);
  g_test_add_func ("/shapes/mistakes", test_mistakes);
  g_test_add_func ("/shapes/data-is-released", test_data_is_released);

  return g_test_run ();
}
