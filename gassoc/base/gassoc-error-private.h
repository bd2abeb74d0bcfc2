/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc-error.h>

gboolean gassoc_fail (GError **error, GassocError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4) __attribute__ ((cold));
