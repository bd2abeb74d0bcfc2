/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

/* A member's function and its data. */
typedef struct
{
  GCallback function;
  gpointer data;
  GDestroyNotify destroy;
} GassocCallback;

void gassoc_callback_set (GassocCallback *self,
                          GCallback function,
                          gpointer data,
                          GDestroyNotify destroy);
void gassoc_callback_clear (GassocCallback *self);
GClosure *gassoc_closure_hold (GClosure *closure);
