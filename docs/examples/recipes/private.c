/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

typedef struct
{
  guint n_runs;
  GDateTime *last_run;
} Usage;

static void
usage_clear (Usage *usage)
{
  g_clear_pointer (&usage->last_run, g_date_time_unref);
}

GASSOC_DEFINE_PRIVATE (action, Usage, usage_clear)

static void
note_run (GAction *action)
{
  Usage *usage = action_get_private (action);

  usage_clear (usage);
  usage->last_run = g_date_time_new_now_utc ();
  usage->n_runs++;
}

int
main (void)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("save", NULL);

  note_run (G_ACTION (action));
  note_run (G_ACTION (action));
  g_assert_cmpuint (action_get_private (action)->n_runs, ==, 2);

  return 0;
}
