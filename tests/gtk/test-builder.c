/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Injected properties in builder XML. */

#include "badge.h"

static void
test_stored (void)
{
  g_autoptr (GtkBuilder) builder =
      test_build ("<object class='GtkLabel' id='label'>"
                  "  <property name='label'>native</property>"
                  "  <property name='test-text' translatable='yes'>mail</property>"
                  "  <property name='test_count'>3</property>"
                  "  <property name='test-align'>center</property>"
                  "</object>"
                  "<object class='GtkLabel' id='plain'/>");
  GObject *label = test_built (builder, "label");

  assert_property (label, "label", "native");
  assert_property (label, "test-summary", "mail (3)");
  assert_property (label, "test-align", "GTK_ALIGN_CENTER");
  assert_property (test_built (builder, "plain"), "test-summary", "none (0)");
}

static void
test_computed (void)
{
  g_autoptr (GtkBuilder) builder = test_build ("<object class='GtkButton' id='button'>"
                                               "  <property name='test-double'>14</property>"
                                               "</object>");

  assert_property (test_built (builder, "button"), "test-count", "7");
}

/* The builder sets a reference to a later object when it has read the whole file. */
static void
test_object (void)
{
  g_autoptr (GtkBuilder) builder = test_build ("<object class='GtkLabel' id='label'>"
                                               "  <property name='test-buddy'>entry</property>"
                                               "</object>"
                                               "<object class='GtkEntry' id='entry'/>");
  g_autoptr (GtkWidget) buddy = NULL;

  g_object_get (test_built (builder, "label"), "test-buddy", &buddy, NULL);
  g_assert_true (buddy == test_built (builder, "entry"));
}

static void
test_bind_from_computed (void)
{
  g_autoptr (GtkBuilder) builder =
      test_build ("<object class='GtkButton' id='button'/>"
                  "<object class='GtkLabel' id='label'>"
                  "  <property name='label' bind-source='button' bind-property='test-summary'"
                  "            bind-flags='sync-create'/>"
                  "</object>");

  assert_property (test_built (builder, "label"), "label", "none (0)");
  g_object_set (test_built (builder, "button"), "test-count", 2, NULL);
  assert_property (test_built (builder, "label"), "label", "none (2)");
}

static void
test_bind_both_ways (void)
{
  g_autoptr (GtkBuilder) builder =
      test_build ("<object class='GtkEntry' id='entry'/>"
                  "<object class='GtkImage' id='image'>"
                  "  <property name='test-text' bind-source='entry' bind-property='text'"
                  "            bind-flags='bidirectional'/>"
                  "</object>");
  GObject *entry = test_built (builder, "entry");
  GObject *image = test_built (builder, "image");

  g_object_set (entry, "text", "typed", NULL);
  assert_property (image, "test-text", "typed");
  g_object_set (image, "test-text", "set", NULL);
  assert_property (entry, "text", "set");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  test_badge_ensure ();

  g_test_add_func ("/builder/stored", test_stored);
  g_test_add_func ("/builder/computed", test_computed);
  g_test_add_func ("/builder/object", test_object);
  g_test_add_func ("/builder/bind-from-computed", test_bind_from_computed);
  g_test_add_func ("/builder/bind-both-ways", test_bind_both_ways);

  return g_test_run ();
}
