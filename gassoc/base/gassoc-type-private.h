/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* Returns whether to go on into the type's children. */
typedef gboolean (*GassocTypeVisitor) (GType type, gpointer data);

void gassoc_type_walk (GType root, GassocTypeVisitor visit, gpointer data);
GArray *gassoc_type_list_roots (GType target);
gboolean gassoc_type_is_root (GType type, GType target);
gboolean gassoc_type_has_values (GType type);
GTypeQuery gassoc_type_query (GType type);
const char *gassoc_type_label (GType type);
const char *gassoc_type_free_name (const char *name);
GType gassoc_type_register_immortal (gsize *once, const char *name);
GType gassoc_type_register_enum (gsize *once, const char *name, const GEnumValue *values);
const char *gassoc_enum_nick (GType type, int value);

static inline gboolean
gassoc_type_is_interface (GType type)
{
  return G_TYPE_IS_INTERFACE (type) && type != G_TYPE_INTERFACE;
}
