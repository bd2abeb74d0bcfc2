/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Gives the members of a category on an interface to the classes that implement it later. */

#include "gassoc-implementors-private.h"

#include "gassoc/base/gassoc-type-private.h"

static GPtrArray *interface_categories;

static void
extend_later_implementor (GassocCategory *self, GType type)
{
  g_autoptr (GPtrArray) members = gassoc_category_sort_members (self);
  /* For good: the class of a dynamic type would otherwise be rebuilt, without its members. */
  GObjectClass *klass = g_type_class_ref (type);

  for (guint i = 0; i < members->len; i++)
    {
      GassocMember *member = members->pdata[i];
      g_autoptr (GError) error = NULL;

      if (member->klass->apply_class == NULL)
        continue;

      /* A class that has the name keeps its own member. */
      if (member->klass->check_class (member, klass, &error))
        member->klass->apply_class (member, klass);
      else if (error->code != GASSOC_ERROR_CLASH)
        g_critical ("%s did not get the %s '%s': %s", g_type_name (type), member->klass->noun,
                    member->name, error->message);
    }
}

/* GType calls this after a class's class_init, once for each interface that the class adds. */
static void
interface_initialised (gpointer data G_GNUC_UNUSED, gpointer vtable)
{
  GType type = ((GTypeInterface *) vtable)->g_instance_type;

  for (guint i = 0; G_TYPE_IS_OBJECT (type) && i < interface_categories->len; i++)
    {
      GassocCategory *category = interface_categories->pdata[i];

      if (gassoc_type_is_root (type, category->target) &&
          g_hash_table_add (category->extended, GSIZE_TO_POINTER (type)))
        extend_later_implementor (category, type);
    }
}

void
gassoc_implementors_watch (GassocCategory *category)
{
  if (interface_categories == NULL)
    {
      interface_categories = g_ptr_array_new ();
      g_type_add_interface_check (NULL, interface_initialised);
    }

  category->extended = g_hash_table_new (NULL, NULL);
  g_ptr_array_add (interface_categories, category);
}

void
gassoc_implementors_unwatch (GassocCategory *category)
{
  if (category->extended != NULL)
    g_ptr_array_remove (interface_categories, category);
  g_clear_pointer (&category->extended, g_hash_table_unref);
}
