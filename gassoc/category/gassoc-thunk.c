/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GLib does not tell set_property which class it was found in, and the pspec cannot either: an
 * overridden property arrives with the pspec that it overrides. So one shared replacement could not
 * find the function that it replaced. Each replaced function gets a thunk of its own instead, from
 * a fixed stock, which costs native properties a compare and a jump. Classes that have the same
 * function, or none, share a thunk. */

#include "gassoc-thunk-private.h"

#include "gassoc/base/gassoc-error-private.h"

/* clang-format off */
#define EACH_16(X, n) \
  X (n##0) X (n##1) X (n##2) X (n##3) X (n##4) X (n##5) X (n##6) X (n##7) \
  X (n##8) X (n##9) X (n##a) X (n##b) X (n##c) X (n##d) X (n##e) X (n##f)
#define EACH_256(X, n) \
  EACH_16 (X, n##0) EACH_16 (X, n##1) EACH_16 (X, n##2) EACH_16 (X, n##3) \
  EACH_16 (X, n##4) EACH_16 (X, n##5) EACH_16 (X, n##6) EACH_16 (X, n##7) \
  EACH_16 (X, n##8) EACH_16 (X, n##9) EACH_16 (X, n##a) EACH_16 (X, n##b) \
  EACH_16 (X, n##c) EACH_16 (X, n##d) EACH_16 (X, n##e) EACH_16 (X, n##f)
#define EACH_THUNK(X) EACH_256 (X, 0x0) EACH_256 (X, 0x1) EACH_256 (X, 0x2) EACH_256 (X, 0x3)
/* clang-format on */

#define N_THUNKS 1024

/* An entry, and a route, is written before any class has a thunk that reads it. */
static _Atomic (GCallback) originals[GASSOC_N_VFUNCS][N_THUNKS];
static guint n_reserved[GASSOC_N_VFUNCS];
static GassocThunkRoutes routes;

#define DEFINE_PROPERTY_THUNK(name, vfunc, Func, Value, n)                           \
  static void name##_##n (GObject *object, guint id, Value value, GParamSpec *pspec) \
  {                                                                                  \
    if (id <= GASSOC_PROPERTY_ID_BASE)                                               \
      ((Func) originals[vfunc][n]) (object, id, value, pspec);                       \
    else                                                                             \
      routes.name (object, id, value, pspec, (Func) originals[vfunc][n]);            \
  }

#define DEFINE_THUNKS(n)                                                                   \
  DEFINE_PROPERTY_THUNK (set, GASSOC_VFUNC_SET, GObjectSetPropertyFunc, const GValue *, n) \
  DEFINE_PROPERTY_THUNK (get, GASSOC_VFUNC_GET, GObjectGetPropertyFunc, GValue *, n)       \
  static void dispatch_##n (GObject *object, guint n_pspecs, GParamSpec **pspecs)          \
  {                                                                                        \
    routes.dispatch (object, n_pspecs, pspecs,                                             \
                     (GassocDispatchFunc) originals[GASSOC_VFUNC_DISPATCH][n]);            \
  }

EACH_THUNK (DEFINE_THUNKS)

#define LIST_THUNKS(n) { G_CALLBACK (set_##n), G_CALLBACK (get_##n), G_CALLBACK (dispatch_##n) },

static const GCallback thunks[N_THUNKS][GASSOC_N_VFUNCS] = { EACH_THUNK (LIST_THUNKS) };

static GCallback *
place_of (GObjectClass *klass, GassocVfunc vfunc)
{
  static const glong offsets[GASSOC_N_VFUNCS] = {
    G_STRUCT_OFFSET (GObjectClass, set_property),
    G_STRUCT_OFFSET (GObjectClass, get_property),
    G_STRUCT_OFFSET (GObjectClass, dispatch_properties_changed),
  };

  return G_STRUCT_MEMBER_P (klass, offsets[vfunc]);
}

/* The number of the thunk that stands for the class's function, or is it; else the next free
 * one. */
static guint
find_thunk (GObjectClass *klass, GassocVfunc vfunc)
{
  GCallback function = *place_of (klass, vfunc);
  guint n = 0;

  while (n < n_reserved[vfunc] && originals[vfunc][n] != function && thunks[n][vfunc] != function)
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
    originals[vfunc][n_reserved[vfunc]++] = *place_of (klass, vfunc);

  return TRUE;
}

void
gassoc_thunk_install (GObjectClass *klass, GassocVfunc vfunc, const GassocThunkRoutes *wanted)
{
  if (routes.set == NULL)
    routes.set = wanted->set;
  if (routes.get == NULL)
    routes.get = wanted->get;
  if (routes.dispatch == NULL)
    routes.dispatch = wanted->dispatch;

  /* Atomic, because other threads are calling through it. */
  g_atomic_pointer_set (place_of (klass, vfunc), thunks[find_thunk (klass, vfunc)][vfunc]);
}
