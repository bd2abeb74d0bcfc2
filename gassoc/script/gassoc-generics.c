/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The C side of Vala's generic calls. Vala passes a type argument as its GType and its functions to
 * copy and free, and a value as a pointer. A number is in the pointer itself, unless it is nullable,
 * as each of 64 bits must be. Then it has a copy function, and is in a block of its own. */

#include "gassoc-default-private.h"

#include "gassoc/association/gassoc-key-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <gassoc/gassoc-association.h>
#include <gassoc/gassoc-class-value.h>
#include <gassoc/gassoc-script.h>
#include <string.h>

typedef struct
{
  GassocValueType values;
  GDestroyNotify free;
} Generic;

struct _gassoc_private_typed_key
{
  GassocKey *key;
  Generic generic;
  GassocPolicy policy;
};

typedef gassoc_private_typed_key TypedKey;

typedef struct
{
  Generic generic;
  GCallback function;
  gpointer data;
  GDestroyNotify destroy;
} Delegate;

/* Vala gives the type of a pointer to whatever has no GType. */
static gboolean
generic_init (Generic *self, const char *name, GType type, GDestroyNotify free)
{
  const GassocKind *kind = gassoc_kind_of (type);

  if (kind == NULL || kind == GASSOC_KIND (pointer))
    {
      gassoc_fail (GASSOC_CRITICAL, GASSOC_ERROR_REFUSED,
                   "The type argument of '%s' has no GType that a key can have", name);
      return FALSE;
    }

  *self = (Generic){ gassoc_value_type_new (type), free };
  return TRUE;
}

/* Initialises @value with a copy of @item. Returns NULL if that is a null number. */
static const GValue *
generic_pack (const Generic *self, gconstpointer item, GValue *value)
{
  const GassocKind *kind = self->values.kind;
  GassocBits bits = {};

  if (kind == GASSOC_KIND (custom))
    {
      g_value_set_instance (g_value_init (value, self->values.type), (gpointer) item);
      return value;
    }

  if (kind->is_scalar && self->free != NULL && item == NULL)
    return NULL;

  if (kind->is_scalar && self->free != NULL)
    memcpy (&bits, item, kind->size);
  else if (kind->size == sizeof (gint8))
    bits.v_schar = (gint8) GPOINTER_TO_INT (item);
  else if (kind->size == sizeof (int))
    bits.v_int = GPOINTER_TO_INT (item);
  else
    bits = gassoc_bits_from_pointer (item);

  gassoc_value_type_fill (&self->values, bits, value);
  return value;
}

/* Returns an owned item. */
static gpointer
generic_unpack (const Generic *self, const GValue *value)
{
  const GassocKind *kind = self->values.kind;
  GassocBits bits = kind->peek (value);
  GValue copy = G_VALUE_INIT;

  if (!kind->is_scalar)
    {
      /* The item takes over what the copy holds. */
      gassoc_value_type_fill (&self->values, bits, &copy);
      return g_value_peek_pointer (&copy);
    }

  if (self->free != NULL)
    return g_memdup2 (&bits, kind->size);
  if (kind->size == sizeof (gint8))
    return GINT_TO_POINTER (kind == GASSOC_KIND (schar) ? bits.v_schar : bits.v_uchar);
  if (kind->size == sizeof (int))
    return GINT_TO_POINTER (bits.v_int);
  return bits.pointer;
}

static void
generic_free (const Generic *self, gpointer item)
{
  if (self->free != NULL && item != NULL)
    self->free (item);
}

/* Sets @value from an owned @item, unless that is a null number. */
static void
generic_give (const Generic *self, gpointer item, GValue *value)
{
  GValue packed = G_VALUE_INIT;

  if (generic_pack (self, item, &packed) != NULL)
    {
      g_value_unset (value);
      *value = packed;
    }
  generic_free (self, item);
}

static TypedKey *
typed_key_new (GassocKey *key, const Generic *generic, GassocPolicy policy)
{
  TypedKey self = { key, *generic, policy };

  return g_atomic_rc_box_dup (sizeof self, &self);
}

