/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-platform-private.h"

#include <gassoc/gassoc-error.h>

/* In place of a GError **, for a call that has none: a failure is logged as a critical. */
#define GASSOC_CRITICAL (&gassoc_critical_marker)

extern G_GNUC_INTERNAL GError *gassoc_critical_marker;

gboolean gassoc_fail (GError **error, GassocError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4) GASSOC_COLD;
