/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

void gassoc_runtimes_register (void);
void gassoc_value_disarm_null (GValue *value);
