/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#if !defined(GASSOC_INSIDE) && !defined(GASSOC_COMPILATION)
#error "Only <gassoc/gassoc.h> can be included directly."
#endif

#include <gassoc/gassoc-key.h>

G_BEGIN_DECLS

#define GASSOC_TYPE_MEMBER_KIND (gassoc_member_kind_get_type ())

/**
 * GASSOC_TYPE_CATEGORY:
 *
 * The #GType of #GassocCategory.
 *
 * Since: 1.0
 */
#define GASSOC_TYPE_CATEGORY (gassoc_category_get_type ())

/**
 * GassocMemberKind:
 * @GASSOC_MEMBER_PROPERTY: a stored property
 * @GASSOC_MEMBER_COMPUTED: a computed property
 * @GASSOC_MEMBER_DEPENDENCY: a dependency, named `computed:source`
 * @GASSOC_MEMBER_SIGNAL: a signal
 * @GASSOC_MEMBER_METHOD: an instance method, named after its selector
 * @GASSOC_MEMBER_CLASS_METHOD: a class method, named after its selector
 * @GASSOC_MEMBER_INTERFACE: an interface, named after its type
 * @GASSOC_MEMBER_ADAPTER: an adapter, named after its interface
 * @GASSOC_MEMBER_HOOK: a hook, named `constructed` or `dispose`. Since: 1.1
 * @GASSOC_MEMBER_OVERRIDE: an override of a virtual function. Since: 1.1
 *
 * The kinds of member that a category can have.
 *
 * Since: 1.0
 */
typedef enum
{
  GASSOC_MEMBER_PROPERTY,
  GASSOC_MEMBER_COMPUTED,
  GASSOC_MEMBER_DEPENDENCY,
  GASSOC_MEMBER_SIGNAL,
  GASSOC_MEMBER_METHOD,
  GASSOC_MEMBER_CLASS_METHOD,
  GASSOC_MEMBER_INTERFACE,
  GASSOC_MEMBER_ADAPTER,
  GASSOC_MEMBER_HOOK,
  GASSOC_MEMBER_OVERRIDE,
} GassocMemberKind;

GASSOC_API
GType gassoc_member_kind_get_type (void);

/**
 * GassocCategory:
 *
 * A set of members to add to an existing type.
 *
 * Since: 1.0
 */
GASSOC_API
G_DECLARE_FINAL_TYPE (GassocCategory, gassoc_category, GASSOC, CATEGORY, GObject)

/**
 * GassocCategoryFunc:
 * @category: a category that is not installed yet
 *
 * Adds the members of a category, for gassoc_category_define().
 *
 * Thread safety: under GASSOC_DEFINE_CATEGORY() it runs once, inside a `class_init`.
 *
 * Since: 1.0
 */
typedef void (*GassocCategoryFunc) (GassocCategory *category);

GASSOC_API
GassocCategory *gassoc_category_new (const char *name, GType target);
GASSOC_API
void gassoc_category_allow_bare_names (GassocCategory *self);
GASSOC_API
gboolean gassoc_category_install (GassocCategory *self, GError **error);
GASSOC_AVAILABLE_IN_1_1
gboolean gassoc_category_uninstall (GassocCategory *self, GError **error);
GASSOC_AVAILABLE_IN_1_1
gboolean gassoc_category_is_installed (GassocCategory *self);
GASSOC_API
void gassoc_category_define (const char *name, GType target, GassocCategoryFunc add_members);

GASSOC_API
const char *gassoc_category_get_name (GassocCategory *self);
GASSOC_API
GType gassoc_category_get_target (GassocCategory *self);
GASSOC_API
char **gassoc_category_list_members (GassocCategory *self, GassocMemberKind kind);
GASSOC_API
GassocCategory **gassoc_list_categories (GType type, guint *n_categories);

G_END_DECLS
