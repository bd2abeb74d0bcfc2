/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>
#include <stddef.h>

/* All that is particular to the compiler, the loader or the kernel. */

/* For refusals, and for code that should be small rather than fast. */
#define GASSOC_COLD __attribute__ ((cold))

/* For the steps of a read or a write that costs less than a call would. */
#define GASSOC_INLINE G_ALWAYS_INLINE static inline
#define GASSOC_UNROLL _Pragma ("GCC unroll 8")

/* GLib's own pass the condition through a variable, and GCC then often loses the hint. */
#undef G_LIKELY
#undef G_UNLIKELY
#define G_LIKELY(condition) (__builtin_expect (!!(condition), 1))
#define G_UNLIKELY(condition) (__builtin_expect (!!(condition), 0))

#define GASSOC_ASSUME(condition) ((condition) ? (void) 0 : unreachable ())

#define GASSOC_PREFETCH(address) __builtin_prefetch (address)

#define GASSOC_AT_LOAD __attribute__ ((constructor))
#define GASSOC_AT_EXIT __attribute__ ((destructor))

/* What GASSOC_PRIVATE_C_TYPE() gives as the class of such a type. */
#define GASSOC_TYPE_CLASS_POINTER __builtin_classify_type ((gpointer) NULL)
#define GASSOC_TYPE_CLASS_REAL __builtin_classify_type (0.0)

gpointer gassoc_find_library (const char *soname);
GCallback gassoc_find_function (gpointer library, const char *name);

void gassoc_keep_loaded (gconstpointer address);
void gassoc_keep_loaded_pause (void);
void gassoc_keep_loaded_resume (void);

#define gassoc_keep_function_loaded(function) \
  gassoc_keep_loaded ((gconstpointer) (guintptr) (function))

gpointer gassoc_pages_new (gsize size);
void gassoc_pages_give_back (gpointer start, gsize size);

void gassoc_fence_all_threads (void);
