/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Random moves, writes and freezes in a small forest, some of them made by handlers. A model says
 * what each read must give, and what each object must have heard. */

#include "stress.h"
#include "tree.h"
#include "values.h"

#define N_NODES 10
#define N_STEPS 2000
#define MAX_REACTIONS 6 /* in one step */

enum
{
  NONE = -1,    /* no own value */
  DEAD = -2,    /* a weak value that has died */
  UNKNOWN = -3, /* anything will do */
};

typedef struct
{
  const char *name;
  GType type;
  GassocPolicy policy;
} Setup;

typedef struct _Node Node;
struct _Node
{
  GObject *object; /* it owns this */
  Node *parent;
  int own;
  gboolean is_target;
  gboolean is_listening;
  gboolean is_frozen;
  guint n_sets; /* by name, under way; each freezes it too */
  gboolean has_moved_frozen;
  gboolean is_thawing_in_handler;
  guint n_busy;  /* the calls and emissions that it is in */
  guint n_moves; /* those under way, of it or of a child */

  int heard;        /* by the change callback */
  int shown;        /* what a read gave at the last notification */
  gboolean is_owed; /* it has heard of a change, but not been notified */
  guint n_notified; /* in this step */
};

static struct
{
  GType target;
  GassocKey *key;
  gboolean has_callback;
  Node *nodes[N_NODES];
  guint n_alive;
  guint n_handlers; /* that are running */
  guint n_reactions_left;
  gboolean is_orderly; /* no handler has acted in this step, and nothing was thawed */
} world;

static void act (void);

static int
pick (int n)
{
  return g_test_rand_int_range (0, n);
}

static int
expected_value (Node *node)
{
  while (node != NULL && node->own == NONE)
    node = node->parent;

  return node != NULL ? node->own : 0;
}

/* A move is announced by its notification, so one under a freeze is announced late. */
static gboolean
is_any_move_unseen (void)
{
  for (guint i = 0; i < N_NODES; i++)
    if (world.nodes[i]->has_moved_frozen)
      return TRUE;

  return FALSE;
}

static void
check_reads (void)
{
  for (guint i = 0; i < N_NODES; i++)
    {
      Node *node = world.nodes[i];
      g_auto (GValue) value = G_VALUE_INIT;

      if (!node->is_target)
        continue;

      g_assert_cmpint (gassoc_get_value (node->object, world.key, &value), ==, node->own != NONE);
      g_assert_cmpint (number_of (&value), ==, expected_value (node));
    }
}

static void
react (Node *node)
{
  check_reads ();

  node->n_busy++;
  world.n_handlers++;
  while (world.n_reactions_left > 0 && pick (3) == 0)
    {
      world.n_reactions_left--;
      world.is_orderly = FALSE;
      act ();
    }
  world.n_handlers--;
  node->n_busy--;
}

/* The nearest ancestor that has the property, if @node inherits. */
static Node *
find_source (Node *node)
{
  Node *source = node->own == NONE ? node->parent : NULL;

  while (source != NULL && !source->is_target)
    source = source->parent;

  return source;
}

static void
changed (GObject *object,
         const GValue *old_value,
         const GValue *new_value,
         gpointer data G_GNUC_UNUSED)
{
  Node *node = g_object_get_data (object, "node");
  Node *source = find_source (node);
  int new = number_of (new_value);

  g_assert_true (is_value (old_value, node->heard == DEAD ? 0 : node->heard));
  g_assert_cmpint (new, !=, node->heard);

  if (!is_any_move_unseen ())
    {
      g_assert_cmpint (new, ==, expected_value (node));
      g_assert_true (source == NULL || source->heard == new);
    }

  node->heard = new;
  node->is_owed = node->is_listening;
  react (node);
}

static void
notified (Node *node)
{
  if (world.is_orderly && !is_any_move_unseen () && node->own == NONE && node->parent != NULL)
    g_assert_false (node->parent->is_owed);

  /* A value that is read before its announcement gets none, if it is undone in the meantime. */
  if (is_any_move_unseen () || node->is_thawing_in_handler)
    node->shown = UNKNOWN;
  else
    node->shown = expected_value (node);

  node->is_owed = FALSE;
  node->n_notified++;
  react (node);
}

static void
node_free (gpointer node)
{
  world.n_alive--;
  g_free (node);
}

