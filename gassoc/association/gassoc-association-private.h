/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc-association.h>

/* gassoc_set_value() and gassoc_remove(), with somewhere else for a refusal to go. */
gboolean gassoc_set_value_full (GObject *object,
                                GassocKey *key,
                                const GValue *value,
                                GassocPolicy policy,
                                GError **error);
