/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-walk-private.h"

#include "gassoc/base/gassoc-instance-private.h"
#include "gassoc/storage/gassoc-storage-private.h"

static GassocLevel *
get_level (GassocWalk *walk, guint depth)
{
  return &g_array_index (walk->levels, GassocLevel, depth);
}

/* Finds the spare array. */
void
gassoc_walk_prepare (GassocWalk *walk)
{
  if (walk->levels == NULL)
    walk->levels = g_array_new (FALSE, FALSE, sizeof (GassocLevel));
  if (walk->levels->len == walk->depth)
    g_array_append_vals (walk->levels, &(GassocLevel){ .children = g_ptr_array_new () }, 1);

  walk->spare = get_level (walk, walk->depth)->children;
}

static void
resume (GassocWalk *walk, GassocLevel *level)
{
  walk->next = level->next;
  walk->end = level->children->pdata + level->children->len;
  walk->parent = level->parent;
  walk->has_news = TRUE;
  walk->spare = NULL;
}

/* Makes a level of the spare array. */
void
gassoc_walk_push (GassocWalk *walk, GObject *parent)
{
  GassocLevel *level = get_level (walk, walk->depth);
  GPtrArray *children = level->children;

  for (guint i = children->len; i-- > 0;)
    {
      gassoc_storage_prefetch (children->pdata[i]);
      if (G_UNLIKELY (gassoc_object_is_finalizing (children->pdata[i])))
        g_ptr_array_remove_index (children, i);
    }

  if (walk->depth++ > 0)
    level[-1].next = walk->next;

  *level = (GassocLevel){ parent, children, children->pdata };
  resume (walk, level);
}

static void
pop (GassocWalk *walk)
{
  GPtrArray *children = get_level (walk, --walk->depth)->children;

  if (walk->n_held > walk->depth)
    {
      walk->n_held--;
      for (guint i = 0; i < children->len; i++)
        g_object_unref (children->pdata[i]);
    }

  g_ptr_array_set_size (children, 0);
}

/* Leaves the levels that are done. Returns whether one is left. */
gboolean
gassoc_walk_ascend (GassocWalk *walk)
{
  while (walk->depth > 0 && walk->next == walk->end)
    {
      pop (walk);
      if (walk->depth > 0)
        resume (walk, get_level (walk, walk->depth - 1));
    }

  return walk->depth > 0;
}

void
gassoc_walk_hold (GassocWalk *walk)
{
  while (walk->n_held < walk->depth)
    {
      GPtrArray *children = get_level (walk, walk->n_held++)->children;

      for (guint i = 0; i < children->len; i++)
        g_object_ref (children->pdata[i]);
    }
}

/* Makes @root the first object. */
void
gassoc_walk_start (GassocWalk *walk, GObject *root)
{
  gassoc_walk_prepare (walk);
  g_ptr_array_add (walk->spare, root);
  gassoc_walk_push (walk, NULL);
  gassoc_walk_hold (walk);
}

void
gassoc_walk_clear (GassocWalk *walk)
{
  while (walk->depth > 0)
    pop (walk);

  for (guint i = 0; walk->levels != NULL && i < walk->levels->len; i++)
    g_ptr_array_unref (get_level (walk, i)->children);
  g_clear_pointer (&walk->levels, g_array_unref);
}