static Node *
node_new (void)
{
  Node *node = g_new0 (Node, 1);

  node->own = NONE;
  node->is_target = pick (5) > 0;
  node->is_listening = node->is_target && pick (4) > 0;
  node->object = tree_node_new (node->is_target ? world.target : tree_get_node_type ());
  g_object_set_data_full (node->object, "node", node, node_free);
  if (node->is_listening)
    g_signal_connect_swapped (node->object, "notify::app-value", G_CALLBACK (notified), node);
  world.n_alive++;

  return node;
}

static gboolean
is_held_back (Node *node)
{
  return node->is_frozen || node->n_sets > 0;
}

static void
write_value (Node *node)
{
  node->own = pick (N_VALUES + 2) - 2;

  if (node->own < 0)
    {
      node->own = NONE;
      gassoc_remove (node->object, world.key);
    }
  else if (pick (2) == 0)
    {
      node->n_sets++;
      g_object_set_property (node->object, "app-value", &values[node->own]);
      node->n_sets--;
      node->has_moved_frozen &= is_held_back (node);
    }
  else
    gassoc_set_value (node->object, world.key, &values[node->own],
                      gassoc_key_get_policy (world.key));
}

/* With a NULL @parent, it detaches. */
static void
move (Node *node, Node *parent)
{
  Node *other = parent != NULL ? parent : node->parent;

  g_assert_nonnull (other);
  node->parent = parent;
  node->has_moved_frozen = is_held_back (node);
  node->n_moves++;
  other->n_moves++;

  if (parent != NULL)
    tree_attach (parent->object, node->object);
  else
    tree_detach (node->object);

  node->n_moves--;
  other->n_moves--;
}

static gboolean
can_move (Node *node, Node *parent)
{
  for (Node *each = parent; each != NULL; each = each->parent)
    if (each == node)
      return FALSE;

  return tree_can_nest_moves () || (node->n_moves == 0 && (parent == NULL || parent->n_moves == 0));
}

static void
thaw (Node *node)
{
  if (!node->is_frozen)
    return;

  world.is_orderly = FALSE;
  node->is_frozen = FALSE;
  node->n_busy++;
  node->is_thawing_in_handler = world.n_handlers > 0;
  g_object_thaw_notify (node->object);
  node->is_thawing_in_handler = FALSE;
  node->n_busy--;
  node->has_moved_frozen &= is_held_back (node);
}

/* Leaves a walk that has yet to come to the node with the only reference on it. */
static void
replace (guint index)
{
  Node *node = world.nodes[index];
  guint n_reactions_left = world.n_reactions_left;

  world.n_reactions_left = 0;
  world.is_orderly = FALSE;
  thaw (node);
  for (guint i = 0; i < N_NODES; i++)
    if (world.nodes[i]->parent == node)
      move (world.nodes[i], NULL);
  if (node->parent != NULL)
    move (node, NULL);

  world.nodes[index] = node_new ();
  g_object_unref (node->object);
  world.n_reactions_left = n_reactions_left;
}

static void
act (void)
{
  guint index = (guint) pick (N_NODES);
  Node *node = world.nodes[index];
  Node *parent = node->parent == NULL ? world.nodes[pick (N_NODES)] : NULL;
  int choice = pick (20);

  if (choice == 0 && node->n_busy + node->n_moves == 0)
    {
      replace (index);
      return;
    }

  node->n_busy++;
  if (choice == 1 && !node->is_frozen && node->n_busy == 1)
    {
      node->is_frozen = TRUE;
      g_object_freeze_notify (node->object);
    }
  else if (choice < 6 && node->is_frozen)
    thaw (node);
  else if (choice < 12 && node->is_target)
    write_value (node);
  else if ((parent != NULL || choice < 15) && can_move (node, parent))
    move (node, parent);
  node->n_busy--;
}

static void
kill_value (void)
{
  int number = 1 + pick (N_VALUES - 1);
  GValue dying = values[number];

  make_value (G_TYPE_OBJECT, number);
  for (guint i = 0; i < N_NODES; i++)
    {
      Node *node = world.nodes[i];

      node->own = node->own == number ? NONE : node->own;
      node->heard = node->heard == number ? DEAD : node->heard;
      node->shown = node->shown == number ? DEAD : node->shown;
    }

  world.is_orderly = FALSE;
  g_value_unset (&dying);
}

