/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-callback-private.h"
#include "gassoc-registry-private.h"
#include "gassoc-signature-private.h"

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
 */

#define RUN_STAGES (G_SIGNAL_RUN_FIRST | G_SIGNAL_RUN_LAST | G_SIGNAL_RUN_CLEANUP)

typedef struct
{
  GassocMember member;
  GSignalFlags flags;
  GassocSignature signature;
  GClosure *default_handler;
  GassocCallback accumulator;
} Signal;

static gboolean
fail_clash (GassocMember *member, guint id, GError **error)
{
  GSignalQuery query;

  g_signal_query (id, &query);

  for (GassocMember *other = gassoc_registry_find_members (member->name); other != NULL;
       other = other->next_installed)
    if (other->klass == member->klass && gassoc_type_is_root (query.itype, other->category->target))
      return gassoc_member_fail_held (other, query.itype, error);

  return gassoc_fail (error, GASSOC_ERROR_CLASH, "%s has it already", g_type_name (query.itype));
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

  return id == 0 || fail_clash (member, id, error);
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

  return search.found == 0 || fail_clash (member, search.found, error);
}

static void
signal_apply_class (GassocMember *member, GObjectClass *klass)
{
  Signal *self = (Signal *) member;
  GassocCallback *accumulator = &self->accumulator;

  g_signal_newv (member->name, G_OBJECT_CLASS_TYPE (klass),
                 self->flags & RUN_STAGES ? self->flags : self->flags | G_SIGNAL_RUN_LAST,
                 self->default_handler, (GSignalAccumulator) accumulator->function,
                 accumulator->function != NULL ? accumulator->data : NULL, NULL,
                 self->signature.return_type, self->signature.n_params,
                 self->signature.param_types);
}

static void
signal_clear (GassocMember *member)
{
  Signal *self = (Signal *) member;

  g_free (self->signature.param_types);
  g_clear_pointer (&self->default_handler, g_closure_unref);
  gassoc_callback_clear (&self->accumulator);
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
  g_autoptr (GClosure) held = gassoc_closure_hold (handler);
  Signal *signal = gassoc_category_amend_member (self, GASSOC_MEMBER_SIGNAL, "signal", name);

  if (signal != NULL)
    {
      g_clear_pointer (&signal->default_handler, g_closure_unref);
      signal->default_handler = g_steal_pointer (&held);
    }
}

/**
 * gassoc_category_set_accumulator: (skip)
 * @self: a category that is not installed
 * @name: the name of a signal that has been added to it, and has a return value
 * @accumulator: (scope notified) (closure user_data) (destroy destroy): combines what handlers
 *   return
 * @user_data: data for @accumulator
 * @destroy: (nullable): frees @user_data, if the category is dropped without being installed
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
  Signal *signal = gassoc_category_amend_member (self, GASSOC_MEMBER_SIGNAL, "signal", name);

  gassoc_callback_set (signal != NULL ? &signal->accumulator : NULL, G_CALLBACK (accumulator),
                       user_data, destroy);
}
