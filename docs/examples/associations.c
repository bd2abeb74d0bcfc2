/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

typedef struct
{
  guint n_visits;
} History;

static GASSOC_DEFINE_KEY (comment, comment, G_TYPE_STRING);
static GASSOC_DEFINE_KEY (row, row, G_TYPE_INT);
static GASSOC_DEFINE_KEY (folder, folder, G_TYPE_FILE_INFO);
static GASSOC_DEFINE_POINTER_KEY (history, history, NULL, g_free);

static void
attach (GFileInfo *info, GFileInfo *folder)
{
  gassoc_set (info, comment_key (), "read me", GASSOC_POLICY_COPY);
  gassoc_set (info, folder_key (), folder, GASSOC_POLICY_WEAK);
  gassoc_set_int (info, row_key (), 0);

  g_assert_cmpstr (gassoc_get (info, comment_key ()), ==, "read me");
  g_assert_true (gassoc_has (info, row_key ()));
}

static gpointer
history_new (GObject *owner G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return g_new0 (History, 1);
}

static guint
visit (GFileInfo *info)
{
  History *history = gassoc_ensure (info, history_key (), history_new, NULL);

  return ++history->n_visits;
}

static void
keep_snapshot (GFileInfo *info, GFileInfo *folder)
{
  gassoc_register_copier (G_TYPE_FILE_INFO, (GBoxedCopyFunc) g_file_info_dup);
  gassoc_set (info, folder_key (), folder, GASSOC_POLICY_COPY);
}

static gpointer
print_comment (gpointer info)
{
  /* Safe even if another thread replaces the comment now. */
  g_autofree char *comment = gassoc_dup (info, comment_key ());

  g_print ("%s\n", comment);
  return NULL;
}

int
main (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_autoptr (GFileInfo) folder = g_file_info_new ();
  GThread *thread;

  attach (info, folder);
  visit (info);
  g_assert_cmpuint (visit (info), ==, 2);

  keep_snapshot (info, folder);
  g_assert_true (gassoc_get (info, folder_key ()) != folder);

  thread = g_thread_new ("reader", print_comment, info);
  gassoc_set (info, comment_key (), "replaced", GASSOC_POLICY_COPY);
  g_thread_join (thread);

  return 0;
}
