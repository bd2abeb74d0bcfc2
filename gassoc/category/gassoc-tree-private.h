/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-callback-private.h"

#include <gassoc/gassoc-property.h>

#define GASSOC_MAX_PARENT_PROPERTIES 4

/* How a category's objects find their parents and children. */
struct _GassocTree
{
  GassocCallback get_parent; /* it has the data of both functions */
  GassocChildrenFunc list_children;
  const char *parent_properties[GASSOC_MAX_PARENT_PROPERTIES + 1]; /* interned, then NULL */

  /* These are known from the install on. */
  GType notifier; /* the class whose notifications have to be seen */
  GType family;   /* every instance of this can be asked for its parent */
};

/* The way from an object to its root, with Brent's check for a loop. */
typedef struct
{
  GassocCategory *category;
  GassocParentFunc get_parent;
  gpointer data;
  GObject *object;
  GObject *mark;
  gsize n_steps;
} GassocClimb;

gboolean gassoc_tree_check (GassocCategory *category, GError **error);
gboolean gassoc_tree_has_parent_property (GassocTree *self, const char *name);
void gassoc_tree_report_loop (GassocCategory *category, GObject *object) GASSOC_COLD;

/* The caller of these has entered the tree's callback. */

static inline GObject *
gassoc_tree_get_parent (GassocTree *self, GObject *object)
{
  return ((GassocParentFunc) self->get_parent.function) (object, self->get_parent.data);
}

GASSOC_INLINE GassocClimb
gassoc_climb_start (GassocCategory *category, GObject *object)
{
  const GassocCallback *callback = &category->tree->get_parent;

  return (GassocClimb) { category,       (GassocParentFunc) callback->function,
                         callback->data, object,
                         NULL,           0 };
}

/* Goes up one level. Returns FALSE at the root, and on finding a loop. */
GASSOC_INLINE gboolean
gassoc_climb_next (GassocClimb *climb)
{
  if ((climb->n_steps & (climb->n_steps + 1)) == 0)
    climb->mark = climb->object;
  climb->n_steps++;

  climb->object = climb->get_parent (climb->object, climb->data);
  if (G_LIKELY (climb->object != climb->mark))
    return climb->object != NULL;

  gassoc_tree_report_loop (climb->category, climb->object);
  return FALSE;
}
