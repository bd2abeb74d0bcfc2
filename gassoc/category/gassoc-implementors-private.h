/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-category-private.h"

/* Both need the class lock. */
void gassoc_implementors_watch (GassocCategory *category);
void gassoc_implementors_unwatch (GassocCategory *category);
