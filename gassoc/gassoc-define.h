/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-macros.h>

/**
 * SECTION:gassoc-define
 * @title: Definition macros
 * @short_description: Typed values, keys, categories and accessors in a line
 *
 * The functions that these macros define are safe to call from any thread, and from a `class_init`.
 *
 * |[<!-- language="C" -->
 * item_set_file (item, file);
 * g_assert_true (item_get_file (item) == file);
 * ]|
 */

/**
 * GASSOC_DECLARE_ASSOCIATION:
 * @prefix: the first part of the functions' names
 * @name: the value's name
 * @OwnerType: the C type of the owner, such as `GtkWidget *`
 * @ValueType: the C type of the value, such as `GFile *`
 *
 * Declares, in a header, the functions that GASSOC_DEFINE_ASSOCIATION() defines.
 *
 * |[<!-- language="C" -->
 * GASSOC_DECLARE_ASSOCIATION (item, file, GMenuItem *, GFile *)
 * ]|
 *
 * Since: 1.1
 */
#define GASSOC_DECLARE_ASSOCIATION(prefix, name, OwnerType, ValueType) \
  GASSOC_DECLARE_ACCESSORS (prefix, name, OwnerType, ValueType)        \
  G_BEGIN_DECLS                                                        \
  GassocKey *prefix##_##name##_key (void);                             \
  G_END_DECLS

/**
 * GASSOC_DEFINE_ASSOCIATION:
 * @prefix: the first part of the functions' names
 * @name: the value's name
 * @OwnerType: the C type of the owner, such as `GtkWidget *`
 * @ValueType: the C type of the value, such as `GFile *`, `gulong` or an enumeration
 * @type: the #GType of the value
 * @policy: how an owner holds it
 *
 * Defines a value that the compiler checks: the getter `prefix_get_name`, which borrows, the setter
 * `prefix_set_name`, and `prefix_name_key` for the other calls. If @ValueType or @policy does not
 * fit @type, each use is a critical that says so.
 *
 * |[<!-- language="C" -->
 * GASSOC_DEFINE_ASSOCIATION (item, file, GMenuItem *, GFile *, G_TYPE_FILE, GASSOC_POLICY_RETAIN)
 * ]|
 *
 * Since: 1.1
 */
