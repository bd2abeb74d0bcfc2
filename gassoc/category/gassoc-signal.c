/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-callback-private.h"
#include "gassoc-marshal-private.h"
#include "gassoc-signature-private.h"

#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/base/gassoc-index-private.h"
#include "gassoc/base/gassoc-name-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <gassoc/gassoc-signal.h>

/**
 * SECTION:gassoc-signal
 * @title: Signals
 * @short_description: Signals for existing types
 *
 * An injected signal is a real one: connect to it and emit it by name, as with any other.
 *
 * On an interface, each topmost implementor gets a signal of its own, since a class cannot declare
 * a signal that one of its interfaces has. So look its id up on the object's type.
 *
 * |[<!-- language="C" -->
 * gassoc_category_add_signal (category, "app-open", G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED,
 *                             G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
 * gassoc_category_set_default_handler (category, "app-open", handler);
 * ]|
 */

#define RUN_STAGES (G_SIGNAL_RUN_FIRST | G_SIGNAL_RUN_LAST | G_SIGNAL_RUN_CLEANUP)

typedef struct _Emitter Emitter;

typedef struct
{
  GassocMember member;
  GSignalFlags flags;
  GassocSignature signature;
  GassocCallback default_handler; /* its data is a closure */
  GassocCallback accumulator;
} Signal;

/* A signal as GLib has it, for good. This is its class closure and its accumulator's data, and
 * passes both on to the member that has the signal now, or had it last. */
struct _Emitter
{
  GClosure closure;
  _Atomic (Signal *) member;
};

static GassocIndex emitters_by_id;

/* An accumulator runs right after the class closure, even if that had no handler to call. This is
 * then the value that it is given, and must pass over. */
static thread_local const GValue *unset_result;

static void
run_default_handler (GClosure *closure,
                     GValue *result,
                     guint n_values,
                     const GValue *values,
                     gpointer hint,
                     gpointer marshal_data G_GNUC_UNUSED)
{
  Signal *self = ((Emitter *) closure)->member;
  GassocCallback *handler = &self->default_handler;
  gboolean runs = handler->data != NULL && gassoc_callback_enter (self->member.category, handler);

  if (runs)
    {
      g_closure_invoke (handler->data, result, n_values, values, hint);
      gassoc_callback_leave (self->member.category, handler);
    }

  unset_result = runs ? NULL : result;
}

static gboolean
accumulate (GSignalInvocationHint *hint, GValue *total, const GValue *returned, gpointer emitter)
{
  Signal *self = ((Emitter *) emitter)->member;
  GassocCallback *accumulator = &self->accumulator;
  GType type = G_VALUE_TYPE (total);
  g_autofree char *cause = NULL;
  gboolean proceeds = TRUE;

  if (g_steal_pointer (&unset_result) == returned)
    return TRUE;

  if (accumulator->function != NULL && gassoc_callback_enter (self->member.category, accumulator))
    {
      proceeds =
          ((GSignalAccumulator) accumulator->function) (hint, total, returned, accumulator->data);
      gassoc_callback_leave (self->member.category, accumulator);
    }
  else if (!(hint->run_type & G_SIGNAL_RUN_CLEANUP))
    g_value_copy (returned, total);

  if (G_VALUE_TYPE (total) != type && !gassoc_value_restore_type (total, type, &cause))
    gassoc_fail (GASSOC_CRITICAL, GASSOC_ERROR_REFUSED,
                 "The accumulator of the signal '%s' gave a wrong result: %s", self->member.name,
                 cause);

  return proceeds;
}

static GSignalFlags
get_flags (Signal *self)
{
  return self->flags & RUN_STAGES ? self->flags : self->flags | G_SIGNAL_RUN_LAST;
}

/* The signal @id has the name of @self. That is fine only if @type can take it over. */
static gboolean
check_namesake (Signal *self, guint id, GType type, GError **error)
{
  Emitter *emitter = gassoc_index_lookup (&emitters_by_id, id);
  Signal *other = emitter != NULL ? emitter->member : NULL;
  GSignalQuery query;

  g_signal_query (id, &query);

  if (other == NULL)
    return gassoc_fail (error, GASSOC_ERROR_CLASH, "%s has it already", g_type_name (query.itype));
  if (other->member.category->state == GASSOC_CATEGORY_INSTALLED)
    return gassoc_member_fail_held (&other->member, query.itype, error);
  if (query.itype != type)
    return gassoc_fail (
        error, GASSOC_ERROR_CLASH,
        "%s has it already, since GLib cannot remove an uninstalled category's signal",
        g_type_name (query.itype));

  return (get_flags (other) == get_flags (self) &&
          gassoc_signature_equal (&other->signature, &self->signature)) ||
         gassoc_fail (
             error, GASSOC_ERROR_CLASH,
             "an uninstalled category gave it to %s with another signature or other flags, "
             "and GLib cannot remove a signal",
             g_type_name (type));
}

static gboolean
signal_check (GassocMember *member, GError **error)
{
  Signal *self = (Signal *) member;
  g_autofree char *objection = gassoc_signature_objection (&self->signature);
  guint id = g_signal_lookup (member->name, member->category->target);

  if (objection != NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "%s", objection);
  if (self->flags & ~G_SIGNAL_FLAGS_MASK)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "0x%x are not flags of a signal",
                        self->flags & ~G_SIGNAL_FLAGS_MASK);
  if (self->accumulator.function != NULL && self->signature.return_type == G_TYPE_NONE)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER,
                        "it has an accumulator, but no return value");

  return id == 0 || check_namesake (self, id, member->category->target, error);
}

typedef struct
{
  const char *name;
  guint found;
} Search;

static gboolean
search_type (GType type, gpointer data)
{
  Search *search = data;

  if (search->found == 0)
    search->found = g_signal_lookup (search->name, type);

  return search->found == 0;
}

