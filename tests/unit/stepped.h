/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* A GParamSpec of a type that gassoc cannot know, for "app-stepped": an int from 0 to 50, in steps
 * of 5. The limit is a field, the step is private data, and it has qdata too. */
GParamSpec *stepped_pspec_new (gboolean is_dynamic);

/* Asserts that a type has that property, and that its GParamSpec has lost nothing. */
void stepped_assert_whole (GType type);
