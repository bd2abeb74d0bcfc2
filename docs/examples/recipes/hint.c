/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A category that only a .ui file names, by its marker type. */

#include <gassoc/gassoc.h>
#include <gtk/gtk.h>

GASSOC_DEFINE_CATEGORY (AppHint, app_hint, "app", GTK_TYPE_WIDGET)
{
  gassoc_category_add (category, "app-hint", G_TYPE_STRING, NULL, GASSOC_POLICY_COPY);
}
