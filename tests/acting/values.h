/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "support.h"

/* The values that the model writes, which it knows by their numbers. The first is the default. */

#define N_VALUES 4

extern GValue values[N_VALUES];

void make_value (GType type, int number);
gboolean is_value (const GValue *value, int number);
int number_of (const GValue *value);
