/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tells a weak property that its value has died.
 *
 * The slot of such a property holds a watch. That waits in its value's queue, and after a death on
 * another thread in the mailbox of the main context that it was set under. It leaves either queue
 * as soon as it leaves its slot. It keeps nothing alive: no owner, value, thread or context. */

#include "gassoc-watch-private.h"

#include "gassoc/association/gassoc-write-private.h"
#include "gassoc/base/gassoc-instance-private.h"

/* One for each main context, which holds a reference on it. So does each watch. */
typedef struct
{
  gatomicrefcount ref_count;
  GMainContext *context; /* only an address; NULL once it is gone */
  GQueue watches;
  GRecMutex waking; /* keeps the context from being freed while it is woken */
  gboolean is_waking;
  GSource *source;
} Mailbox;

typedef struct
{
  GassocWeakLink link;
  GassocWeakLink *value;
  GassocWeakLink *owner;
  GassocKey *key;
  Mailbox *mailbox;
  guint thread;
  guint ref_count;
  GQueue *queue; /* the one that it is in, if any */
  GList node;
} Watch;

static GMutex lock; /* for the tables, the queues, and the counts of watches */
static GHashTable *queues_by_value;
static GHashTable *mailboxes_by_context;
static GassocBusyFunc is_busy;

/* The address of a GThread may be used again, and a reference on it would keep its stack. */
static guint
get_thread_number (void)
{
  static thread_local guint number;
  static atomic_uint n_threads;

  if (number == 0)
    number = ++n_threads;

  return number;
}

static void
mailbox_unref (Mailbox *mailbox)
{
  if (!g_atomic_ref_count_dec (&mailbox->ref_count))
    return;

  g_rec_mutex_clear (&mailbox->waking);
  g_free (mailbox);
}

/* The next two need the lock. */

static void
move_to (Watch *watch, GQueue *queue)
{
  if (watch->queue != NULL)
    g_queue_unlink (watch->queue, &watch->node);

  watch->queue = queue;
  if (queue != NULL)
    g_queue_push_tail_link (queue, &watch->node);
}

static void
unref_and_unlock (Watch *watch)
{
  gboolean is_last = --watch->ref_count == 0;

  if (is_last)
    move_to (watch, NULL);
  g_mutex_unlock (&lock);

  if (!is_last)
    return;

  gassoc_weak_link_release (watch->value);
  g_clear_pointer (&watch->owner, gassoc_weak_link_release);
  mailbox_unref (watch->mailbox);
  g_free (watch);
}

static void
watch_unref (GassocWeakLink *link)
{
  g_mutex_lock (&lock);
  unref_and_unlock ((Watch *) link);
}

/* Passes each watch that is in @queue to @func, under no lock. Those that come meanwhile wait. */
static void
empty_queue (GQueue *queue, void (*func) (Watch *watch))
{
  g_mutex_lock (&lock);
  for (guint n = queue->length; n > 0 && queue->length > 0; n--)
    {
      Watch *watch = g_queue_peek_head (queue);

      move_to (watch, NULL);
      watch->ref_count++;
      g_mutex_unlock (&lock);

      func (watch);
      watch_unref (&watch->link);
      g_mutex_lock (&lock);
    }
  g_mutex_unlock (&lock);
}

/* The removal notifies, unless a later write has taken the watch out and notified itself. */
static void
deliver (Watch *watch)
{
  g_autoptr (GObject) owner =
      watch->owner != NULL ? gassoc_weak_link_dup_disposed (watch->owner) : NULL;

  if (owner != NULL)
    gassoc_write (&(GassocWrite){ owner, watch->key, .policy = GASSOC_POLICY_WEAK,
                                  GASSOC_WRITE_REMOVE | GASSOC_WRITE_IF_LINK, .expected = watch });
}

static Mailbox *mailbox_for (GMainContext *context);
static void redirect (Watch *watch);

/* Returns FALSE if the context is gone. */
static gboolean
post (Watch *watch, Mailbox *mailbox)
{
  gboolean was_there;
  gboolean is_there;

  g_rec_mutex_lock (&mailbox->waking);
  g_mutex_lock (&lock);
  was_there = mailbox->context != NULL;
  if (was_there)
    move_to (watch, &mailbox->watches);
  g_mutex_unlock (&lock);

  /* A newer GLib references the context for this, and may then be the one to free it. */
  mailbox->is_waking = TRUE;
  if (was_there)
    g_source_set_ready_time (mailbox->source, 0);
  mailbox->is_waking = FALSE;
  is_there = mailbox->context != NULL;
  g_rec_mutex_unlock (&mailbox->waking);

  if (was_there && !is_there)
    empty_queue (&mailbox->watches, redirect);

  return was_there;
}

static gboolean
is_run_by_another_thread (GMainContext *context)
{
  /* So that two threads which ask do not take each other for the one that runs it. */
  static GMutex asking;
  gboolean is_free;

  g_mutex_lock (&asking);
  is_free = g_main_context_acquire (context);
  if (is_free)
    g_main_context_release (context);
  g_mutex_unlock (&asking);

  return !is_free;
}

