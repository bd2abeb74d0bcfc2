/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc-method.h>

/* Exported and introspected for gassoc's own overrides, but not installed. */

GASSOC_API
gboolean gassoc_fetch_value (GObject *object,
                             GType type,
                             GassocKey *key,
                             GValue *store,
                             const GValue **value,
                             GError **error);
GASSOC_API
gboolean gassoc_fetch_property (GObject *object,
                                const char *name,
                                GValue *store,
                                const GValue **value,
                                GError **error);
GASSOC_API
gboolean gassoc_fetch_result (GObject *object,
                              GType type,
                              GType from,
                              GassocSelector *selector,
                              guint n_args,
                              const GValue **args,
                              GValue *store,
                              const GValue **result,
                              GError **error);
GASSOC_AVAILABLE_IN_1_1
char *gassoc_fetch_string (GObject *object, GassocKey *key);
GASSOC_AVAILABLE_IN_1_1
GObject *gassoc_fetch_object (GObject *object, GassocKey *key);
GASSOC_AVAILABLE_IN_1_1
double gassoc_internal_get_number (GObject *object, GassocKey *key, GError **error);
GASSOC_AVAILABLE_IN_1_1
GBytes *gassoc_internal_view_slot (GObject *object,
                                   GassocKey *key,
                                   guint *value_offset,
                                   guint *state_offset,
                                   guint *plain_state);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_set_string (GObject *object, GassocKey *key, const char *text, GError **error);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_set_number (GObject *object, GassocKey *key, double number, GError **error);
GASSOC_AVAILABLE_IN_1_1
guint gassoc_internal_identify (GassocKey *key);
GASSOC_AVAILABLE_IN_1_1
gboolean gassoc_internal_is_property (GassocKey *key);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_check_open (GassocCategory *category, GError **error);
GASSOC_AVAILABLE_IN_1_1
GassocKey *gassoc_internal_add (GassocCategory *category,
                                const char *name,
                                const char *nick,
                                const char *blurb,
                                GType type,
                                const GValue *minimum,
                                const GValue *maximum,
                                const GValue *default_value,
                                GParamFlags flags,
                                GassocPolicy policy);
GASSOC_AVAILABLE_IN_1_1
GassocKey *gassoc_internal_add_pspec (GassocCategory *category,
                                      GParamSpec *pspec,
                                      GassocPolicy policy,
                                      GClosure *get,
                                      GClosure *set);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_add_callback (GassocCategory *category,
                                   const char *role,
                                   const char *property,
                                   GClosure *callback);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_set_tree (GassocCategory *category,
                               const char *parent_property,
                               GClosure *get_parent,
                               GClosure *get_child);
GASSOC_AVAILABLE_IN_1_1
GType *gassoc_internal_list_classes (GType target, guint *n_types);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_enter_constructor (GType type);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_leave_constructor (void);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_attach_gjs (GClosure *released, GClosure *changed);
GASSOC_AVAILABLE_IN_1_1
GObject *gassoc_internal_anchor (GObject *object, GassocKey *key);
GASSOC_AVAILABLE_IN_1_1
gboolean
gassoc_internal_set_object (GObject *object, GassocKey *key, GObject *value, GError **error);
GASSOC_AVAILABLE_IN_1_1
gboolean gassoc_internal_is_anchored (GObject *object, GassocKey *key);
GASSOC_AVAILABLE_IN_1_1
gsize gassoc_internal_attach_python (GClosure *copy, GClosure *open);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_open_window (gsize window, GObject *owner);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_close_window (gsize window);
GASSOC_AVAILABLE_IN_1_1
GObject **gassoc_internal_list_loans (guint *n_objects);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_lend (GObject *owner, GObject *value);
GASSOC_AVAILABLE_IN_1_1
void gassoc_internal_end_loans (void);
