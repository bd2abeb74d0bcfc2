/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-category-private.h"

/* What a caller says of a property. Any pointer may be NULL. */
typedef struct
{
  const char *name;
  const char *nick;
  const char *blurb;
  GType type;
  const GValue *minimum;
  const GValue *maximum;
  const GValue *default_value;
  GParamFlags flags;
} GassocPspecInfo;

GParamSpec *gassoc_pspec_new (GassocCategory *category, const GassocPspecInfo *info);
GParamSpec *gassoc_pspec_find (GType type, const char *name);
GParamSpec *gassoc_pspec_find_required (GType type, const char *name);
gboolean
gassoc_pspec_restore_value (GParamSpec *pspec, const char *role, GValue *value, GType type);
GParamSpec *
gassoc_pspec_from_template (GassocCategory *category, GType template_type, const char *name);
