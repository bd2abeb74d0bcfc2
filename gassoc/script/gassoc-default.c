/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A boxed property with a default, such as a list of strings, for which GLib has no pspec. */

#include "gassoc-default-private.h"

#include "gassoc/base/gassoc-type-private.h"

#include <gassoc/gassoc-property.h>

typedef struct
{
  GParamSpecBoxed parent;
  GValue default_value;
} Pspec;

static GParamSpecClass *parent_class;

static void
pspec_set_default (GParamSpec *pspec, GValue *value)
{
  g_value_copy (&((Pspec *) pspec)->default_value, value);
}

static void
pspec_finalize (GParamSpec *pspec)
{
  g_value_unset (&((Pspec *) pspec)->default_value);
  parent_class->finalize (pspec);
}

static void
pspec_class_init (gpointer klass, gpointer data G_GNUC_UNUSED)
{
  parent_class = g_type_class_peek_parent (klass);
  G_PARAM_SPEC_CLASS (klass)->value_set_default = pspec_set_default;
  G_PARAM_SPEC_CLASS (klass)->finalize = pspec_finalize;
}

static GType
pspec_get_type (void)
{
  static gsize type;

  if (g_once_init_enter (&type))
    g_once_init_leave (&type,
                       g_type_register_static_simple (
                           G_TYPE_PARAM_BOXED, gassoc_type_free_name ("GassocParamBoxed"),
                           sizeof (GParamSpecClass), pspec_class_init, sizeof (Pspec), NULL, 0));
  return type;
}

/* As gassoc_category_add_full(), but a boxed type may have a default. */
GassocKey *
gassoc_category_add_any (GassocCategory *self, const GassocPspecInfo *info, GassocPolicy policy)
{
  const GValue *value = info->default_value;
  Pspec *pspec;

  if (!G_TYPE_IS_BOXED (info->type) || value == NULL || G_VALUE_TYPE (value) != info->type ||
      info->name == NULL || !g_param_spec_is_valid_name (info->name))
    return gassoc_category_add_full (self, info->name, info->nick, info->blurb, info->type,
                                     info->minimum, info->maximum, value, info->flags, policy);

  pspec = g_param_spec_internal (pspec_get_type (), info->name, info->nick, info->blurb,
                                 info->flags & ~G_PARAM_STATIC_STRINGS);
  G_PARAM_SPEC (pspec)->value_type = info->type;
  g_value_copy (value, g_value_init (&pspec->default_value, info->type));

  return gassoc_category_add_property (self, G_PARAM_SPEC (pspec), policy);
}
