/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc-method.h>

/* Exported and introspected for gassoc's own overrides, but not installed. */

GASSOC_API
gboolean gassoc_fetch_value (GObject *object,
                             GType type,
                             GassocKey *key,
                             GValue *store,
                             const GValue **value,
                             GError **error);
GASSOC_API
gboolean gassoc_fetch_property (GObject *object,
                                const char *name,
                                GValue *store,
                                const GValue **value,
                                GError **error);
GASSOC_API
gboolean gassoc_fetch_result (GObject *object,
                              GType type,
                              GType from,
                              GassocSelector *selector,
                              guint n_args,
                              const GValue **args,
                              GValue *store,
                              const GValue **result,
                              GError **error);
