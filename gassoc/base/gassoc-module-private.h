/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

void gassoc_keep_loaded (gconstpointer address);

#define gassoc_keep_function_loaded(function) \
  gassoc_keep_loaded ((gconstpointer) (guintptr) (function))
