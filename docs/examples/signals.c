/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

static gboolean
open_by_default (GFile *file G_GNUC_UNUSED, const char *mode, gpointer data G_GNUC_UNUSED)
{
  return g_str_equal (mode, "read");
}

GASSOC_DEFINE_CATEGORY (AppOpening, app_opening, "app", G_TYPE_FILE)
{
  GClosure *handler = g_cclosure_new (G_CALLBACK (open_by_default), NULL, NULL);

  gassoc_category_add_signal (category, "app-open", G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED,
                              G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  gassoc_category_set_default_handler (category, "app-open", handler);
  gassoc_category_set_accumulator (category, "app-open", g_signal_accumulator_true_handled, NULL,
                                   NULL);
}

int
main (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("notes.txt");
  gboolean handled = FALSE;

  app_opening_ensure ();
  g_signal_emit_by_name (file, "app-open::text", "read", &handled);
  g_assert_true (handled);

  return 0;
}
