/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A tree of GObjects, whose "parent" property notifies. */

#include "tree.h"

#define TEST_NODE(object) (G_TYPE_CHECK_INSTANCE_CAST (object, test_node_get_type (), TestNode))

typedef GObjectClass TestNodeClass;

typedef struct
{
  GObject parent_instance;
  GObject *parent;
  GQueue children;
  GList link;
} TestNode;

static GType test_node_get_type (void);

G_DEFINE_TYPE (TestNode, test_node, G_TYPE_OBJECT)

static GParamSpec *parent_pspec;

static void
test_node_get_property (GObject *object,
                        guint id G_GNUC_UNUSED,
                        GValue *value,
                        GParamSpec *pspec G_GNUC_UNUSED)
{
  g_value_set_object (value, TEST_NODE (object)->parent);
}

static void
test_node_dispose (GObject *object)
{
  TestNode *self = TEST_NODE (object);

  while (self->children.length > 0)
    tree_detach (g_queue_peek_head (&self->children));

  G_OBJECT_CLASS (test_node_parent_class)->dispose (object);
}

static void
test_node_class_init (TestNodeClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = test_node_get_property;
  object_class->dispose = test_node_dispose;

  parent_pspec = g_param_spec_object ("parent", NULL, NULL, G_TYPE_OBJECT, G_PARAM_READABLE);
  g_object_class_install_property (object_class, 1, parent_pspec);
}

static void
test_node_init (TestNode *self)
{
  self->link.data = self;
}

static GObject *
get_parent (GObject *object, gpointer data G_GNUC_UNUSED)
{
  return TEST_NODE (object)->parent;
}

static void
list_children (GObject *object, GPtrArray *children, gpointer data G_GNUC_UNUSED)
{
  for (GList *each = TEST_NODE (object)->children.head; each != NULL; each = each->next)
    g_ptr_array_add (children, each->data);
}

void
tree_init (void)
{
  g_type_class_ref (test_node_get_type ());
}

GType
tree_get_node_type (void)
{
  return test_node_get_type ();
}

void
tree_describe (GassocCategory *category)
{
  gassoc_category_set_tree (category, "parent", get_parent, list_children, NULL, NULL);
}

GObject *
tree_node_new (GType type)
{
  return g_object_new (type, NULL);
}

void
tree_attach (GObject *parent, GObject *child)
{
  TEST_NODE (g_object_ref (child))->parent = parent;
  g_queue_push_tail_link (&TEST_NODE (parent)->children, &TEST_NODE (child)->link);
  g_object_notify_by_pspec (child, parent_pspec);
}

void
tree_detach (GObject *child)
{
  TestNode *self = TEST_NODE (child);

  g_queue_unlink (&TEST_NODE (self->parent)->children, &self->link);
  self->parent = NULL;
  g_object_notify_by_pspec (child, parent_pspec);
  g_object_unref (child);
}

gboolean
tree_can_nest_moves (void)
{
  return TRUE;
}
