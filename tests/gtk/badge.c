/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "badge.h"

static void
get_summary (GObject *widget, GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_autofree char *text = NULL;
  int count;

  g_object_get (widget, "test-text", &text, "test-count", &count, NULL);
  g_value_take_string (value, g_strdup_printf ("%s (%d)", text, count));
}

static void
get_double (GObject *widget, GValue *value, gpointer data G_GNUC_UNUSED)
{
  int count;

  g_object_get (widget, "test-count", &count, NULL);
  g_value_set_int (value, 2 * count);
}

static void
set_double (GObject *widget, const GValue *value, gpointer data G_GNUC_UNUSED)
{
  g_object_set (widget, "test-count", g_value_get_int (value) / 2, NULL);
}

GASSOC_DEFINE_CATEGORY (TestBadge, test_badge, "test", GTK_TYPE_WIDGET)
{
  gassoc_category_add_property (
      category, g_param_spec_string ("test-text", NULL, NULL, "none", G_PARAM_READWRITE),
      GASSOC_POLICY_COPY);
  gassoc_category_add (category, "test-count", G_TYPE_INT, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add (category, "test-align", GTK_TYPE_ALIGN, NULL, GASSOC_POLICY_ASSIGN);
  gassoc_category_add (category, "test-buddy", GTK_TYPE_WIDGET, NULL, GASSOC_POLICY_WEAK);

  gassoc_category_add_getter (category, "test-summary", G_TYPE_STRING, get_summary, NULL, NULL);
  gassoc_category_add_dependency (category, "test-summary", "test-text");
  gassoc_category_add_dependency (category, "test-summary", "test-count");

  gassoc_category_add_getter (category, "test-double", G_TYPE_INT, get_double, NULL, NULL);
  gassoc_category_add_setter (category, "test-double", set_double, NULL, NULL);
  gassoc_category_add_dependency (category, "test-double", "test-count");

  gassoc_category_add_signal (category, "test-poked", G_SIGNAL_DETAILED, G_TYPE_INT, 1, G_TYPE_INT);
}
