/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* The nesting of releases on one thread beyond which they are queued. */
#define GASSOC_RELEASE_MAX_DEPTH 32

void gassoc_release_call (GFunc release, gpointer value, gpointer data);
void gassoc_release_object (GObject *object);
gpointer gassoc_release_guarded_weak_get (GWeakRef *ref);
gboolean gassoc_release_is_in_weak_get (void);
