/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gassoc-acquire-private.h"

#include "gassoc-release-private.h"

/* Makes a floating reference a full one. Returns whether it was floating. */
static gboolean
sink (const GassocValueType *values, gpointer value)
{
  if (values->kind->is_floating == NULL || !values->kind->is_floating (value))
    return FALSE;

  values->kind->retain (value, values);
  return TRUE;
}

/* Releases a value that was handed over and refused, unless it is not even of the key's kind. */
gboolean
gassoc_discard (GassocKey *key, gpointer value)
{
  const GassocKind *kind = gassoc_key_is_ours (key) ? key->values.kind : NULL;

  if (value != NULL && kind != NULL && kind->accessor == GASSOC_KIND (pointer) &&
      (kind->is_instance == NULL || kind->is_instance (value)))
    {
      sink (&key->values, value);
      gassoc_release_guarded (value, &key->values);
    }

  return FALSE;
}

gpointer
gassoc_acquire_taken (GObject *owner, GassocKey *key, gpointer value, GError **error)
{
  if (G_UNLIKELY (!gassoc_acquire_check (owner, key, value, TRUE, error)))
    {
      gassoc_discard (key, value);
      return NULL;
    }

  sink (&key->values, value);
  return value;
}

static gpointer
run_copier (GObject *owner, GassocKey *key, gpointer value, GBoxedCopyFunc copier, GError **error)
{
  /* A floating original is used up, as it would be if it were retained. */
  gboolean was_floating = sink (&key->values, value);
  gpointer copy = copier (value);

  if (copy != NULL)
    copy = gassoc_acquire_taken (owner, key, copy, error);
  else
    gassoc_key_refuse (key, error, "the copier returned NULL");

  if (was_floating)
    gassoc_release_guarded (value, &key->values);

  return copy;
}

/* For a kind of value that may have a copier. */
gpointer
gassoc_acquire_copy (GObject *owner,
                     GassocKey *key,
                     gpointer value,
                     GassocPolicy policy,
                     GError **error)
{
  const GassocValueType *values = &key->values;
  GBoxedCopyFunc copier =
      gassoc_copier_for (values->instances != NULL ? G_TYPE_FROM_INSTANCE (value) : values->type);
  const char *objection;
  gpointer copy = NULL;

  if (copier != NULL)
    return run_copier (owner, key, value, copier, error);

  objection = gassoc_copy_objection (values);
  if (objection == NULL)
    copy = gassoc_acquire_retained (key, value, error);
  if (copy == value && (objection = gassoc_alias_objection (values)) != NULL)
    gassoc_release_guarded (g_steal_pointer (&copy), values);
  if (objection != NULL)
    gassoc_refuse_policy (key, policy, objection, error);

  return copy;
}
