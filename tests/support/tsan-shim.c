/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tells ThreadSanitizer what an uninstrumented GLib does. GLib's locks are futexes and its counts
 * are atomics, and the sanitizer sees neither. So what GLib's libraries call in libc is ignored,
 * and the functions here stand before GLib's and report the ordering that each really gives. Every
 * access that gassoc or a test makes is still checked. */

#include <dlfcn.h>
#include <glib-object.h>
#include <sanitizer/tsan_interface.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

const char *__tsan_default_suppressions (void);

const char *
__tsan_default_suppressions (void)
{
  return "called_from_lib:libglib-2.0.so\n"
         "called_from_lib:libgobject-2.0.so\n"
         "called_from_lib:libgio-2.0.so\n";
}

/* These two are the caller's accesses rather than GLib's, so they must not be ignored. */

#undef g_free
#undef g_strdup

void
g_free (gpointer memory)
{
  free (memory);
}

/* Not by strdup(), whose reading the sanitizer does not check. */
char *
g_strdup (const char *text)
{
  gsize size = text != NULL ? strlen (text) + 1 : 0;

  return size > 0 ? memcpy (g_malloc (size), text, size) : NULL;
}

static gpointer
find_next (_Atomic (gpointer) *cache, const char *name)
{
  /* Relaxed: every thread finds the same address, and must not be ordered by doing so. */
  gpointer function = atomic_load_explicit (cache, memory_order_relaxed);

  if (function == NULL)
    {
      function = dlsym (RTLD_NEXT, name);
      atomic_store_explicit (cache, function, memory_order_relaxed);
    }

  return function;
}

#define NEXT(name) ((typeof (&(name))) find_next (&next_##name, #name))

/* It is found at the start, since dlsym() waits for the loader's lock, which a test may hold. */
#define DEFINE_NEXT(name)                \
  static _Atomic (gpointer) next_##name; \
  __attribute__ ((constructor)) static void find_##name (void) { (void) NEXT (name); }

#define WRAP_VOID(name, parameters, arguments, before, after) \
  DEFINE_NEXT (name)                                          \
  void (name) parameters                                      \
  {                                                           \
    before;                                                   \
    NEXT (name) arguments;                                    \
    after;                                                    \
  }

#define WRAP(Result, name, parameters, arguments, before, after) \
  DEFINE_NEXT (name)                                             \
  Result (name) parameters                                       \
  {                                                              \
    Result result;                                               \
                                                                 \
    before;                                                      \
    result = NEXT (name) arguments;                              \
    after;                                                       \
    return result;                                               \
  }

#define ACQUIRE(address) __tsan_acquire ((gpointer) (address))
#define RELEASE(address) __tsan_release ((gpointer) (address))
#define NOTHING (void) 0

#define WRAP_LOCK(Lock, prefix)                                               \
  WRAP_VOID (prefix##_lock, (Lock * lock), (lock), NOTHING, ACQUIRE (lock))   \
  WRAP_VOID (prefix##_unlock, (Lock * lock), (lock), RELEASE (lock), NOTHING) \
  WRAP (gboolean, prefix##_trylock, (Lock * lock), (lock), NOTHING, if (result) ACQUIRE (lock))

/* clang-format off */
WRAP_LOCK (GMutex, g_mutex)
WRAP_LOCK (GRecMutex, g_rec_mutex)

/* Readers do not order each other, so they release to a second address, which only writers
 * acquire. */
WRAP_VOID (g_rw_lock_reader_lock, (GRWLock *lock), (lock), NOTHING, ACQUIRE (lock))
WRAP_VOID (g_rw_lock_reader_unlock, (GRWLock *lock), (lock), RELEASE (lock->i), NOTHING)
WRAP_VOID (g_rw_lock_writer_lock, (GRWLock *lock), (lock), NOTHING, (ACQUIRE (lock), ACQUIRE (lock->i)))
WRAP_VOID (g_rw_lock_writer_unlock, (GRWLock *lock), (lock), RELEASE (lock), NOTHING)

WRAP_VOID (g_cond_wait, (GCond *cond, GMutex *lock), (cond, lock), RELEASE (lock), ACQUIRE (lock))

WRAP (gboolean, g_once_init_enter, (volatile void *once), (once), NOTHING, ACQUIRE (once))
WRAP_VOID (g_once_init_leave, (volatile void *once, gsize value), (once, value), RELEASE (once), NOTHING)

/* An unref comes before the object's dispose. GObject offers no hook between finding a reference
 * the last and disposing, but it does read the object's qdata there, so that is where this is
 * acquired. */
WRAP_VOID (g_object_unref, (gpointer object), (object), RELEASE (&((GObject *) object)->qdata), NOTHING)
WRAP (gpointer, g_datalist_id_get_data, (GData **list, GQuark quark), (list, quark), NOTHING, ACQUIRE (list))

WRAP (guint, g_source_attach, (GSource *source, GMainContext *context), (source, context), RELEASE (source), NOTHING)
/* clang-format on */

/* The context's lock orders the attaching of an idle source before its dispatch and its end. */
typedef struct
{
  GSource *source;
  GSourceFunc func;
  gpointer data;
  GDestroyNotify notify;
} Idle;

static gboolean
idle_dispatch (gpointer data)
{
  Idle *idle = data;

  ACQUIRE (idle->source);
  return idle->func (idle->data);
}

static void
idle_free (gpointer data)
{
  Idle *idle = data;

  ACQUIRE (idle->source);
  if (idle->notify != NULL)
    idle->notify (idle->data);
  free (idle);
}

DEFINE_NEXT (g_source_set_callback)

void
g_source_set_callback (GSource *source, GSourceFunc func, gpointer data, GDestroyNotify notify)
{
  if (source->source_funcs == &g_idle_funcs)
    {
      data = g_memdup2 (&(Idle){ source, func, data, notify }, sizeof (Idle));
      func = idle_dispatch;
      notify = idle_free;
    }

  NEXT (g_source_set_callback) (source, func, data, notify);
}
