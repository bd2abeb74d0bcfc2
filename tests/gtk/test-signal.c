/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An injected signal, connected from builder XML. */

#include "badge.h"

G_MODULE_EXPORT int on_poked (GtkWidget *widget, int strength, GtkWidget *other);

int
on_poked (GtkWidget *widget, int strength, GtkWidget *other)
{
  g_object_set (widget, "test-text", G_OBJECT_TYPE_NAME (other), NULL);

  return strength + 1;
}

static int
poke (gpointer widget, const char *signal)
{
  int answer = 0;

  g_signal_emit_by_name (widget, signal, 41, &answer);

  return answer;
}

static void
test_handler (void)
{
  g_autoptr (GtkBuilder) builder = test_build (
      "<object class='GtkEntry' id='entry'/>"
      "<object class='GtkButton' id='button'>"
      "  <signal name='test-poked::hard' handler='on_poked' object='entry' swapped='no'/>"
      "</object>");
  GObject *button = test_built (builder, "button");

  g_assert_cmpint (poke (button, "test-poked::soft"), ==, 0);
  assert_property (button, "test-text", "none");

  g_assert_cmpint (poke (button, "test-poked::hard"), ==, 42);
  assert_property (button, "test-text", "GtkEntry");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  test_badge_ensure ();

  /* GTK 3's builder ignores a detail that is not a quark yet, on any signal. */
  g_quark_from_static_string ("hard");

  g_test_add_func ("/signal/handler", test_handler);

  return g_test_run ();
}
