/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

typedef char *(*DescribeFunc) (gpointer self);
typedef guint (*DepthFunc) (GType type);

static GassocSelector *describe;
static GassocSelector *depth;

static char *
object_describe (GObject *self)
{
  return g_strdup (G_OBJECT_TYPE_NAME (self));
}

static char *
menu_describe (GMenuModel *self)
{
  DescribeFunc super =
      (DescribeFunc) gassoc_lookup_method (g_type_parent (G_TYPE_MENU_MODEL), describe);
  g_autofree char *name = super (self);

  return g_strdup_printf ("%s of %d items", name, g_menu_model_get_n_items (self));
}

GASSOC_DEFINE_CATEGORY (AppObject, app_object, "app", G_TYPE_OBJECT)
{
  describe = gassoc_selector_intern ("app-describe", G_TYPE_STRING, 0);
  depth = gassoc_selector_intern ("app-depth", G_TYPE_UINT, 0);

  gassoc_category_add_method (category, describe, G_CALLBACK (object_describe));
  gassoc_category_add_class_method (category, depth, G_CALLBACK (g_type_depth));
}

GASSOC_DEFINE_CATEGORY (AppMenu, app_menu, "app", G_TYPE_MENU_MODEL)
{
  app_object_ensure ();
  gassoc_category_add_method (category, describe, G_CALLBACK (menu_describe));
}

static void
call_methods (GMenu *menu)
{
  GType type = G_OBJECT_TYPE (menu);
  g_autofree char *text = ((DescribeFunc) gassoc_lookup_method (type, describe)) (menu);

  g_assert_cmpstr (text, ==, "GMenu of 0 items");
  g_assert_cmpuint (((DepthFunc) gassoc_lookup_class_method (type, depth)) (type), ==, 3);
}

static void
use_class_values (void)
{
  GassocKey *icon = gassoc_key_intern ("app-icon", G_TYPE_STRING);

  gassoc_type_set (G_TYPE_MENU_MODEL, icon, "open-menu", GASSOC_POLICY_COPY);
  g_assert_cmpstr (gassoc_type_get (G_TYPE_MENU, icon), ==, "open-menu");
}

int
main (void)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  app_menu_ensure ();
  call_methods (menu);
  use_class_values ();

  return 0;
}
