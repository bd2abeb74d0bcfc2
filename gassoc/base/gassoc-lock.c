/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-lock-private.h"

#define SPINS 16
#define YIELDS 16
#define NAP_MICROSECONDS 50

guint
gassoc_lock_wait (GassocLock *lock)
{
  guint word;

  /* A yield does not run a holder of lower priority, so a long wait ends in sleep. */
  for (guint tries = 0; !gassoc_lock_try (lock, &word); tries++)
    {
      if (tries >= SPINS + YIELDS)
        g_usleep (NAP_MICROSECONDS);
      else if (tries >= SPINS)
        g_thread_yield ();
    }

  return word;
}
