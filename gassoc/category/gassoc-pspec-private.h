/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-category-private.h"

GParamSpec *gassoc_pspec_new (GassocCategory *category,
                              const char *name,
                              GType type,
                              const GValue *default_value,
                              GParamFlags flags);
GParamSpec *gassoc_pspec_find (GType type, const char *name);
GParamSpec *
gassoc_pspec_from_template (GassocCategory *category, GType template_type, const char *name);
