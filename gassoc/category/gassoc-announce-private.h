/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-stored-private.h"

/* What an inherited property remembers of its announcements, under two hidden keys. */
typedef struct
{
  GassocStored *stored;
  GassocCategory *category;
  GassocKey *told;
  GassocKey *progress;
} GassocAnnouncer;

void gassoc_announcer_init (GassocAnnouncer *self, GassocStored *stored);
void gassoc_announcer_forget (gpointer self);

/* Events. Each may run foreign code, and the caller keeps the category's callbacks alive. */
void gassoc_announce_own_value (GassocAnnouncer *self, GObject *object, GassocHeld value);
void gassoc_announce_inherited_value (GassocAnnouncer *self, GObject *object);
void gassoc_announce_notified (GassocAnnouncer *self, GObject *object);
