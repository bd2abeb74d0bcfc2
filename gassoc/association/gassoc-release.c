/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Releasing a value runs foreign code, which may release more. That happens at once, unless a long
 * chain of owners would overflow the stack; then it is queued for a caller further up. */

#include "gassoc-release-private.h"

#define MAX_DEPTH 32

typedef struct
{
  gpointer value;
  const GassocValueType *type;
} Release;

typedef struct
{
  guint depth;
  GQueue queue;
} ThreadState;

/* Not inline, or the compiler would look the address up again after each call. */
G_GNUC_NO_INLINE static ThreadState *
get_thread_state (void)
{
  static thread_local ThreadState state;

  return &state;
}

GASSOC_COLD static void
enqueue (ThreadState *state, gpointer value, const GassocValueType *type)
{
  g_queue_push_tail (&state->queue, g_memdup2 (&(Release){ value, type }, sizeof (Release)));
}

GASSOC_COLD static void
drain (ThreadState *state)
{
  while (state->queue.length > 0)
    {
      g_autofree Release *queued = g_queue_pop_head (&state->queue);

      queued->type->kind->release (queued->value, queued->type);
    }
}

void
gassoc_release_guarded (gpointer value, const GassocValueType *type)
{
  ThreadState *state = get_thread_state ();

  if (G_UNLIKELY (state->depth >= MAX_DEPTH) && !type->is_resource)
    {
      enqueue (state, value, type);
      return;
    }

  state->depth++;
  type->kind->release (value, type);
  if (G_UNLIKELY (state->queue.length > 0))
    drain (state);
  state->depth--;
}

/* For a weak value, or one that readers still share. */
void
gassoc_release_indirect (GassocKey *key, GassocHeld held)
{
  if ((held.hold & GASSOC_HOLD_SHARED) && !gassoc_slot_disown (key->id, held))
    return;

  if (held.hold & GASSOC_HOLD_WEAK)
    gassoc_weak_link_release (held.bits.pointer);
  else
    gassoc_release_guarded (held.bits.pointer, &key->values);
}
