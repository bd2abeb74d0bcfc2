/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A timer, a handler and a binding that each end when they are replaced, or when their owner is
 * disposed. Here the owner is an action that follows a document's menu and its "save" action. */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

static guint n_ticks;
static guint n_menu_changes;

static void
stop_source (GSource *source)
{
  g_source_destroy (source);
  g_source_unref (source);
}

static GASSOC_DEFINE_RESOURCE_KEY (timer, timer, stop_source);
static GASSOC_DEFINE_KEY (handlers, handlers, G_TYPE_SIGNAL_GROUP);
static GASSOC_DEFINE_KEY (bindings, bindings, G_TYPE_BINDING_GROUP);

static gboolean
tick (gpointer owner G_GNUC_UNUSED)
{
  n_ticks++;

  return G_SOURCE_CONTINUE;
}

static void
menu_changed (GObject *owner G_GNUC_UNUSED)
{
  n_menu_changes++;
}

static gpointer
handlers_new (GObject *owner, gpointer data G_GNUC_UNUSED)
{
  GSignalGroup *group = g_signal_group_new (G_TYPE_MENU);

  g_signal_group_connect_swapped (group, "items-changed", G_CALLBACK (menu_changed), owner);

  return group;
}

static gpointer
bindings_new (GObject *owner, gpointer data G_GNUC_UNUSED)
{
  GBindingGroup *group = g_binding_group_new ();

  g_binding_group_bind (group, "enabled", owner, "enabled", G_BINDING_SYNC_CREATE);

  return group;
}

static void
follow (GObject *owner, GMenu *menu, GSimpleAction *save)
{
  guint timer = g_timeout_add (0, tick, owner);

  gassoc_take (owner, timer_key (), g_source_ref (g_main_context_find_source_by_id (NULL, timer)));
  g_signal_group_set_target (gassoc_ensure (owner, handlers_key (), handlers_new, NULL), menu);
  g_binding_group_set_source (gassoc_ensure (owner, bindings_key (), bindings_new, NULL), save);
}

/* Sets off all three, and says how many reached the owner. */
static guint
count_effects (GObject *owner, GMenu *menu, GSimpleAction *save)
{
  gboolean was_enabled = g_action_get_enabled (G_ACTION (owner));

  n_ticks = n_menu_changes = 0;
  g_main_context_iteration (NULL, FALSE);
  g_menu_append (menu, "Open", NULL);
  g_simple_action_set_enabled (save, was_enabled);
  g_simple_action_set_enabled (save, !was_enabled);

  return n_ticks + n_menu_changes + (g_action_get_enabled (G_ACTION (owner)) != was_enabled);
}

int
main (void)
{
  g_autoptr (GObject) owner = G_OBJECT (g_simple_action_new ("save-all", NULL));
  g_autoptr (GSimpleAction) old_save = g_simple_action_new ("save", NULL);
  g_autoptr (GSimpleAction) save = g_simple_action_new ("save", NULL);
  g_autoptr (GMenu) old_menu = g_menu_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  follow (owner, old_menu, old_save);
  g_assert_cmpuint (count_effects (owner, old_menu, old_save), ==, 3);

  /* Each replaces the last. Of the old document nothing arrives, and there is one timer. */
  follow (owner, menu, save);
  g_assert_cmpuint (count_effects (owner, old_menu, old_save), ==, 1);
  g_assert_cmpuint (count_effects (owner, menu, save), ==, 3);

  g_object_run_dispose (owner);
  g_assert_cmpuint (count_effects (owner, menu, save), ==, 0);

  return 0;
}
