/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Real interfaces. GLib adds one only before the class is initialised, and never takes one back. */

#include "gassoc-category-private.h"

#include "gassoc/base/gassoc-internals-private.h"
#include "gassoc/base/gassoc-type-private.h"

#include <gassoc/gassoc-protocol.h>

#define TRY_ADAPTER "; use an adapter instead"

typedef struct
{
  GassocMember member;
  GType iface;
  GInterfaceInitFunc init;
} Interface;

static Interface *
find_sibling (GassocMember *member, GType iface)
{
  return gassoc_category_find_member (member->category, GASSOC_MEMBER_INTERFACE,
                                      g_intern_string (g_type_name (iface)));
}

static gboolean
has_properties (GType iface)
{
  guint n_properties;

  g_free (g_object_interface_list_properties (g_type_default_interface_ref (iface), &n_properties));

  return n_properties > 0;
}

static gboolean
interface_check (GassocMember *member, GError **error)
{
  GType iface = ((Interface *) member)->iface;
  GType target = member->category->target;
  g_autofree GType *prerequisites = NULL;
  g_autoptr (GArray) implementors = NULL;

  if (!gassoc_type_is_interface (iface))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER, "it is not an interface");
  if (G_TYPE_IS_INTERFACE (target))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_TARGET,
                        "an interface cannot gain another" TRY_ADAPTER);
  if (gassoc_category_needs_class (member->category))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER,
                        "the category also has properties or signals, or hooks or overrides, and "
                        "checking those initialises the class" TRY_ADAPTER);
  if (has_properties (iface))
    return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER,
                        "it has properties, which the class does not implement" TRY_ADAPTER);

  prerequisites = g_type_interface_prerequisites (iface, NULL);
  for (GType *type = prerequisites; *type != G_TYPE_INVALID; type++)
    if (!g_type_is_a (target, *type) && find_sibling (member, *type) == NULL)
      return gassoc_fail (error, GASSOC_ERROR_INVALID_MEMBER,
                          "its prerequisite %s is not met" TRY_ADAPTER, g_type_name (*type));

  implementors = gassoc_type_list_roots (iface);
  for (guint i = 0; i < implementors->len; i++)
    {
      GType type = g_array_index (implementors, GType, i);

      if (g_type_is_a (target, type) || g_type_is_a (type, target))
        return gassoc_fail (error, GASSOC_ERROR_CLASH, "%s implements it already",
                            g_type_name (type));
    }

  /* Last, because initialising the interface ran foreign code. */
  if (gassoc_class_peek_begun (target) != NULL)
    return gassoc_fail (error, GASSOC_ERROR_INVALID_TARGET,
                        "the class is initialised already" TRY_ADAPTER);

  return TRUE;
}

static void
interface_apply (GassocMember *member)
{
  Interface *self = (Interface *) member;
  GType target = member->category->target;
  g_autofree GType *prerequisites = g_type_interface_prerequisites (self->iface, NULL);

  for (GType *type = prerequisites; *type != G_TYPE_INVALID; type++)
    if (!g_type_is_a (target, *type))
      interface_apply (&find_sibling (member, *type)->member);

  if (!g_type_is_a (target, self->iface))
    g_type_add_interface_static (target, self->iface,
                                 &(GInterfaceInfo){ .interface_init = self->init });
}

static gboolean
interface_check_removal (GassocMember *member G_GNUC_UNUSED, GError **error)
{
  return gassoc_fail (error, GASSOC_ERROR_PERMANENT, "GLib cannot take a real interface back");
}

static const GassocMemberClass interface_class = {
  .kind = GASSOC_MEMBER_INTERFACE,
  .noun = "interface",
  .check = interface_check,
  .apply = interface_apply,
  .check_removal = interface_check_removal,
};

/**
 * gassoc_category_add_interface: (skip)
 * @self: a category that is not installed
 * @iface: an interface that has no properties
 * @init: (nullable): fills in the interface's functions
 *
 * Makes the target really implement @iface, for good. The install fails if the target's class is
 * initialised, if @iface has properties or a prerequisite that neither the target nor the category
 * meets, or if the category also has properties, signals, hooks or overrides.
 * gassoc_category_add_adapter() has no such limits.
 *
 * Thread safety: one thread at a time may build a category.
 *
 * Since: 1.0
 */
void
gassoc_category_add_interface (GassocCategory *self, GType iface, GInterfaceInitFunc init)
{
  Interface *interface;

  if (!gassoc_category_check_open (self))
    return;

  gassoc_keep_function_loaded (init);

  interface = gassoc_category_add_member (
      self, &interface_class, g_intern_string (gassoc_type_label (iface)), sizeof *interface);
  interface->iface = iface;
  interface->init = init;
}
