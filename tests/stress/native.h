/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gassoc/gassoc.h>

/* A class with a property of its own, and a category whose members can be checked against it. */

GType native_type_new (void);
void native_add_members (GassocCategory *category, const char *source);
void native_install (const char *name, GType target, const char *source);
void native_assert_works (GObject *object);
void native_assert_extended (GType type, const char *name);
