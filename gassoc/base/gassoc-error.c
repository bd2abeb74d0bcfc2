/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-error-private.h"

#include "gassoc-name-private.h"
#include "gassoc-type-private.h"

/**
 * SECTION:gassoc-error
 * @title: Errors
 * @short_description: Why a category was not installed, or a call was refused
 *
 * A call that takes a #GError reports a failure there, and logs nothing. A call that has no such
 * argument logs the same message as a critical.
 *
 * |[<!-- language="C" -->
 * if (!gassoc_category_uninstall (category, &error) &&
 *     g_error_matches (error, GASSOC_ERROR, GASSOC_ERROR_IN_USE))
 *   g_warning ("%s", error->message);
 * ]|
 */

GError *gassoc_critical_marker;

GQuark
gassoc_error_quark (void)
{
  static _Atomic (GQuark) cache;

  return gassoc_cached_quark (&cache, "gassoc-error-quark");
}

GType
gassoc_error_get_type (void)
{
  static const GEnumValue values[] = {
    { GASSOC_ERROR_INVALID_TARGET, "GASSOC_ERROR_INVALID_TARGET", "invalid-target" },
    { GASSOC_ERROR_INVALID_NAME, "GASSOC_ERROR_INVALID_NAME", "invalid-name" },
    { GASSOC_ERROR_INVALID_MEMBER, "GASSOC_ERROR_INVALID_MEMBER", "invalid-member" },
    { GASSOC_ERROR_CLASH, "GASSOC_ERROR_CLASH", "clash" },
    { GASSOC_ERROR_INSTALLED, "GASSOC_ERROR_INSTALLED", "installed" },
    { GASSOC_ERROR_LIMIT, "GASSOC_ERROR_LIMIT", "limit" },
    { GASSOC_ERROR_UNSUPPORTED, "GASSOC_ERROR_UNSUPPORTED", "unsupported" },
    { GASSOC_ERROR_REFUSED, "GASSOC_ERROR_REFUSED", "refused" },
    { GASSOC_ERROR_NO_METHOD, "GASSOC_ERROR_NO_METHOD", "no-method" },
    { GASSOC_ERROR_NOT_INSTALLED, "GASSOC_ERROR_NOT_INSTALLED", "not-installed" },
    { GASSOC_ERROR_PERMANENT, "GASSOC_ERROR_PERMANENT", "permanent" },
    { GASSOC_ERROR_IN_USE, "GASSOC_ERROR_IN_USE", "in-use" },
    { 0, NULL, NULL },
  };
  static gsize type;

  return gassoc_type_register_enum (&type, "GassocError", values);
}

/* Sets @error, which may be NULL or GASSOC_CRITICAL. Returns FALSE. */
gboolean
gassoc_fail (GError **error, GassocError code, const char *format, ...)
{
  g_autofree char *raw = NULL;
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  raw = g_strdup_vprintf (format, args);
  va_end (args);

  /* Names come from users, and bindings decode messages as UTF-8. */
  message = g_utf8_make_valid (raw, -1);
  if (error == GASSOC_CRITICAL)
    g_critical ("%s", message);
  else
    g_set_error_literal (error, GASSOC_ERROR, (int) code, message);

  return FALSE;
}
