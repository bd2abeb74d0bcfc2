/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/association/gassoc-key-private.h"

GObject *gassoc_anchor_drop (GObject *owner, GassocKey *key, GObject *expected, GClosure *released);
gboolean gassoc_anchor_can_stand_for (GassocKey *key, guint hold);
void gassoc_anchor_ask (GClosure *closure, GObject *owner, GassocKey *key);
void gassoc_anchor_hush (GObject *owner, GassocKey *key);
gboolean gassoc_anchor_is_hushed (GObject *owner, GassocKey *key);
gboolean gassoc_anchor_is_there (GObject *owner, GassocKey *key, GClosure *released);
void gassoc_anchor_raise (GassocKey *key, GassocSlot *slot);
guint gassoc_anchor_get_meant_hold (GassocHeld held);
