/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc.h>
#include <gmodule.h>

/* Each function of the plugin leaves one kind of pointer into it with the library, so that no kind
 * can pass because another has kept the plugin loaded. */

#define PLUGIN_NICK "A static nick"
#define PLUGIN_ANSWER 42

/* The plugin's view of the library, which may be a copy of its own. */
typedef struct
{
  void (*add_static_strings) (GType target);
  void (*add_heap_strings) (GType target);
  void (*add_getter) (GType target);
  void (*add_method) (GType target);
  void (*attach_with_free_function) (GObject *owner, GObject *value);
  void (*attach) (GObject *owner, GObject *value, GassocPolicy policy);
  void (*register_copier) (GType type);
  void (*remove_all) (gpointer owner);
  GassocKey *(*key_new) (const char *name, GType type);
} Plugin;

G_MODULE_EXPORT const Plugin *plugin_get (void);
