/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Injected properties in a composite template, which is built while its widget is constructed. */

#include "badge.h"

static const char xml[] =
    "<interface><template class='TestPanel' parent='GtkBox'>"
    "  <property name='test-text'>panel</property>"
    "  <child><object class='GtkLabel' id='label'>"
    "    <property name='test-count'>5</property>"
    "    <property name='test-buddy'>TestPanel</property>"
    "    <property name='label' bind-source='TestPanel' bind-property='test-summary'"
    "              bind-flags='sync-create'/>"
    "  </object></child>"
    "</template></interface>";

static GType panel_type;

static void
panel_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (xml, sizeof xml - 1);

  gtk_widget_class_set_template (klass, bytes);
  gtk_widget_class_bind_template_child_full (klass, "label", FALSE, 0);
}

static void
panel_init (GTypeInstance *panel, gpointer klass G_GNUC_UNUSED)
{
  gtk_widget_init_template (GTK_WIDGET (panel));
}

static GObject *
get_label (GtkWidget *panel)
{
  return gtk_widget_get_template_child (panel, panel_type, "label");
}

static void
test_values (void)
{
  g_autoptr (GtkWidget) panel = test_widget_new (panel_type);

  assert_property (panel, "test-text", "panel");
  assert_property (get_label (panel), "test-count", "5");
  assert_property (get_label (panel), "label", "panel (0)");
}

static void
test_construct_argument (void)
{
  g_autoptr (GtkWidget) panel =
      g_object_ref_sink (g_object_new (panel_type, "test-text", "given", NULL));

  assert_property (get_label (panel), "label", "given (0)");
}

static void
test_no_cycle (void)
{
  gboolean finalized;
  GObject *panel = g_object_ref_sink (test_object_new_tracked (panel_type, &finalized));

  g_assert_true (gassoc_get (get_label (GTK_WIDGET (panel)),
                             gassoc_find_key (GTK_TYPE_WIDGET, "test-buddy")) == panel);
  g_object_unref (panel);
  g_assert_true (finalized);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  test_badge_ensure ();
  panel_type = g_type_register_static_simple (GTK_TYPE_BOX, "TestPanel", sizeof (GtkBoxClass),
                                              panel_class_init, sizeof (GtkBox), panel_init,
                                              G_TYPE_FLAG_FINAL);

  g_test_add_func ("/template/values", test_values);
  g_test_add_func ("/template/construct-argument", test_construct_argument);
  g_test_add_func ("/template/no-cycle", test_no_cycle);

  return g_test_run ();
}
