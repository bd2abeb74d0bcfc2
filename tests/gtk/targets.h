/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "support.h"
#include "toolkit.h"

/* The targets on which a category can upset GTK, each tried before gtk_init() and after it. */

/* Installs @category, which has the properties "app-name" and "app-length" for @target, and drops
 * it. Returns FALSE if the install is meant to fail. */
typedef gboolean (*TargetInstallFunc) (GassocCategory *category, GType target);

/* Whether a class that has the properties should list them. */
typedef gboolean (*TargetListsFunc) (GType type);

void targets_add_tests (const char *prefix, TargetInstallFunc install, TargetListsFunc lists);