TypedKey *
gassoc_private_typed_key_new (GType type,
                              GBoxedCopyFunc copy G_GNUC_UNUSED,
                              GDestroyNotify free,
                              const char *name,
                              GassocPolicy policy)
{
  Generic generic = {};
  GassocKey *key = generic_init (&generic, name, type, free) ? gassoc_key_new (name, type) : NULL;

  return typed_key_new (key, &generic, policy);
}

TypedKey *
gassoc_private_typed_key_intern (GType type,
                                 GBoxedCopyFunc copy G_GNUC_UNUSED,
                                 GDestroyNotify free,
                                 const char *name,
                                 GassocPolicy policy)
{
  Generic generic = {};
  GassocKey *key =
      generic_init (&generic, name, type, free) ? gassoc_key_intern (name, type) : NULL;

  return typed_key_new (key, &generic, policy);
}

/* It is NULL if the key was refused. */
GassocKey *
gassoc_private_typed_key_get_key (TypedKey *self)
{
  return self->key;
}

gpointer
gassoc_private_typed_key_get (TypedKey *self, GObject *object)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_return_val_if_fail (self->key != NULL, NULL);

  gassoc_get_value (object, self->key, &value);
  return generic_unpack (&self->generic, &value);
}

void
gassoc_private_typed_key_set (TypedKey *self, GObject *object, gconstpointer item)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_return_if_fail (self->key != NULL);

  gassoc_set_value (object, self->key, generic_pack (&self->generic, item, &value), self->policy);
}

gboolean
gassoc_private_typed_key_has (TypedKey *self, GObject *object)
{
  return gassoc_has (object, self->key);
}

gboolean
gassoc_private_typed_key_remove (TypedKey *self, GObject *object)
{
  return gassoc_remove (object, self->key);
}

TypedKey *
gassoc_private_add_stored (GassocCategory *self,
                           GType type,
                           GBoxedCopyFunc copy G_GNUC_UNUSED,
                           GDestroyNotify free,
                           const char *name,
                           gconstpointer default_item,
                           GassocPolicy policy)
{
  GassocPspecInfo info = { .name = name, .type = type, .flags = G_PARAM_READWRITE };
  g_auto (GValue) value = G_VALUE_INIT;
  Generic generic = {};

  if (!generic_init (&generic, name, type, free))
    return typed_key_new (NULL, &generic, policy);

  info.default_value = generic_pack (&generic, default_item, &value);
  return typed_key_new (gassoc_category_add_any (self, &info, policy), &generic, policy);
}

static Delegate *
delegate_new (const Generic *generic, GCallback function, gpointer data, GDestroyNotify destroy)
{
  Delegate self = { *generic, function, data, destroy };

  gassoc_keep_function_loaded (function);
  return g_memdup2 (&self, sizeof self);
}

static void
delegate_free (gpointer data)
{
  Delegate *self = data;

  if (self->destroy != NULL)
    self->destroy (self->data);
  g_free (self);
}

static void
run_getter (GObject *object, GValue *value, gpointer data)
{
  Delegate *self = data;
  gpointer (*get) (GObject *, gpointer) = (gpointer (*) (GObject *, gpointer)) self->function;

  generic_give (&self->generic, get (object, self->data), value);
}

static void
run_setter (GObject *object, const GValue *value, gpointer data)
{
  Delegate *self = data;
  gpointer item = generic_unpack (&self->generic, value);

  ((void (*) (GObject *, gpointer, gpointer)) self->function) (object, item, self->data);
  generic_free (&self->generic, item);
}