static gboolean
signal_check_class (GassocMember *member, GObjectClass *klass, GError **error)
{
  Search search = { member->name, 0 };

  gassoc_type_walk (G_OBJECT_CLASS_TYPE (klass), search_type, &search);

  return search.found == 0 ||
         check_namesake ((Signal *) member, search.found, G_OBJECT_CLASS_TYPE (klass), error);
}

/* NULL leaves it to GLib, which has faster ways for common signatures. */
static GSignalCMarshaller
choose_marshaller (const GassocSignature *signature)
{
  gboolean is_needed = gassoc_marshal_is_needed_for (signature->return_type);

  for (guint i = 0; i < signature->n_params; i++)
    is_needed = is_needed || gassoc_marshal_is_needed_for (signature->param_types[i]);

  return is_needed ? gassoc_marshal : NULL;
}

static void
signal_apply_class (GassocMember *member, GObjectClass *klass)
{
  Signal *self = (Signal *) member;
  const GassocSignature *signature = &self->signature;
  GType type = G_OBJECT_CLASS_TYPE (klass);
  Emitter *emitter = gassoc_index_lookup (&emitters_by_id, g_signal_lookup (member->name, type));
  gboolean has_result = signature->return_type != G_TYPE_NONE;

  if (emitter != NULL)
    {
      emitter->member = self;
      return;
    }

  emitter = (Emitter *) g_closure_new_simple (sizeof *emitter, NULL);
  emitter->member = self;
  g_closure_set_marshal (&emitter->closure, run_default_handler);
  gassoc_index_insert (&emitters_by_id,
                       g_signal_newv (member->name, type, get_flags (self), &emitter->closure,
                                      has_result ? accumulate : NULL, has_result ? emitter : NULL,
                                      choose_marshaller (signature), signature->return_type,
                                      signature->n_params, signature->param_types),
                       emitter);
}

static void
signal_clear (GassocMember *member)
{
  g_free (((Signal *) member)->signature.param_types);
}

static const GassocMemberClass signal_class = {
  .kind = GASSOC_MEMBER_SIGNAL,
  .noun = "signal",
  .has_prefix = TRUE,
  .check = signal_check,
  .check_class = signal_check_class,
  .apply_class = signal_apply_class,
  .clear = signal_clear,
};

/**
 * gassoc_category_add_signalv: (rename-to gassoc_category_add_signal)
 * @self: a category that is not installed
 * @name: the signal's name
 * @flags: its flags; %G_SIGNAL_RUN_LAST is assumed if they name no stage
 * @return_type: the type that handlers return, or %G_TYPE_NONE
 * @n_params: the number of parameters after the instance
 * @param_types: (array length=n_params) (nullable): their types
 *
 * As gassoc_category_add_signal(), with the types in an array.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_signalv (GassocCategory *self,
                             const char *name,
                             GSignalFlags flags,
                             GType return_type,
                             guint n_params,
                             const GType *param_types)
{
  Signal *signal;

  g_return_if_fail (name != NULL);
  g_return_if_fail (n_params == 0 || param_types != NULL);

  if (!gassoc_category_check_open (self))
    return;

  signal =
      gassoc_category_add_member (self, &signal_class, gassoc_name_intern (name), sizeof *signal);
  signal->flags = flags;
  signal->signature = gassoc_signature_new (return_type, n_params, param_types);
}

/**
 * gassoc_category_add_signal:
 * @self: a category that is not installed
 * @name: the signal's name
 * @flags: its flags; %G_SIGNAL_RUN_LAST is assumed if they name no stage
 * @return_type: the type that handlers return, or %G_TYPE_NONE
 * @n_params: the number of parameters after the instance
 * @...: their types
 *
 * Adds a signal. With %G_SIGNAL_DETAILED it takes details.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_signal (GassocCategory *self,
                            const char *name,
                            GSignalFlags flags,
                            GType return_type,
                            guint n_params,
                            ...)
{
  g_autofree GType *types = NULL;
  va_list args;

  va_start (args, n_params);
  types = gassoc_signature_collect (n_params, args);
  va_end (args);

  gassoc_category_add_signalv (self, name, flags, return_type, n_params, types);
}

/**
 * gassoc_category_set_default_handler:
 * @self: a category that is not installed
 * @name: the name of a signal that has been added to it
 * @handler: (transfer none): the handler, such as from g_cclosure_new(); a floating reference is
 *   sunk
 *
 * Gives a signal its class closure, which runs in the stage that the signal's flags name.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_set_default_handler (GassocCategory *self, const char *name, GClosure *handler)
{
  Signal *signal = gassoc_category_amend_member (self, GASSOC_MEMBER_SIGNAL, name);

  gassoc_callback_set_closure (self, signal != NULL ? &signal->default_handler : NULL, handler);
}

/**
 * gassoc_category_set_accumulator: (skip)
 * @self: a category that is not installed
 * @name: the name of a signal that has been added to it, and has a return value
 * @accumulator: (scope notified) (closure user_data) (destroy destroy): combines what handlers
 *   return
 * @user_data: data for @accumulator
 * @destroy: (nullable): frees @user_data when the category is uninstalled, or dropped unused
 *
 * Gives a signal an accumulator, such as g_signal_accumulator_true_handled().
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_set_accumulator (GassocCategory *self,
                                 const char *name,
                                 GSignalAccumulator accumulator,
                                 gpointer user_data,
                                 GDestroyNotify destroy)
{
  Signal *signal = gassoc_category_amend_member (self, GASSOC_MEMBER_SIGNAL, name);

  gassoc_callback_set (self, signal != NULL ? &signal->accumulator : NULL, G_CALLBACK (accumulator),
                       user_data, destroy);
}
