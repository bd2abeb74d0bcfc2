/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

/* Runs when the library is loaded. A static link names it, to bring this file in. */
void gassoc_report_read_flags (void);
