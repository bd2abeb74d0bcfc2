/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-key.h>

G_BEGIN_DECLS

/**
 * GassocFactory:
 * @object: the object that the value is for
 * @user_data: (closure): the data given with the factory
 *
 * Makes a value on demand, for gassoc_ensure() or gassoc_adapt().
 *
 * Thread safety: it runs on the calling thread, under no lock, and may call anything in gassoc.
 *
 * Returns: (transfer full) (type GObject) (nullable): the value, or %NULL to store nothing
 *
 * Since: 1.0
 */
typedef gpointer (*GassocFactory) (GObject *object, gpointer user_data);

/**
 * gassoc_set: (skip)
 * @object: (type GObject): the owner
 * @key: a key of a type that is passed by pointer
 * @value: (transfer none) (nullable): the value, or %NULL to remove the association
 * @policy: how @object holds @value
 *
 * Attaches @value to @object. The new value is acquired before the old one is released. A floating
 * reference is sunk if @policy retains or copies. Under a property's key, %NULL is a value.
 *
 * Thread safety: follows the rule on races.
 *
 * Since: 1.0
 */
GASSOC_API
void gassoc_set (gpointer object, GassocKey *key, gconstpointer value, GassocPolicy policy);

GASSOC_API
void gassoc_take (gpointer object, GassocKey *key, gpointer value);
GASSOC_API
gpointer gassoc_get (gpointer object, GassocKey *key);
GASSOC_API
gpointer gassoc_dup (gpointer object, GassocKey *key);
GASSOC_API
gpointer gassoc_steal (gpointer object, GassocKey *key);
GASSOC_API
gboolean gassoc_has (gpointer object, GassocKey *key);
GASSOC_API
gboolean gassoc_remove (gpointer object, GassocKey *key);
GASSOC_API
void gassoc_remove_all (gpointer object);
GASSOC_AVAILABLE_IN_1_1
void gassoc_remove_everywhere (GassocKey *key);
GASSOC_API
gpointer gassoc_ensure (gpointer object, GassocKey *key, GassocFactory factory, gpointer user_data);
GASSOC_API
gboolean gassoc_compare_and_set (gpointer object,
                                 GassocKey *key,
                                 gconstpointer expected,
                                 gconstpointer value,
                                 GassocPolicy policy);
GASSOC_API
GassocKey **gassoc_list_keys (gpointer object, guint *n_keys);

GASSOC_API
void gassoc_set_value (GObject *object, GassocKey *key, const GValue *value, GassocPolicy policy);
GASSOC_API
gboolean gassoc_get_value (GObject *object, GassocKey *key, GValue *value);

#ifndef __GI_SCANNER__
#ifndef __GTK_DOC_IGNORE__
/* For GASSOC_DEFINE_ASSOCIATION() alone. A value is at the start of a zeroed word. */
GASSOC_API
guint64 gassoc_macro_get (gpointer object, GassocKey *key);
GASSOC_API
void gassoc_macro_set (gpointer object, GassocKey *key, guint64 word, GassocPolicy policy);
#endif
#endif

G_END_DECLS
