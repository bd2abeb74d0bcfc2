/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/association/gassoc-key-private.h"

typedef gboolean (*GassocBusyFunc) (void);

void gassoc_watch_postpone_while (GassocBusyFunc func);
GassocWeakLink *gassoc_watch_new (GObject *owner, GassocKey *key, GObject *value);
