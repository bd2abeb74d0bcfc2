/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Lists a directory, gives GFileInfo properties, and shows each policy at work. */

#include <gassoc/gassoc.h>
#include <gio/gio.h>
#include <locale.h>

#define MAX_LISTED 8

static void
get_title (GObject *info, GValue *value, gpointer data G_GNUC_UNUSED)
{
  gboolean starred;

  g_object_get (info, "demo-starred", &starred, NULL);
  g_value_take_string (
      value,
      g_strconcat (starred ? "* " : "  ", g_file_info_get_display_name (G_FILE_INFO (info)), NULL));
}

/* GFileInfo has no properties of its own. */
GASSOC_DEFINE_CATEGORY (DemoInfo, demo_info, "demo", G_TYPE_FILE_INFO)
{
  gassoc_category_add (category, "demo-starred", G_TYPE_BOOLEAN, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add (category, "demo-note", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  gassoc_category_add_getter (category, "demo-title", G_TYPE_STRING, get_title, NULL, NULL);
  gassoc_category_add_dependency (category, "demo-title", "demo-starred");
}

GASSOC_DEFINE_ACCESSORS (demo_info, starred, "demo-starred", GFileInfo *, gboolean, boolean)
GASSOC_DEFINE_ACCESSORS (demo_info, note, "demo-note", GFileInfo *, const char *, pointer)

static void
print_info (GFileInfo *info)
{
  g_autofree char *title = NULL;

  g_object_get (info, "demo-title", &title, NULL);
  g_print ("  %-32s %9" G_GOFFSET_FORMAT " bytes\n", title, g_file_info_get_size (info));
}

static gboolean
list_directory (GFile *directory, GError **error)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (directory, "standard::*", G_FILE_QUERY_INFO_NONE, NULL, error);
  GFileInfo *info = NULL;
  guint n_files = 0;

  if (children == NULL)
    return FALSE;

  g_print ("Properties on GFileInfo: directories get demo-starred, and demo-title shows it\n");
  while (g_file_enumerator_iterate (children, &info, NULL, NULL, error) && info != NULL)
    {
      demo_info_set_starred (info, g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY);
      if (n_files++ < MAX_LISTED)
        print_info (info);
    }
  g_print ("  (%u of %u files)\n", MIN (n_files, MAX_LISTED), n_files);

  return *error == NULL;
}

static void
show_policy (GFileInfo *owner, const char *name, GassocPolicy policy)
{
  GassocKey *key = gassoc_key_new (name, G_TYPE_FILE_INFO);
  GFileInfo *value = g_file_info_new ();
  gpointer alive = value;
  gboolean is_same;

  g_object_add_weak_pointer (G_OBJECT (value), &alive);
  gassoc_set (owner, key, value, policy);
  is_same = gassoc_get (owner, key) == value;
  g_object_unref (value);

  g_print ("  %-17s holds %-11s after the caller's unref: the value %s, the association %s\n", name,
           is_same ? "the value;" : "a copy;", alive != NULL ? "lives" : "is gone",
           gassoc_has (owner, key) ? "stays" : "is gone");

  gassoc_remove (owner, key);
}

static void
show_policies (GFileInfo *owner)
{
  gassoc_register_copier (G_TYPE_FILE_INFO, (GBoxedCopyFunc) g_file_info_dup);

  g_print ("\nPolicies\n");
  show_policy (owner, "ASSIGN", GASSOC_POLICY_ASSIGN);
  show_policy (owner, "RETAIN_NONATOMIC", GASSOC_POLICY_RETAIN_NONATOMIC);
  show_policy (owner, "RETAIN", GASSOC_POLICY_RETAIN);
  show_policy (owner, "COPY_NONATOMIC", GASSOC_POLICY_COPY_NONATOMIC);
  show_policy (owner, "COPY", GASSOC_POLICY_COPY);
  show_policy (owner, "WEAK", GASSOC_POLICY_WEAK);
}

static void
print_enabled (GAction *action)
{
  g_print ("  the action '%s' is now %s\n", g_action_get_name (action),
           g_action_get_enabled (action) ? "enabled" : "disabled");
}

static void
show_binding (GFileInfo *info)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("unstar", NULL);

  g_object_bind_property (info, "demo-starred", action, "enabled", G_BINDING_SYNC_CREATE);
  g_signal_connect (action, "notify::enabled", G_CALLBACK (print_enabled), NULL);

  g_print ("\nA GBinding from demo-starred to a GAction\n  starring the directory\n");
  demo_info_set_starred (info, TRUE);
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile) directory = g_file_new_for_commandline_arg (argc > 1 ? argv[1] : ".");
  g_autoptr (GFileInfo) info = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *description = NULL;

  setlocale (LC_ALL, "");

  info = g_file_query_info (directory, "standard::*", G_FILE_QUERY_INFO_NONE, NULL, &error);
  if (info == NULL || !list_directory (directory, &error))
    {
      g_printerr ("demo: %s\n", error->message);
      return 1;
    }

  demo_info_set_note (info, "listed by the demo");
  show_policies (info);
  show_binding (info);

  description = gassoc_debug_describe (info);
  g_print ("\nWhat is attached now\n  %s", description);

  return 0;
}
