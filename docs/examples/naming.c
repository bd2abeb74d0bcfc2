/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Objective-C's classic category: a name for every object. */

#include <gassoc/gassoc.h>

GASSOC_DEFINE_CATEGORY (AppNaming, app_naming, "app", G_TYPE_OBJECT)
{
  gassoc_category_add (category, "app-name", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY_NONATOMIC);
}
GASSOC_DEFINE_ACCESSORS (app_naming, name, "app-name", gpointer, const char *, string)

int
main (void)
{
  g_autoptr (GObject) object = g_object_new (G_TYPE_OBJECT, NULL);
  g_autofree char *name = NULL;

  app_naming_set_name (object, "first");
  g_object_get (object, "app-name", &name, NULL);
  g_assert_cmpstr (name, ==, app_naming_get_name (object));

  return 0;
}
