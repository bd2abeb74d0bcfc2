/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A window is a Python object among an owner's attributes, through which Python's collector sees
 * the owner's values. It is known here only by its address.
 *
 * A Python value is shown as if the window held it. An object cannot be, since its wrapper is not
 * what the slot refers to. It is lent to the owner's wrapper instead, during a full collection.
 * So an owner of objects needs no window until then, and is only noted as expecting one. */

#include "gassoc-window-private.h"

#include "gassoc-anchor-private.h"
#include "gassoc-runtimes-private.h"

#include "gassoc/association/gassoc-release-private.h"

#include <gassoc/gassoc-association.h>

/* The owner holds this until it is finalized. So under the lock, the owner's slots are there. */
typedef struct
{
  gconstpointer address; /* that of this structure, while the window is not open */
  GObject *owner;
  GassocWeakLink *link;
} Window;

typedef struct
{
  GassocKey *key;
  GassocSlot *slot;
  GassocHeld held;
} Entry;

static GMutex lock;
static GHashTable *windows; /* by address */

static void
window_clear (gpointer self)
{
  gassoc_weak_link_release (((Window *) self)->link);
}

static void
window_free (gpointer data)
{
  Window *self = data;

  g_mutex_lock (&lock);
  if (g_hash_table_lookup (windows, self->address) == self)
    g_hash_table_remove (windows, self->address);
  g_mutex_unlock (&lock);

  g_atomic_rc_box_release_full (self, window_clear);
}

static GassocKey *
window_key (void)
{
  static GassocKey *key;

  if (g_once_init_enter (&key))
    g_once_init_leave (&key,
                       gassoc_key_new_hidden ("gassoc-window", G_TYPE_POINTER, NULL, window_free));
  return key;
}

/* A NULL @window is one that is not open. */
static gpointer
window_new (GObject *owner, gpointer window)
{
  Window *self = g_atomic_rc_box_new (Window);

  *self = (Window){ window != NULL ? window : self, owner, gassoc_weak_link_new (owner) };

  g_mutex_lock (&lock);
  if (windows == NULL)
    windows = g_hash_table_new (NULL, NULL);
  g_hash_table_insert (windows, (gpointer) self->address, self);
  g_mutex_unlock (&lock);

  return self;
}

/* Whether the next full collection will look at @owner. */
gboolean
gassoc_window_is_expected (GObject *owner)
{
  return gassoc_has (owner, window_key ());
}

void
gassoc_window_expect (GObject *owner)
{
  gassoc_ensure (owner, window_key (), window_new, NULL);
}

gboolean
gassoc_window_is_open (GObject *owner)
{
  GassocKey *key = window_key ();
  gboolean is_open;
  Window *self;

  g_mutex_lock (&lock);
  self = gassoc_get (owner, key);
  is_open = self != NULL && self->address != self;
  g_mutex_unlock (&lock);

  return is_open;
}

/* Makes @window the only one of @owner. */
void
gassoc_window_open (gconstpointer window, GObject *owner)
{
  gassoc_take (owner, window_key (), window_new (owner, (gpointer) window));
}

