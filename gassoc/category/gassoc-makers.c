/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GLib freezes a new object's notifications if its class is hooked, and after the instance_init it
 * asks again, to know whether to thaw them. An object whose class was unhooked in between would
 * stay frozen for good. So while a class is hooked, a patch on its `constructor` notes who makes
 * instances, and the class is unhooked only if none can be half made. */

#include "gassoc-makers-private.h"

#include "gassoc-patch-private.h"

#define N_GATES 64

typedef GObject *(*Constructor) (GType type, guint n_params, GObjectConstructParam *params);

/* What the instances of one class pass through. It serves that class for good. */
typedef struct
{
  GassocPatch patch;
  GCallback next;
  gboolean is_applied;
  _Atomic (gpointer) maker; /* NULL, the address of one thread's `n_making`, or that of `several` */
} Gate;

static Gate gates[N_GATES];
static GMutex makers_lock;
static char several;
static thread_local guint n_making;

G_GNUC_NO_INLINE static GObject *
construct (GType type, guint n_params, GObjectConstructParam *params, Gate *gate)
{
  GObject *object;

  if (gate->maker != &n_making && gate->maker != &several)
    {
      g_mutex_lock (&makers_lock);
      gate->maker = gate->maker == NULL ? (gpointer) &n_making : &several;
      g_mutex_unlock (&makers_lock);
    }

  n_making++;
  object = ((Constructor) g_atomic_pointer_get (&gate->next)) (type, n_params, params);
  n_making--;

  return object;
}

/* clang-format off */
#define EACH_8(X, n) X (n##0) X (n##1) X (n##2) X (n##3) X (n##4) X (n##5) X (n##6) X (n##7)
#define EACH_GATE(X) \
  EACH_8 (X, 00) EACH_8 (X, 01) EACH_8 (X, 02) EACH_8 (X, 03) \
  EACH_8 (X, 04) EACH_8 (X, 05) EACH_8 (X, 06) EACH_8 (X, 07)
/* clang-format on */

#define DEFINE_CONSTRUCTOR(n)                                                               \
  static GObject *construct_##n (GType type, guint n_params, GObjectConstructParam *params) \
  {                                                                                         \
    return construct (type, n_params, params, &gates[n]);                                   \
  }
#define LIST_CONSTRUCTOR(n) G_CALLBACK (construct_##n),

EACH_GATE (DEFINE_CONSTRUCTOR)

static const GCallback constructors[N_GATES] = { EACH_GATE (LIST_CONSTRUCTOR) };

/* Returns NULL if the stock has run out. */
static Gate *
ensure_gate (GType type)
{
  for (guint n = 0; n < N_GATES; n++)
    {
      Gate *gate = &gates[n];

      if (gate->patch.type == G_TYPE_INVALID)
        gate->patch =
            (GassocPatch){ type, G_TYPE_OBJECT, G_STRUCT_OFFSET (GObjectClass, constructor),
                           constructors[n], .next = &gate->next };
      if (gate->patch.type == type)
        return gate;
    }

  return NULL;
}

/* A constructor other than GObject's is left alone: a binding's looks for itself in the classes, to
 * find where to chain up to. So is every class while GLib is to warn of deprecated properties: with
 * a patched constructor, 2.74 would warn of those that it sets by itself. */
static gboolean
can_apply (Gate *gate)
{
  GCallback original = gassoc_patch_find_original (&gate->patch, gate->patch.type);
  const char *diagnostics = g_getenv ("G_ENABLE_DIAGNOSTIC");

  if (diagnostics != NULL && diagnostics[0] != '0')
    return FALSE;

  for (guint n = 0; n < N_GATES; n++)
    if (original == constructors[n])
      return TRUE;

  return original == gassoc_patch_find_original (&gate->patch, G_TYPE_OBJECT);
}

/* Before the class of @type is hooked. */
void
gassoc_makers_watch (GType type)
{
  Gate *gate = ensure_gate (type);

  if (gate != NULL && !gate->is_applied && can_apply (gate))
    {
      gassoc_patch_apply_innermost (&gate->patch);
      gate->is_applied = TRUE;
    }
}

/* Calls @unhook if no instance of @type can be half made, and ends the watch. */
void
gassoc_makers_unwatch (GType type, void (*unhook) (GType type))
{
  Gate *gate = ensure_gate (type);

  if (gate == NULL || !gate->is_applied)
    return;

  g_mutex_lock (&makers_lock);
  if (gate->maker == NULL || (gate->maker == &n_making && n_making == 0))
    {
      unhook (type);
      gate->maker = NULL;
    }
  g_mutex_unlock (&makers_lock);

  /* Last, or an instance could be begun unseen while the class is still hooked. */
  if (gassoc_patch_check_removal (&gate->patch, NULL))
    {
      gassoc_patch_remove (&gate->patch);
      gate->is_applied = FALSE;
    }
}
