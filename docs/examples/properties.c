/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

static GassocKey *rating_key;

static gboolean
add_rating (GError **error)
{
  g_autoptr (GassocCategory) category = gassoc_category_new ("app", G_TYPE_FILE);
  GParamSpec *pspec = g_param_spec_int ("app-rating", NULL, NULL, 0, 5, 3, G_PARAM_READWRITE);

  rating_key = gassoc_category_add_property (category, pspec, GASSOC_POLICY_ASSIGN);

  return gassoc_category_install (category, error);
}

static void
get_stars (GObject *file, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_take_string (value, g_strnfill (gassoc_get_int (file, rating_key), '*'));
}

GASSOC_DEFINE_CATEGORY (AppStars, app_stars, "app", G_TYPE_FILE)
{
  gassoc_category_add_getter (category, "app-stars", G_TYPE_STRING, get_stars, NULL, NULL);
  gassoc_category_add_dependency (category, "app-stars", "app-rating");
}

static guint
print_properties (GType type)
{
  guint n_categories;
  g_autofree GassocCategory **categories = gassoc_list_categories (type, &n_categories);

  for (guint i = 0; i < n_categories; i++)
    {
      g_auto (GStrv) names = gassoc_category_list_members (categories[i], GASSOC_MEMBER_PROPERTY);

      for (char **name = names; *name != NULL; name++)
        g_print ("%s: %s\n", *name,
                 g_type_name (gassoc_key_get_value_type (gassoc_find_key (type, *name))));
    }

  return n_categories;
}

int
main (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("notes.txt");
  g_autoptr (GMountOperation) label = g_mount_operation_new ();

  g_assert_true (add_rating (NULL));
  app_stars_ensure ();

  g_object_bind_property (file, "app-stars", label, "username", G_BINDING_SYNC_CREATE);
  g_assert_cmpstr (g_mount_operation_get_username (label), ==, "***");
  gassoc_set_int (file, rating_key, 5);
  g_assert_cmpstr (g_mount_operation_get_username (label), ==, "*****");

  g_assert_cmpuint (print_properties (G_OBJECT_TYPE (file)), ==, 2);

  return 0;
}
