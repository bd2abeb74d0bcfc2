/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The hooks through which a stored property takes part in the writes of its key. */

#include "gassoc-stored-private.h"

#include "gassoc-dependency-private.h"
#include "gassoc-pspec-private.h"
#include "gassoc-watch-private.h"

#include "gassoc/association/gassoc-policy-private.h"
#include "gassoc/association/gassoc-read-private.h"
#include "gassoc/base/gassoc-instance-private.h"

#include <gassoc/gassoc-property.h>

static _Atomic (GassocChangeWrapper) change_wrapper;

static gboolean
check_fully (GassocStored *self, GassocBits bits, GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_auto (GValue) validated = G_VALUE_INIT;
  g_autofree char *contents = NULL;

  gassoc_value_type_fill (&self->key->values, bits, &value);
  g_value_copy (&value, g_value_init (&validated, G_VALUE_TYPE (&value)));
  if (!g_param_value_validate (self->pspec, &validated))
    return TRUE;

  contents = g_strdup_value_contents (&value);
  return gassoc_key_refuse (self->key, error, "the value %s is invalid or out of range", contents);
}

static gboolean
check (GassocKeyHooks *hooks, GassocBits bits, GError **error)
{
  GassocStored *self = (GassocStored *) hooks;
  const GassocValueType *values = &self->key->values;
  GParamSpecClass *klass = G_PARAM_SPEC_GET_CLASS (self->pspec);

  /* Shortcut, for "set by key". A scalar's GValue needs no more initialising than its type. */
  if (values->kind->is_scalar && klass->value_is_valid != NULL)
    {
      GValue value = { .g_type = values->type };

      values->kind->take (&value, bits);
      if (G_LIKELY (klass->value_is_valid (self->pspec, &value)))
        return TRUE;
    }

  return check_fully (self, bits, error);
}

/* Whether @pspec may refuse a value that is of its type. */
static gboolean
is_choosy (GParamSpec *pspec)
{
  GType type = G_PARAM_SPEC_TYPE (pspec);
  const GParamSpecInt *number = (GParamSpecInt *) pspec;
  const GParamSpecString *string = (GParamSpecString *) pspec;

  if (type == G_TYPE_PARAM_INT)
    return number->minimum > G_MININT || number->maximum < G_MAXINT;
  if (type == G_TYPE_PARAM_STRING)
    return string->cset_first != NULL || string->cset_nth != NULL || string->null_fold_if_empty ||
           string->ensure_non_null;

  return type != G_TYPE_PARAM_OBJECT && type != G_TYPE_PARAM_PARAM &&
         type != G_TYPE_PARAM_BOOLEAN && G_PARAM_SPEC_GET_CLASS (pspec)->value_validate != NULL;
}

GASSOC_INLINE gboolean
bits_are_equal (GassocStored *self, GassocBits a, GassocBits b)
{
  const GassocKind *kind = self->key->values.kind;

  if (G_LIKELY (kind->is_bitwise))
    return a.word == b.word;
  if (G_UNLIKELY (kind->equal == NULL))
    return g_param_values_cmp (self->pspec, a.pointer, b.pointer) == 0;

  return kind->equal (a, b);
}

/* A weak value that has died differs from everything, since users last knew it alive. */
G_GNUC_NO_INLINE static gboolean
weak_values_are_equal (GassocHeld old, GassocHeld new)
{
  gpointer object = gassoc_held_borrow (old).pointer;

  return (object != NULL || !(old.hold & GASSOC_HOLD_WEAK)) &&
         object == gassoc_held_borrow (new).pointer;
}

GASSOC_INLINE gboolean
are_equal (GassocStored *self, GassocHeld old, GassocHeld new)
{
  if (G_UNLIKELY ((old.hold | new.hold) & GASSOC_HOLD_WEAK))
    return weak_values_are_equal (old, new);

  return bits_are_equal (self, old.bits, new.bits);
}

gboolean
gassoc_stored_are_equal (GassocStored *self, GassocHeld old, GassocHeld new)
{
  return are_equal (self, old, new);
}

