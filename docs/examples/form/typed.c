/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Values, private data and properties whose types the compiler checks. */

#include <gassoc/gassoc.h>
#include <gio/gio.h>

/* These two would be in a header. */
GASSOC_DECLARE_ASSOCIATION (item, file, GMenuItem *, GFile *)
GASSOC_DECLARE_ACCESSORS (app_zooming, zoom, GMenuItem *, int)

GASSOC_DEFINE_ASSOCIATION (item, file, GMenuItem *, GFile *, G_TYPE_FILE, GASSOC_POLICY_RETAIN)

typedef struct
{
  guint n_clicks;
  char *last_user;
} ItemState;

static void
item_state_clear (ItemState *state)
{
  g_free (state->last_user);
}

GASSOC_DEFINE_PRIVATE (item, ItemState, item_state_clear)

GASSOC_DEFINE_CATEGORY (AppZooming, app_zooming, "app", G_TYPE_MENU_ITEM)
{
  gassoc_category_add_with_default (category, "app-zoom", G_TYPE_INT, GASSOC_POLICY_ASSIGN, 100);
}

GASSOC_DEFINE_ACCESSORS (app_zooming, zoom, "app-zoom", GMenuItem *, int, int)

static GASSOC_DEFINE_KEY (position, position, G_TYPE_INT);
static GASSOC_DEFINE_POINTER_KEY (pattern, pattern, g_pattern_spec_copy, g_pattern_spec_free);

int
main (void)
{
  g_autoptr (GMenuItem) item = g_menu_item_new ("Notes", NULL);
  g_autoptr (GFile) file = g_file_new_for_path ("notes.txt");

  item_set_file (item, file);
  g_assert_true (item_get_file (item) == file);

  item_get_private (item)->n_clicks++;
  item_get_private (item)->last_user = g_strdup ("ada");
  g_assert_cmpuint (item_get_private (item)->n_clicks, ==, 1);

  app_zooming_set_zoom (item, 2 * app_zooming_get_zoom (item));
  g_assert_cmpint (app_zooming_get_zoom (item), ==, 200);

  gassoc_set_int (item, position_key (), 3);
  g_assert_cmpint (gassoc_get_int (item, position_key ()), ==, 3);

  gassoc_take (item, pattern_key (), g_pattern_spec_new ("*.txt"));
  g_assert_true (g_pattern_spec_match_string (gassoc_get (item, pattern_key ()), "notes.txt"));

  return 0;
}
