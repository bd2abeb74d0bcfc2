/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Releasing a value runs foreign code, which may release more. That happens at once, except where
 * it would harm; there it is queued for a caller further up the same stack. */

#include "gassoc-release-private.h"

typedef struct
{
  GFunc release;
  gpointer value;
  gpointer data;
} Release;

typedef struct
{
  guint depth;
  guint n_weak_gets;
  GQueue queue;
} ThreadState;

static _Thread_local ThreadState thread_state;

static gboolean
must_queue (const ThreadState *state)
{
  return state->depth >= GASSOC_RELEASE_MAX_DEPTH || state->n_weak_gets > 0;
}

G_GNUC_NO_INLINE static void
drain (ThreadState *state)
{
  state->depth++;
  while (state->queue.length > 0)
    {
      g_autofree Release *queued = g_queue_pop_head (&state->queue);

      queued->release (queued->value, queued->data);
    }
  state->depth--;
}

G_GNUC_NO_INLINE static void
enqueue (ThreadState *state, GFunc release, gpointer value, gpointer data)
{
  g_queue_push_tail (&state->queue,
                     g_memdup2 (&(Release){ release, value, data }, sizeof (Release)));
}

G_ALWAYS_INLINE static inline void
call (GFunc release, gpointer value, gpointer data)
{
  ThreadState *state = &thread_state;

  if (G_UNLIKELY (must_queue (state)))
    {
      enqueue (state, release, value, data);
      return;
    }

  state->depth++;
  release (value, data);
  state->depth--;

  if (G_UNLIKELY (state->queue.length > 0))
    drain (state);
}

/* Calls @release, unless a long chain of owners would overflow the stack. */
void
gassoc_release_call (GFunc release, gpointer value, gpointer data)
{
  call (release, value, data);
}

static void
unref (gpointer object, gpointer data G_GNUC_UNUSED)
{
  g_object_unref (object);
}

void
gassoc_release_object (GObject *object)
{
  call (unref, object, NULL);
}

/* g_weak_ref_get(). GLib 2.74 runs a toggle notification from there under the lock that all
 * GWeakRefs share, and a handler that set one, or finalized an object that has one, would hang. */
gpointer
gassoc_release_guarded_weak_get (GWeakRef *ref)
{
  ThreadState *state = &thread_state;
  gpointer object;

  state->n_weak_gets++;
  object = g_weak_ref_get (ref);
  state->n_weak_gets--;

  if (G_UNLIKELY (state->queue.length > 0) && !must_queue (state))
    drain (state);

  return object;
}

gboolean
gassoc_release_is_in_weak_get (void)
{
  return thread_state.n_weak_gets > 0;
}
