/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gtk/gtk.h>

/* What the GTK tests share. It is compiled once for GTK 3 and once for GTK 4. */

GtkBuilder *test_build (const char *objects);
gpointer test_built (GtkBuilder *builder, const char *id);
gpointer test_widget_new (GType type);
GType *test_initialise_gtk_classes (void);
void test_init_gtk (void);
GtkWidget *test_open_window (void);
void test_assert_gtk_works (void);

/* Runs the main loop until a condition holds. If it never does, the test's timeout ends the
 * wait. */
#define wait_until(...)                      \
  G_STMT_START                               \
  {                                          \
    while (!(__VA_ARGS__))                   \
      g_main_context_iteration (NULL, TRUE); \
  }                                          \
  G_STMT_END

char *test_read_property (gpointer object, const char *name);

/* Compares a property, of any type that has a string form, with that form. */
#define assert_property(object, name, expected)                  \
  G_STMT_START                                                   \
  {                                                              \
    g_autofree char *actual = test_read_property (object, name); \
    g_assert_cmpstr (actual, ==, expected);                      \
  }                                                              \
  G_STMT_END

#if GTK_MAJOR_VERSION == 4
GPtrArray *test_find_widgets (gpointer root, GType type);
gpointer test_find_widget (gpointer root, GType type);
char *test_read_labels (gpointer root);
void test_wait_for_labels (gpointer root, const char *expected);
#endif
