/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A .ui file loads a category by naming its marker type. No code here installs it. */

#include "badge.h"

#define LABEL \
  "<object class='GtkLabel' id='label'><property name='test-count'>4</property></object>"

static void
test_loads_once (void)
{
  g_autoptr (GtkWidget) older = test_widget_new (GTK_TYPE_LABEL);
  g_autoptr (GtkBuilder) unmarked = gtk_builder_new ();
  g_autoptr (GError) error = NULL;

  gtk_builder_add_from_string (unmarked, "<interface>" LABEL "</interface>", -1, &error);
  g_assert_error (error, GTK_BUILDER_ERROR, GTK_BUILDER_ERROR_INVALID_PROPERTY);
  g_assert_cmpuint (g_type_from_name ("TestBadge"), ==, G_TYPE_INVALID);

  /* A second install would be a critical. */
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (GtkBuilder) builder = test_build ("<object class='TestBadge' id='marker'/>" LABEL);

      assert_property (test_built (builder, "label"), "test-summary", "none (4)");
    }

  assert_property (older, "test-summary", "none (0)");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  g_test_add_func ("/marker/loads-once", test_loads_once);

  return g_test_run ();
}
