/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "dynamic.h"

typedef struct
{
  GTypeModule parent;
  GType parent_type;
  GTypeInfo info;
  GType type;
} TestModule;

typedef GTypeModuleClass TestModuleClass;

GType test_module_get_type (void);
G_DEFINE_TYPE (TestModule, test_module, G_TYPE_TYPE_MODULE)

static gboolean
test_module_load (GTypeModule *module)
{
  TestModule *self = (TestModule *) module;
  g_autofree char *name = g_strdup_printf ("TestDynamic%p", (gpointer) self);

  self->type = g_type_module_register_type (module, self->parent_type, name, &self->info, 0);

  return TRUE;
}

static void
test_module_unload (GTypeModule *module G_GNUC_UNUSED)
{
}

static void
test_module_class_init (TestModuleClass *klass)
{
  klass->load = test_module_load;
  klass->unload = test_module_unload;
}

static void
test_module_init (TestModule *self G_GNUC_UNUSED)
{
}

GType
dynamic_type_new (GType parent, const GTypeInfo *info)
{
  TestModule *module = g_object_new (test_module_get_type (), NULL);

  module->parent_type = parent;
  module->info = *info;
  g_assert_true (g_type_module_use (&module->parent));

  return module->type;
}

void
dynamic_type_unload (GType type)
{
  g_type_module_unuse (G_TYPE_MODULE (g_type_get_plugin (type)));
}
