/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc.h>
#include <gio/gio.h>

/* What the tests share. Categories are permanent, so each test extends types of its own. */

GType test_type_new (GType parent, GClassInitFunc class_init, GTypeFlags flags);
GType test_interface_new (GType prerequisite);
void test_type_implement (GType type, GType iface);

GObject *test_object_new (void);
GObject *test_object_new_tracked (GType type, gboolean *finalized);
guint test_ref_count (gpointer object);

void test_install (GassocCategory *category);
void test_install_fails (GassocCategory *category, GassocError code, const char *pattern);
void test_count_notify (gpointer object, const char *property, guint *count);
gboolean test_is_listed (GType type, const char *property);

gboolean test_in_subprocess (void);

/* Asserts that a statement logs one critical, which matches a pattern. */
#define assert_refused(pattern, ...)                                   \
  G_STMT_START                                                         \
  {                                                                    \
    g_test_expect_message ("Gassoc", G_LOG_LEVEL_CRITICAL, (pattern)); \
    __VA_ARGS__;                                                       \
    g_test_assert_expected_messages ();                                \
  }                                                                    \
  G_STMT_END

#define assert_matches(text, pattern)                                        \
  G_STMT_START                                                               \
  {                                                                          \
    if (!g_pattern_match_simple ((pattern), (text)))                         \
      g_error ("%s: '%s' does not match '%s'", G_STRLOC, (text), (pattern)); \
  }                                                                          \
  G_STMT_END
