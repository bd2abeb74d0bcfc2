/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "support.h"

#include <gst/gst.h>

/* A type of element that has presets. GStreamer must be initialised. */
static inline GType
preset_type_new (void)
{
  GType type = test_type_new (GST_TYPE_BIN, NULL, 0);

  test_type_implement (type, GST_TYPE_PRESET);

  return type;
}

/* Whether a preset of such an element would save the property. */
static inline gboolean
preset_saves (GType type, const char *property)
{
  g_autoptr (GstElement) element = gst_object_ref_sink (g_object_new (type, NULL));
  g_auto (GStrv) names = gst_preset_get_property_names (GST_PRESET (element));

  return g_strv_contains ((const char *const *) names, property);
}
