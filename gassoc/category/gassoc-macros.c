/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the definition macros call, chiefly to find out whether a C type fits a key. */

#include "gassoc-stored-private.h"

#include "gassoc/association/gassoc-check-private.h"
#include "gassoc/association/gassoc-policy-private.h"
#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/base/gassoc-platform-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <gassoc/gassoc-macros.h>

typedef struct
{
  const char *name;
  gsize size;
  int type_class;
} CType;

static gboolean
is_pointer (const CType *c_type)
{
  return c_type->type_class == GASSOC_TYPE_CLASS_POINTER;
}

static gboolean
is_real (const CType *c_type)
{
  return c_type->type_class == GASSOC_TYPE_CLASS_REAL;
}

/* For `const GFile *`, "GFile". Returns NULL for a type that is not spelled as a plain pointer. */
static char *
get_pointee (const CType *c_type)
{
  const char *star = strchr (c_type->name, '*');
  g_auto (GStrv) words = g_strsplit_set (c_type->name, " *", 0);
  const char *name = NULL;

  if (star == NULL || strchr (star + 1, '*') != NULL)
    return NULL;

  for (char **word = words; *word != NULL; word++)
    if (**word != '\0' && !g_str_equal (*word, "const"))
      name = *word;

  return g_strdup (name);
}

/* The name is all that is known of what a pointer points to, so an unknown one passes. */
static gboolean
pointee_fits (const CType *c_type, const GassocValueType *values)
{
  g_autofree char *pointee = get_pointee (c_type);
  GType type;

  if (pointee == NULL || g_str_equal (pointee, "void") || values->kind == GASSOC_KIND (pointer))
    return TRUE;
  if (g_str_has_suffix (pointee, "char") || values->kind == GASSOC_KIND (string))
    return g_str_has_suffix (pointee, "char") && values->kind == GASSOC_KIND (string);

  type = g_type_from_name (pointee);

  return type == G_TYPE_INVALID || g_type_is_a (type, values->type) ||
         g_type_is_a (values->type, type) ||
         (gassoc_kind_of (type) == values->kind &&
          (G_TYPE_IS_INTERFACE (type) || G_TYPE_IS_INTERFACE (values->type)));
}

/* Whether a C type is of the right sort, whatever its size. */
static gboolean
sort_fits (const CType *c_type, const GassocValueType *values)
{
  const GassocKind *kind = values->kind;

  if (kind->is_scalar)
    return !is_pointer (c_type) &&
           is_real (c_type) == (kind == GASSOC_KIND (float) || kind == GASSOC_KIND (double));

  return is_pointer (c_type) && pointee_fits (c_type, values) &&
         g_type_value_table_peek (gassoc_value_type_get_gvalue_type (values))->value_peek_pointer !=
             NULL;
}

static gboolean
accepts (GParamSpec *pspec, gint64 number)
{
  g_auto (GValue) given = G_VALUE_INIT;
  g_auto (GValue) value = G_VALUE_INIT;
  g_autofree char *cause = NULL;

  g_value_set_int64 (g_value_init (&given, G_TYPE_INT64), number);

  return gassoc_convert (&given, g_value_init (&value, pspec->value_type), &cause) &&
         !g_param_value_validate (pspec, &value);
}

/* A narrow integer will do for a property whose range is narrow too. A wide one would be cut. */
static gboolean
range_fits (const CType *c_type, GassocKey *key, GParamSpec *pspec)
{
  gint64 span;

  if (c_type->size >= key->values.kind->size)
    return c_type->size == key->values.kind->size || is_real (c_type);

  span = G_GINT64_CONSTANT (1) << (8 * c_type->size);

  return !is_real (c_type) && !accepts (pspec, span) && !accepts (pspec, -span / 2 - 1);
}

static GassocKey *
refuse_c_type (GassocKey *key, const CType *c_type)
{
  gassoc_key_refuse (key, GASSOC_CRITICAL, "the C type '%s' does not fit its type %s", c_type->name,
                     g_type_name (key->values.type));
  return NULL;
}

