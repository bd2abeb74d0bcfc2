/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* All that the library knows of PyGObject and gjs. */

#include "gassoc-runtimes-private.h"

#include "gassoc/association/gassoc-key-private.h"
#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/category/gassoc-injection-private.h"

static GassocTypeAdvice
advise (GType type)
{
  const char *name = g_type_name (type);

  if (g_strcmp0 (name, "JSObject") == 0)
    return (GassocTypeAdvice){ .objection = "gjs does not keep a value of this type alive" };

  /* Like an object, a Python value may refer to its owner. */
  return (GassocTypeAdvice){ .goes_at_dispose = g_strcmp0 (name, "PyObject") == 0 };
}

/* PyGObject marks the classes that Python defines, and reads a property of a marked class by
 * calling its do_get_property() directly, which knows nothing of an injected one. Without the mark
 * it asks GObject, which reaches both kinds. */
static void
disable_python_shortcut (GType type)
{
  GQuark mark = g_quark_try_string ("PyGObject::custom");

  if (mark != 0 && g_type_get_qdata (type, mark) != NULL)
    g_type_set_qdata (type, mark, NULL);
}

GASSOC_AT_LOAD void
gassoc_runtimes_register (void)
{
  gassoc_key_set_adviser (advise);
  gassoc_injected_observe (disable_python_shortcut);
}

/* For a result that goes to a script: PyGObject follows these pointers without a check for NULL. */
void
gassoc_value_disarm_null (GValue *value)
{
  if ((G_VALUE_TYPE (value) == G_TYPE_GSTRING || G_VALUE_TYPE (value) == G_TYPE_VALUE ||
       G_VALUE_HOLDS_PARAM (value)) &&
      g_value_peek_pointer (value) == NULL)
    gassoc_value_init_out (value, G_TYPE_OBJECT);
}
