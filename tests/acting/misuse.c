/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* It is right as it stands, in C and in C++. test_misuse.py compiles it with each MISTAKE. */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

#ifndef MISTAKE
#define MISTAKE
#endif
#ifndef WRONG_DEFINITION
#define WRONG_DEFINITION
#endif

typedef struct
{
  int count;
} State;

GASSOC_DECLARE_ASSOCIATION (item, title, GMenuItem *, const char *)
GASSOC_DECLARE_ACCESSORS (app_filing, file, GMenuItem *, GFile *)

WRONG_DEFINITION

GASSOC_DEFINE_ASSOCIATION (item,
                           title,
                           GMenuItem *,
                           const char *,
                           G_TYPE_STRING,
                           GASSOC_POLICY_COPY)
GASSOC_DEFINE_ASSOCIATION (item,
                           kind,
                           GMenuItem *,
                           GFileType,
                           G_TYPE_FILE_TYPE,
                           GASSOC_POLICY_ASSIGN)
static GASSOC_DEFINE_PRIVATE (item, State, NULL);
static GASSOC_DEFINE_RESOURCE_KEY (buffer, buffer, g_free);

GASSOC_DEFINE_CATEGORY (AppFiling, app_filing, "app", G_TYPE_MENU_ITEM)
{
  gassoc_category_add (category, "app-file", G_TYPE_FILE, NULL, GASSOC_POLICY_RETAIN);
}

GASSOC_DEFINE_ACCESSORS (app_filing, file, "app-file", GMenuItem *, GFile *, object)

int
main (void)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (NULL, NULL);
  g_autoptr (GFile) file = g_file_new_for_path ("file");

  MISTAKE;

  item_set_title (item, "title");
  item_set_kind (item, G_FILE_TYPE_SPECIAL);
  item_get_private (item)->count++;
  app_filing_set_file (item, file);
  gassoc_take (item, buffer_key (), g_malloc (1));

  g_assert_cmpstr (item_get_title (item), ==, "title");
  g_assert_cmpint (item_get_kind (item), ==, G_FILE_TYPE_SPECIAL);
  g_assert_cmpint (item_get_private (item)->count, ==, 1);
  g_assert_true (app_filing_get_file (item) == file);

  return 0;
}
