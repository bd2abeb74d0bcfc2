/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-kind-private.h"

#include "gassoc/base/gassoc-instance-private.h"
#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <string.h>

#define DEFINE_SCALAR(fundamental, name, CType, min, max)        \
  static GassocBits name##_peek (const GValue *value)            \
  {                                                              \
    return gassoc_bits_from_##name (g_value_get_##name (value)); \
  }                                                              \
  static void name##_take (GValue *value, GassocBits bits)       \
  {                                                              \
    g_value_set_##name (value, bits.v_##name);                   \
  }

GASSOC_SCALAR_TYPES (DEFINE_SCALAR)

/* These are compared as numbers, so that 0.0 equals -0.0. */

static gboolean
float_equal (GassocBits a, GassocBits b)
{
  return a.v_float == b.v_float;
}

static gboolean
double_equal (GassocBits a, GassocBits b)
{
  return a.v_double == b.v_double;
}

static GassocBits
gtype_peek (const GValue *value)
{
  return gassoc_bits_from_pointer (GSIZE_TO_POINTER (g_value_get_gtype (value)));
}

static void
gtype_take (GValue *value, GassocBits bits)
{
  g_value_set_gtype (value, GPOINTER_TO_SIZE (bits.pointer));
}

/* A script's wrapper may own a floating reference. So one that comes in a GValue is made a full one,
 * which a write does not use up, just as with a native property. */
static GParamSpec *
get_param (const GValue *value)
{
  GParamSpec *param = g_value_get_param (value);

  if (param != NULL && gassoc_param_spec_is_floating (param))
    g_param_spec_ref_sink (param);

  return param;
}

/* Defines the operations of a kind that is passed by pointer, from expressions in `value` and
 * `type`, and from the functions of its GValue. */
#define DEFINE_POINTER(name, copy, release, get, take)                                    \
  static gpointer name##_copy (gpointer value, const GassocValueType *type G_GNUC_UNUSED) \
  {                                                                                       \
    return copy;                                                                          \
  }                                                                                       \
  static void name##_release (gpointer value, const GassocValueType *type G_GNUC_UNUSED)  \
  {                                                                                       \
    release;                                                                              \
  }                                                                                       \
  static GassocBits name##_peek (const GValue *value)                                     \
  {                                                                                       \
    return gassoc_bits_from_pointer (get (value));                                        \
  }                                                                                       \
  static void name##_take (GValue *value, GassocBits bits) { take (value, bits.pointer); }

static void
take_custom (GValue *value, GValue *owned)
{
  if (owned == NULL)
    return;

  g_value_copy (owned, value);
  g_boxed_free (G_TYPE_VALUE, owned);
}

/* clang-format off */
DEFINE_POINTER (pointer, type->copy (value), if (type->free != NULL) type->free (value),
                g_value_get_pointer, g_value_set_pointer)
DEFINE_POINTER (string, g_strdup (value), g_free (value),
                g_value_get_string, g_value_take_string)
DEFINE_POINTER (object, g_object_ref (value), g_object_unref (value),
                g_value_get_object, g_value_take_object)
DEFINE_POINTER (boxed, g_boxed_copy (type->type, value), g_boxed_free (type->type, value),
                g_value_get_boxed, g_value_take_boxed)
DEFINE_POINTER (variant, g_variant_ref (value), g_variant_unref (value),
                g_value_get_variant, g_value_take_variant)
DEFINE_POINTER (param, g_param_spec_ref (value), g_param_spec_unref (value),
                get_param, g_value_take_param)
DEFINE_POINTER (custom, g_boxed_copy (G_TYPE_VALUE, value), g_boxed_free (G_TYPE_VALUE, value),
                (gconstpointer), take_custom)
/* clang-format on */

static gboolean
string_equal (GassocBits a, GassocBits b)
{
  if (a.pointer == NULL || b.pointer == NULL)
    return a.pointer == b.pointer;

  return strcmp (a.pointer, b.pointer) == 0;
}

static gboolean
object_is_instance (gconstpointer value)
{
  return G_IS_OBJECT (value);
}

static gpointer
object_retain (gpointer value, const GassocValueType *type G_GNUC_UNUSED)
{
  return gassoc_object_retain (value);
}

/* Even the same boxed value may have other contents by now. */
static gboolean
boxed_equal (GassocBits a, GassocBits b)
{
  return a.pointer == NULL && b.pointer == NULL;
}

static gboolean
variant_is_floating (gpointer value)
{
  return g_variant_is_floating (value);
}

static gpointer
variant_retain (gpointer value, const GassocValueType *type G_GNUC_UNUSED)
{
  return g_variant_ref_sink (value);
}

static gboolean
variant_equal (GassocBits a, GassocBits b)
{
  if (a.pointer == NULL || b.pointer == NULL)
    return a.pointer == b.pointer;

  return g_variant_equal (a.pointer, b.pointer);
}

static gboolean
param_is_instance (gconstpointer value)
{
  return G_IS_PARAM_SPEC (value);
}

