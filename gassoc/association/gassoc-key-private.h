/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/base/gassoc-bits-private.h"
#include "gassoc/base/gassoc-subtypes-private.h"
#include "gassoc/base/gassoc-type-table-private.h"

#include <gassoc/gassoc-key.h>

/* How the values of a type are copied and freed. */
typedef enum
{
  GASSOC_KIND_NONE, /* the type has no values */
  GASSOC_KIND_SCALAR,
  GASSOC_KIND_POINTER,
  GASSOC_KIND_STRING,
  GASSOC_KIND_OBJECT,
  GASSOC_KIND_BOXED,
  GASSOC_KIND_VARIANT,
  GASSOC_KIND_PARAM,
  GASSOC_KIND_CUSTOM, /* another library's fundamental type, kept in an allocated GValue */
} GassocKind;

/* Constant once the key is handed out, but for the atomic fields and the tables. */
struct _GassocKey
{
  guint id;
  GassocKind kind;
  GType accessor;      /* G_TYPE_POINTER for the pointer calls, or a scalar's fundamental type */
  GassocBits fallback; /* what a read gives when nothing is stored */
  GType type;
  GParamSpec *pspec;   /* if the key is a property's: it validates, and writes notify */
  GBoxedCopyFunc copy; /* NULL for a boxed type, whose functions GLib keeps */
  GDestroyNotify free;
  GassocPolicy policy;    /* the only one allowed, if the key is a property's */
  gboolean holds_objects; /* GObjects or Python's: those that dispose releases */

  GassocSubtypes *values;            /* if they are objects or param specs */
  _Atomic (GassocSubtypes *) owners; /* of G_TYPE_NONE while the key's property is not installed */

  GassocTypeTable pspecs;       /* the pspec to notify, by the owner's type */
  GassocTypeTable class_values; /* see gassoc-class-value.c */
  gboolean is_hidden;           /* gassoc's own: not listed, and not removed with the rest */
  char *name;
};

GassocKind gassoc_kind_of (GType type);
const char *gassoc_key_type_objection (GType type);
GassocKey *gassoc_key_new_hidden (const char *name, GType type);
GassocKey *gassoc_key_new_for_property (GParamSpec *pspec, GassocPolicy policy);
GassocKey *gassoc_key_from_id (guint id);
gboolean gassoc_key_refuse (GassocKey *key, GError **error, const char *format, ...)
    G_GNUC_PRINTF (3, 4) __attribute__ ((cold));

static inline gboolean
gassoc_key_can_copy (GassocKey *key)
{
  return key->copy != NULL || key->kind == GASSOC_KIND_BOXED;
}

/* What @value holds, for a key that is not a scalar's. */
static inline gconstpointer
gassoc_key_peek_pointer (GassocKey *key, const GValue *value)
{
  /* The general call looks the type up. */
  if (key->kind == GASSOC_KIND_STRING)
    return g_value_get_string (value);
  if (key->kind == GASSOC_KIND_OBJECT)
    return g_value_get_object (value);
  if (key->kind != GASSOC_KIND_CUSTOM)
    return g_value_peek_pointer (value);

  return key->pspec == NULL && g_value_fits_pointer (value) && g_value_peek_pointer (value) == NULL
             ? NULL
             : value;
}