void
gassoc_private_add_computed (GassocCategory *self,
                             GType type,
                             GBoxedCopyFunc copy G_GNUC_UNUSED,
                             GDestroyNotify free,
                             const char *name,
                             gpointer get,
                             gpointer get_data,
                             GDestroyNotify get_destroy,
                             gpointer set,
                             gpointer set_data,
                             GDestroyNotify set_destroy)
{
  Generic generic = {};

  /* The install then fails too. */
  if (!generic_init (&generic, name, type, free))
    type = G_TYPE_INVALID;

  gassoc_category_add_getter (self, name, type, run_getter,
                              delegate_new (&generic, get, get_data, get_destroy), delegate_free);
  if (set != NULL)
    gassoc_category_add_setter (self, name, run_setter,
                                delegate_new (&generic, set, set_data, set_destroy), delegate_free);
}

static const char *
name_of (TypedKey *self)
{
  return self->key != NULL ? self->key->name : NULL;
}

static void
run_changed (GObject *object, const GValue *old_value, const GValue *new_value, gpointer data)
{
  Delegate *self = data;
  gpointer old_item = generic_unpack (&self->generic, old_value);
  gpointer new_item = generic_unpack (&self->generic, new_value);

  ((void (*) (GObject *, gpointer, gpointer, gpointer)) self->function) (object, old_item, new_item,
                                                                         self->data);
  generic_free (&self->generic, old_item);
  generic_free (&self->generic, new_item);
}

void
gassoc_private_watch (GassocCategory *self,
                      TypedKey *key,
                      gpointer func,
                      gpointer data,
                      GDestroyNotify destroy)
{
  gassoc_category_on_changed (self, name_of (key), run_changed,
                              delegate_new (&key->generic, func, data, destroy), delegate_free);
}

static void
run_coercion (GObject *object, GValue *value, gpointer data)
{
  Delegate *self = data;
  gpointer (*coerce) (GObject *, gpointer, gpointer) =
      (gpointer (*) (GObject *, gpointer, gpointer)) self->function;
  gpointer item = generic_unpack (&self->generic, value);

  generic_give (&self->generic, coerce (object, item, self->data), value);
  generic_free (&self->generic, item);
}

void
gassoc_private_coerce (GassocCategory *self,
                       TypedKey *key,
                       gpointer func,
                       gpointer data,
                       GDestroyNotify destroy)
{
  gassoc_category_set_coercion (self, name_of (key), run_coercion,
                                delegate_new (&key->generic, func, data, destroy), delegate_free);
}

/* For the writes through a key that is not generic. An object is checked by the write itself. */
static gboolean
check_type_argument (GassocKey *key, GType type, gconstpointer item)
{
  g_return_val_if_fail (key != NULL, FALSE);

  return item == NULL || type == key->values.type || type == G_TYPE_POINTER ||
         key->values.kind == GASSOC_KIND (pointer) ||
         (key->values.instances != NULL && gassoc_kind_of (type) == key->values.kind) ||
         gassoc_key_refuse (key, GASSOC_CRITICAL, "its type is %s, and the value's is %s",
                            g_type_name (key->values.type), gassoc_type_label (type));
}

void
gassoc_private_set (GType type,
                    GBoxedCopyFunc copy G_GNUC_UNUSED,
                    GDestroyNotify free G_GNUC_UNUSED,
                    GObject *object,
                    GassocKey *key,
                    gconstpointer item,
                    GassocPolicy policy)
{
  if (check_type_argument (key, type, item))
    gassoc_set (object, key, item, policy);
}

void
gassoc_private_type_set (GType type,
                         GBoxedCopyFunc copy G_GNUC_UNUSED,
                         GDestroyNotify free G_GNUC_UNUSED,
                         GType owner,
                         GassocKey *key,
                         gconstpointer item,
                         GassocPolicy policy)
{
  if (check_type_argument (key, type, item))
    gassoc_type_set (owner, key, item, policy);
}

gboolean
gassoc_private_compare_and_set (GType type,
                                GBoxedCopyFunc copy G_GNUC_UNUSED,
                                GDestroyNotify free G_GNUC_UNUSED,
                                GObject *object,
                                GassocKey *key,
                                gconstpointer expected,
                                gconstpointer item,
                                GassocPolicy policy)
{
  return check_type_argument (key, type, item != NULL ? item : expected) &&
         gassoc_compare_and_set (object, key, expected, item, policy);
}
