/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-key-private.h"

GassocSlot *gassoc_sweep_ensure_slot (GObject *owner, GassocKey *key, guint hold);
void gassoc_sweep_slot (GassocKey *key, GassocSlot *slot);
void gassoc_sweep_retired (GassocKey *const *keys, guint n_keys);
