/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/association/gassoc-key-private.h"

#include <gassoc/gassoc-category.h>

/* Longer strings are cut short in diagnostics. */
#define GASSOC_TEXT_MAX_VALUE 200

void gassoc_text_append (GString *out, const char *text);
void gassoc_text_append_owner (GString *out, GType type, GType held_type, gconstpointer address);
void gassoc_text_append_category (GString *out, GassocCategory *category);
char *gassoc_text_copy_string (const char *value);
char *gassoc_text_from_scalar (GassocKey *key, GassocBits bits);
