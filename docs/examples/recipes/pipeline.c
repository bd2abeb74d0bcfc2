/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gassoc/gassoc.h>
#include <gst/gst.h>

static GObject *
get_parent (GObject *element, gpointer data G_GNUC_UNUSED)
{
  return G_OBJECT (GST_OBJECT_PARENT (element));
}

static void
list_children (GObject *element, GPtrArray *children, gpointer data G_GNUC_UNUSED)
{
  for (GList *l = GST_IS_BIN (element) ? GST_BIN_CHILDREN (element) : NULL; l != NULL; l = l->next)
    g_ptr_array_add (children, l->data);
}

GASSOC_DEFINE_CATEGORY (AppTrack, app_track, "app", GST_TYPE_ELEMENT)
{
  gassoc_category_set_tree (category, NULL, get_parent, list_children, NULL, NULL);
  gassoc_category_add (category, "app-track", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
  gassoc_category_set_inherited (category, "app-track");
}
GASSOC_DEFINE_ACCESSORS (app_track, name, "app-track", GstElement *, const char *, string)

static GstElement *
launch (GError **error)
{
  app_track_ensure ();

  return gst_parse_launch ("fakesrc app-track=vocals ! fakesink name=out", error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GstElement) pipeline = NULL;
  g_autoptr (GstElement) sink = NULL;
  g_autoptr (GError) error = NULL;

  gst_init (&argc, &argv);
  pipeline = launch (&error);
  g_assert_no_error (error);
  gst_object_ref_sink (pipeline);
  sink = gst_bin_get_by_name (GST_BIN (pipeline), "out");

  app_track_set_name (pipeline, "mix");
  g_assert_cmpstr (app_track_get_name (sink), ==, "mix");
  for (GList *l = GST_BIN_CHILDREN (pipeline); l != NULL; l = l->next)
    g_assert_cmpstr (app_track_get_name (l->data), ==, l->data == sink ? "mix" : "vocals");

  return 0;
}
