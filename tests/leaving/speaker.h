/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "fixtures.h"

/* Classes whose virtual functions write down who was called, and overrides for them. */

typedef void (*SpeakFunc) (GObject *object, GString *said);

typedef struct
{
  GObjectClass parent_class;
  SpeakFunc speak;   /* says "." */
  SpeakFunc whisper; /* NULL */
} SpeakerClass;

typedef struct
{
  GTypeInterface parent;
  SpeakFunc sing;
} SingerInterface;

#define SPEAKER_TYPE (speaker_get_type ())
#define SINGER_TYPE (singer_get_type ())
#define N_VOICES 8

GType speaker_get_type (void);
GType singer_get_type (void);
SpeakerClass *speaker_class (GType type);

/* Each registers a subtype, and leaves its class uninitialised. */
GType speaker_new_heir (GType parent);
GType speaker_new_chainer (GType parent); /* says "+" and chains up; one in a line of descent */
GType speaker_new_loner (GType parent);   /* says "!" and does not chain up */

/* Voice 0 says "a", voice 1 says "b" and so on. Each then goes on through its `next`. */
extern const SpeakFunc voices[N_VOICES];
extern SpeakFunc voice_nexts[N_VOICES];

GassocCategory *voice_category_new (GType target, char letter);
char *speaker_listen (GType type);

#define assert_says(type, expected)                 \
  G_STMT_START                                      \
  {                                                 \
    g_autofree char *heard = speaker_listen (type); \
    g_assert_cmpstr (heard, ==, expected);          \
  }                                                 \
  G_STMT_END

/* An installed category is never freed, so these need no reference. */
GassocCategory *installed (GassocCategory *category);
void uninstall (GassocCategory *category);
void uninstall_fails (GassocCategory *category, GassocError code, const char *pattern);

/* For a GDestroyNotify whose data is a counter. */
void count_call (gpointer counter);
