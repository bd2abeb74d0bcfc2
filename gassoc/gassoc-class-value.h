/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-key.h>

G_BEGIN_DECLS

GASSOC_API
void gassoc_type_set (GType type, GassocKey *key, gconstpointer value, GassocPolicy policy);
GASSOC_API
gpointer gassoc_type_get (GType type, GassocKey *key);
GASSOC_API
gpointer gassoc_type_dup (GType type, GassocKey *key);
GASSOC_API
gboolean gassoc_type_set_value (GType type,
                                GassocKey *key,
                                const GValue *value,
                                GassocPolicy policy,
                                GError **error);
GASSOC_API
gboolean gassoc_type_get_value (GType type, GassocKey *key, GValue *value);

G_END_DECLS
