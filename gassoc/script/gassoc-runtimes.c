/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* All that the library knows of PyGObject and gjs. */

#include "gassoc-runtimes-private.h"

#include "gassoc/association/gassoc-key-private.h"
#include "gassoc/base/gassoc-convert-private.h"
#include "gassoc/category/gassoc-callback-private.h"
#include "gassoc/category/gassoc-injection-private.h"
#include "gassoc/category/gassoc-registry-private.h"
#include "gassoc/category/gassoc-watch-private.h"

static _Atomic (GClosure *) python_copier;
static _Atomic (GType) python_value_type;

static _Atomic (GClosureMarshal) gjs_marshal;
static _Atomic (GassocCategoryFunc) gjs_observer;
static _Atomic (GQuark) gjs_wrapper_quark;
static _Atomic (GQuark) gjs_disposed_quark;

/* Set on gjs's thread alone. The function returns 0 unless the collector is at work. */
static thread_local gboolean is_gjs_thread;
static thread_local int (*get_heap_state) (void);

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

static void
tell_gjs (GassocCategory *category, const char *event G_GNUC_UNUSED)
{
  GassocCategoryFunc observer = gjs_observer;

  if (observer != NULL)
    observer (category);
}

GASSOC_AT_LOAD void
gassoc_runtimes_register (void)
{
  gassoc_key_set_adviser (advise);
  gassoc_injected_observe (disable_python_shortcut);
  gassoc_registry_observe (tell_gjs);
  gassoc_watch_postpone_while (gassoc_gjs_is_collecting);
}

/* For a result that goes to a script: PyGObject or gjs follows these pointers, even if NULL. */
void
gassoc_value_disarm_null (GValue *value)
{
  if ((G_VALUE_TYPE (value) == G_TYPE_GSTRING || G_VALUE_TYPE (value) == G_TYPE_VALUE ||
       G_VALUE_TYPE (value) == G_TYPE_BYTE_ARRAY || G_VALUE_HOLDS_PARAM (value)) &&
      g_value_peek_pointer (value) == NULL)
    gassoc_value_init_out (value, G_TYPE_OBJECT);
}

static gpointer
copy_python_value (gpointer value)
{
  GValue original = G_VALUE_INIT;
  g_auto (GValue) copy = G_VALUE_INIT;

  g_value_set_static_boxed (g_value_init (&original, python_value_type), value);
  g_closure_invoke (python_copier, g_value_init (&copy, python_value_type), 1, &original, NULL);

  return g_value_dup_boxed (&copy);
}

/* Notes that the overrides are loaded. @copy takes a Python value, and returns its copy. */
void
gassoc_python_attach (GClosure *copy)
{
  python_value_type = g_type_from_name ("PyObject");
  python_copier = gassoc_closure_hold (copy);
  gassoc_register_copier (python_value_type, copy_python_value);
}

/* Without the overrides PyGObject frees or leaks the values that it reads. It cannot be told from
 * other callers, but it has a class for each type that it can pass, such as @argument_type. */
gboolean
gassoc_python_check_attached (GType argument_type, GError **error)
{
  return G_LIKELY (python_copier != NULL) ||
         g_type_get_qdata (argument_type, g_quark_try_string ("PyGBoxed::class")) == NULL ||
         gassoc_fail (error, GASSOC_ERROR_UNSUPPORTED,
                      "Python has not found gassoc's overrides, and is not safe without them: "
                      "set PYTHONPATH to the directory that holds gi/overrides/Gassoc.py");
}

gboolean
gassoc_python_is_value_type (GType type)
{
  return type == python_value_type;
}

/* Whether Python has, or has had, a wrapper of @object. */
gboolean
gassoc_python_knows (GObject *object)
{
  return g_object_get_data (object, "PyGObject::wrapper") != NULL ||
         g_object_get_data (object, "PyGObject::instance-data") != NULL;
}

/* Notes that the overrides are loaded, on this thread. @sample is any function of theirs.
 * @observer is told of each install and uninstall. */
void
gassoc_gjs_attach (GClosure *sample, GassocCategoryFunc observer)
{
  gjs_marshal = sample->marshal;
  gjs_observer = observer;
  gjs_wrapper_quark = g_quark_from_string ("gjs::private");
  gjs_disposed_quark = g_quark_from_string ("gjs::disposed");
  is_gjs_thread = TRUE;

  /* gjs does not say when it collects, but its engine does: this is JS::RuntimeHeapState(). */
  get_heap_state = (int (*) (void)) gassoc_find_function (NULL, "_ZN2JS16RuntimeHeapStateEv");
}

/* Such a closure can run only on gjs's thread, and not while that collects. */
gboolean
gassoc_gjs_owns (GClosure *closure)
{
  return closure->marshal == gjs_marshal;
}

/* Whether gjs has a wrapper of @object. */
gboolean
gassoc_gjs_knows (GObject *object)
{
  return g_object_get_qdata (object, gjs_wrapper_quark) != NULL;
}

/* Whether gjs has seen @object disposed. No wrapper of it is kept alive after that. */
gboolean
gassoc_gjs_has_let_go (GObject *object)
{
  return g_object_get_qdata (object, gjs_disposed_quark) != NULL;
}

gboolean
gassoc_gjs_is_here (void)
{
  return is_gjs_thread;
}

gboolean
gassoc_gjs_is_collecting (void)
{
  return get_heap_state != NULL && get_heap_state () != 0;
}
