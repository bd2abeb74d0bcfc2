/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/category/gassoc-pspec-private.h"

GassocKey *
gassoc_category_add_any (GassocCategory *self, const GassocPspecInfo *info, GassocPolicy policy);
