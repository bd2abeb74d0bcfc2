/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Classes whose finalize does not chain up. GLib never frees their qdata, so their values may leak,
 * but must not pass to the next object at that address. */

#include "fixtures.h"

#define N_ROUNDS 10
#define N_OWNERS 20

static GassocKey *text_key;
static GassocKey *object_key;
static GassocKey *count_key;
static GType base_type;
static guint n_read_in_finalize;

static void
forgetful_finalize (GObject *object)
{
  n_read_in_finalize += g_strcmp0 (gassoc_get (object, text_key), "left behind") == 0;
}

static void
forgetful_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->finalize = forgetful_finalize;
}

static void
chaining_finalize (GObject *object)
{
  forgetful_finalize (object);
  G_OBJECT_CLASS (g_type_class_peek (base_type))->finalize (object);
}

static void
chaining_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  G_OBJECT_CLASS (klass)->finalize = chaining_finalize;
}

static void
fill (GObject *owner)
{
  gassoc_set (owner, text_key, "left behind", GASSOC_POLICY_COPY);
  gassoc_take (owner, object_key, test_object_new ());
  gassoc_set_int (owner, count_key, 1);
}

static void
fill_and_dispose (GObject *owner)
{
  fill (owner);
  g_object_run_dispose (owner);
}

static void
fill_from_weak_notify (gpointer data G_GNUC_UNUSED, GObject *owner)
{
  fill (owner);
}

static void
fill_in_dispose (GObject *owner)
{
  g_object_weak_ref (owner, fill_from_weak_notify, NULL);
}

/* Returns the addresses of owners that have been finalized. */
static GHashTable *
live_and_die (GType type, void (*prepare) (GObject *owner))
{
  GHashTable *addresses = g_hash_table_new (NULL, NULL);
  GObject *owners[N_OWNERS];

  for (guint i = 0; i < N_OWNERS; i++)
    {
      owners[i] = g_object_new (type, NULL);
      prepare (owners[i]);
      g_hash_table_add (addresses, owners[i]);
    }

  n_read_in_finalize = 0;
  for (guint i = 0; i < N_OWNERS; i++)
    g_object_unref (owners[i]);
  g_assert_cmpuint (n_read_in_finalize, ==, N_OWNERS);

  return addresses;
}

static void
assert_is_blank (GObject *object)
{
  g_autofree GassocKey **keys = gassoc_list_keys (object, NULL);

  g_assert_null (gassoc_get (object, text_key));
  g_assert_false (gassoc_has (object, object_key));
  g_assert_cmpint (gassoc_get_int (object, count_key), ==, 7);
  g_assert_cmpint (get_int_property (object, "app-count"), ==, 7);
  g_assert_null (keys[0]);
}

/* Returns how many new objects had a dead owner's address. */
static guint
check_heirs (GType type, void (*prepare) (GObject *owner))
{
  g_autoptr (GObject) value = test_object_new ();
  g_autoptr (GHashTable) addresses = live_and_die (type, prepare);
  GObject *heirs[10 * N_OWNERS];
  guint n_reused = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (heirs); i++)
    heirs[i] = g_object_new (base_type, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (heirs); i++)
    {
      n_reused += g_hash_table_contains (addresses, heirs[i]);
      assert_is_blank (heirs[i]);
      gassoc_set (heirs[i], object_key, value, GASSOC_POLICY_RETAIN);
      g_object_unref (heirs[i]);
    }

  g_assert_cmpuint (test_ref_count (value), ==, 1);

  return n_reused;
}

/* From the second round on, gassoc has seen instances of the class die. */
static void
assert_nothing_passes_on (GType type, void (*prepare) (GObject *owner))
{
  guint n_reused = 0;

  for (guint i = 0; i < N_ROUNDS; i++)
    n_reused += check_heirs (type, prepare);

  if (n_reused == 0)
    g_test_skip ("The allocator reused no address");
}

static GType
forgetful_type_new (GType parent)
{
  return test_type_new (parent, forgetful_class_init, 0);
}

static void
test_unchained (void)
{
  assert_nothing_passes_on (forgetful_type_new (base_type), fill);
}

static void
test_unchained_parent (void)
{
  assert_nothing_passes_on (test_type_new (forgetful_type_new (base_type), NULL, 0), fill);
}

static void
test_unchained_child (void)
{
  GType parent = test_type_new (base_type, chaining_class_init, 0);

  assert_nothing_passes_on (parent, fill);
  assert_nothing_passes_on (forgetful_type_new (parent), fill);
}

static void
test_disposed_before (void)
{
  assert_nothing_passes_on (forgetful_type_new (base_type), fill_and_dispose);
}

static void
test_first_value_in_dispose (void)
{
  assert_nothing_passes_on (forgetful_type_new (base_type), fill_in_dispose);
}

static void
test_chained (void)
{
  assert_nothing_passes_on (test_type_new (base_type, chaining_class_init, 0), fill);
}

static gboolean will_resurrect;

static void
resurrecting_dispose (GObject *object)
{
  G_OBJECT_CLASS (g_type_class_peek (base_type))->dispose (object);
  if (will_resurrect)
    g_object_ref (object);
  will_resurrect = FALSE;
}

static void
resurrecting_class_init (gpointer klass, gpointer data)
{
  chaining_class_init (klass, data);
  G_OBJECT_CLASS (klass)->dispose = resurrecting_dispose;
}

/* The owner outlives what seemed its last dispose, before its class has been seen to chain up. */
static void
test_resurrected (void)
{
  GassocKey *resource_key = gassoc_key_new_resource ("resource", g_free);
  g_autoptr (GObject) owner =
      g_object_new (test_type_new (base_type, resurrecting_class_init, 0), NULL);

  fill (owner);
  will_resurrect = TRUE;
  g_object_unref (owner);
  gassoc_take (owner, resource_key, g_strdup ("resource"));

  g_assert_true (gassoc_has (owner, text_key));
  gassoc_remove_everywhere (text_key);
  g_assert_false (gassoc_has (owner, text_key));
  gassoc_remove_everywhere (resource_key);
  g_assert_false (gassoc_has (owner, resource_key));
}

/* Diagnostics walk every owner that gassoc knows, and these are freed memory. */
static void
test_diagnostics (void)
{
  g_autofree char *graph = NULL;

  g_hash_table_unref (live_and_die (forgetful_type_new (base_type), fill));
  graph = gassoc_debug_to_dot ();
  g_assert_null (strstr (graph, "left behind"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  text_key = gassoc_key_new ("text", G_TYPE_STRING);
  object_key = gassoc_key_new ("object", G_TYPE_OBJECT);
  base_type = test_type_new (G_TYPE_OBJECT, NULL, 0);
  count_key = install_count (base_type);

  g_test_add_func ("/finalize/chained", test_chained);
  g_test_add_func ("/finalize/unchained", test_unchained);
  g_test_add_func ("/finalize/unchained-parent", test_unchained_parent);
  g_test_add_func ("/finalize/unchained-child", test_unchained_child);
  g_test_add_func ("/finalize/disposed-before", test_disposed_before);
  g_test_add_func ("/finalize/first-value-in-dispose", test_first_value_in_dispose);
  g_test_add_func ("/finalize/resurrected", test_resurrected);
  g_test_add_func ("/finalize/diagnostics", test_diagnostics);

  return g_test_run ();
}
