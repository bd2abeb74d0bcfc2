/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-selector-private.h"

#include "gassoc/base/gassoc-name-private.h"
#include "gassoc/base/gassoc-type-private.h"

static GassocIndex selectors_by_name;

GType
gassoc_selector_get_type (void)
{
  static gsize type;

  return gassoc_type_register_immortal (&type, "GassocSelector");
}

/* The caller has the lock. */
static GassocSelector *
find_or_make (GQuark name, const GassocSignature *signature)
{
  GassocSelector *found = gassoc_index_lookup (&selectors_by_name, name);
  GassocSelector *selector;

  if (found != NULL && gassoc_signature_equal (&found->signature, signature))
    return found;
  if (found != NULL && (found->is_kept || !found->was_added || found->n_installed > 0))
    return NULL;

  selector = g_new0 (GassocSelector, 1);
  selector->name = g_quark_to_string (name);
  selector->signature =
      gassoc_signature_new (signature->return_type, signature->n_params, signature->param_types);
  selector->replaced = found;
  if (found != NULL)
    found->is_replaced = TRUE;
  gassoc_index_insert_locked (&selectors_by_name, name, selector);

  return selector;
}

/* With @keep, the name has this signature for good. */
GassocSelector *
gassoc_selector_intern_full (const char *name,
                             const GassocSignature *signature,
                             gboolean keep,
                             GError **error)
{
  g_autofree char *objection = NULL;
  GassocSelector *selector = NULL;

  g_return_val_if_fail (name != NULL, NULL);
  g_return_val_if_fail (signature->n_params == 0 || signature->param_types != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  objection = gassoc_signature_objection (signature);
  if (objection == NULL)
    {
      g_mutex_lock (&selectors_by_name.lock);
      selector = find_or_make (gassoc_name_quark (name), signature);
      if (selector != NULL && keep)
        selector->is_kept = TRUE;
      g_mutex_unlock (&selectors_by_name.lock);
    }

  if (selector == NULL)
    gassoc_fail (error, GASSOC_ERROR_REFUSED, "Selector '%s' is refused: %s", name,
                 objection != NULL ? objection : "it is interned with another signature");

  return selector;
}

/* Notes that a method has been added to a category (0), installed (1) or uninstalled (-1). */
void
gassoc_selector_count_methods (GassocSelector *selector, int change)
{
  g_mutex_lock (&selectors_by_name.lock);
  selector->was_added = TRUE;
  selector->n_installed += change;
  g_mutex_unlock (&selectors_by_name.lock);
}

/**
 * gassoc_selector_internv: (skip)
 * @name: the method's name, in which `_` and `-` are the same
 * @return_type: the type that the method returns, or %G_TYPE_NONE
 * @n_params: the number of parameters after the instance or the type
 * @param_types: (array length=n_params) (nullable): their types
 * @error: return location for an error
 *
 * As gassoc_selector_intern(), with the types in an array and a refusal as an error.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none): the selector, or %NULL on error
 *
 * Since: 1.0
 */
GassocSelector *
gassoc_selector_internv (const char *name,
                         GType return_type,
                         guint n_params,
                         const GType *param_types,
                         GError **error)
{
  GassocSignature signature = { return_type, n_params, (GType *) param_types };

  return gassoc_selector_intern_full (name, &signature, TRUE, error);
}

/**
 * gassoc_selector_intern: (constructor)
 * @name: the method's name, in which `_` and `-` are the same
 * @return_type: the type that the method returns, or %G_TYPE_NONE
 * @n_params: the number of parameters after the instance or the type
 * @...: their types
 *
 * Finds the selector of this name, or makes it. Another signature for the same name is refused.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none) (nullable): the selector, or %NULL if it is refused
 *
 * Since: 1.0
 */
GassocSelector *
gassoc_selector_intern (const char *name, GType return_type, guint n_params, ...)
{
  g_autofree GType *types = NULL;
  va_list args;

  va_start (args, n_params);
  types = gassoc_signature_collect (n_params, args);
  va_end (args);

  return gassoc_selector_internv (name, return_type, n_params, types, GASSOC_CRITICAL);
}

/**
 * gassoc_selector_find:
 * @name: a method's name
 *
 * Finds a selector without knowing its signature.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none) (nullable): the selector, or %NULL if none has that name
 *
 * Since: 1.0
 */
GassocSelector *
gassoc_selector_find (const char *name)
{
  GQuark quark;

  g_return_val_if_fail (name != NULL, NULL);

  quark = gassoc_name_try_quark (name);

  return quark != 0 ? gassoc_index_lookup (&selectors_by_name, quark) : NULL;
}

/**
 * gassoc_selector_get_name:
 * @selector: a selector
 *
 * Gets a selector's name, with `-` for any `_`.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none): the name
 *
 * Since: 1.0
 */
const char *
gassoc_selector_get_name (GassocSelector *selector)
{
  g_return_val_if_fail (selector != NULL, NULL);

  return selector->name;
}

/**
 * gassoc_selector_get_return_type:
 * @selector: a selector
 *
 * Gets the type that a selector's methods return.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: the type, or %G_TYPE_NONE
 *
 * Since: 1.0
 */
GType
gassoc_selector_get_return_type (GassocSelector *selector)
{
  g_return_val_if_fail (selector != NULL, G_TYPE_INVALID);

  return selector->signature.return_type;
}

/**
 * gassoc_selector_get_param_types:
 * @selector: a selector
 * @n_params: (out): return location for the number of parameters
 *
 * Gets the types of a selector's parameters after the instance or the type.
 *
 * Thread safety: safe from any thread.
 *
 * Returns: (transfer none) (array length=n_params) (nullable): the types
 *
 * Since: 1.0
 */
const GType *
gassoc_selector_get_param_types (GassocSelector *selector, guint *n_params)
{
  g_return_val_if_fail (selector != NULL, NULL);
  g_return_val_if_fail (n_params != NULL, NULL);

  *n_params = selector->signature.n_params;
  return selector->signature.param_types;
}
