/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What is particular to widgets, in GTK 3 and GTK 4. */

#include "scene.h"
#include "toolkit.h"

static void
begin (void)
{
  scene_begin_on (GTK_TYPE_WIDGET);
  scene_install_inherited ();
}

static gpointer
add_widget (GType type, const char *name)
{
  GObject *widget = scene_watch (test_widget_new (type), name);

  g_ptr_array_add (scene.objects, widget);

  return widget;
}

static void
destroy_window (gpointer window)
{
#if GTK_MAJOR_VERSION == 3
  gtk_widget_destroy (window);
#else
  gtk_window_destroy (window);
#endif
}

static void
log_unnamed (GObject *widget)
{
  scene_log ("%s:%d", G_OBJECT_TYPE_NAME (widget), scene_get (widget));
}

static void
test_builder (void)
{
  GtkBuilder *builder;

  begin ();
  scene.react = log_unnamed;
  builder = test_build ("<object class='GtkFrame'>"
                        "  <property name='app-value'>1</property>"
                        "  <child>"
                        "    <object class='GtkBox'>"
                        "      <child><object class='GtkImage'/></child>"
                        "      <child>"
                        "        <object class='GtkSpinner'>"
                        "          <property name='app-value'>2</property>"
                        "        </object>"
                        "      </child>"
                        "    </object>"
                        "  </child>"
                        "</object>");

  assert_log ("GtkFrame:1 GtkSpinner:2 GtkBox:1 GtkImage:1");
  g_object_unref (builder);
}

static void
log_read (GObject *widget)
{
  scene_log ("read=%d", scene_get (widget));
}

/* These run before notify::parent, on the widget that moves and on its descendants. */
static void
test_early_handlers (void)
{
  const char *signal = GTK_MAJOR_VERSION == 3 ? "hierarchy-changed" : "notify::root";
  GtkWidget *window;
  GObject *box;

  begin ();
  window = g_object_new (GTK_TYPE_WINDOW, "app-value", 1, NULL);
  box = add_widget (GTK_TYPE_BOX, "a");
  g_signal_connect (box, GTK_MAJOR_VERSION == 3 ? "parent-set" : signal, G_CALLBACK (log_read),
                    NULL);
  g_signal_connect (scene_add_of_type (box, "b", GTK_TYPE_BOX), signal, G_CALLBACK (log_read),
                    NULL);
  g_signal_connect (box, "notify::parent", G_CALLBACK (log_read), NULL);

  g_object_set (window, "child", box, NULL);
  assert_log ("read=1 read=1 read=1 a:7>1 a=1 b:7>1 b=1");
  destroy_window (window);
}

static void
test_shown_window (void)
{
  GtkWidget *window;
  GtkWidget *button;

  begin ();
  window = test_open_window ();
#if GTK_MAJOR_VERSION == 3
  button = gtk_bin_get_child (GTK_BIN (window));
  scene_watch (gtk_bin_get_child (GTK_BIN (button)), "label");
#else
  button = gtk_window_get_child (GTK_WINDOW (window));
  scene_watch (gtk_button_get_child (GTK_BUTTON (button)), "label");
#endif

  /* With no turn of the main loop. */
  scene_set (window, 1);
  assert_log ("label:7>1 label=1");
  destroy_window (window);
}

static void
test_internal_children (void)
{
  GtkScrolledWindow *scrolled;

  begin ();
  scrolled = add_widget (GTK_TYPE_SCROLLED_WINDOW, "a");
  scene_watch (gtk_scrolled_window_get_vscrollbar (scrolled), "bar");

  scene_set (scrolled, 1);
  assert_log ("a:7>1 a=1 bar:7>1 bar=1");
}

/* With a NULL @anchor, it detaches. */
static void
attach_popover (gpointer popover, gpointer anchor)
{
#if GTK_MAJOR_VERSION == 3
  gtk_popover_set_relative_to (popover, anchor);
#else
  if (anchor != NULL)
    gtk_widget_set_parent (popover, anchor);
  else
    gtk_widget_unparent (popover);
#endif
}

static void
check_popup (GObject *popup, void (*attach) (gpointer popup, gpointer anchor))
{
  GObject *anchor = add_widget (GTK_TYPE_BUTTON, "a");
  GtkWidget *window = g_object_new (GTK_TYPE_WINDOW, "child", anchor, NULL);

  scene_set (anchor, 1);
  assert_log ("a:7>1 a=1");

  attach (popup, anchor);
  assert_log ("popup:7>1 popup=1 item:7>1 item=1");
  scene_set (window, 2);
  assert_log ("");
  gassoc_remove (anchor, scene.key);
  assert_log ("a:1>2 a=2 popup:1>2 popup=2 item:1>2 item=2");
  attach (popup, NULL);
  assert_log ("popup:2>7 popup=7 item:2>7 item=7");

  destroy_window (window);
}

static void
test_popover (void)
{
  GObject *popover;

  begin ();
  popover = add_widget (GTK_TYPE_POPOVER, "popup");
  g_object_set (popover, "child", add_widget (GTK_TYPE_LABEL, "item"), NULL);
  check_popup (popover, attach_popover);
}

#if GTK_MAJOR_VERSION == 3
static void
attach_menu (gpointer menu, gpointer anchor)
{
  if (anchor != NULL)
    gtk_menu_attach_to_widget (menu, anchor, NULL);
  else
    gtk_menu_detach (menu);
}

static void
test_menu (void)
{
  GObject *menu;

  begin ();
  menu = add_widget (GTK_TYPE_MENU, "popup");
  gtk_container_add (GTK_CONTAINER (menu), add_widget (GTK_TYPE_MENU_ITEM, "item"));
  check_popup (menu, attach_menu);
}

static void
set_on_box (GObject *box)
{
  scene_set (box, 1);
}

/* A box still lists a child while that notifies "parent". */
static void
test_write_during_removal (void)
{
  GObject *box, *child;

  begin ();
  box = tree_node_new (GTK_TYPE_BOX);
  child = scene_add_of_type (box, "child", GTK_TYPE_BOX);
  g_signal_connect_swapped (child, "notify::parent", G_CALLBACK (set_on_box), box);
  g_ptr_array_add (scene.objects, box);

  tree_detach (child);
  g_assert_cmpint (scene_get (box), ==, 1);
  assert_log ("");
}
#endif

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  tree_init ();

  scene_add_test ("/widgets/builder", test_builder);
  scene_add_test ("/widgets/early-handlers", test_early_handlers);
  scene_add_test ("/widgets/shown-window", test_shown_window);
  scene_add_test ("/widgets/internal-children", test_internal_children);
  scene_add_test ("/widgets/popover", test_popover);
#if GTK_MAJOR_VERSION == 3
  scene_add_test ("/widgets/menu", test_menu);
  scene_add_test ("/widgets/write-during-removal", test_write_during_removal);
#endif

  return g_test_run ();
}
