/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* The functions of GObjectClass that a category takes over. */
typedef enum
{
  GASSOC_VFUNC_SET,
  GASSOC_VFUNC_GET,
  GASSOC_VFUNC_DISPATCH,
  GASSOC_N_VFUNCS,
} GassocVfunc;

/* Injected properties have ids above this. A native one may too, and is then only a little
 * slower. */
#define GASSOC_PROPERTY_ID_BASE 0x40000000U

typedef void (*GassocDispatchFunc) (GObject *object, guint n_pspecs, GParamSpec **pspecs);

/* Where thunks go with a call that may concern a category, along with the function they
 * replaced. */
typedef struct
{
  void (*set) (GObject *object,
               guint id,
               const GValue *value,
               GParamSpec *pspec,
               GObjectSetPropertyFunc original);
  void (*get) (GObject *object,
               guint id,
               GValue *value,
               GParamSpec *pspec,
               GObjectGetPropertyFunc original);
  void (*dispatch) (GObject *object,
                    guint n_pspecs,
                    GParamSpec **pspecs,
                    GassocDispatchFunc original);
} GassocThunkRoutes;

/* Both need the class lock. */
gboolean gassoc_thunk_reserve (GObjectClass *klass, GassocVfunc vfunc, GError **error);
void gassoc_thunk_install (GObjectClass *klass, GassocVfunc vfunc, const GassocThunkRoutes *wanted);
