/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-property.h>
#include <gassoc/gassoc-scalar.h>

/**
 * SECTION:gassoc-define
 * @title: Definition macros
 * @short_description: A key, a category or a pair of accessors in a line
 *
 * The functions that these macros define are safe to call from any thread, and from a `class_init`.
 */

#ifndef __GTK_DOC_IGNORE__
/* The body of a function that returns one key for good. Racing first callers each evaluate @make
 * and all get the winner's key: a g_once here could deadlock against GType's class lock. */
#define GASSOC_PRIVATE_RETURN_KEY(make)                                                          \
  static GassocKey *gassoc_cached_key;                                                           \
  if (G_UNLIKELY (g_atomic_pointer_get (&gassoc_cached_key) == NULL))                            \
    (void) g_atomic_pointer_compare_and_exchange (&gassoc_cached_key, (GassocKey *) NULL, make); \
  return (GassocKey *) g_atomic_pointer_get (&gassoc_cached_key);

#define GASSOC_PRIVATE_GET_pointer gassoc_get
#define GASSOC_PRIVATE_GET_boolean gassoc_get_boolean
#define GASSOC_PRIVATE_GET_int gassoc_get_int
#define GASSOC_PRIVATE_GET_uint gassoc_get_uint
#define GASSOC_PRIVATE_GET_int64 gassoc_get_int64
#define GASSOC_PRIVATE_GET_uint64 gassoc_get_uint64
#define GASSOC_PRIVATE_GET_float gassoc_get_float
#define GASSOC_PRIVATE_GET_double gassoc_get_double
#define GASSOC_PRIVATE_GET_enum gassoc_get_enum
#define GASSOC_PRIVATE_GET_flags gassoc_get_flags
#define GASSOC_PRIVATE_SET_pointer(object, key, value) \
  gassoc_set (object, key, value, gassoc_key_get_policy (key))
#define GASSOC_PRIVATE_SET_boolean gassoc_set_boolean
#define GASSOC_PRIVATE_SET_int gassoc_set_int
#define GASSOC_PRIVATE_SET_uint gassoc_set_uint
#define GASSOC_PRIVATE_SET_int64 gassoc_set_int64
#define GASSOC_PRIVATE_SET_uint64 gassoc_set_uint64
#define GASSOC_PRIVATE_SET_float gassoc_set_float
#define GASSOC_PRIVATE_SET_double gassoc_set_double
#define GASSOC_PRIVATE_SET_enum gassoc_set_enum
#define GASSOC_PRIVATE_SET_flags gassoc_set_flags
#endif

/**
 * GASSOC_DEFINE_KEY:
 * @name: the key's label, without quotes
 * @prefix: the function's name, without `_key`
 * @type: the #GType of the key's values
 *
 * Defines `GassocKey *prefix_key (void)`, which returns the same key on every call, as
 * G_DEFINE_QUARK() does for a quark. Put `static` before it to keep the key in one file.
 *
 * Since: 1.0
 */
#define GASSOC_DEFINE_KEY(name, prefix, type) \
  GassocKey *prefix##_key (void) { GASSOC_PRIVATE_RETURN_KEY (gassoc_key_new (#name, type)) }

/**
 * GASSOC_DEFINE_POINTER_KEY:
 * @name: the key's label, without quotes
 * @prefix: the function's name, without `_key`
 * @copy: the function that copies a value, or %NULL
 * @free: the function that frees a value, or %NULL
 *
 * As GASSOC_DEFINE_KEY(), for a key made by gassoc_key_new_pointer().
 *
 * Since: 1.0
 */
#define GASSOC_DEFINE_POINTER_KEY(name, prefix, copy, free)                                        \
  GassocKey *prefix##_key (void)                                                                   \
  {                                                                                                \
    GASSOC_PRIVATE_RETURN_KEY (gassoc_key_new_pointer (#name, (GBoxedCopyFunc) (GCallback) (copy), \
                                                       (GDestroyNotify) (GCallback) (free)))       \
  }

/**
 * GASSOC_DEFINE_CATEGORY:
 * @TypeName: the name of the marker type, in camel case
 * @type_name: the same in lower case, with underscores
 * @name: the category's name, a string
 * @target: the #GType to extend
 *
 * Defines a category. The block that follows the macro adds the members to `category`. The category
 * is installed once, on first use, and a mistake in it is a critical. These are its uses:
 *
 * - a call of `void type_name_ensure (void)`;
 * - a call of an accessor from GASSOC_DEFINE_ACCESSORS();
 * - an object of the marker type, `GType type_name_get_type (void)`, in a `.ui` file.
 *
 * Since: 1.0
 */
#define GASSOC_DEFINE_CATEGORY(TypeName, type_name, name, target)                                \
  G_BEGIN_DECLS                                                                                  \
  GType type_name##_get_type (void);                                                             \
  void type_name##_ensure (void);                                                                \
  G_END_DECLS                                                                                    \
  static void type_name##_add_members (GassocCategory *category);                                \
  static inline GType type_name##_get_target (void) { return (target); }                         \
  static void type_name##_class_init (gpointer klass G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) \
  {                                                                                              \
    gassoc_category_define (name, type_name##_get_target (), type_name##_add_members);           \
  }                                                                                              \
  GType type_name##_get_type (void)                                                              \
  {                                                                                              \
    static gsize type;                                                                           \
    if (g_once_init_enter (&type))                                                               \
      g_once_init_leave (                                                                        \
          &type, g_type_register_static_simple (G_TYPE_OBJECT, #TypeName, sizeof (GObjectClass), \
                                                type_name##_class_init, sizeof (GObject), NULL,  \
                                                G_TYPE_FLAG_FINAL));                             \
    return type;                                                                                 \
  }                                                                                              \
  void type_name##_ensure (void)                                                                 \
  {                                                                                              \
    g_type_class_unref (g_type_class_ref (type_name##_get_type ()));                             \
  }                                                                                              \
  static void type_name##_add_members (GassocCategory *category)

/**
 * GASSOC_DEFINE_ACCESSORS:
 * @type_name: as given to GASSOC_DEFINE_CATEGORY(), earlier in the file
 * @member: the last part of the functions' names
 * @property: the name of a stored property of the category, a string
 * @OwnerType: the C type of the owner, such as `GtkWidget *`
 * @ValueType: the C type of the value, such as `const char *`
 * @accessor: `pointer` for a string, object, boxed value or pointer; else `boolean`, `int`, `uint`,
 *   `int64`, `uint64`, `float`, `double`, `enum` or `flags`
 *
 * Defines the typed getter `type_name_get_member` and setter `type_name_set_member` of a stored
 * property. The getter returns a borrowed value. Either installs the category if need be.
 *
 * Since: 1.0
 */
#define GASSOC_DEFINE_ACCESSORS(type_name, member, property, OwnerType, ValueType, accessor) \
  ValueType type_name##_get_##member (OwnerType self);                                       \
  void type_name##_set_##member (OwnerType self, ValueType value);                           \
  static GassocKey *type_name##_##member##_key (void){                                       \
    GASSOC_PRIVATE_RETURN_KEY (                                                              \
        (type_name##_ensure (), gassoc_find_key (type_name##_get_target (), property)))      \
  } ValueType type_name##_get_##member (OwnerType self)                                      \
  {                                                                                          \
    return (ValueType) GASSOC_PRIVATE_GET_##accessor (self, type_name##_##member##_key ());  \
  }                                                                                          \
  void type_name##_set_##member (OwnerType self, ValueType value)                            \
  {                                                                                          \
    GASSOC_PRIVATE_SET_##accessor (self, type_name##_##member##_key (), value);              \
  }
