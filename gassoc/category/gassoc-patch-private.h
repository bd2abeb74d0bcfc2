/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-category-private.h"

/* One function that stands in front of a class's virtual function. */
typedef struct _GassocPatch GassocPatch;
struct _GassocPatch
{
  GType type;     /* the class */
  GType declarer; /* the class or interface whose structure has the function */
  gsize offset;
  GCallback function;
  GCallback *next; /* where that finds what to call; it is kept equal to @below */

  GCallback below;
  GassocPatch *older; /* of the same function of the same class */
};

/* All need the class lock. */
GCallback *gassoc_patch_find_place (const GassocPatch *self, GType type);
GCallback gassoc_patch_find_original (const GassocPatch *self, GType type);
void gassoc_patch_apply (GassocPatch *self);
void gassoc_patch_apply_innermost (GassocPatch *self);
gboolean gassoc_patch_check_removal (GassocPatch *self, GError **error);
void gassoc_patch_remove (GassocPatch *self);
