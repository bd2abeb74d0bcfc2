/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-category-private.h"

typedef void (*GassocInstallObserver) (GassocCategory *category);

void gassoc_registry_add (GassocCategory *category);
GassocMember *gassoc_registry_find_members (const char *name);
void gassoc_registry_observe (GassocInstallObserver observer);
void gassoc_registry_announce (GassocCategory *category);