#define GASSOC_DEFINE_ASSOCIATION(prefix, name, OwnerType, ValueType, type, policy)              \
  GASSOC_DECLARE_ASSOCIATION (prefix, name, OwnerType, ValueType)                                \
  static inline ValueType prefix##_##name##_from_word (guint64 word)                             \
  {                                                                                              \
    ValueType value;                                                                             \
    G_STATIC_ASSERT (sizeof (ValueType) <= sizeof word);                                         \
    memcpy (&value, &word, sizeof (ValueType));                                                  \
    return value;                                                                                \
  }                                                                                              \
  GASSOC_PRIVATE_DEFINE_GETTER (                                                                 \
      prefix##_get_##name, OwnerType, ValueType,                                                 \
      gassoc_macro_new_key (#prefix "-" #name, type, policy, GASSOC_PRIVATE_C_TYPE (ValueType)), \
      prefix##_##name##_from_word (gassoc_macro_get (self, key)))                                \
  GassocKey *prefix##_##name##_key (void) { return gassoc_key_of_##prefix##_get_##name (); }     \
  void prefix##_set_##name (OwnerType self, ValueType value)                                     \
  {                                                                                              \
    GassocKey *key = gassoc_key_of_##prefix##_get_##name ();                                     \
    guint64 word = 0;                                                                            \
    memcpy (&word, &value, sizeof (ValueType));                                                  \
    if (G_LIKELY (key != NULL))                                                                  \
      gassoc_macro_set (self, key, word, policy);                                                \
  }

/**
 * GASSOC_DEFINE_PRIVATE:
 * @prefix: the first part of the function's name
 * @Type: a structure
 * @clear: a function that frees what a `Type *` holds, but not the structure; or %NULL
 *
 * Defines `Type *prefix_get_private (gpointer owner)`, which gives each owner a structure of its
 * own, zeroed on first use and freed when the owner is finalized. It is not listed, and
 * gassoc_remove_all() leaves it. Put `static` before the macro to keep the function in one file.
 *
 * |[<!-- language="C" -->
 * GASSOC_DEFINE_PRIVATE (item, ItemState, item_state_clear)
 * ]|
 *
 * Since: 1.1
 */
#define GASSOC_DEFINE_PRIVATE(prefix, Type, clear)                                                 \
  Type *prefix##_get_private (gpointer self);                                                      \
  static gpointer prefix##_private_new (GObject *owner G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) \
  {                                                                                                \
    return g_new0 (Type, 1);                                                                       \
  }                                                                                                \
  static void prefix##_private_free (gpointer data)                                                \
  {                                                                                                \
    void (*clear_func) (Type *) = clear;                                                           \
    if (clear_func != NULL)                                                                        \
      clear_func ((Type *) data);                                                                  \
    g_free (data);                                                                                 \
  }                                                                                                \
  GASSOC_PRIVATE_DEFINE_GETTER (prefix##_get_private, gpointer, Type *,                            \
                                gassoc_macro_new_private_key (#Type, prefix##_private_free),       \
                                gassoc_ensure (self, key, prefix##_private_new, NULL))

/**
 * GASSOC_DEFINE_KEY:
 * @name: the key's label, without quotes
 * @prefix: the function's name, without `_key`
 * @type: the #GType of the key's values
 *
 * Defines `GassocKey *prefix_key (void)`, which returns the same key on every call, as
 * G_DEFINE_QUARK() does for a quark. Put `static` before it to keep the key in one file.
 *
 * |[<!-- language="C" -->
 * static GASSOC_DEFINE_KEY (position, position, G_TYPE_INT);
 * ]|
 *
 * Since: 1.0
 */
#define GASSOC_DEFINE_KEY(name, prefix, type)                             \
  GassocKey *prefix##_key (void)                                          \
  {                                                                       \
    static GassocKey *gassoc_key;                                         \
    GASSOC_PRIVATE_RETURN_KEY (gassoc_key, gassoc_key_new (#name, type)); \
  }

/**
 * GASSOC_DEFINE_POINTER_KEY:
 * @name: the key's label, without quotes
 * @prefix: the function's name, without `_key`
 * @copy: the function that copies a value, or %NULL
 * @free: the function that frees a value, or %NULL
 *
 * As GASSOC_DEFINE_KEY(), for a key made by gassoc_key_new_pointer().
 *
 * |[<!-- language="C" -->
 * static GASSOC_DEFINE_POINTER_KEY (pattern, pattern, g_pattern_spec_copy, g_pattern_spec_free);
 * ]|
 *
 * Since: 1.0
 */
#define GASSOC_DEFINE_POINTER_KEY(name, prefix, copy, free)                                        \
  GassocKey *prefix##_key (void)                                                                   \
  {                                                                                                \
    static GassocKey *gassoc_key;                                                                  \
    GASSOC_PRIVATE_RETURN_KEY (gassoc_key,                                                         \
                               gassoc_key_new_pointer (#name, (GBoxedCopyFunc) (GCallback) (copy), \
                                                       (GDestroyNotify) (GCallback) (free)));      \
  }

/**
 * GASSOC_DEFINE_RESOURCE_KEY:
 * @name: the key's label, without quotes
 * @prefix: the function's name, without `_key`
 * @release: the function that ends and frees a value
 *
 * As GASSOC_DEFINE_KEY(), for a key made by gassoc_key_new_resource().
 *
 * |[<!-- language="C" -->
 * static GASSOC_DEFINE_RESOURCE_KEY (timer, timer, stop_source);
 * ]|
 *
 * Since: 1.1
 */
#define GASSOC_DEFINE_RESOURCE_KEY(name, prefix, release)                                     \
  GassocKey *prefix##_key (void)                                                              \
  {                                                                                           \
    static GassocKey *gassoc_key;                                                             \
    GASSOC_PRIVATE_RETURN_KEY (                                                               \
        gassoc_key, gassoc_key_new_resource (#name, (GDestroyNotify) (GCallback) (release))); \
  }

/**
 * GASSOC_DEFINE_CATEGORY:
 * @TypeName: the name of the marker type, in camel case
 * @type_name: the same in lower case, with underscores
 * @name: the category's name, a string
 * @target: the #GType to extend
 *
 * Defines a category. The block that follows the macro adds the members to `category`. The category
 * is installed once, on first use, and a failure is a critical. It can never be uninstalled, and
 * its module stays loaded. These are its uses:
 *
 * - a call of `void type_name_ensure (void)`;
 * - a call of an accessor from GASSOC_DEFINE_ACCESSORS();
 * - an object of the marker type, `GType type_name_get_type (void)`, in a `.ui` file.
 *
 * |[<!-- language="C" -->
 * GASSOC_DEFINE_CATEGORY (AppZooming, app_zooming, "app", G_TYPE_MENU_ITEM)
 * {
 *   gassoc_category_add_with_default (category, "app-zoom", G_TYPE_INT, GASSOC_POLICY_ASSIGN, 100);
 * }
 * ]|
 *
 * Since: 1.0
 */
#define GASSOC_DEFINE_CATEGORY(TypeName, type_name, name, target)                                  \
  G_BEGIN_DECLS                                                                                    \
  GType type_name##_get_type (void);                                                               \
  void type_name##_ensure (void);                                                                  \
  G_END_DECLS                                                                                      \
  static void type_name##_add_members (GassocCategory *category);                                  \
  __attribute__ ((constructor)) static void type_name##_keep_loaded (void)                         \
  {                                                                                                \
    gassoc_macro_keep_loaded (type_name##_add_members);                                            \
  }                                                                                                \
  G_GNUC_UNUSED static inline GType type_name##_get_target (void) { return (target); }             \
  static void type_name##_class_init (gpointer klass G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)   \
  {                                                                                                \
    gassoc_category_define (name, type_name##_get_target (), type_name##_add_members);             \
  }                                                                                                \
  GType type_name##_get_type (void)                                                                \
  {                                                                                                \
    static gsize type;                                                                             \
    if (g_once_init_enter (&type))                                                                 \
      g_once_init_leave (&type, gassoc_macro_register_marker (#TypeName, type_name##_class_init)); \
    return type;                                                                                   \
  }                                                                                                \
  void type_name##_ensure (void)                                                                   \
  {                                                                                                \
    g_type_class_unref (g_type_class_ref (type_name##_get_type ()));                               \
  }                                                                                                \
  static void type_name##_add_members (GassocCategory *category)

/**
 * GASSOC_DECLARE_ACCESSORS:
 * @type_name: as given to GASSOC_DEFINE_CATEGORY()
 * @member: the last part of the functions' names
 * @OwnerType: the C type of the owner, such as `GtkWidget *`
 * @ValueType: the C type of the value, such as `const char *`
 *
 * Declares, in a header, the functions that GASSOC_DEFINE_ACCESSORS() defines.
 *
 * |[<!-- language="C" -->
 * GASSOC_DECLARE_ACCESSORS (app_zooming, zoom, GMenuItem *, int)
 * ]|
 *
 * Since: 1.1
 */
#define GASSOC_DECLARE_ACCESSORS(type_name, member, OwnerType, ValueType) \
  G_BEGIN_DECLS                                                           \
  ValueType type_name##_get_##member (OwnerType self);                    \
  void type_name##_set_##member (OwnerType self, ValueType value);        \
  G_END_DECLS

/**
 * GASSOC_DEFINE_ACCESSORS:
 * @type_name: as given to GASSOC_DEFINE_CATEGORY(), earlier in the file
 * @member: the last part of the functions' names
 * @property: the name of a stored property of the category, a string
 * @OwnerType: the C type of the owner, such as `GtkWidget *`
 * @ValueType: the C type of the value, such as `const char *`
 * @accessor: `string`, `object`, `boxed`, `boolean`, `int`, `uint`, `int64`, `uint64`, `float`,
 *   `double`, `enum` or `flags`; or `pointer`, for anything that is passed by pointer
 *
 * Defines the typed getter `type_name_get_member` and setter `type_name_set_member` of a stored
 * property. The getter returns a borrowed value. Either installs the category if need be. If there
 * is no such property, or @ValueType or @accessor does not fit it, each call is a critical.
 *
 * |[<!-- language="C" -->
 * GASSOC_DEFINE_ACCESSORS (app_zooming, zoom, "app-zoom", GMenuItem *, int, int)
 * ]|
 *
 * Since: 1.0
 */
#define GASSOC_DEFINE_ACCESSORS(type_name, member, property, OwnerType, ValueType, accessor) \
  GASSOC_DECLARE_ACCESSORS (type_name, member, OwnerType, ValueType)                         \
  GASSOC_PRIVATE_DEFINE_GETTER (                                                             \
      type_name##_get_##member, OwnerType, ValueType,                                        \
      (type_name##_ensure (),                                                                \
       gassoc_macro_find_key (type_name##_get_target (), property, #accessor,                \
                              GASSOC_PRIVATE_C_TYPE (ValueType))),                           \
      GASSOC_PRIVATE_GET_##accessor (self, key))                                             \
  static GassocKey *type_name##_##member##_key (void)                                        \
  {                                                                                          \
    return gassoc_key_of_##type_name##_get_##member ();                                      \
  }                                                                                          \
  void type_name##_set_##member (OwnerType self, ValueType value)                            \
  {                                                                                          \
    GassocKey *key = type_name##_##member##_key ();                                          \
    if (G_LIKELY (key != NULL))                                                              \
      GASSOC_PRIVATE_SET_##accessor (self, key, value);                                      \
  }
