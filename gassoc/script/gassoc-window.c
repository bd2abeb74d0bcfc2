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
#include "gassoc/association/gassoc-sweep-private.h"
#include "gassoc/category/gassoc-inheritance-private.h"

#include <gassoc/gassoc-association.h>

/* The owner holds this until it is finalized. So under the lock, the owner's slots are there. One
 * whose finalize does not chain up leaves both behind. */
typedef struct
{
  gconstpointer address; /* that of this structure, while the window is not open */
  GObject *owner;
  GassocWeakLink *link;
  GassocSlotIter slots;
} Window;

typedef struct
{
  GassocKey *key;
  GassocSlot *slot;
  GassocHeld held;
} Entry;

typedef gboolean (*EntryFilter) (const Entry *entry);
typedef void (*EntryFunc) (GObject *owner, const Entry *entry, gpointer data);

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

  gassoc_sweep_ensure_slot (owner, window_key (), GASSOC_HOLD_OWNED);
  *self = (Window){ window != NULL ? window : self, owner, gassoc_weak_link_new (owner),
                    gassoc_storage_list (owner) };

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

/* It needs the lock. An owner that may have been freed has no slots. */
static GassocSlotIter
list_slots (Window *self)
{
  return gassoc_slot_iter_is_current (&self->slots, self->owner) ? self->slots : (GassocSlotIter){};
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

/* Returns NULL unless it is a Python value of an inherited property. */
static GassocInheritance *
get_inheritance (const Entry *entry)
{
  GassocStored *stored = (GassocStored *) entry->key->hooks;

  return stored != NULL && is_python_value (entry) ? stored->inheritance : NULL;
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

static int
visit_entry (GObject *owner, const Entry *entry, GassocVisitFunc visit, gpointer data)
{
  GassocInheritance *inheritance = get_inheritance (entry);
  gpointer copy = inheritance != NULL ? gassoc_inheritance_peek_copy (inheritance, owner) : NULL;
  int result = visit (entry->held.bits.pointer, data);

  return result == 0 && copy != NULL ? visit (copy, data) : result;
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
      GassocSlotIter iter = list_slots (self);

      while (result == 0 && next_entry (&iter, &entry))
        if (is_python_value (&entry))
          result = visit_entry (self->owner, &entry, visit, data);
    }
  g_mutex_unlock (&lock);

  return result;
}

static gboolean
has_entry (Window *self, EntryFilter is_wanted)
{
  GassocSlotIter iter = list_slots (self);
  Entry entry;

  while (next_entry (&iter, &entry))
    if (is_wanted (&entry))
      return TRUE;
  return FALSE;
}

static gboolean
is_inherited (const Entry *entry)
{
  return get_inheritance (entry) != NULL;
}

/* Calls @func for each entry that is wanted, if the owner is alive. It takes @window's reference. */
static void
foreach_entry_of (Window *window, EntryFilter is_wanted, EntryFunc func, gpointer data)
{
  g_autoptr (GObject) owner = gassoc_weak_link_dup (window->link);
  GassocSlotIter iter;
  Entry entry;

  g_atomic_rc_box_release_full (window, window_clear);
  if (owner == NULL)
    return;

  iter = gassoc_storage_list (owner);
  while (next_entry (&iter, &entry))
    if (is_wanted (&entry))
      func (owner, &entry, data);
}

static void
remove_entry (GObject *owner, const Entry *entry, gpointer data G_GNUC_UNUSED)
{
  gassoc_inheritance_withdraw (get_inheritance (entry), owner);
}

/* Descendants share the copy of an inherited value, and would keep that alive. */
static void
remove_inherited_values (gconstpointer window)
{
  Window *self = NULL;

  g_mutex_lock (&lock);
  if (windows != NULL && (self = g_hash_table_lookup (windows, window)) != NULL)
    self = has_entry (self, is_inherited) ? g_atomic_rc_box_acquire (self) : NULL;
  g_mutex_unlock (&lock);

  if (self != NULL)
    foreach_entry_of (self, is_inherited, remove_entry, NULL);
}

/* For a window that is dying. The values go with it, as attributes would: the collector is about to
 * wreck them, and the owner's dispose must not find them so. */
void
gassoc_window_close (gconstpointer window)
{
  g_autoptr (GArray) removed = g_array_new (FALSE, FALSE, sizeof (Entry));
  Window *self;
  Entry entry;

  remove_inherited_values (window);

  g_mutex_lock (&lock);
  if (windows != NULL && g_hash_table_steal_extended (windows, window, NULL, (gpointer *) &self))
    {
      GassocSlotIter iter = list_slots (self);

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

/* Calls @func, under no lock, for each entry that is wanted of each live owner in the table. */
static void
foreach_entry (EntryFilter is_wanted, EntryFunc func, gpointer data)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  GHashTableIter windows_iter;
  Window *window;

  g_mutex_lock (&lock);
  if (windows != NULL)
    for (g_hash_table_iter_init (&windows_iter, windows);
         g_hash_table_iter_next (&windows_iter, NULL, (gpointer *) &window);)
      if (has_entry (window, is_wanted))
        g_ptr_array_add (found, g_atomic_rc_box_acquire (window));
  g_mutex_unlock (&lock);

  for (guint i = 0; i < found->len; i++)
    foreach_entry_of (found->pdata[i], is_wanted, func, data);
}

static void
add_pair (GObject *owner, const Entry *entry, gpointer pairs)
{
  /* Not gassoc_dup(), which trusts that a value that has become NONATOMIC meanwhile has no rival. */
  GassocHeld held = gassoc_slot_pin_if (entry->slot, GASSOC_HOLD_ATOMIC);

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
