/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Calling a script's closure with an object, at a time when its runtime can take the call. */

#include "gassoc-call-private.h"

#include "gassoc-runtimes-private.h"

#include "gassoc/base/gassoc-error-private.h"
#include "gassoc/base/gassoc-instance-private.h"
#include "gassoc/storage/gassoc-storage-private.h"

#define MAX_ARGS 2

/* It holds objects weakly, since gjs aborts if one gains a reference while it is collected. */
typedef struct
{
  GClosure *closure;
  GassocWeakLink *object;
  guint n_args;
  GValue args[MAX_ARGS];
  GassocWeakLink *links[MAX_ARGS];
} Postponed;

/* While a script's constructor runs, a callback would make a second wrapper of the new object. Then
 * PyGObject loses attributes and gjs leaks the object, so calls wait for the constructor's end. */
typedef struct _Constructor Constructor;
struct _Constructor
{
  GType type;
  GQueue waiting;
  Constructor *outer;
};

static thread_local Constructor *constructor;

gboolean
gassoc_call_is_possible (GClosure *closure)
{
  return !gassoc_gjs_owns (closure) || (gassoc_gjs_is_here () && !gassoc_gjs_is_collecting ());
}

/* Passes @object and then @args. If the call is not possible, @result stays as it is. */
void
gassoc_call (GClosure *closure, GObject *object, guint n_args, const GValue *args, GValue *result)
{
  GValue values[1 + MAX_ARGS] = { G_VALUE_INIT };
  gboolean is_floating = g_object_is_floating (object);

  g_assert (n_args <= MAX_ARGS);

  if (!gassoc_call_is_possible (closure))
    {
      if (!gassoc_gjs_is_here ())
        gassoc_fail (GASSOC_CRITICAL, GASSOC_ERROR_REFUSED,
                     "A member of %s is JavaScript's, and cannot be used from another thread",
                     G_OBJECT_TYPE_NAME (object));
      return;
    }

  g_value_init_from_instance (&values[0], object);
  for (guint i = 0; i < n_args; i++)
    {
      values[1 + i] = args[i]; /* borrowed */
      gassoc_value_disarm_null (&values[1 + i]);
    }

  /* A new wrapper would take over a floating reference, which belongs to the object's maker. */
  if (is_floating)
    g_object_ref_sink (object);
  g_closure_invoke (closure, result, 1 + n_args, values, NULL);
  if (is_floating)
    g_object_force_floating (object);

  g_value_unset (&values[0]);
}

static gboolean
run_postponed (gpointer data)
{
  Postponed *self = data;
  g_autoptr (GObject) object = gassoc_weak_link_dup (self->object);

  for (guint i = 0; i < self->n_args; i++)
    if (self->links[i] != NULL)
      {
        g_value_take_object (&self->args[i], gassoc_weak_link_dup (self->links[i]));
        gassoc_weak_link_release (self->links[i]);
      }

  if (object != NULL)
    gassoc_call (self->closure, object, self->n_args, self->args, NULL);

  for (guint i = 0; i < self->n_args; i++)
    g_value_unset (&self->args[i]);
  gassoc_weak_link_release (self->object);
  g_closure_unref (self->closure);
  g_free (self);

  return G_SOURCE_REMOVE;
}

/* As gassoc_call(), but a call that is not possible now is made from the main loop, if @object and
 * the closure last until then. One for an object that a script is constructing is made after that. */
void
gassoc_call_when_possible (GClosure *closure, GObject *object, guint n_args, const GValue *args)
{
  gboolean is_new = constructor != NULL && constructor->type == G_OBJECT_TYPE (object);
  Postponed *postponed;

  if (gassoc_object_is_finalizing (object))
    return;

  if (!is_new && gassoc_call_is_possible (closure))
    {
      gassoc_call (closure, object, n_args, args, NULL);
      return;
    }

  postponed = g_new0 (Postponed, 1);
  postponed->closure = g_closure_ref (closure);
  postponed->object = gassoc_weak_link_new (object);
  postponed->n_args = n_args;

  for (guint i = 0; i < n_args; i++)
    {
      g_value_init (&postponed->args[i], G_VALUE_TYPE (&args[i]));
      if (G_VALUE_HOLDS_OBJECT (&args[i]) && g_value_get_object (&args[i]) != NULL)
        postponed->links[i] = gassoc_weak_link_new (g_value_get_object (&args[i]));
      else
        g_value_copy (&args[i], &postponed->args[i]);
    }

  if (gassoc_call_is_possible (closure))
    g_queue_push_tail (&constructor->waiting, postponed);
  else
    g_idle_add_full (G_PRIORITY_DEFAULT, run_postponed, postponed, NULL);
}

void
gassoc_call_enter_constructor (GType type)
{
  Constructor entered = { type, G_QUEUE_INIT, constructor };

  constructor = g_memdup2 (&entered, sizeof entered);
}

void
gassoc_call_leave_constructor (void)
{
  g_autofree Constructor *left = constructor;

  g_return_if_fail (left != NULL);

  constructor = left->outer;
  while (left->waiting.length > 0)
    run_postponed (g_queue_pop_head (&left->waiting));
}

/* Lets go of a closure, and cancels its postponed calls. */
void
gassoc_call_release (gpointer closure)
{
  if (gassoc_gjs_owns (closure))
    g_closure_invalidate (closure);
  g_closure_unref (closure);
}