static void
coerce (GassocKeyHooks *hooks, GObject *owner, GassocBits bits, GValue *replacement)
{
  GassocStored *self = (GassocStored *) hooks;
  GassocCategory *category = self->injected->member.category;
  const GassocValueType *values = &self->key->values;
  GType type;

  if (!gassoc_callback_enter (category, &self->coercion))
    return;

  gassoc_value_type_fill (values, bits, replacement);
  type = G_VALUE_TYPE (replacement);
  ((GassocCoerceFunc) self->coercion.function) (owner, replacement, self->coercion.data);
  gassoc_callback_leave (category, &self->coercion);

  /* A result that does not fit has had its critical, and the value is written as it came. */
  if ((G_VALUE_TYPE (replacement) != type &&
       !gassoc_pspec_restore_value (self->pspec, "coercion", replacement, type)) ||
      bits_are_equal (self, bits, values->kind->peek (replacement)))
    g_value_unset (replacement);
}

static GassocWeakLink *
link_weakly (GassocKeyHooks *hooks, GObject *owner, GObject *value)
{
  return gassoc_watch_new (owner, ((GassocStored *) hooks)->key, value);
}

static void
copy_to_value (GassocKey *key, GassocHeld held, GValue *value)
{
  gassoc_key_init_value (key, value);
  key->values.kind->take (
      value, gassoc_value_type_is_owned (&key->values) ? gassoc_held_dup (key, held) : held.bits);
}

/* Runs the change callback, if there is one. */
void
gassoc_stored_call_back (GassocStored *self, GObject *owner, GassocHeld old, GassocHeld new)
{
  GassocCategory *category = self->injected->member.category;
  const GassocCallback *callback = &self->on_changed;
  GValue old_value;
  GValue new_value;

  if (callback->function == NULL || !gassoc_callback_enter (category, callback))
    return;

  copy_to_value (self->key, new, &new_value);
  copy_to_value (self->key, old, &old_value);
  ((GassocChangedFunc) callback->function) (owner, &old_value, &new_value, callback->data);
  gassoc_callback_leave (category, callback);

  if (gassoc_value_type_is_owned (&self->key->values))
    {
      g_value_unset (&old_value);
      g_value_unset (&new_value);
    }
}

GASSOC_INLINE gboolean
is_news (GassocStored *self, GObject *owner, GassocHeld old, GassocHeld new)
{
  return !are_equal (self, old, new) && !gassoc_object_is_finalizing (owner);
}

static void
notify (GassocKeyHooks *hooks, GObject *owner, GassocHeld old, GassocHeld new)
{
  GassocStored *self = (GassocStored *) hooks;

  if (is_news (self, owner, old, new))
    gassoc_injected_notify (self->injected, owner);
}

static void
call_back_and_notify (GassocKeyHooks *hooks, GObject *owner, GassocHeld old, GassocHeld new)
{
  GassocStored *self = (GassocStored *) hooks;

  if (!is_news (self, owner, old, new))
    return;

  g_object_ref (owner);
  gassoc_stored_call_back (self, owner, old, new);
  gassoc_injected_notify (self->injected, owner);
  g_object_unref (owner);
}

static void
call_wrapper (GassocKeyHooks *hooks, GObject *owner, GassocHeld old, GassocHeld new)
{
  GassocChangeWrapper wrapper = change_wrapper;
  GassocStored *self = (GassocStored *) hooks;

  if (wrapper != NULL)
    wrapper (self, owner, old, new);
  else
    self->changed (hooks, owner, old, new);
}

/* For each property whose values may refer to their owners, installed already or not. */
void
gassoc_stored_wrap_changes (GassocChangeWrapper wrapper)
{
  change_wrapper = wrapper;
}

GassocStored *
gassoc_stored_new (GassocInjected *injected, GassocPolicy policy)
{
  GassocStored *self = g_new0 (GassocStored, 1);
  GParamSpec *pspec = injected->pspec;

  self->hooks.check = is_choosy (pspec) ? check : NULL;
  self->hooks.link_weakly = link_weakly;
  self->hooks.changed = notify;
  self->pspec = g_param_spec_ref (pspec);
  self->injected = injected;
  self->key = gassoc_key_new_with_hooks (pspec->name, g_param_spec_get_default_value (pspec),
                                         policy, &self->hooks);

  return self;
}

/* At the install, when all has been said about the property. */
void
gassoc_stored_open (GassocStored *self)
{
  if (self->coercion.function != NULL)
    self->hooks.coerce = coerce;
  if (self->on_changed.function != NULL && self->inheritance == NULL)
    self->hooks.changed = call_back_and_notify;
  if (gassoc_key_releases_at_dispose (self->key, gassoc_hold_of (self->key->policy)))
    {
      self->changed = self->hooks.changed;
      self->hooks.changed = call_wrapper;
    }
  self->key->shows_values = self->on_changed.function != NULL || self->inheritance != NULL;

  gassoc_key_open (self->key, self->injected->member.category->target);
}