GassocKey *
gassoc_macro_new_key (const char *name,
                      GType type,
                      GassocPolicy policy,
                      const char *c_type,
                      gsize size,
                      int type_class)
{
  const CType described = { c_type, size, type_class };
  GassocKey *key = gassoc_key_new (name, type);
  const char *objection;

  if (key == NULL)
    return NULL;
  if (size != key->values.kind->size || !sort_fits (&described, &key->values))
    return refuse_c_type (key, &described);

  objection = gassoc_hold_objection (gassoc_hold_of (policy), &key->values, TRUE);
  if (objection != NULL)
    {
      gassoc_refuse_policy (key, policy, objection, GASSOC_CRITICAL);
      return NULL;
    }

  key->policy = policy;
  return key;
}

GassocKey *
gassoc_macro_new_private_key (const char *name, GDestroyNotify free)
{
  return gassoc_key_new_hidden (name, G_TYPE_POINTER, NULL, free);
}

static gboolean
accessor_fits (const char *accessor, const GassocKind *kind)
{
  if (kind->accessor != GASSOC_KIND (pointer))
    return kind->getter != NULL && g_str_equal (kind->getter + strlen ("gassoc_get_"), accessor);

  return g_str_equal (accessor, "pointer") ||
         (g_str_equal (accessor, "string") && kind == GASSOC_KIND (string)) ||
         (g_str_equal (accessor, "object") && kind == GASSOC_KIND (object)) ||
         (g_str_equal (accessor, "boxed") &&
          (kind == GASSOC_KIND (boxed) || kind == GASSOC_KIND (variant)));
}

GassocKey *
gassoc_macro_find_key (GType target,
                       const char *property,
                       const char *accessor,
                       const char *c_type,
                       gsize size,
                       int type_class)
{
  const CType described = { c_type, size, type_class };
  GassocKey *key = gassoc_find_key (target, property);

  if (key == NULL)
    gassoc_fail (GASSOC_CRITICAL, GASSOC_ERROR_REFUSED,
                 "The accessors of '%s' do nothing, since %s has no stored property of that name",
                 property, gassoc_type_label (target));
  else if (!accessor_fits (accessor, key->values.kind))
    gassoc_key_refuse (key, GASSOC_CRITICAL, "the accessor '%s' does not fit its type %s", accessor,
                       g_type_name (key->values.type));
  else if (!sort_fits (&described, &key->values) ||
           !range_fits (&described, key, ((GassocStored *) key->hooks)->pspec))
    refuse_c_type (key, &described);
  else
    return key;

  return NULL;
}

/* Two modules may each have compiled in the same category. The second then uses the first's. */
GType
gassoc_macro_register_marker (const char *name, GClassInitFunc class_init)
{
  static GMutex lock;
  GType taken;
  GType type;

  g_mutex_lock (&lock);
  type = taken = g_type_from_name (name);
  if (taken == G_TYPE_INVALID)
    type = g_type_register_static_simple (G_TYPE_OBJECT, name, sizeof (GObjectClass), class_init,
                                          sizeof (GObject), NULL, G_TYPE_FLAG_FINAL);
  g_mutex_unlock (&lock);

  if (taken != G_TYPE_INVALID)
    gassoc_fail (GASSOC_CRITICAL, GASSOC_ERROR_CLASH,
                 "The marker type %s exists already, so this module's category is not installed: "
                 "is GASSOC_DEFINE_CATEGORY() compiled into two modules?",
                 name);

  /* GLib has reported a name that it refuses, and 0 would make the caller wait for ever. */
  return type != G_TYPE_INVALID ? type : G_TYPE_OBJECT;
}

/* As the module is loaded. Later the caller would have the class lock, and could not wait for the
 * loader's. */
void
gassoc_macro_keep_loaded (GassocCategoryFunc add_members)
{
  gassoc_keep_function_loaded (add_members);
}
