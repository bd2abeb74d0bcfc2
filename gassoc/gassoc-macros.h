/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-property.h>
#include <gassoc/gassoc-scalar.h>
#include <string.h>

/* The parts that the public macros are made of. Nothing here is for direct use. */

/* Is @value, but does not compile unless that has the type of @model. */
#ifdef __cplusplus
#define GASSOC_PRIVATE_LIKE(model, value) (static_cast<__typeof__ (model)> (value))
#else
#define GASSOC_PRIVATE_LIKE(model, value) \
  (__extension__ _Generic ((value), __typeof__ (model): (value)))
#endif

/* The body of a function that returns one key for good, which it keeps in @cache. Racing first
 * callers each evaluate @make and all get the winner's key: a g_once here could deadlock against
 * GType's class lock. */
#define GASSOC_PRIVATE_RETURN_KEY(cache, make)                                       \
  if (G_UNLIKELY (g_atomic_pointer_get (&cache) == NULL))                            \
    (void) g_atomic_pointer_compare_and_exchange (&cache, (GassocKey *) NULL, make); \
  return (GassocKey *) g_atomic_pointer_get (&cache)

/* Defines a @getter that returns @read, an expression of `self` and `key`, and a function
 * `gassoc_key_of_<getter>` for that key. If @make gives no key, the getter returns zero. Its first
 * call is a function apart, so that the rest need no stack frame. */
#define GASSOC_PRIVATE_DEFINE_GETTER(getter, OwnerType, ValueType, make, read)             \
  static GassocKey *gassoc_cache_of_##getter;                                              \
  static GassocKey *gassoc_key_of_##getter (void)                                          \
  {                                                                                        \
    GASSOC_PRIVATE_RETURN_KEY (gassoc_cache_of_##getter, make);                            \
  }                                                                                        \
  __attribute__ ((cold, noinline)) static ValueType gassoc_first_##getter (OwnerType self) \
  {                                                                                        \
    GassocKey *key = gassoc_key_of_##getter ();                                            \
    return key != NULL ? (ValueType) read : (ValueType) 0;                                 \
  }                                                                                        \
  ValueType getter (OwnerType self)                                                        \
  {                                                                                        \
    GassocKey *key = (GassocKey *) g_atomic_pointer_get (&gassoc_cache_of_##getter);       \
    return G_LIKELY (key != NULL) ? (ValueType) read : gassoc_first_##getter (self);       \
  }

/* What the compiler knows of a C type. */
#define GASSOC_PRIVATE_C_TYPE(Type) #Type, sizeof (Type), __builtin_classify_type ((Type) 0)

#define GASSOC_PRIVATE_GET_string gassoc_get
#define GASSOC_PRIVATE_GET_object gassoc_get
#define GASSOC_PRIVATE_GET_boxed gassoc_get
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
#define GASSOC_PRIVATE_SET_string GASSOC_PRIVATE_SET_pointer
#define GASSOC_PRIVATE_SET_object GASSOC_PRIVATE_SET_pointer
#define GASSOC_PRIVATE_SET_boxed GASSOC_PRIVATE_SET_pointer
#define GASSOC_PRIVATE_SET_boolean gassoc_set_boolean
#define GASSOC_PRIVATE_SET_int gassoc_set_int
#define GASSOC_PRIVATE_SET_uint gassoc_set_uint
#define GASSOC_PRIVATE_SET_int64 gassoc_set_int64
#define GASSOC_PRIVATE_SET_uint64 gassoc_set_uint64
#define GASSOC_PRIVATE_SET_float gassoc_set_float
#define GASSOC_PRIVATE_SET_double gassoc_set_double
#define GASSOC_PRIVATE_SET_enum gassoc_set_enum
#define GASSOC_PRIVATE_SET_flags gassoc_set_flags

#ifndef __GI_SCANNER__
G_BEGIN_DECLS

/* For the macros alone. Those that return a key return NULL after a critical. */
GASSOC_API
GassocKey *gassoc_macro_new_key (const char *name,
                                 GType type,
                                 GassocPolicy policy,
                                 const char *c_type,
                                 gsize size,
                                 int type_class);
GASSOC_API
GassocKey *gassoc_macro_new_private_key (const char *name, GDestroyNotify free);
GASSOC_API
GassocKey *gassoc_macro_find_key (GType target,
                                  const char *property,
                                  const char *accessor,
                                  const char *c_type,
                                  gsize size,
                                  int type_class);
GASSOC_API
GType gassoc_macro_register_marker (const char *name, GClassInitFunc class_init);
GASSOC_API
void gassoc_macro_keep_loaded (GassocCategoryFunc add_members);

G_END_DECLS
#endif
