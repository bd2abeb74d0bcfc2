/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "support.h"
#include "toolkit.h"

/* A category on GtkWidget, with the marker type TestBadge:
 *
 * test-text, test-count, test-align  stored
 * test-buddy                         stored, WEAK
 * test-summary                       computed from the text and the count
 * test-double                        computed from the count, and writable
 * test-poked                         a signal that takes an int and returns one
 */
void test_badge_ensure (void);
