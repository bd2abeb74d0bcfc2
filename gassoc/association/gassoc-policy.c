/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-policy-private.h"

#include "gassoc/base/gassoc-type-private.h"
#include "gassoc/base/gassoc-type-table-private.h"

/**
 * SECTION:gassoc-policy
 * @title: Policies
 * @short_description: How an owner holds a value
 *
 * Each set names a #GassocPolicy, and the value is later released by that policy. The manual's page
 * on choosing a policy has the table of what each does with each type.
 *
 * |[<!-- language="C" -->
 * gassoc_set (info, comment_key (), "read me", GASSOC_POLICY_COPY);
 * gassoc_set (info, folder_key (), folder, GASSOC_POLICY_WEAK);
 * ]|
 */

static const GEnumValue policies[] = {
  { GASSOC_POLICY_ASSIGN, "GASSOC_POLICY_ASSIGN", "assign" },
  { GASSOC_POLICY_RETAIN_NONATOMIC, "GASSOC_POLICY_RETAIN_NONATOMIC", "retain-nonatomic" },
  { GASSOC_POLICY_COPY_NONATOMIC, "GASSOC_POLICY_COPY_NONATOMIC", "copy-nonatomic" },
  { GASSOC_POLICY_RETAIN, "GASSOC_POLICY_RETAIN", "retain" },
  { GASSOC_POLICY_COPY, "GASSOC_POLICY_COPY", "copy" },
  { GASSOC_POLICY_WEAK, "GASSOC_POLICY_WEAK", "weak" },
  { 0, NULL, NULL },
};

static GassocTypeTable copiers;

GType
gassoc_policy_get_type (void)
{
  static gsize type;

  return gassoc_type_register_enum (&type, "GassocPolicy", policies);
}

/* The name of the policy that holds a value so. */
const char *
gassoc_hold_get_nick (guint hold)
{
  for (const GEnumValue *policy = policies; policy->value_name != NULL; policy++)
    if (gassoc_hold_of (policy->value) == hold)
      return policy->value_nick;

  return policies[0].value_nick;
}

/**
 * gassoc_register_copier: (skip)
 * @type: an object, interface, boxed, variant or param spec type
 * @copy: returns an independent, owned copy of a value of @type
 *
 * Says what the COPY policies do with values of @type. Subtypes and implementors inherit the copier
 * unless they have their own, and a second call for one type replaces the first. A module that
 * holds @copy stays loaded.
 *
 * Thread safety: safe from any thread.
 *
 * Since: 1.0
 */
void
gassoc_register_copier (GType type, GBoxedCopyFunc copy)
{
  const GassocKind *kind = gassoc_kind_of (type);

  g_return_if_fail (copy != NULL);

  if (kind == NULL || !kind->takes_copier)
    {
      g_critical ("The type %s cannot have a copier: it is no object, interface, boxed, variant or "
                  "param spec type",
                  gassoc_type_label (type));
      return;
    }

  gassoc_keep_function_loaded (copy);
  gassoc_type_table_insert (&copiers, type, (gpointer) (guintptr) copy);
}

GBoxedCopyFunc
gassoc_copier_for (GType type)
{
  return (GBoxedCopyFunc) (guintptr) gassoc_type_table_lookup (&copiers, type);
}

#define ALIAS_OBJECTION                                                                           \
  "the value cannot be copied without a copier, since its boxed copy only adds a reference: use " \
  "RETAIN to share it, or gassoc_register_copier()"

/* Says why COPY cannot work for @values that have no copier, if their type alone shows that. */
const char *
gassoc_copy_objection (const GassocValueType *values)
{
  GType type = values->type;

  if (values->kind == GASSOC_KIND (object))
    return "an object cannot be copied without a copier for its type";
  if (type == G_TYPE_ARRAY || type == G_TYPE_BYTE_ARRAY || type == G_TYPE_PTR_ARRAY ||
      type == G_TYPE_HASH_TABLE)
    return ALIAS_OBJECTION;

  return NULL;
}

/* Says why a copy that is the original itself will not do, or returns NULL if it is as good. */
const char *
gassoc_alias_objection (const GassocValueType *values)
{
  /* By name, since some are GIO's. */
  static const char *const immutable[] = {
    "GBytes",
    "GDateTime",
    "GTimeZone",
    "GRegex",
    "GUri",
    "GResource",
    "GFileAttributeMatcher",
    "GSettingsSchema",
    "GSettingsSchemaKey",
    "GSettingsSchemaSource",
    "GDBusAnnotationInfo",
    "GDBusArgInfo",
    "GDBusInterfaceInfo",
    "GDBusMethodInfo",
    "GDBusNodeInfo",
    "GDBusPropertyInfo",
    "GDBusSignalInfo",
    "GassocKey",
    "GassocSelector",
    NULL,
  };

  if (values->kind != GASSOC_KIND (boxed) ||
      g_strv_contains (immutable, g_type_name (values->type)))
    return NULL;

  return ALIAS_OBJECTION;
}
