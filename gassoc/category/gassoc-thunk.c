/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GLib does not tell a virtual function which class it was found in. So one shared replacement
 * could not find the function that it replaced. Each replaced function gets a thunk of its own
 * instead, from a fixed stock: two instructions that add its number to the arguments. Classes that
 * have the same property function, or none, share a thunk.
 *
 * A thunk stands for the same function for good, since a subclass or a running call may keep it. */

#include "gassoc-thunk-private.h"

#include "gassoc/base/gassoc-error-private.h"

#include <stdatomic.h>

/* clang-format off */
#define EACH_16(X, n) \
  X (n##0) X (n##1) X (n##2) X (n##3) X (n##4) X (n##5) X (n##6) X (n##7) \
  X (n##8) X (n##9) X (n##a) X (n##b) X (n##c) X (n##d) X (n##e) X (n##f)
#define EACH_256(X, n) \
  EACH_16 (X, n##0) EACH_16 (X, n##1) EACH_16 (X, n##2) EACH_16 (X, n##3) \
  EACH_16 (X, n##4) EACH_16 (X, n##5) EACH_16 (X, n##6) EACH_16 (X, n##7) \
  EACH_16 (X, n##8) EACH_16 (X, n##9) EACH_16 (X, n##a) EACH_16 (X, n##b) \
  EACH_16 (X, n##c) EACH_16 (X, n##d) EACH_16 (X, n##e) EACH_16 (X, n##f)
#define EACH_512(X) EACH_256 (X, 0x0) EACH_256 (X, 0x1)
#define EACH_1024(X) EACH_512 (X) EACH_256 (X, 0x2) EACH_256 (X, 0x3)
/* clang-format on */

#define N_THUNKS 1024

/* All that is atomic here is written before a class has a thunk that reads it, with a fence on
 * every thread in between. So the readers need no ordering of their own. */
#define READ(variable) atomic_load_explicit (&(variable), memory_order_relaxed)

typedef struct
{
  _Atomic (GCallback) original;
  atomic_uint lowest_id; /* a property with a lower one is native */
} Record;

static Record records[GASSOC_N_VFUNCS][N_THUNKS];
static guint n_reserved[GASSOC_N_VFUNCS];
static _Atomic (GCallback) routes[GASSOC_N_VFUNCS];
static _Atomic (GassocHookRoute) hook_route;

/* These stand in where a class has no function: its subclass may find the thunk, and chain up. */

static void
set_nothing (GObject *object G_GNUC_UNUSED,
             guint id G_GNUC_UNUSED,
             const GValue *value G_GNUC_UNUSED,
             GParamSpec *pspec G_GNUC_UNUSED)
{
}

static void
get_nothing (GObject *object G_GNUC_UNUSED,
             guint id G_GNUC_UNUSED,
             GValue *value G_GNUC_UNUSED,
             GParamSpec *pspec G_GNUC_UNUSED)
{
}

static void
dispatch_nothing (GObject *object G_GNUC_UNUSED,
                  guint n_pspecs G_GNUC_UNUSED,
                  GParamSpec **pspecs G_GNUC_UNUSED)
{
}

#define DEFINE_ENTRY(name, vfunc, Func, Route, Value)                                           \
  G_GNUC_NO_INLINE static void name (GObject *object, guint id, Value value, GParamSpec *pspec, \
                                     guint n)                                                   \
  {                                                                                             \
    Func original = (Func) READ (records[vfunc][n].original);                                   \
                                                                                                \
    if (id < READ (records[vfunc][n].lowest_id))                                                \
      original (object, id, value, pspec);                                                      \
    else                                                                                        \
      ((Route) READ (routes[vfunc])) (object, id, value, pspec, original);                      \
  }

DEFINE_ENTRY (enter_set, GASSOC_VFUNC_SET, GObjectSetPropertyFunc, GassocSetRoute, const GValue *)
DEFINE_ENTRY (enter_get, GASSOC_VFUNC_GET, GObjectGetPropertyFunc, GassocGetRoute, GValue *)

G_GNUC_NO_INLINE static void
enter_dispatch (GObject *object, guint n_pspecs, GParamSpec **pspecs, guint n)
{
  ((GassocDispatchRoute) READ (routes[GASSOC_VFUNC_DISPATCH])) (
      object, n_pspecs, pspecs,
      (GassocDispatchFunc) READ (records[GASSOC_VFUNC_DISPATCH][n].original));
}

G_GNUC_NO_INLINE static void
enter_hook (GObject *object, guint n)
{
  READ (hook_route) (object, n);
}

/* Cold, which keeps the compiler from padding them. */
#define DEFINE_THUNKS(n)                                                                        \
  GASSOC_COLD static void set_##n (GObject *object, guint id, const GValue *value,              \
                                   GParamSpec *pspec)                                           \
  {                                                                                             \
    enter_set (object, id, value, pspec, n);                                                    \
  }                                                                                             \
  GASSOC_COLD static void get_##n (GObject *object, guint id, GValue *value, GParamSpec *pspec) \
  {                                                                                             \
    enter_get (object, id, value, pspec, n);                                                    \
  }                                                                                             \
  GASSOC_COLD static void dispatch_##n (GObject *object, guint n_pspecs, GParamSpec **pspecs)   \
  {                                                                                             \
    enter_dispatch (object, n_pspecs, pspecs, n);                                               \
  }
#define DEFINE_HOOK_THUNK(n) \
  GASSOC_COLD static void hook_##n (GObject *object) { enter_hook (object, n); }

EACH_1024 (DEFINE_THUNKS)
EACH_512 (DEFINE_HOOK_THUNK)

#define LIST_THUNKS(n) { G_CALLBACK (set_##n), G_CALLBACK (get_##n), G_CALLBACK (dispatch_##n) },
#define LIST_HOOK_THUNK(n) G_CALLBACK (hook_##n),

static const GCallback thunks[N_THUNKS][GASSOC_N_VFUNCS] = { EACH_1024 (LIST_THUNKS) };
static const GCallback hook_thunks[GASSOC_N_HOOK_THUNKS] = { EACH_512 (LIST_HOOK_THUNK) };

static const struct
{
  glong offset;
  GCallback nothing;
} vfuncs[GASSOC_N_VFUNCS] = {
  { G_STRUCT_OFFSET (GObjectClass, set_property), G_CALLBACK (set_nothing) },
  { G_STRUCT_OFFSET (GObjectClass, get_property), G_CALLBACK (get_nothing) },
  { G_STRUCT_OFFSET (GObjectClass, dispatch_properties_changed), G_CALLBACK (dispatch_nothing) },
};

static GCallback *
place_of (GObjectClass *klass, GassocVfunc vfunc)
{
  return G_STRUCT_MEMBER_P (klass, vfuncs[vfunc].offset);
}

static GCallback
function_of (GObjectClass *klass, GassocVfunc vfunc)
{
  return *place_of (klass, vfunc) != NULL ? *place_of (klass, vfunc) : vfuncs[vfunc].nothing;
}

/* The number of the thunk that stands for the class's function, or is it; else the next free
 * one. */
static guint
find_thunk (GObjectClass *klass, GassocVfunc vfunc)
{
  GCallback function = function_of (klass, vfunc);
  guint n = 0;

  while (n < n_reserved[vfunc] && records[vfunc][n].original != function &&
         thunks[n][vfunc] != function)
    n++;

  return n;
}

/* Makes sure that gassoc_thunk_install() will succeed. The class does not change. */
gboolean
gassoc_thunk_reserve (GObjectClass *klass, GassocVfunc vfunc, GError **error)
{
  guint n = find_thunk (klass, vfunc);

  if (n == N_THUNKS)
    return gassoc_fail (error, GASSOC_ERROR_LIMIT,
                        "%s cannot be extended, because the limit of %d classes with property "
                        "functions of their own is reached",
                        G_OBJECT_CLASS_NAME (klass), N_THUNKS);

  if (n == n_reserved[vfunc])
    {
      records[vfunc][n].original = function_of (klass, vfunc);
      records[vfunc][n].lowest_id = G_MAXUINT;
      n_reserved[vfunc]++;
    }

  return TRUE;
}

/* @route is the same for every class. It gets each property whose id is @lowest_id or more. */
void
gassoc_thunk_install (GObjectClass *klass, GassocVfunc vfunc, GCallback route, guint lowest_id)
{
  guint n = find_thunk (klass, vfunc);

  g_assert (n < n_reserved[vfunc]);

  if (routes[vfunc] != route || lowest_id < records[vfunc][n].lowest_id)
    {
      routes[vfunc] = route;
      records[vfunc][n].lowest_id = MIN (lowest_id, records[vfunc][n].lowest_id);
      gassoc_fence_all_threads ();
    }

  /* Atomic, because other threads are calling through it. */
  g_atomic_pointer_set (place_of (klass, vfunc), thunks[n][vfunc]);
}

/* Does nothing if the class has any other function, such as another library's patch. */
void
gassoc_thunk_uninstall (GObjectClass *klass, GassocVfunc vfunc)
{
  guint n = find_thunk (klass, vfunc);

  if (n < n_reserved[vfunc] && *place_of (klass, vfunc) == thunks[n][vfunc])
    g_atomic_pointer_set (place_of (klass, vfunc), (GCallback) records[vfunc][n].original);
}

/* A function that takes an object alone, and passes it to @route with @number. */
GCallback
gassoc_thunk_get_for_hook (guint number, GassocHookRoute route)
{
  g_assert (number < GASSOC_N_HOOK_THUNKS);

  hook_route = route;
  return hook_thunks[number];
}
