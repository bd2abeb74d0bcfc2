/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc.h>

void peer_install (GType target);
void peer_cycle_like_extension (GType target);
void peer_set_note (GObject *object, const char *note);
char *peer_dup_note (GObject *object);
void peer_put (GObject *object, const char *key, int value);
void peer_start_flicker (GObject *object);
void peer_stop_flicker (void);
int peer_get_int (GObject *object, const char *property);
void peer_set_int (GObject *object, const char *property, int value);
void peer_set_new_object (GObject *object, const char *property);
void peer_dispose_and_set (GObject *object, const char *property, GObject *value);
int peer_call (GObject *object, const char *method, int argument);
gboolean peer_is_x86 (void);
guint peer_count_references (GParamSpec *pspec);
guint64 peer_heap_in_use (void);
void peer_watch (GObject *object);
guint peer_count_watched (void);
void peer_remove_all (GObject *object);
GType peer_register_forgetful (void);
GObject *peer_make_in_thread (GType type);
