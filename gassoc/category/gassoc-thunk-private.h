/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* The functions of GObjectClass that gassoc manages. */
typedef enum
{
  GASSOC_VFUNC_SET,
  GASSOC_VFUNC_GET,
  GASSOC_VFUNC_DISPATCH,
  GASSOC_N_VFUNCS,
} GassocVfunc;

/* Unlisted properties have this id. A native one may too, and is then only a little slower. */
#define GASSOC_UNLISTED_ID 0x40000001U

#define GASSOC_N_HOOK_THUNKS 512

typedef void (*GassocDispatchFunc) (GObject *object, guint n_pspecs, GParamSpec **pspecs);

/* Where a thunk goes with a call that may concern a category. Each takes the call's arguments, and
 * then the function that the thunk replaced; a hook's takes the thunk's number. */
typedef void (
    *GassocSetRoute) (GObject *, guint, const GValue *, GParamSpec *, GObjectSetPropertyFunc);
typedef void (*GassocGetRoute) (GObject *, guint, GValue *, GParamSpec *, GObjectGetPropertyFunc);
typedef void (*GassocDispatchRoute) (GObject *, guint, GParamSpec **, GassocDispatchFunc);
typedef void (*GassocHookRoute) (GObject *, guint);

/* All need the class lock. */
gboolean gassoc_thunk_reserve (GObjectClass *klass, GassocVfunc vfunc, GError **error);
void
gassoc_thunk_install (GObjectClass *klass, GassocVfunc vfunc, GCallback route, guint lowest_id);
void gassoc_thunk_uninstall (GObjectClass *klass, GassocVfunc vfunc);
GCallback gassoc_thunk_get_for_hook (guint number, GassocHookRoute route);
