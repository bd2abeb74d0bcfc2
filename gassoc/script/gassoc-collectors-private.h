/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc-key.h>

void gassoc_collectors_add_python (GClosure *open_window);
void gassoc_collectors_add_gjs (GClosure *anchor);
GassocPolicy gassoc_collectors_adjust_policy (GassocKey *key, GassocPolicy policy);
