/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-tree-private.h"

/* The children of one object. */
typedef struct
{
  GObject *parent;
  GPtrArray *children;
  gpointer *next; /* where to go on, once the levels below are done */
} GassocLevel;

/* A way down a subtree, parents first, that needs no recursion. It takes no references until
 * gassoc_walk_hold() says that foreign code is about to run. It starts as { .tree = tree }, and its
 * user has entered the tree's callback. */
typedef struct
{
  GassocTree *tree;
  GArray *levels;
  guint depth;      /* the levels from here on are unused, and keep their arrays for reuse */
  guint n_held;     /* the objects of these levels have a reference, and may have moved */
  GPtrArray *spare; /* the array of the first unused level */
  gpointer *next;   /* in the deepest level */
  gpointer *end;

  GObject *parent;   /* that of the current object */
  gboolean has_news; /* it has changed, or foreign code has run, since the user cleared this */
} GassocWalk;

void gassoc_walk_start (GassocWalk *walk, GObject *root);
void gassoc_walk_hold (GassocWalk *walk);
void gassoc_walk_clear (GassocWalk *walk);

/* For the inline functions below. */
void gassoc_walk_prepare (GassocWalk *walk);
void gassoc_walk_push (GassocWalk *walk, GObject *parent);
gboolean gassoc_walk_ascend (GassocWalk *walk);

/* Returns FALSE at the end. */
GASSOC_INLINE gboolean
gassoc_walk_next (GassocWalk *walk, GObject **object)
{
  if (G_UNLIKELY (walk->next == walk->end) && !gassoc_walk_ascend (walk))
    return FALSE;

  *object = *walk->next++;
  if (G_UNLIKELY (walk->n_held == walk->depth))
    {
      walk->parent = gassoc_tree_get_parent (walk->tree, *object);
      walk->has_news = TRUE;
    }

  return TRUE;
}

/* Makes the children of @object the next. That is the last object, or one that the caller holds. */
GASSOC_INLINE void
gassoc_walk_descend (GassocWalk *walk, GObject *object)
{
  gpointer data = walk->tree->get_parent.data;

  if (G_UNLIKELY (walk->spare == NULL))
    gassoc_walk_prepare (walk);

  /* Functions with data may be a script's, whose collector lets objects die at any time. */
  if (G_UNLIKELY (data != NULL))
    gassoc_walk_hold (walk);

  walk->tree->list_children (object, walk->spare, data);
  if (walk->spare->len > 0)
    gassoc_walk_push (walk, object);
}
