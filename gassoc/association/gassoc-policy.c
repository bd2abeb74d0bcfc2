/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-policy-private.h"

#include "gassoc/base/gassoc-error-private.h"
#include "gassoc/base/gassoc-module-private.h"
#include "gassoc/base/gassoc-type-private.h"

/**
 * SECTION:gassoc-policy
 * @title: Policies
 * @short_description: How an owner holds a value
 *
 * Each set names a #GassocPolicy, and the value is later released by that policy. The manual's page
 * on choosing a policy has the table of what each does with each type.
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
static GassocTypeTable copier_closures;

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
  GassocKind kind = gassoc_kind_of (type);

  g_return_if_fail (copy != NULL);

  if (kind != GASSOC_KIND_OBJECT && kind != GASSOC_KIND_BOXED && kind != GASSOC_KIND_VARIANT &&
      kind != GASSOC_KIND_PARAM)
    {
      g_critical ("The type %s cannot have a copier: it is no object, interface, boxed, variant or "
                  "param spec type",
                  gassoc_type_label (type));
      return;
    }

  gassoc_keep_function_loaded (copy);
  gassoc_type_table_insert (&copiers, type, (gpointer) (guintptr) copy);
}

static gpointer
copy_by_closure (gpointer object)
{
  g_auto (GValue) original = G_VALUE_INIT;
  g_auto (GValue) copy = G_VALUE_INIT;

  g_value_init_from_instance (&original, object);
  g_closure_invoke (gassoc_type_table_lookup (&copier_closures, G_OBJECT_TYPE (object)),
                    g_value_init (&copy, G_TYPE_OBJECT), 1, &original, NULL);

  return g_value_dup_object (&copy);
}

/**
 * gassoc_register_copier_closure:
 * @type: an object type or interface
 * @copy: (transfer none): takes an object and returns its copy; a floating reference is sunk
 * @error: return location for an error
 *
 * As gassoc_register_copier(), with a closure that has a marshaller, as a script's does. It is kept
 * for good.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: whether @type can have such a copier
 *
 * Since: 1.0
 */
gboolean
gassoc_register_copier_closure (GType type, GClosure *copy, GError **error)
{
  g_return_val_if_fail (copy != NULL && !G_CLOSURE_NEEDS_MARSHAL (copy), FALSE);

  if (gassoc_kind_of (type) != GASSOC_KIND_OBJECT)
    return gassoc_fail (error, GASSOC_ERROR_REFUSED,
                        "A closure cannot copy a %s, which is no object type or interface",
                        gassoc_type_label (type));

  gassoc_keep_function_loaded (copy->marshal);
  g_closure_sink (g_closure_ref (copy));
  gassoc_type_table_insert (&copier_closures, type, copy);
  gassoc_register_copier (type, copy_by_closure);

  return TRUE;
}

GBoxedCopyFunc
gassoc_copier_for (GType type)
{
  return (GBoxedCopyFunc) (guintptr) gassoc_type_table_lookup (&copiers, type);
}

static gboolean
boxed_copy_aliases (GType type)
{
  return type == G_TYPE_ARRAY || type == G_TYPE_BYTE_ARRAY || type == G_TYPE_PTR_ARRAY ||
         type == G_TYPE_HASH_TABLE;
}

/* Says why @policy cannot hold a value of @value_type under @key, or returns NULL if it can. With
 * G_TYPE_INVALID there is no value, so nothing is needed to copy one. */
const char *
gassoc_policy_objection (GassocKey *key, GassocPolicy policy, GType value_type)
{
  guint hold = gassoc_hold_of (policy);

  if (hold == 0)
    return "the policy is unknown";
  if (key->pspec != NULL && policy != key->policy)
    return "the property was declared with another policy";
  if ((hold & GASSOC_HOLD_WEAK) && key->kind != GASSOC_KIND_OBJECT)
    return "the weak policy is for objects only";
  if (value_type == G_TYPE_INVALID)
    return NULL;

  if ((hold & GASSOC_HOLD_OWNED) && key->kind == GASSOC_KIND_POINTER && key->copy == NULL)
    return "a pointer cannot be retained or copied without a copy function";
  if ((hold & GASSOC_HOLD_COPIED) && key->kind == GASSOC_KIND_OBJECT &&
      gassoc_copier_for (value_type) == NULL)
    return "an object cannot be copied without a copier for its type";
  if ((hold & GASSOC_HOLD_COPIED) && key->kind == GASSOC_KIND_BOXED &&
      boxed_copy_aliases (value_type) && gassoc_copier_for (value_type) == NULL)
    return "the container cannot be copied without a copier, since its boxed copy only adds a "
           "reference";

  return NULL;
}
