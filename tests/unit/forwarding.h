/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* Asserts that a subclass of @parent works whose property functions also call the parent's, if it
 * has any. The subclass has properties with the least id and the greatest.
 * @parent must have "app-count". */
void forwarding_assert_works (GType parent);