static gboolean
is_any_frozen (void)
{
  for (guint i = 0; i < N_NODES; i++)
    if (world.nodes[i]->is_frozen)
      return TRUE;

  return FALSE;
}

static void
step (const Setup *setup)
{
  gboolean was_frozen = is_any_frozen ();
  int before[N_NODES];

  for (guint i = 0; i < N_NODES; i++)
    {
      before[i] = expected_value (world.nodes[i]);
      world.nodes[i]->n_notified = 0;
    }
  world.n_reactions_left = pick (2) * MAX_REACTIONS;
  world.is_orderly = TRUE;

  if (pick (20) == 0)
    for (guint i = 0; i < N_NODES; i++)
      thaw (world.nodes[i]);
  else if (setup->policy == GASSOC_POLICY_WEAK && !is_any_move_unseen () && pick (20) == 0)
    kill_value ();
  else
    act ();

  check_reads ();
  for (guint i = 0; i < N_NODES; i++)
    {
      Node *node = world.nodes[i];
      int value = expected_value (node);

      if (world.has_callback && node->is_target && !is_any_move_unseen ())
        g_assert_cmpint (node->heard, ==, value);
      if (!node->is_listening || is_any_frozen ())
        continue;

      g_assert_false (node->is_owed);
      g_assert_true (node->shown == value || node->shown == UNKNOWN);
      if (world.is_orderly && !was_frozen)
        g_assert_cmpuint (node->n_notified, ==, value != before[i]);
    }
}

static void
run (const Setup *setup, gboolean has_callback)
{
  g_autoptr (GassocCategory) category = NULL;

  for (int i = 0; i < N_VALUES; i++)
    make_value (setup->type, i);

  world.has_callback = has_callback;
  world.target = test_type_new (tree_get_node_type (), NULL, 0);
  category = gassoc_category_new ("app", world.target);
  world.key = gassoc_category_add (category, "app-value", setup->type, &values[0], setup->policy);
  gassoc_category_set_inherited (category, "app-value");
  if (has_callback)
    gassoc_category_on_changed (category, "app-value", changed, NULL, NULL);
  tree_describe (category);
  test_install (g_object_ref (category));

  for (guint i = 0; i < N_NODES; i++)
    world.nodes[i] = node_new ();
  for (guint i = 0; i < N_STEPS; i++)
    step (setup);
  stress_count (N_STEPS);

  for (guint i = 0; i < N_NODES; i++)
    replace (i);
  for (guint i = 0; i < N_NODES; i++)
    g_object_unref (world.nodes[i]->object);
  g_assert_cmpuint (world.n_alive, ==, 0);

  for (guint i = 0; i < N_VALUES; i++)
    {
      if (setup->type == G_TYPE_OBJECT && i > 0)
        g_assert_cmpuint (test_ref_count (g_value_get_object (&values[i])), ==, 1);
      g_value_unset (&values[i]);
    }
  g_assert_true (gassoc_category_uninstall (category, NULL));
}

static void
test_model (gconstpointer setup)
{
  run (setup, TRUE);
  run (setup, FALSE);
}

int
main (int argc, char **argv)
{
  static const Setup setups[] = {
    { "/model/number", G_TYPE_INT, GASSOC_POLICY_ASSIGN },
    { "/model/assign", G_TYPE_POINTER, GASSOC_POLICY_ASSIGN },
    { "/model/retain", G_TYPE_OBJECT, GASSOC_POLICY_RETAIN },
    { "/model/retain-nonatomic", G_TYPE_OBJECT, GASSOC_POLICY_RETAIN_NONATOMIC },
    { "/model/copy", G_TYPE_STRING, GASSOC_POLICY_COPY },
    { "/model/copy-nonatomic", G_TYPE_STRING, GASSOC_POLICY_COPY_NONATOMIC },
    { "/model/weak", G_TYPE_OBJECT, GASSOC_POLICY_WEAK },
  };

  g_test_init (&argc, &argv, NULL);
  tree_init ();
  for (gsize i = 0; i < G_N_ELEMENTS (setups); i++)
    g_test_add_data_func (setups[i].name, &setups[i], test_model);

  return stress_run (argv[0]);
}
