/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-kind-private.h"
#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/base/gassoc-error-private.h"
#include "gassoc/base/gassoc-type-table-private.h"
#include "gassoc/storage/gassoc-storage-private.h"

#include <gassoc/gassoc-key.h>

/* How a higher layer takes part in a key's reads and writes. A key with hooks has one policy, NULL
 * is a value for it, and its owners are objects only. Each hook but `changed` may be NULL. */
typedef struct _GassocKeyHooks GassocKeyHooks;
struct _GassocKeyHooks
{
  /* Before a value is stored. The second may fill in a zeroed @replacement, to be written instead. */
  gboolean (*check) (GassocKeyHooks *self, GassocBits value, GError **error);
  void (*coerce) (GassocKeyHooks *self, GObject *owner, GassocBits value, GValue *replacement);

  /* Makes what the slot is to hold for a weak value. */
  GassocWeakLink *(*link_weakly) (GassocKeyHooks *self, GObject *owner, GObject *value);

  /* After each write but a dispose's, whether or not the value differs. @old lasts through the
   * call, and @new until foreign code runs. A hold of 0 stands for no value. */
  void (*changed) (GassocKeyHooks *self, GObject *owner, GassocHeld old, GassocHeld new);

  /* For an owner that has no value: returns the slot to read instead, or NULL for the default. */
  GassocSlot *(*fallback) (GassocKeyHooks *self, GObject *owner);
};

/* Constant once the key can be used, but for the atomic fields and the table. */
struct _GassocKey
{
  gconstpointer home; /* first in every version: it tells the copies of gassoc in a process apart */
  guint id;           /* not 0, and spread as a hash would be */
  guint8 is_hidden;   /* not listed, and not removed with the rest */
  guint8 goes_at_dispose;
  guint8 shows_values; /* the hooks pass values on to users, and do not just compare them */
  atomic_bool is_retired;

  /* The key's accessor if a shortcut may read or write it, and else NULL. */
  _Atomic (const GassocKind *) quick_read;
  const GassocKind *quick_write;

  GassocBits fallback;               /* what a read gives when nothing is stored */
  _Atomic (GassocSubtypes *) owners; /* of G_TYPE_NONE until a key with hooks is opened */
  GassocValueType values;
  GassocKeyHooks *hooks;
  GassocPolicy policy;
  guint serial;
  const char *name;             /* interned */
  GassocTypeTable class_values; /* see gassoc-class-value.c */
};

/* What the layer for scripts knows of a type of theirs. */
typedef struct
{
  const char *objection; /* why no key can have it */
  gboolean goes_at_dispose;
} GassocTypeAdvice;

typedef GassocTypeAdvice (*GassocTypeAdviser) (GType type);

void gassoc_key_set_adviser (GassocTypeAdviser adviser);
const char *gassoc_key_type_objection (GType type);

GassocKey *
gassoc_key_new_hidden (const char *name, GType type, GBoxedCopyFunc copy, GDestroyNotify free);
GassocKey *gassoc_key_new_with_hooks (const char *name,
                                      const GValue *fallback,
                                      GassocPolicy policy,
                                      GassocKeyHooks *hooks);
void gassoc_key_open (GassocKey *key, GType owner_type);
void gassoc_key_retire (GassocKey *key);
GassocKey *gassoc_key_from_id (guint id);
gboolean gassoc_key_refuse (GassocKey *key, GError **error, const char *format, ...)
    G_GNUC_PRINTF (3, 4) GASSOC_COLD;

static inline gboolean
gassoc_key_is_ours (GassocKey *key)
{
  return key->home == gassoc_kinds;
}

/* Initialises an out argument for @key. If that is NULL or not ours, it holds a NULL pointer. */
static inline void
gassoc_key_init_value (GassocKey *key, GValue *value)
{
  if (G_UNLIKELY (key == NULL || !gassoc_key_is_ours (key)))
    gassoc_value_init_out (value, G_TYPE_POINTER);
  else if (key->values.kind->is_scalar)
    *value = (GValue) { .g_type = key->values.type }; /* all that g_value_init() would do */
  else
    gassoc_value_init_out (value, gassoc_value_type_get_gvalue_type (&key->values));
}

static inline GassocHeld
gassoc_key_get_none (GassocKey *key)
{
  return (GassocHeld) { key->fallback, 0 };
}

/* Whether a value held so is released when its owner is disposed. */
static inline gboolean
gassoc_key_releases_at_dispose (GassocKey *key, guint hold)
{
  return (hold & (GASSOC_HOLD_OWNED | GASSOC_HOLD_WEAK)) == GASSOC_HOLD_OWNED &&
         key->goes_at_dispose;
}
