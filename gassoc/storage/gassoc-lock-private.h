/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gassoc/base/gassoc-platform-private.h"

#include <stdatomic.h>

/* A lock in the lowest bit of a word, for sections of a few instructions that run no foreign code.
 * Unlike g_bit_lock(), unlocking is a plain store, which halves the cost and can update the word's
 * other bits on the way. Only the holder may change those. */
typedef atomic_uint GassocLock;

#define GASSOC_LOCKED 1U

void gassoc_back_off (guint n_tries);
guint gassoc_lock_wait (GassocLock *lock);

static inline gboolean
gassoc_lock_try (GassocLock *lock, guint *word)
{
  /* Relaxed: this is only a guess for the compare-and-swap. */
  *word = atomic_load_explicit (lock, memory_order_relaxed) & ~GASSOC_LOCKED;

  /* Acquire: see what the last holder wrote. */
  return atomic_compare_exchange_weak_explicit (lock, word, *word | GASSOC_LOCKED,
                                                memory_order_acquire, memory_order_relaxed);
}

/* Returns the word's other bits. */
static inline guint
gassoc_lock (GassocLock *lock)
{
  guint word;

  return G_LIKELY (gassoc_lock_try (lock, &word)) ? word : gassoc_lock_wait (lock);
}

static inline void
gassoc_unlock_to (GassocLock *lock, guint word)
{
  /* Release: hand this section's writes to the next holder. */
  atomic_store_explicit (lock, word, memory_order_release);
}

static inline void
gassoc_unlock (GassocLock *lock)
{
  gassoc_unlock_to (lock, 0);
}
