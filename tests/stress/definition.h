/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc.h>
#include <gmodule.h>

/* A module with a GASSOC_DEFINE_CATEGORY on GFileInfo, whose marker type is TestShared. */

#define DEFINITION_ANSWER 42

typedef struct
{
  void (*ensure) (void);
  GType (*get_type) (void);
  int (*get_count) (gpointer info);
  void (*set_count) (gpointer info, int count);
} Definition;

G_MODULE_EXPORT const Definition *definition_get (void);

/* The program has these. The first is called as the category's block starts, and the second by the
 * constructor of the module "constructor". */
G_MODULE_EXPORT void program_on_definition (void);
G_MODULE_EXPORT void program_on_constructor (void);