/* Steps to the next slot that owns its value. */
static gboolean
next_entry (GassocSlotIter *iter, Entry *entry)
{
  while ((entry->slot = gassoc_slot_iter_next (iter)) != NULL)
    {
      entry->held = gassoc_slot_read (entry->slot);
      entry->key = gassoc_key_from_id (gassoc_slot_get_key (entry->slot));
      if (entry->held.hold & GASSOC_HOLD_OWNED)
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_python_value (const Entry *entry)
{
  return gassoc_python_is_value_type (entry->key->values.type);
}

static gboolean
is_lendable (const Entry *entry)
{
  return !entry->key->is_hidden && gassoc_anchor_can_stand_for (entry->key, entry->held.hold);
}

static gboolean
is_weak (const Entry *entry)
{
  return (entry->held.hold & GASSOC_HOLD_WEAK) != 0;
}

/* The window's tp_traverse. */
int
gassoc_window_traverse (gconstpointer window, GassocVisitFunc visit, gpointer data)
{
  int result = 0;
  Window *self;
  Entry entry;

  g_mutex_lock (&lock);
  if (windows != NULL && (self = g_hash_table_lookup (windows, window)) != NULL)
    {
      GassocSlotIter iter = gassoc_storage_list (self->owner);

      while (result == 0 && next_entry (&iter, &entry))
        if (is_python_value (&entry))
          result = visit (entry.held.bits.pointer, data);
    }
  g_mutex_unlock (&lock);

  return result;
}

/* For a window that is dying. The values go with it, as attributes would: the collector is about to
 * wreck them, and the owner's dispose must not find them so. */
void
gassoc_window_close (gconstpointer window)
{
  g_autoptr (GArray) removed = g_array_new (FALSE, FALSE, sizeof (Entry));
  Window *self;
  Entry entry;

  g_mutex_lock (&lock);
  if (windows != NULL && g_hash_table_steal_extended (windows, window, NULL, (gpointer *) &self))
    {
      GassocSlotIter iter = gassoc_storage_list (self->owner);

      self->address = self;
      g_hash_table_add (windows, self);

      while (next_entry (&iter, &entry))
        if (is_python_value (&entry) &&
            gassoc_slot_compare_exchange (entry.slot, &entry.held, FALSE,
                                          gassoc_key_get_none (entry.key)))
          g_array_append_val (removed, entry);
    }
  g_mutex_unlock (&lock);

  for (guint i = 0; i < removed->len; i++)
    gassoc_release (g_array_index (removed, Entry, i).key, g_array_index (removed, Entry, i).held);
}

static gboolean
has_entry (GObject *owner, gboolean (*is_wanted) (const Entry *entry))
{
  GassocSlotIter iter = gassoc_storage_list (owner);
  Entry entry;

  while (next_entry (&iter, &entry))
    if (is_wanted (&entry))
      return TRUE;
  return FALSE;
}

/* Calls @func, under no lock, for each entry that is wanted of each live owner in the table. */
static void
foreach_entry (gboolean (*is_wanted) (const Entry *entry),
               void (*func) (GObject *owner, const Entry *entry, gpointer data),
               gpointer data)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  GHashTableIter windows_iter;
  Window *window;

  g_mutex_lock (&lock);
  if (windows != NULL)
    for (g_hash_table_iter_init (&windows_iter, windows);
         g_hash_table_iter_next (&windows_iter, NULL, (gpointer *) &window);)
      if (has_entry (window->owner, is_wanted))
        g_ptr_array_add (found, g_atomic_rc_box_acquire (window));
  g_mutex_unlock (&lock);

  for (guint i = 0; i < found->len; i++)
    {
      g_autoptr (GObject) owner = gassoc_weak_link_dup (((Window *) found->pdata[i])->link);
      GassocSlotIter iter;
      Entry entry;

      g_atomic_rc_box_release_full (found->pdata[i], window_clear);
      if (owner == NULL)
        continue;

      iter = gassoc_storage_list (owner);
      while (next_entry (&iter, &entry))
        if (is_wanted (&entry))
          func (owner, &entry, data);
    }
}

static void
add_pair (GObject *owner, const Entry *entry, gpointer pairs)
{
  /* Not gassoc_dup(), which trusts that a value that has become NONATOMIC meanwhile has no rival. */
  GassocHeld held = gassoc_slot_pin (entry->slot);

  if (gassoc_anchor_can_stand_for (entry->key, held.hold) &&
      gassoc_python_knows (held.bits.pointer) && gassoc_python_knows (owner))
    {
      g_ptr_array_add (pairs, g_object_ref (owner));
      g_ptr_array_add (pairs, g_object_ref (held.bits.pointer));
    }

  gassoc_release_pin (entry->key, entry->slot, held);
}

/* Returns references on an owner and on an object that it could lend, and so on in pairs. */
GPtrArray *
gassoc_windows_list_objects (void)
{
  GPtrArray *pairs = g_ptr_array_new ();

  foreach_entry (is_lendable, add_pair, pairs);
  return pairs;
}

/* The wrapper of @owner must keep @value alive until gassoc_windows_take_back(). */
void
gassoc_windows_lend (GObject *owner, GObject *value)
{
  GassocSlotIter iter = gassoc_storage_list (owner);
  Entry entry;

  while (next_entry (&iter, &entry))
    if (entry.held.bits.pointer == value && is_lendable (&entry))
      {
        GObject *lent = gassoc_anchor_drop (owner, entry.key, value, NULL);

        g_clear_object (&lent);
      }
}

static void
take_back (GObject *owner G_GNUC_UNUSED, const Entry *entry, gpointer data G_GNUC_UNUSED)
{
  gassoc_anchor_raise (entry->key, entry->slot);
}

void
gassoc_windows_take_back (void)
{
  foreach_entry (is_weak, take_back, NULL);
}