static gpointer
param_retain (gpointer value, const GassocValueType *type G_GNUC_UNUSED)
{
  return g_param_spec_ref_sink (value);
}

#define SCALAR_ROW(type, name, CType, ...)                                                \
  [GASSOC_KIND_##name] = { GASSOC_KIND (name),  "gassoc_get_" #name, type,                \
                           sizeof (CType),      .is_scalar = TRUE,   .peek = name##_peek, \
                           .take = name##_take, __VA_ARGS__ },
#define INTEGER_ROW(type, name, CType, min, max) SCALAR_ROW (type, name, CType, .is_bitwise = TRUE)

#define POINTER_ROW(type, name, ...)                                                              \
  [GASSOC_KIND_##name] = { GASSOC_KIND (pointer), "gassoc_get",        type,                      \
                           sizeof (gpointer),     .copy = name##_copy, .release = name##_release, \
                           .peek = name##_peek,   .take = name##_take, __VA_ARGS__ },

/* clang-format off */
const GassocKind gassoc_kinds[GASSOC_N_KINDS] = {
  GASSOC_INTEGER_TYPES (INTEGER_ROW)
  SCALAR_ROW (G_TYPE_BOOLEAN, boolean, gboolean, .is_bitwise = TRUE)
  SCALAR_ROW (G_TYPE_FLOAT, float, float, .equal = float_equal)
  SCALAR_ROW (G_TYPE_DOUBLE, double, double, .equal = double_equal)
  [GASSOC_KIND_gtype] = { GASSOC_KIND (gtype), NULL, G_TYPE_INVALID, sizeof (GType),
                          .is_scalar = TRUE, .is_bitwise = TRUE, .peek = gtype_peek,
                          .take = gtype_take },

  POINTER_ROW (G_TYPE_POINTER, pointer, .retain = pointer_copy, .is_bitwise = TRUE)
  POINTER_ROW (G_TYPE_STRING, string, .retain = string_copy, .equal = string_equal,
               .is_inert = TRUE)
  POINTER_ROW (G_TYPE_OBJECT, object, .retain = object_retain, .is_bitwise = TRUE,
               .is_instance = object_is_instance, .is_floating = g_object_is_floating, .takes_copier = TRUE)
  POINTER_ROW (G_TYPE_BOXED, boxed, .retain = boxed_copy, .equal = boxed_equal,
               .takes_copier = TRUE)
  POINTER_ROW (G_TYPE_VARIANT, variant, .retain = variant_retain, .equal = variant_equal,
               .is_floating = variant_is_floating, .takes_copier = TRUE)
  POINTER_ROW (G_TYPE_PARAM, param, .retain = param_retain, .is_bitwise = TRUE,
               .is_instance = param_is_instance, .is_floating = gassoc_param_spec_is_floating,
               .takes_copier = TRUE)

  /* Only a GParamSpec could compare these. */
  [GASSOC_KIND_custom] = { GASSOC_KIND (custom), NULL, G_TYPE_INVALID, sizeof (gpointer),
                           .retain = custom_copy, .copy = custom_copy, .release = custom_release,
                           .peek = custom_peek, .take = custom_take },
};
/* clang-format on */

/* Returns NULL if @type has no values. It may load a plug-in's type, so call it under no lock. */
const GassocKind *
gassoc_kind_of (GType type)
{
  gboolean has_values = gassoc_type_has_values (type);

  if (type == G_TYPE_GTYPE)
    return GASSOC_KIND (gtype);
  if (gassoc_type_is_interface (type))
    return GASSOC_KIND (object);
  if (!has_values)
    return NULL;

  for (const GassocKind *kind = gassoc_kinds; kind < GASSOC_KIND (custom); kind++)
    if (kind->fundamental == G_TYPE_FUNDAMENTAL (type))
      return kind;

  return GASSOC_KIND (custom);
}

/* @type must have values. As gassoc_kind_of(), call it under no lock. */
GassocValueType
gassoc_value_type_new (GType type)
{
  GassocValueType self = { .kind = gassoc_kind_of (type), .type = type };

  g_assert (self.kind != NULL);

  if (self.kind->is_instance != NULL)
    self.instances = gassoc_subtypes_of (type);

  return self;
}

/* An interface that does not require GObject is no value type, though its keys hold objects. */
GType
gassoc_value_type_get_gvalue_type (const GassocValueType *self)
{
  if (self->kind == GASSOC_KIND (object) && !G_TYPE_IS_VALUE_TYPE (self->type))
    return G_TYPE_OBJECT;

  return self->type;
}

/* Initialises @value, which is zeroed, with a copy of a value. A variant must not be floating. */
void
gassoc_value_type_fill (const GassocValueType *self, GassocBits borrowed, GValue *value)
{
  if (gassoc_value_type_is_owned (self) && borrowed.pointer != NULL)
    borrowed.pointer = self->kind->copy (borrowed.pointer, self);

  self->kind->take (g_value_init (value, gassoc_value_type_get_gvalue_type (self)), borrowed);
}
