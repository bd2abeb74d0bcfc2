/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-category-private.h"

typedef void (*GassocInstallObserver) (GassocCategory *category, const char *event);

void gassoc_registry_add (GassocCategory *category);
void gassoc_registry_remove (GassocCategory *category);
GassocMember *gassoc_registry_find (GType target, const char *noun, const char *name);
GassocMember *gassoc_registry_find_rooted (GType type, const char *noun, const char *name);
GassocMember *gassoc_registry_find_inherited (GType type, const char *noun, const char *name);
void gassoc_registry_observe (GassocInstallObserver observer);
void gassoc_registry_announce (GassocCategory *category, const char *event);
