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

  guint8 shares_values;   /* they are more than their bits */
  guint8 values_run_code; /* comparing or releasing them may run foreign code */
  guint8 differs_by_bits; /* values whose bits differ are never equal */
} GassocAnnouncer;

void gassoc_announcer_init (GassocAnnouncer *self, GassocStored *stored);
void gassoc_announcer_forget (gpointer data);
gboolean gassoc_announcer_knows (GassocAnnouncer *self, GObject *object);
gpointer gassoc_announcer_peek_copy (GassocAnnouncer *self, GObject *object);
void gassoc_announcer_withdraw (GassocAnnouncer *self, GObject *object);
gboolean gassoc_announcer_note_emission (GassocAnnouncer *self, GObject *object);

/* Events. Each may run foreign code. The caller keeps @object and the category's callbacks alive. */
void gassoc_announce_own_value (GassocAnnouncer *self, GObject *object, GassocHeld value);
void gassoc_announce_inherited_value (GassocAnnouncer *self, GObject *object);
void gassoc_announce_thaw (GassocAnnouncer *self, GObject *object);
