/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc-key-private.h"

typedef enum
{
  GASSOC_WRITE_TAKE = 1 << 0,   /* the value is handed over, and is released if it is refused */
  GASSOC_WRITE_REMOVE = 1 << 1, /* there is no value */

  GASSOC_WRITE_CHECKED = 1 << 2, /* skip the key's check hook */
  GASSOC_WRITE_COERCED = 1 << 3, /* skip its coerce hook */

  GASSOC_WRITE_UNLESS_RETIRED = 1 << 4, /* a retired key fails, but not with an error */

  /* Write only if the stored value is the expected one, in which NULL also stands for none; only if
   * there is none; or only if the slot holds the expected weak link. */
  GASSOC_WRITE_IF_VALUE = 1 << 5,
  GASSOC_WRITE_IF_ABSENT = 1 << 6,
  GASSOC_WRITE_IF_LINK = 1 << 7,
} GassocWriteFlags;

/* One write, by whichever call. */
typedef struct
{
  GObject *owner;
  GassocKey *key;
  const GassocKind *accessor; /* of the public call; NULL if that serves every key */
  GassocBits value;
  GassocPolicy policy;
  GassocWriteFlags flags;
  GError **error;
  gpointer expected; /* by a condition */
  gpointer *stolen;  /* for a removal whose caller wants the old value */
} GassocWrite;

gboolean gassoc_write (const GassocWrite *write);

/* The same, but quicker, for the common calls. */
gboolean gassoc_write_scalar (gpointer owner,
                              GassocKey *key,
                              GassocBits value,
                              const GassocKind *accessor,
                              GError **error);
void gassoc_write_taken (gpointer owner, GassocKey *key, gpointer value, GassocPolicy policy);
void
gassoc_write_taken_if_absent (gpointer owner, GassocKey *key, gpointer value, GassocPolicy policy);
gboolean gassoc_write_removal (gpointer owner, GassocKey *key, GError **error);
gboolean gassoc_write_if (gpointer owner,
                          GassocKey *key,
                          gconstpointer expected,
                          gconstpointer value,
                          GassocPolicy policy);
void gassoc_write_checked (GObject *owner, GassocKey *key, const GValue *value);
void gassoc_write_checked_string (GObject *owner, GassocKey *key, const GValue *value);
