/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

typedef int (*GassocVisitFunc) (gpointer value, gpointer data);

gboolean gassoc_window_is_expected (GObject *owner);
void gassoc_window_expect (GObject *owner);
gboolean gassoc_window_is_open (GObject *owner);
void gassoc_window_open (gconstpointer window, GObject *owner);
void gassoc_window_close (gconstpointer window);
int gassoc_window_traverse (gconstpointer window, GassocVisitFunc visit, gpointer data);

GPtrArray *gassoc_windows_list_objects (void);
void gassoc_windows_lend (GObject *owner, GObject *value);
void gassoc_windows_take_back (void);
