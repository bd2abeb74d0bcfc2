/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-lock-private.h"

#define SPINS 16
#define YIELDS 16
#define NAP_MICROSECONDS 50

/* Waits a little for another thread. A yield does not run one of lower priority, so a long wait
 * ends in sleep. */
void
gassoc_back_off (guint n_tries)
{
  if (n_tries >= SPINS + YIELDS)
    g_usleep (NAP_MICROSECONDS);
  else if (n_tries >= SPINS)
    g_thread_yield ();
}

guint
gassoc_lock_wait (GassocLock *lock)
{
  guint word;

  for (guint n_tries = 0; !gassoc_lock_try (lock, &word); n_tries++)
    gassoc_back_off (n_tries);

  return word;
}
