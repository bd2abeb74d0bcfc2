/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "support.h"

/* Checks that are run both on types made for the purpose and on real libraries' types. */

void test_assert_copy_refused (GType boxed_type, gpointer value);
void test_assert_is_no_object (gpointer impostor);
void test_assert_passes_as_argument (GType type, gpointer instance);
void test_assert_passes_as_result (GType type, gpointer instance, GBoxedCopyFunc ref);
