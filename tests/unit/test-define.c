/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fixtures.h"

#if !GASSOC_CHECK_VERSION(1, 0, 0) || \
    GASSOC_CHECK_VERSION(GASSOC_MAJOR_VERSION, GASSOC_MINOR_VERSION, GASSOC_MICRO_VERSION + 1)
#error "GASSOC_CHECK_VERSION is wrong"
#endif

static GASSOC_DEFINE_KEY (row-index, row_index, G_TYPE_INT);
static GASSOC_DEFINE_POINTER_KEY (scratch, scratch, g_strdup, g_free);

static guint n_defined;

GASSOC_DEFINE_CATEGORY (AppNaming, app_naming, "app", G_TYPE_FILE_INFO)
{
  gassoc_category_add (category, "app-name", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY_NONATOMIC);
  gassoc_category_add (category, "app-kind", G_TYPE_FILE_TYPE, NULL, GASSOC_POLICY_ASSIGN);
  n_defined++;
}

GASSOC_DEFINE_ACCESSORS (app_naming, name, "app-name", GFileInfo *, const char *, pointer)
GASSOC_DEFINE_ACCESSORS (app_naming, kind, "app_kind", GFileInfo *, GFileType, enum)

GASSOC_DEFINE_CATEGORY (AppRanking, app_ranking, "app", G_TYPE_OBJECT)
{
  gassoc_category_add (category, "app-rank", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
}

GASSOC_DEFINE_CATEGORY (AppBroken, app_broken, "app", G_TYPE_MENU)
{
  gassoc_category_add (category, "bare", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
}

static void
get_nothing (GObject *object G_GNUC_UNUSED,
             GValue *value G_GNUC_UNUSED,
             gpointer data G_GNUC_UNUSED)
{
  g_assert_not_reached ();
}

GASSOC_DEFINE_CATEGORY (AppSizing, app_sizing, "app", G_TYPE_MENU_ITEM)
{
  gassoc_category_add (category, "app-width", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add_getter (category, "app-area", G_TYPE_INT, get_nothing, NULL, NULL);
}

GASSOC_DEFINE_ACCESSORS (app_sizing, misspelt, "app-widht", GMenuItem *, int, int)
GASSOC_DEFINE_ACCESSORS (app_sizing, computed, "app-area", GMenuItem *, int, int)
GASSOC_DEFINE_ACCESSORS (app_sizing, missing, "app-label", GMenuItem *, const char *, pointer)

GASSOC_DEFINE_CATEGORY (AppTyping, app_typing, "app", G_TYPE_MENU_ITEM)
{
  const GassocPolicy assign = GASSOC_POLICY_ASSIGN;

  gassoc_category_add_with_default (category, "app-text", G_TYPE_STRING, GASSOC_POLICY_COPY, "x");
  gassoc_category_add_with_default (category, "app-scale", G_TYPE_DOUBLE, assign, 1.5);
  gassoc_category_add_with_default (category, "app-shown", G_TYPE_BOOLEAN, assign, TRUE);
  gassoc_category_add_with_default (category, "app-size", G_TYPE_INT64, assign, G_MAXINT64);
  gassoc_category_add (category, "app-count", G_TYPE_INT, NULL, assign);
  gassoc_category_add (category, "app-menu", G_TYPE_MENU, NULL, GASSOC_POLICY_WEAK);
  gassoc_category_add (category, "app-bytes", G_TYPE_BYTES, NULL, GASSOC_POLICY_RETAIN);
  gassoc_category_add_property (
      category, g_param_spec_uint ("app-percent", NULL, NULL, 0, 100, 0, G_PARAM_READWRITE),
      assign);
}

GASSOC_DEFINE_ACCESSORS (app_typing, text, "app-text", GMenuItem *, char const *, string)
GASSOC_DEFINE_ACCESSORS (app_typing, scale, "app-scale", GMenuItem *, double, double)
GASSOC_DEFINE_ACCESSORS (app_typing, shown, "app-shown", GMenuItem *, _Bool, boolean)
GASSOC_DEFINE_ACCESSORS (app_typing, size, "app-size", GMenuItem *, goffset, int64)
GASSOC_DEFINE_ACCESSORS (app_typing, menu, "app-menu", GMenuItem *, GMenu *, object)
GASSOC_DEFINE_ACCESSORS (app_typing, bytes, "app-bytes", GMenuItem *, GBytes *, boxed)
GASSOC_DEFINE_ACCESSORS (app_typing, percent, "app-percent", GMenuItem *, guint8, uint)

GASSOC_DEFINE_ACCESSORS (app_typing, file_as_text, "app-text", GMenuItem *, GFile *, string)
GASSOC_DEFINE_ACCESSORS (app_typing, text_as_menu, "app-menu", GMenuItem *, const char *, object)
GASSOC_DEFINE_ACCESSORS (app_typing, item_as_menu, "app-menu", GMenuItem *, GMenuItem *, object)
GASSOC_DEFINE_ACCESSORS (app_typing, int_as_scale, "app-scale", GMenuItem *, int, double)
GASSOC_DEFINE_ACCESSORS (app_typing, narrow_size, "app-size", GMenuItem *, int, int64)
GASSOC_DEFINE_ACCESSORS (app_typing, wide_count, "app-count", GMenuItem *, gint64, int)
GASSOC_DEFINE_ACCESSORS (app_typing, boxed_menu, "app-menu", GMenuItem *, GMenu *, boxed)
GASSOC_DEFINE_ACCESSORS (app_typing, unsigned_count, "app-count", GMenuItem *, guint, uint)

#define DEFINE_VALUE(name, CType, type, policy) \
  GASSOC_DEFINE_ASSOCIATION (any, name, GObject *, CType, type, GASSOC_POLICY_##policy)

DEFINE_VALUE (letter, gint8, G_TYPE_CHAR, ASSIGN)
DEFINE_VALUE (flag, gboolean, G_TYPE_BOOLEAN, ASSIGN)
DEFINE_VALUE (handler, gulong, G_TYPE_ULONG, ASSIGN)
DEFINE_VALUE (offset, gint64, G_TYPE_INT64, ASSIGN)
DEFINE_VALUE (ratio, float, G_TYPE_FLOAT, ASSIGN)
DEFINE_VALUE (weight, double, G_TYPE_DOUBLE, ASSIGN)
DEFINE_VALUE (kind, GFileType, G_TYPE_FILE_TYPE, ASSIGN)
DEFINE_VALUE (flags, GFileCopyFlags, G_TYPE_FILE_COPY_FLAGS, ASSIGN)
DEFINE_VALUE (class, GType, G_TYPE_GTYPE, ASSIGN)
DEFINE_VALUE (address, int *, G_TYPE_POINTER, ASSIGN)
DEFINE_VALUE (title, const char *, G_TYPE_STRING, COPY)
DEFINE_VALUE (words, char **, G_TYPE_STRV, COPY)
DEFINE_VALUE (state, GVariant *, G_TYPE_VARIANT, RETAIN)
DEFINE_VALUE (menu, GMenu *, G_TYPE_MENU, RETAIN)
DEFINE_VALUE (peer, GMenu *, G_TYPE_MENU, WEAK)

DEFINE_VALUE (file_as_text, GFile *, G_TYPE_STRING, COPY)
DEFINE_VALUE (int_as_float, int, G_TYPE_FLOAT, ASSIGN)
DEFINE_VALUE (narrow, int, G_TYPE_INT64, ASSIGN)
DEFINE_VALUE (weak_text, const char *, G_TYPE_STRING, WEAK)

typedef struct
{
  gint64 number;
  GObject *held;
} State;

static void
state_clear (State *state)
{
  g_clear_object (&state->held);
}

GASSOC_DEFINE_PRIVATE (cleared, State, state_clear)
static GASSOC_DEFINE_PRIVATE (bare, State, NULL);
static GASSOC_DEFINE_RESOURCE_KEY (job, job, g_cancellable_cancel);

static void
test_keys (void)
{
  g_autoptr (GObject) owner = test_object_new ();

  gassoc_set_int (owner, row_index_key (), 3);
  gassoc_set (owner, scratch_key (), "text", GASSOC_POLICY_COPY);

  g_assert_cmpint (gassoc_get_int (owner, row_index_key ()), ==, 3);
  g_assert_cmpstr (gassoc_get (owner, scratch_key ()), ==, "text");
  g_assert_cmpstr (gassoc_key_get_name (row_index_key ()), ==, "row-index");
}

static void
test_accessors_install_once (void)
{
  g_autoptr (GFileInfo) info = g_file_info_new ();
  g_autofree char *name = NULL;

  g_assert_cmpuint (n_defined, ==, 0);
  app_naming_set_name (info, "a name");
  app_naming_set_kind (info, G_FILE_TYPE_SPECIAL);
  app_naming_ensure ();
  g_assert_cmpuint (n_defined, ==, 1);

  g_object_get (info, "app-name", &name, NULL);
  g_assert_cmpstr (name, ==, "a name");
  g_assert_cmpstr (app_naming_get_name (info), ==, "a name");
  g_assert_cmpint (app_naming_get_kind (info), ==, G_FILE_TYPE_SPECIAL);
}

/* The marker is itself a subclass of this category's target. */
static void
test_marker (void)
{
  GType type = app_ranking_get_type ();
  g_autoptr (GObject) marker = NULL;

  g_assert_cmpstr (g_type_name (type), ==, "AppRanking");
  g_assert_null (gassoc_find_key (G_TYPE_OBJECT, "app-rank"));

  marker = g_object_new (type, "app-rank", 2, NULL);
  g_assert_cmpint (get_int_property (marker, "app-rank"), ==, 2);
}

static void
test_mistake (void)
{
  assert_refused ("*category 'app' on GMenu*'bare'*", app_broken_ensure ());
}

static void
test_accessors_of_no_stored_property (void)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (NULL, NULL);

  assert_refused ("*app-widht*", g_assert_cmpint (app_sizing_get_misspelt (item), ==, 0));
  assert_refused ("*stored property*", app_sizing_set_misspelt (item, 1));
  assert_refused ("*app-area*", g_assert_cmpint (app_sizing_get_computed (item), ==, 0));
  assert_refused ("*stored property*", app_sizing_set_computed (item, 1));
  assert_refused ("*app-label*", g_assert_null (app_sizing_get_missing (item)));
  assert_refused ("*stored property*", app_sizing_set_missing (item, "a"));
}

static void
test_defaults (void)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (NULL, NULL);

  g_assert_cmpstr (app_typing_get_text (item), ==, "x");
  g_assert_cmpfloat (app_typing_get_scale (item), ==, 1.5);
  g_assert_true (app_typing_get_shown (item));
  g_assert_cmpint (app_typing_get_size (item), ==, G_MAXINT64);
}

static void
test_accessor_kinds (void)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (NULL, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new ("x", 1);
  GMenu *menu = g_menu_new ();

  app_typing_set_text (item, "y");
  app_typing_set_menu (item, menu);
  app_typing_set_bytes (item, bytes);
  app_typing_set_percent (item, 100);

  g_assert_cmpstr (app_typing_get_text (item), ==, "y");
  g_assert_true (app_typing_get_menu (item) == menu);
  g_assert_true (app_typing_get_bytes (item) == bytes);
  g_assert_cmpuint (app_typing_get_percent (item), ==, 100);

  g_object_unref (menu);
  g_assert_null (app_typing_get_menu (item));
}

static void
test_accessors_that_do_not_fit (void)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (NULL, NULL);

  assert_refused ("*C type 'GFile *'*gchararray",
                  g_assert_null (app_typing_get_file_as_text (item)));
  assert_refused ("*C type 'const char *'*GMenu", app_typing_set_text_as_menu (item, "x"));
  assert_refused ("*C type 'GMenuItem *'*GMenu", app_typing_get_item_as_menu (item));
  assert_refused ("*C type 'int'*gdouble", app_typing_get_int_as_scale (item));
  assert_refused ("*C type 'int'*gint64", app_typing_get_narrow_size (item));
  assert_refused ("*C type 'gint64'*gint", app_typing_set_wide_count (item, G_MAXINT64));
  assert_refused ("*accessor 'boxed'*GMenu", app_typing_get_boxed_menu (item));
  assert_refused ("*accessor 'uint'*gint", app_typing_get_unsigned_count (item));
}

#define assert_keeps(owner, name, value)                     \
  G_STMT_START                                               \
  {                                                          \
    g_assert_true (any_get_##name (owner) == 0);             \
    any_set_##name (owner, value);                           \
    g_assert_true (any_get_##name (owner) == (value));       \
    g_assert_true (gassoc_has (owner, any_##name##_key ())); \
  }                                                          \
  G_STMT_END

static void
test_association_of_scalars (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  int number;

  assert_keeps (owner, letter, -3);
  assert_keeps (owner, flag, TRUE);
  assert_keeps (owner, handler, G_MAXULONG);
  assert_keeps (owner, offset, G_MININT64);
  assert_keeps (owner, ratio, 0.5F);
  assert_keeps (owner, weight, -0.25);
  assert_keeps (owner, kind, G_FILE_TYPE_SPECIAL);
  assert_keeps (owner, flags, G_FILE_COPY_BACKUP | G_FILE_COPY_OVERWRITE);
  assert_keeps (owner, class, G_TYPE_MENU);
  assert_keeps (owner, address, &number);

  any_set_flag (owner, 4);
  g_assert_cmpint (any_get_flag (owner), ==, TRUE);
  g_assert_cmpfloat (gassoc_get_float (owner, any_ratio_key ()), ==, 0.5);
  g_assert_cmpstr (gassoc_key_get_name (any_ratio_key ()), ==, "any-ratio");
}

static void
test_association_policies (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  char title[] = "title";
  GMenu *menu = g_menu_new ();

  any_set_title (owner, title);
  any_set_words (owner, (char *[]){ title, NULL });
  any_set_state (owner, g_variant_new_int32 (1));
  title[0] = 'T';
  g_assert_cmpstr (any_get_title (owner), ==, "title");
  g_assert_cmpstr (any_get_words (owner)[0], ==, "title");
  g_assert_cmpint (g_variant_get_int32 (any_get_state (owner)), ==, 1);

  assert_keeps (owner, menu, menu);
  assert_keeps (owner, peer, menu);
  g_object_unref (menu);
  g_assert_nonnull (any_get_peer (owner));
  any_set_menu (owner, NULL);
  g_assert_null (any_get_peer (owner));
}

static void
test_associations_that_do_not_fit (void)
{
  g_autoptr (GObject) owner = test_object_new ();

  assert_refused ("*C type 'GFile *'*", g_assert_null (any_get_file_as_text (owner)));
  assert_refused ("*C type 'int'*gfloat", any_set_int_as_float (owner, 1));
  assert_refused ("*C type 'int'*gint64", g_assert_null (any_narrow_key ()));
  assert_refused ("*objects only*", any_set_weak_text (owner, "x"));
}

static void
test_private (void)
{
  g_autoptr (GObject) other = test_object_new ();
  g_autofree GassocKey **keys = NULL;
  GObject *owner = test_object_new ();
  State *state = cleared_get_private (owner);
  gboolean is_finalized;

  g_assert_cmpint (state->number, ==, 0);
  g_assert_true (state != bare_get_private (owner));
  g_assert_true (state != cleared_get_private (other));
  state->held = test_object_new_tracked (G_TYPE_OBJECT, &is_finalized);

  keys = gassoc_list_keys (owner, NULL);
  g_assert_null (keys[0]);
  gassoc_remove_all (owner);
  g_object_run_dispose (owner);
  g_assert_true (cleared_get_private (owner) == state);
  g_assert_false (is_finalized);

  g_object_unref (owner);
  g_assert_true (is_finalized);
}

static void
test_resource (void)
{
  g_autoptr (GObject) owner = test_object_new ();
  g_autoptr (GCancellable) first = g_cancellable_new ();
  g_autoptr (GCancellable) second = g_cancellable_new ();

  gassoc_take (owner, job_key (), first);
  gassoc_take (owner, job_key (), second);
  g_assert_true (g_cancellable_is_cancelled (first));
  g_assert_false (g_cancellable_is_cancelled (second));

  g_object_run_dispose (owner);
  g_assert_true (g_cancellable_is_cancelled (second));
  g_assert_false (gassoc_has (owner, job_key ()));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/define/keys", test_keys);
  g_test_add_func ("/define/accessors-install-once", test_accessors_install_once);
  g_test_add_func ("/define/marker", test_marker);
  g_test_add_func ("/define/mistake", test_mistake);
  g_test_add_func ("/define/accessors-of-no-stored-property", test_accessors_of_no_stored_property);
  g_test_add_func ("/define/defaults", test_defaults);
  g_test_add_func ("/define/accessor-kinds", test_accessor_kinds);
  g_test_add_func ("/define/accessors-that-do-not-fit", test_accessors_that_do_not_fit);
  g_test_add_func ("/define/association-of-scalars", test_association_of_scalars);
  g_test_add_func ("/define/association-policies", test_association_policies);
  g_test_add_func ("/define/associations-that-do-not-fit", test_associations_that_do_not_fit);
  g_test_add_func ("/define/private", test_private);
  g_test_add_func ("/define/resource", test_resource);

  return g_test_run ();
}
