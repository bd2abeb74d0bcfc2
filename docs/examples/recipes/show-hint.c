/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Prints the hint of the button in a .ui file. It does not mention the category. */

#include <gtk/gtk.h>

int
main (int argc, char **argv)
{
  g_autoptr (GtkBuilder) builder = NULL;
  g_autofree char *hint = NULL;

  g_return_val_if_fail (argc == 2, 2);

  gtk_init ();
  builder = gtk_builder_new_from_file (argv[1]);
  g_object_get (gtk_builder_get_object (builder, "button"), "app-hint", &hint, NULL);
  g_print ("%s\n", hint);

  return 0;
}
