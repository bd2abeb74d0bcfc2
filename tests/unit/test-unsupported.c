/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A GLib that installs properties in another way gets an error, not a corrupt class. This program
 * plays that GLib by standing in front of the real one. */

#include "fixtures.h"

#include <dlfcn.h>

typedef void (*InstallFunc) (GObjectClass *klass, guint id, GParamSpec *pspec);

static enum { AS_TODAY, WRITES_TO_CLASS, SETS_NO_FLAG, SKIPS_THE_POOL } behaviour;

void
g_object_class_install_property (GObjectClass *oclass, guint property_id, GParamSpec *pspec)
{
  InstallFunc real = (InstallFunc) (guintptr) dlsym (RTLD_NEXT, "g_object_class_install_property");
  gsize flags = oclass->flags;

  if (behaviour == SKIPS_THE_POOL)
    {
      g_param_spec_unref (pspec);
      oclass->flags |= 1;
      return;
    }

  real (oclass, property_id, pspec);

  if (behaviour == WRITES_TO_CLASS)
    oclass->pdummy[0] = pspec;
  else if (behaviour == SETS_NO_FLAG)
    oclass->flags = flags;
}

static void
test_other_behaviour (void)
{
  GType type = native_type_new (G_TYPE_OBJECT);
  GObjectClass *klass = g_type_class_ref (type);
  GObjectClass before = *klass;

  for (behaviour = SKIPS_THE_POOL; behaviour != AS_TODAY; behaviour--)
    {
      test_install_fails (counting_category_new (type, NULL), GASSOC_ERROR_UNSUPPORTED,
                          "*GLib 2.*");
      g_assert_cmpmem (klass, sizeof before, &before, sizeof before);
    }

  install_count (type);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/unsupported/other-behaviour", test_other_behaviour);

  return g_test_run ();
}
