/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-platform-private.h"

#include <dlfcn.h>
#include <link.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__linux__) && !defined(__x86_64__) && !defined(__i386__)
#define NEEDS_MEMBARRIER
#include <linux/membarrier.h>
#include <sys/syscall.h>
#endif

typedef struct
{
  guintptr address;
  guint n_modules_seen;
  char *name; /* of the module that holds the address, if it could be unloaded */
} Search;

static thread_local guint n_pauses;

/* Returns NULL unless the process has loaded the library already. It then stays loaded. */
gpointer
gassoc_find_library (const char *soname)
{
  return dlopen (soname, RTLD_LAZY | RTLD_NOLOAD);
}

/* Without a @library, among the global symbols. */
GCallback
gassoc_find_function (gpointer library, const char *name)
{
  return (GCallback) (guintptr) dlsym (library != NULL ? library : RTLD_DEFAULT, name);
}

static gboolean
module_holds (const struct dl_phdr_info *module, guintptr address)
{
  for (guint i = 0; i < module->dlpi_phnum; i++)
    if (module->dlpi_phdr[i].p_type == PT_LOAD &&
        address - module->dlpi_addr - module->dlpi_phdr[i].p_vaddr < module->dlpi_phdr[i].p_memsz)
      return TRUE;

  return FALSE;
}

static int
search_module (struct dl_phdr_info *module, size_t size G_GNUC_UNUSED, gpointer data)
{
  Search *search = data;
  gboolean is_program = search->n_modules_seen++ == 0;

  if (!module_holds (module, search->address))
    return FALSE;

  if (!is_program && !module_holds (module, (guintptr) search_module) &&
      !module_holds (module, (guintptr) g_free) && !module_holds (module, (guintptr) g_object_ref))
    search->name = g_strdup (module->dlpi_name);

  return TRUE;
}

/* Keys and classes keep pointers to code and to static strings. This makes the module that holds
 * @address, if there is one, stay in memory when it is closed.
 *
 * That takes the loader's lock, which another thread may hold in a library's constructor while it
 * waits for GType's class lock. The caller may have the class lock, so the loader's is taken only
 * once for a module, and never for the program, for GLib or for gassoc. */
void
gassoc_keep_loaded (gconstpointer address)
{
  static GHashTable *kept;
  static GMutex kept_lock;
  Search search = { .address = (guintptr) address };
  gboolean is_kept;

  if (address == NULL || n_pauses > 0)
    return;

  /* Unlike dladdr(), this does not wait for constructors. */
  dl_iterate_phdr (search_module, &search);
  if (search.name == NULL)
    return;

  g_mutex_lock (&kept_lock);
  if (kept == NULL)
    kept = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  is_kept = g_hash_table_contains (kept, search.name);
  g_mutex_unlock (&kept_lock);

  /* The handle is never closed. */
  if (!is_kept && dlopen (search.name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == NULL)
    (void) dlerror ();

  g_mutex_lock (&kept_lock);
  g_hash_table_add (kept, search.name);
  g_mutex_unlock (&kept_lock);
}

/* For a thread that has the class lock, and runs code from a module that is kept already. The
 * libraries that the module links to are kept with it. */
void
gassoc_keep_loaded_pause (void)
{
  n_pauses++;
}

void
gassoc_keep_loaded_resume (void)
{
  n_pauses--;
}

/* Zeroed memory that costs nothing until it is written. calloc() would not do: mimalloc writes the
 * zeros, and other allocators hand out huge pages. */
gpointer
gassoc_pages_new (gsize size)
{
  gpointer pages =
      mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

  if (pages == MAP_FAILED)
    g_error ("Cannot map %" G_GSIZE_FORMAT " bytes", size);

#ifdef MADV_NOHUGEPAGE
  madvise (pages, size, MADV_NOHUGEPAGE);
#endif

  return pages;
}

/* Frees the whole pages of a range that holds only zeros. It can still be read and written. */
void
gassoc_pages_give_back (gpointer start, gsize size)
{
  guintptr page = (guintptr) sysconf (_SC_PAGESIZE);
  guintptr first = ((guintptr) start + page - 1) / page * page;
  guintptr end = ((guintptr) start + size) / page * page;

  madvise ((gpointer) first, end - first, MADV_DONTNEED);
}

/* Acts as a full fence on every thread, so that the other side of a rare event needs none. GLib loads
 * a virtual function with a plain read, and then uses what was set up for it. A write stores its
 * value, and then reads whether its key is retired. On x86 a fence here is enough: it keeps reads in
 * order by itself, and each lock that such a write takes is a full fence. */
void
gassoc_fence_all_threads (void)
{
  static atomic_uint word;

  /* Sequentially consistent. ThreadSanitizer refuses atomic_thread_fence(). */
  atomic_fetch_add (&word, 1);

#ifdef NEEDS_MEMBARRIER
  syscall (SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0);
  syscall (SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0);
#endif
}
