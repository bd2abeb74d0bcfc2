/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/base/gassoc-bits-private.h"
#include "gassoc/base/gassoc-subtypes-private.h"

typedef struct _GassocKind GassocKind;

/* All that is known of the values of one key. */
typedef struct
{
  const GassocKind *kind;
  GType type;
  GassocSubtypes *instances; /* if the values know their own type */
  GBoxedCopyFunc copy;       /* these two are the user's, for a bare pointer */
  GDestroyNotify free;
  gboolean is_resource; /* its release may use its owner, so it cannot be put off */
} GassocValueType;

/* How one kind of value is handled. A scalar has only the last three operations. */
struct _GassocKind
{
  const GassocKind *accessor; /* the kind whose public calls serve this one */
  const char *getter;         /* the name of one of those */
  GType fundamental;
  guint8 size; /* of the C type */
  guint8 is_scalar;
  guint8 takes_copier;
  guint8 is_bitwise; /* values are equal if their bits are, and there is no `equal` */
  guint8 is_inert;   /* copying and releasing run no foreign code */

  /* These take no NULL. The first two may be NULL themselves. */
  gboolean (*is_instance) (gconstpointer value);
  gboolean (*is_floating) (gpointer value);
  gpointer (*retain) (gpointer value, const GassocValueType *type); /* copy, or sink if floating */
  gpointer (*copy) (gpointer value, const GassocValueType *type);
  void (*release) (gpointer value, const GassocValueType *type);

  gboolean (*equal) (GassocBits a, GassocBits b);
  GassocBits (*peek) (const GValue *value);
  void (*take) (GValue *value, GassocBits owned);
};

typedef enum
{
#define ROW(fundamental, name, CType, min, max) GASSOC_KIND_##name,
  GASSOC_SCALAR_TYPES (ROW)
#undef ROW
      GASSOC_KIND_gtype,
  GASSOC_KIND_pointer,
  GASSOC_KIND_string,
  GASSOC_KIND_object,
  GASSOC_KIND_boxed,
  GASSOC_KIND_variant,
  GASSOC_KIND_param,
  GASSOC_KIND_custom, /* another library's fundamental type, kept in an allocated GValue */
  GASSOC_N_KINDS,
} GassocKindNumber;

extern G_GNUC_INTERNAL const GassocKind gassoc_kinds[GASSOC_N_KINDS];

#define GASSOC_KIND(name) (&gassoc_kinds[GASSOC_KIND_##name])

const GassocKind *gassoc_kind_of (GType type);
GassocValueType gassoc_value_type_new (GType type);
GType gassoc_value_type_get_gvalue_type (const GassocValueType *self);
void gassoc_value_type_fill (const GassocValueType *self, GassocBits borrowed, GValue *value);

/* Only a bare pointer may lack the means. */
static inline gboolean
gassoc_value_type_can_copy (const GassocValueType *self)
{
  return self->kind != GASSOC_KIND (pointer) || self->copy != NULL;
}

/* Whether a GValue of the type owns what it holds. */
static inline gboolean
gassoc_value_type_is_owned (const GassocValueType *self)
{
  return !self->kind->is_scalar && self->kind != GASSOC_KIND (pointer);
}

/* Whether @value, which is not NULL, is known to be of the type, or cannot be asked. */
static inline gboolean
gassoc_value_type_knows (const GassocValueType *self, gconstpointer value)
{
  return self->instances == NULL || gassoc_subtypes_know (self->instances, value);
}
