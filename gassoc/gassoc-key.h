/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-policy.h>

G_BEGIN_DECLS

#define GASSOC_TYPE_KEY (gassoc_key_get_type ())

/**
 * GassocKey:
 *
 * The identity of an association, with a name and the type of its values. A key lives as long as
 * the process, like a quark.
 *
 * Since: 1.0
 */
typedef struct _GassocKey GassocKey;

GASSOC_API
GType gassoc_key_get_type (void);
GASSOC_API
GassocKey *gassoc_key_new (const char *name, GType type);
GASSOC_API
GassocKey *gassoc_key_try_new (const char *name, GType type, GError **error);
GASSOC_API
GassocKey *gassoc_key_new_pointer (const char *name, GBoxedCopyFunc copy, GDestroyNotify free);
GASSOC_AVAILABLE_IN_1_1
GassocKey *gassoc_key_new_resource (const char *name, GDestroyNotify release);
GASSOC_API
GassocKey *gassoc_key_intern (const char *name, GType type);
GASSOC_API
GassocKey *gassoc_key_try_intern (const char *name, GType type, GError **error);
GASSOC_API
const char *gassoc_key_get_name (GassocKey *key);
GASSOC_API
GType gassoc_key_get_value_type (GassocKey *key);
GASSOC_API
GassocPolicy gassoc_key_get_policy (GassocKey *key);

G_END_DECLS
