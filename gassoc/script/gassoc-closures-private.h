/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc-category.h>

void gassoc_category_add_closures (GassocCategory *self,
                                   GParamSpec *pspec,
                                   GClosure *get,
                                   GClosure *set);
