/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-version.h>

G_BEGIN_DECLS

GASSOC_API
char *gassoc_debug_describe (gpointer object);
GASSOC_API
char **gassoc_debug_find_cycles (void);
GASSOC_API
char *gassoc_debug_to_dot (void);

G_END_DECLS
