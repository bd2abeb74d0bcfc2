/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-key.h>

G_BEGIN_DECLS

/**
 * gassoc_set_boolean:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_BOOLEAN
 * @value: the value
 *
 * Stores @value on @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Since: 1.0
 */
GASSOC_API
void gassoc_set_boolean (gpointer object, GassocKey *key, gboolean value);

/**
 * gassoc_get_boolean:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_BOOLEAN
 *
 * Reads a value from @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Returns: the value; if there is none, a property's default, or %FALSE
 *
 * Since: 1.0
 */
GASSOC_API
gboolean gassoc_get_boolean (gpointer object, GassocKey *key);

/**
 * gassoc_set_int:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_INT
 * @value: the value
 *
 * Stores @value on @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Since: 1.0
 */
GASSOC_API
void gassoc_set_int (gpointer object, GassocKey *key, int value);

/**
 * gassoc_get_int:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_INT
 *
 * Reads a value from @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Returns: the value; if there is none, a property's default, or 0
 *
 * Since: 1.0
 */
GASSOC_API
int gassoc_get_int (gpointer object, GassocKey *key);

/**
 * gassoc_set_uint:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_UINT
 * @value: the value
 *
 * Stores @value on @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Since: 1.0
 */
GASSOC_API
void gassoc_set_uint (gpointer object, GassocKey *key, guint value);

/**
 * gassoc_get_uint:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_UINT
 *
 * Reads a value from @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Returns: the value; if there is none, a property's default, or 0
 *
 * Since: 1.0
 */
GASSOC_API
guint gassoc_get_uint (gpointer object, GassocKey *key);

/**
 * gassoc_set_int64:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_INT64
 * @value: the value
 *
 * Stores @value on @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Since: 1.0
 */
GASSOC_API
void gassoc_set_int64 (gpointer object, GassocKey *key, gint64 value);

/**
 * gassoc_get_int64:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_INT64
 *
 * Reads a value from @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Returns: the value; if there is none, a property's default, or 0
 *
 * Since: 1.0
 */
GASSOC_API
gint64 gassoc_get_int64 (gpointer object, GassocKey *key);

/**
 * gassoc_set_uint64:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_UINT64
 * @value: the value
 *
 * Stores @value on @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Since: 1.0
 */
GASSOC_API
void gassoc_set_uint64 (gpointer object, GassocKey *key, guint64 value);

/**
 * gassoc_get_uint64:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_UINT64
 *
 * Reads a value from @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Returns: the value; if there is none, a property's default, or 0
 *
 * Since: 1.0
 */
GASSOC_API
guint64 gassoc_get_uint64 (gpointer object, GassocKey *key);

/**
 * gassoc_set_float:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_FLOAT
 * @value: the value
 *
 * Stores @value on @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Since: 1.0
 */
GASSOC_API
void gassoc_set_float (gpointer object, GassocKey *key, float value);

/**
 * gassoc_get_float:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_FLOAT
 *
 * Reads a value from @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Returns: the value; if there is none, a property's default, or 0
 *
 * Since: 1.0
 */
GASSOC_API
float gassoc_get_float (gpointer object, GassocKey *key);

/**
 * gassoc_set_double:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_DOUBLE
 * @value: the value
 *
 * Stores @value on @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Since: 1.0
 */
GASSOC_API
void gassoc_set_double (gpointer object, GassocKey *key, double value);

/**
 * gassoc_get_double:
 * @object: (type GObject): the owner
 * @key: a key of type %G_TYPE_DOUBLE
 *
 * Reads a value from @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Returns: the value; if there is none, a property's default, or 0
 *
 * Since: 1.0
 */
GASSOC_API
double gassoc_get_double (gpointer object, GassocKey *key);

/**
 * gassoc_set_enum:
 * @object: (type GObject): the owner
 * @key: a key of an enumeration type
 * @value: the value
 *
 * Stores @value on @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Since: 1.0
 */
GASSOC_API
void gassoc_set_enum (gpointer object, GassocKey *key, int value);

/**
 * gassoc_get_enum:
 * @object: (type GObject): the owner
 * @key: a key of an enumeration type
 *
 * Reads a value from @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Returns: the value; if there is none, a property's default, or 0
 *
 * Since: 1.0
 */
GASSOC_API
int gassoc_get_enum (gpointer object, GassocKey *key);

/**
 * gassoc_set_flags:
 * @object: (type GObject): the owner
 * @key: a key of a flags type
 * @value: the value
 *
 * Stores @value on @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Since: 1.0
 */
GASSOC_API
void gassoc_set_flags (gpointer object, GassocKey *key, guint value);

/**
 * gassoc_get_flags:
 * @object: (type GObject): the owner
 * @key: a key of a flags type
 *
 * Reads a value from @object.
 *
 * Thread safety: threads may race on one key.
 *
 * Returns: the value; if there is none, a property's default, or 0
 *
 * Since: 1.0
 */
GASSOC_API
guint gassoc_get_flags (gpointer object, GassocKey *key);

G_END_DECLS
