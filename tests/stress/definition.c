/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "definition.h"

#include <gio/gio.h>

static int
answer (GObject *object G_GNUC_UNUSED)
{
  return DEFINITION_ANSWER;
}

static void
get_answer (GObject *object, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int (value, answer (object));
}

static gpointer
make_icon (GObject *object G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  return g_themed_icon_new ("shared");
}

static gpointer
copy_info (gpointer info)
{
  return g_file_info_dup (info);
}

/* It has everything for which gassoc keeps a module loaded. */
GASSOC_DEFINE_CATEGORY (TestShared, test_shared, "shared", G_TYPE_FILE_INFO)
{
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  program_on_definition ();

  gassoc_category_add_property (category,
                                g_param_spec_int ("shared-count", "Count", NULL, 0, 9, 0, flags),
                                GASSOC_POLICY_ASSIGN);
  gassoc_category_add_getter (category, "shared-answer", G_TYPE_INT, get_answer, NULL, NULL);
  gassoc_category_add_signal (category, "shared-ask", 0, G_TYPE_INT, 0);
  gassoc_category_set_default_handler (category, "shared-ask",
                                       g_cclosure_new (G_CALLBACK (answer), NULL, NULL));
  gassoc_category_add_method (category, gassoc_selector_intern ("shared-answer", G_TYPE_INT, 0),
                              G_CALLBACK (answer));
  gassoc_category_add_adapter (category, G_TYPE_ICON, make_icon, NULL, NULL);
  gassoc_key_new_pointer ("shared", copy_info, g_object_unref);
  gassoc_register_copier (G_TYPE_FILE_INFO, copy_info);
}
GASSOC_DEFINE_ACCESSORS (test_shared, count, "shared-count", gpointer, int, int)

const Definition *
definition_get (void)
{
  static const Definition definition = {
    test_shared_ensure,
    test_shared_get_type,
    test_shared_get_count,
    test_shared_set_count,
  };

  return &definition;
}
