/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-stored-private.h"

typedef struct _GassocInheritance GassocInheritance;

/* Both need the class lock. The first comes before gassoc_stored_open(). */
void gassoc_inheritance_apply (GassocStored *stored);
void gassoc_inheritance_remove (GassocInheritance *self);

gpointer gassoc_inheritance_peek_copy (GassocInheritance *self, GObject *object);
void gassoc_inheritance_withdraw (GassocInheritance *self, GObject *object);