/* For a watch whose context is gone. The default context stands in, if a thread is running it. */
static void
redirect (Watch *watch)
{
  if (is_run_by_another_thread (g_main_context_default ()))
    post (watch, mailbox_for (g_main_context_default ()));
  else
    deliver (watch);
}

/* The source stays ready until the queue is empty, in case a handler runs a main loop of its own. */
static gboolean
mailbox_dispatch (GSource *source, GSourceFunc callback G_GNUC_UNUSED, gpointer data)
{
  Mailbox *mailbox = data;
  gboolean has_more;

  empty_queue (&mailbox->watches, deliver);
  g_source_set_ready_time (source, -1);

  g_mutex_lock (&lock);
  has_more = mailbox->watches.length > 0;
  g_mutex_unlock (&lock);

  if (has_more)
    g_source_set_ready_time (source, 0);

  return G_SOURCE_CONTINUE;
}

static void
context_died (gpointer data)
{
  Mailbox *mailbox = data;
  gboolean is_in_post;

  g_rec_mutex_lock (&mailbox->waking);
  g_mutex_lock (&lock);
  g_hash_table_remove (mailboxes_by_context, g_steal_pointer (&mailbox->context));
  g_mutex_unlock (&lock);
  is_in_post = mailbox->is_waking;
  g_rec_mutex_unlock (&mailbox->waking);

  if (!is_in_post)
    empty_queue (&mailbox->watches, redirect);
  mailbox_unref (mailbox);
}

/* The caller keeps @context alive, and so the mailbox. */
static Mailbox *
mailbox_for (GMainContext *context)
{
  static GSourceFuncs funcs = { .dispatch = mailbox_dispatch };
  Mailbox *mailbox;

  g_mutex_lock (&lock);
  if (mailboxes_by_context == NULL)
    mailboxes_by_context = g_hash_table_new (NULL, NULL);

  mailbox = g_hash_table_lookup (mailboxes_by_context, context);
  if (mailbox == NULL)
    {
      g_autoptr (GSource) source = g_source_new (&funcs, sizeof (GSource));

      mailbox = g_new0 (Mailbox, 1);
      g_atomic_ref_count_init (&mailbox->ref_count);
      mailbox->context = context;
      mailbox->source = source;
      g_rec_mutex_init (&mailbox->waking);
      g_hash_table_insert (mailboxes_by_context, context, mailbox);

      g_source_set_can_recurse (source, TRUE);
      g_source_set_static_name (source, "[gassoc] weak properties");
      g_source_set_callback (source, NULL, mailbox, context_died);
      g_source_attach (source, context);
    }
  g_mutex_unlock (&lock);

  return mailbox;
}

/* At load time. A death is reported through the main context while @func returns TRUE. */
void
gassoc_watch_postpone_while (GassocBusyFunc func)
{
  is_busy = func;
}

static void
report_death (Watch *watch)
{
  if (watch->thread == get_thread_number () && (is_busy == NULL || !is_busy ()))
    deliver (watch);
  else if (!post (watch, watch->mailbox))
    redirect (watch);
}

/* A value has one weak notify, which is never removed, since that would race with its death. */
static void
value_died (gpointer queue, GObject *value)
{
  g_mutex_lock (&lock);
  g_hash_table_remove (queues_by_value, value);
  g_mutex_unlock (&lock);

  empty_queue (queue, report_death);
  g_queue_free (queue);
}

/* Makes what the slot of @key is to hold for @value. */
GassocWeakLink *
gassoc_watch_new (GObject *owner, GassocKey *key, GObject *value)
{
  g_autoptr (GMainContext) context = g_main_context_ref_thread_default ();
  Watch *watch = g_new0 (Watch, 1);
  gboolean is_first;
  GQueue *queue;

  watch->value = gassoc_weak_link_new (value);
  watch->link = (GassocWeakLink){ watch->value->cell, watch_unref };
  watch->owner = gassoc_object_is_finalizing (owner) ? NULL : gassoc_weak_link_new (owner);
  watch->key = key;
  watch->mailbox = mailbox_for (context);
  g_atomic_ref_count_inc (&watch->mailbox->ref_count);
  watch->thread = get_thread_number ();
  watch->ref_count = 1;
  watch->node.data = watch;

  g_mutex_lock (&lock);
  if (queues_by_value == NULL)
    queues_by_value = g_hash_table_new (NULL, NULL);

  queue = g_hash_table_lookup (queues_by_value, value);
  is_first = queue == NULL;
  if (is_first)
    g_hash_table_insert (queues_by_value, value, queue = g_queue_new ());
  move_to (watch, queue);
  g_mutex_unlock (&lock);

  if (is_first)
    g_object_weak_ref (value, value_died, queue);

  return &watch->link;
}
