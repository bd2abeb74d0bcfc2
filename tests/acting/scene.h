/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "tree.h"

/* One test's category, objects and log. The category has the property "app-value", on a subtype of
 * the tree's node type. The log has "a:1>2" for the change callback of the object "a", and "a=2"
 * for its notification. */

#define DEFAULT 7
#define MAXIMUM 100

typedef struct
{
  GType target;
  GassocCategory *category;
  GassocKey *key;
  GPtrArray *objects;
  GString *log;
  void (*react) (GObject *object); /* at the end of each change callback */
} Scene;

extern Scene scene;

void scene_add_test (const char *path, GTestFunc func);

/* A test calls one of the first three, may add to the category, and then installs it. */
void scene_begin (GType type, GassocPolicy policy);
void scene_begin_with_number (void);
void scene_begin_on (GType target); /* with a number too */
void scene_install (void);
void scene_install_inherited (void);

const char *scene_get_name (GObject *object);
GObject *scene_watch (gpointer object, const char *name);
GObject *scene_add (GObject *parent, const char *name);
GObject *scene_add_of_type (GObject *parent, const char *name, GType type);
void scene_set (gpointer object, int value);
int scene_get (gpointer object);

/* Compares the log, and empties it. */
#define assert_log(expected)                        \
  G_STMT_START                                      \
  {                                                 \
    g_assert_cmpstr (scene.log->str, ==, expected); \
    g_string_truncate (scene.log, 0);               \
  }                                                 \
  G_STMT_END

void scene_log (const char *format, ...) G_GNUC_PRINTF (1, 2);

void add_changed_tests (void);
void add_inherited_tests (void);
void add_context_tests (void);
