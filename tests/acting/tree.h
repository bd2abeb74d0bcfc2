/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "support.h"

/* A kind of tree. The same tests are linked with each of tree-plain.c, tree-gtk.c and tree-gst.c. */

void tree_init (void);
GType tree_get_node_type (void);
void tree_describe (GassocCategory *category);

/* Returns a full reference on an instance of the node type, or of a subtype. */
GObject *tree_node_new (GType type);

/* A parent holds a reference on its child. */
void tree_attach (GObject *parent, GObject *child);
void tree_detach (GObject *child);

/* Whether a handler that hears of a move may move that child again, or add to that parent. */
gboolean tree_can_nest_moves (void);
