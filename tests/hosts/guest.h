/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc.h>

#define NUMBER 42

/* Tells .ci/hosts that something has happened. */
void guest_leave_sign (const char *name);

void visitors_init (gboolean may_notify);
void visitors_count_object (void);

/* Returns NULL unless the host has begun to use GTK 4. */
GassocCategory *widget_visitor_new (void);
