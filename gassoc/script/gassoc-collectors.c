/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tells the scripts' collectors of values that may refer to their owners. The overrides see to a
 * plain key, but a property is also written through GObject, which they cannot watch.
 *
 * A collector puts an anchor in a slot at a time, and perhaps on a thread, that users do not choose.
 * That would break the promise of a NONATOMIC policy, so a script's object is held atomically. */

#include "gassoc-collectors-private.h"

#include "gassoc-anchor-private.h"
#include "gassoc-call-private.h"
#include "gassoc-runtimes-private.h"
#include "gassoc-window-private.h"

#include "gassoc/association/gassoc-policy-private.h"
#include "gassoc/association/gassoc-release-private.h"
#include "gassoc/category/gassoc-stored-private.h"

typedef enum
{
  OPEN_WINDOW = 1 << 0,
  EXPECT_WINDOW = 1 << 1,
  ASK_FOR_ANCHOR = 1 << 2,
} Tasks;

static _Atomic (GClosure *) python_opener;
static _Atomic (GClosure *) gjs_anchorer;

/* Only the thread that has just written a NONATOMIC value may do this. It spends the pin on @held. */
static void
make_atomic (GassocKey *key, GassocSlot *slot, GassocHeld held)
{
  GassocHeld atomic = { held.bits, held.hold | GASSOC_HOLD_ATOMIC };

  g_object_ref (held.bits.pointer);
  if (gassoc_slot_compare_exchange (slot, &held, TRUE, atomic))
    {
      gassoc_release (key, held);
      return;
    }

  gassoc_release_pin (key, slot, held);
  gassoc_release (key, atomic);
}

/* An object that no script has seen is left alone: a wrapper would put off its release. */
static Tasks
prepare_object (GObject *owner, GassocKey *key)
{
  GassocSlot *slot = gassoc_storage_lookup (owner, key->id);
  gboolean is_for_python = FALSE;
  gboolean is_for_gjs = FALSE;
  Tasks tasks = 0;
  GassocHeld held;

  if (slot == NULL)
    return 0;

  held = gassoc_slot_pin (slot);
  if (gassoc_key_releases_at_dispose (key, held.hold))
    {
      is_for_gjs = gjs_anchorer != NULL && gassoc_gjs_knows (held.bits.pointer);
      is_for_python = python_opener != NULL &&
                      (gassoc_python_knows (held.bits.pointer) || gassoc_python_knows (owner));
    }

  if ((is_for_python || is_for_gjs) && !(held.hold & GASSOC_HOLD_ATOMIC))
    make_atomic (key, slot, held);
  else
    gassoc_release_pin (key, slot, held);

  if (is_for_python && !gassoc_window_is_expected (owner))
    tasks |= EXPECT_WINDOW;
  if (is_for_gjs && !gassoc_anchor_is_hushed (owner, key))
    tasks |= ASK_FOR_ANCHOR;

  return tasks;
}

static Tasks
prepare (GObject *owner, GassocKey *key, GassocHeld new)
{
  if (new.hold == 0 || new.bits.pointer == NULL || gassoc_object_is_finalizing (owner))
    return 0;

  /* Shortcut, for gjs's "set an accessor, injected object": the writer will see to the anchor. */
  if (python_opener == NULL && (gassoc_hold_of (key->policy) & GASSOC_HOLD_ATOMIC) &&
      gassoc_anchor_is_hushed (owner, key))
    return 0;

  if (key->values.kind == GASSOC_KIND (object))
    return prepare_object (owner, key);

  return python_opener != NULL && !gassoc_window_is_open (owner) ? OPEN_WINDOW : 0;
}

/* Users hear of the change first, since an old value that is anchored may die once a script runs. */
static void
property_written (GassocStored *stored, GObject *owner, GassocHeld old, GassocHeld new)
{
  Tasks tasks = prepare (owner, stored->key, new);
  g_autoptr (GObject) kept = tasks != 0 ? g_object_ref (owner) : NULL;

  stored->changed (&stored->hooks, owner, old, new);

  if (tasks & OPEN_WINDOW)
    gassoc_call_when_possible (python_opener, kept, 0, NULL);
  if (tasks & EXPECT_WINDOW)
    gassoc_window_expect (kept);
  if ((tasks & ASK_FOR_ANCHOR) && !gassoc_gjs_has_let_go (kept))
    gassoc_anchor_ask (gjs_anchorer, kept, stored->key);
}

/* @open_window gets an owner that has a Python value and no window. */
void
gassoc_collectors_add_python (GClosure *open_window)
{
  python_opener = gassoc_closure_hold (open_window);
  gassoc_stored_wrap_changes (property_written);
}

/* @anchor gets an owner and a key, whose value it is to anchor. */
void
gassoc_collectors_add_gjs (GClosure *anchor)
{
  gjs_anchorer = gassoc_closure_hold (anchor);
  gassoc_stored_wrap_changes (property_written);
}

/* Returns the policy for a script's write. A property takes only its own, and is seen to above. */
GassocPolicy
gassoc_collectors_adjust_policy (GassocKey *key, GassocPolicy policy)
{
  if (key->values.kind != GASSOC_KIND (object) || key->hooks != NULL ||
      (python_opener == NULL && gjs_anchorer == NULL))
    return policy;

  if (policy == GASSOC_POLICY_RETAIN_NONATOMIC)
    return GASSOC_POLICY_RETAIN;
  if (policy == GASSOC_POLICY_COPY_NONATOMIC)
    return GASSOC_POLICY_COPY;

  return policy;
}
