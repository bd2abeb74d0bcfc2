/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-key-private.h"

extern G_GNUC_INTERNAL const GassocStorageEvents gassoc_sweep_events;

void gassoc_sweep_slot (GassocKey *key, GassocSlot *slot);
void gassoc_sweep_retired (GassocKey *const *keys, guint n_keys);
