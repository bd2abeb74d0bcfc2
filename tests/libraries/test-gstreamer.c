/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "checks.h"
#include "preset.h"

typedef struct
{
  const char *path;
  GType (*get_target) (void);
  const char *source;
  gboolean is_before_init;
} Case;

static void
get_zero (GObject *object G_GNUC_UNUSED, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_value_set_int (value, 0);
}

static void
increment (guint *count)
{
  (*count)++;
}

static void
test_deep_notify (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (GstElement) pipeline = NULL;
  GassocCategory *category;
  GstElement *child;
  GassocKey *key;
  guint n_deep = 0;

  if (!test_in_subprocess ())
    return;

  if (!self->is_before_init)
    gst_init (NULL, NULL);

  category = gassoc_category_new ("app", self->get_target ());
  key = gassoc_category_add (category, "app-stored", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add_getter (category, "app-computed", G_TYPE_INT, get_zero, NULL, NULL);
  gassoc_category_add_getter (category, "app-dependent", G_TYPE_INT, get_zero, NULL, NULL);
  gassoc_category_add_dependency (category, "app-dependent", self->source);
  test_install (category);
  gst_init (NULL, NULL);

  pipeline = gst_object_ref_sink (gst_pipeline_new (NULL));
  child = gst_bin_new (NULL);
  gst_bin_add (GST_BIN (pipeline), child);
  g_signal_connect_swapped (pipeline, "deep-notify::app-dependent", G_CALLBACK (increment),
                            &n_deep);

  /* One of the three is the source. */
  gassoc_set_int (child, key, 1);
  g_object_notify (G_OBJECT (child), "app-computed");
  g_object_notify (G_OBJECT (child), "name");
  g_assert_cmpuint (n_deep, ==, 1);
}

static void
test_preset_is_unchanged (void)
{
  GassocCategory *category;
  GType type;

  gst_init (NULL, NULL);
  type = preset_type_new ();
  category = gassoc_category_new ("app", type);
  gassoc_category_add (category, "app-gain", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  test_install (category);

  g_assert_true (preset_saves (type, "async-handling"));
  g_assert_false (preset_saves (type, "app-gain"));
}

static void
test_caps_are_no_snapshot (void)
{
  g_autoptr (GstCaps) caps = NULL;

  gst_init (NULL, NULL);
  caps = gst_caps_new_empty_simple ("audio/x-raw");
  test_assert_copy_refused (GST_TYPE_CAPS, caps);
  g_assert_true (gst_caps_is_writable (caps));
}

int
main (int argc, char **argv)
{
  static const Case cases[] = {
    { "/gstreamer/deep-notify/before-init/stored", g_initially_unowned_get_type, "app-stored",
      TRUE },
    { "/gstreamer/deep-notify/before-init/computed", g_initially_unowned_get_type, "app-computed",
      TRUE },
    { "/gstreamer/deep-notify/before-init/native", gst_object_get_type, "name", TRUE },
    { "/gstreamer/deep-notify/after-init/stored", g_initially_unowned_get_type, "app-stored",
      FALSE },
    { "/gstreamer/deep-notify/after-init/computed", g_initially_unowned_get_type, "app-computed",
      FALSE },
    { "/gstreamer/deep-notify/after-init/native", gst_object_get_type, "name", FALSE },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].path, &cases[i], test_deep_notify);
  g_test_add_func ("/gstreamer/preset-is-unchanged", test_preset_is_unchanged);
  g_test_add_func ("/gstreamer/caps-are-no-snapshot", test_caps_are_no_snapshot);

  return g_test_run ();
}
