/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GTK 4's fundamental types, in signals and methods. */

#include "checks.h"
#include "toolkit.h"

static void
test_expression (void)
{
  g_autoptr (GtkExpression) expression = gtk_constant_expression_new (G_TYPE_INT, 1);

  test_assert_passes_as_argument (GTK_TYPE_EXPRESSION, expression);
  test_assert_passes_as_result (GTK_TYPE_EXPRESSION, expression,
                                (GBoxedCopyFunc) gtk_expression_ref);
}

static void
test_event (void)
{
  /* GDK has no public constructor of events. */
  g_autoptr (GdkEvent) event = (GdkEvent *) g_type_create_instance (GDK_TYPE_DELETE_EVENT);

  test_assert_passes_as_argument (GDK_TYPE_EVENT, event);
  test_assert_passes_as_result (GDK_TYPE_EVENT, event, (GBoxedCopyFunc) gdk_event_ref);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  g_test_add_func ("/fundamental/expression", test_expression);
  g_test_add_func ("/fundamental/event", test_event);

  return g_test_run ();
}
