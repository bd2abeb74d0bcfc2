/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-version.h>

G_BEGIN_DECLS

/**
 * GASSOC_ERROR:
 *
 * The error domain of gassoc. Its codes are #GassocError.
 *
 * Since: 1.0
 */
#define GASSOC_ERROR (gassoc_error_quark ())

/**
 * GassocError:
 * @GASSOC_ERROR_INVALID_TARGET: the category's target cannot take the category or a member
 * @GASSOC_ERROR_INVALID_NAME: a name is malformed, or lacks the category's prefix
 * @GASSOC_ERROR_INVALID_MEMBER: a member is declared in a way that cannot work
 * @GASSOC_ERROR_CLASH: a type or a category has the member already
 * @GASSOC_ERROR_INSTALLED: the category is installed already
 * @GASSOC_ERROR_LIMIT: no more classes can be extended
 * @GASSOC_ERROR_UNSUPPORTED: the GLib in use does not behave as injection needs
 * @GASSOC_ERROR_REFUSED: an owner, value, type or policy does not fit its key or selector
 * @GASSOC_ERROR_NO_METHOD: the type has no method for the selector
 * @GASSOC_ERROR_NOT_INSTALLED: the category is not installed. Since: 1.1
 * @GASSOC_ERROR_PERMANENT: the category, or a member of it, can never leave. Since: 1.1
 * @GASSOC_ERROR_IN_USE: another category or a patch needs a member to stay. Since: 1.1
 *
 * The codes of %GASSOC_ERROR.
 *
 * Since: 1.0
 */
typedef enum
{
  GASSOC_ERROR_INVALID_TARGET,
  GASSOC_ERROR_INVALID_NAME,
  GASSOC_ERROR_INVALID_MEMBER,
  GASSOC_ERROR_CLASH,
  GASSOC_ERROR_INSTALLED,
  GASSOC_ERROR_LIMIT,
  GASSOC_ERROR_UNSUPPORTED,
  GASSOC_ERROR_REFUSED,
  GASSOC_ERROR_NO_METHOD,
  GASSOC_ERROR_NOT_INSTALLED,
  GASSOC_ERROR_PERMANENT,
  GASSOC_ERROR_IN_USE,
} GassocError;

/* gtk-doc would take GASSOC_ERROR for this type's cast macro, and leave it out. */
#ifndef __GTK_DOC_IGNORE__
#define GASSOC_TYPE_ERROR (gassoc_error_get_type ())

GASSOC_API
GType gassoc_error_get_type (void);
GASSOC_API
GQuark gassoc_error_quark (void);
#endif

G_END_DECLS
