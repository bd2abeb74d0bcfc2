/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Any call through introspection costs more than PyGObject's own get_property(), which is compiled.
 * This module wraps the overrides' get_value() and set_value() so that ordinary arguments go
 * straight to gassoc. All others go to the wrapped function, which is each shortcut's `self`. */

#include <Python.h>

#include <gassoc/gassoc.h>
#include <pygobject.h>

PyMODINIT_FUNC PyInit__gassoc_shortcuts (void);

static GType python_object_type;

static gboolean
parse_owner_and_key (PyObject *const *args, GObject **owner, GassocKey **key)
{
  if (!PyObject_TypeCheck (args[0], &PyGObject_Type) || !pyg_boxed_check (args[1], GASSOC_TYPE_KEY))
    return FALSE;

  *owner = pygobject_get (args[0]);
  *key = pyg_boxed_get (args[1], GassocKey);

  return *owner != NULL && *key != NULL;
}

/* Puts a value of a type that needs no guessing in @value, which only borrows a string or a box. */
static gboolean
parse_value (PyObject *item, GassocKey *key, GValue *value)
{
  int overflow = 0;
  Py_ssize_t length;
  const char *text;

  if (gassoc_key_get_value_type (key) == python_object_type)
    g_value_set_static_boxed (g_value_init (value, python_object_type), item);
  else if (PyBool_Check (item))
    g_value_set_boolean (g_value_init (value, G_TYPE_BOOLEAN), item == Py_True);
  else if (PyLong_CheckExact (item))
    g_value_set_int64 (g_value_init (value, G_TYPE_INT64),
                       PyLong_AsLongLongAndOverflow (item, &overflow));
  else if (PyFloat_CheckExact (item))
    g_value_set_double (g_value_init (value, G_TYPE_DOUBLE), PyFloat_AsDouble (item));
  else if (PyUnicode_CheckExact (item) &&
           (text = PyUnicode_AsUTF8AndSize (item, &length)) != NULL &&
           strlen (text) == (gsize) length)
    g_value_set_static_string (g_value_init (value, G_TYPE_STRING), text);
  else if (PyObject_TypeCheck (item, &PyGObject_Type) && pygobject_get (item) != NULL)
    g_value_init_from_instance (value, pygobject_get (item));

  PyErr_Clear ();

  return G_IS_VALUE (value) && overflow == 0;
}

static gboolean
parse_policy (PyObject *item, GassocKey *key, GassocPolicy *policy)
{
  int overflow = 0;
  long number = item == Py_None       ? gassoc_key_get_policy (key)
                : PyLong_Check (item) ? PyLong_AsLongAndOverflow (item, &overflow)
                                      : -1;

  *policy = (GassocPolicy) number;

  return number >= 0 && number <= GASSOC_POLICY_WEAK;
}

/* gassoc runs without the interpreter's lock, as under introspection: it may wait for a thread that
 * is in a toggle notification, which wants that lock. */

static PyObject *
get_value (PyObject *general, PyObject *const *args, Py_ssize_t n_args, PyObject *keywords)
{
  g_auto (GValue) value = G_VALUE_INIT;
  GError *error = NULL;
  PyThreadState *thread;
  PyObject *item;
  GObject *owner;
  GassocKey *key;
  gboolean found;

  if (keywords != NULL || n_args != 2 || !parse_owner_and_key (args, &owner, &key))
    return PyObject_Vectorcall (general, args, n_args, keywords);

  thread = PyEval_SaveThread ();
  found = gassoc_try_get_value (owner, key, &value, &error);
  PyEval_RestoreThread (thread);

  if (pyg_error_check (&error) || (item = pyg_value_as_pyobject (&value, TRUE)) == NULL)
    return NULL;

  return Py_BuildValue ("(ON)", found ? Py_True : Py_False, item);
}

static PyObject *
set_value (PyObject *general, PyObject *const *args, Py_ssize_t n_args, PyObject *keywords)
{
  g_auto (GValue) value = G_VALUE_INIT;
  GError *error = NULL;
  PyThreadState *thread;
  GassocPolicy policy;
  GObject *owner;
  GassocKey *key;

  if (keywords != NULL || n_args < 3 || n_args > 4 || args[2] == Py_None || args[2] == args[0] ||
      !parse_owner_and_key (args, &owner, &key) ||
      !parse_policy (n_args == 4 ? args[3] : Py_None, key, &policy) ||
      !parse_value (args[2], key, &value))
    return PyObject_Vectorcall (general, args, n_args, keywords);

  thread = PyEval_SaveThread ();
  gassoc_try_set_value (owner, key, &value, policy, &error);
  PyEval_RestoreThread (thread);

  return pyg_error_check (&error) ? NULL : Py_NewRef (Py_True);
}

static PyObject *
wrap (PyObject *module G_GNUC_UNUSED, PyObject *args)
{
  static PyMethodDef shortcuts[] = {
    { "get_value", (PyCFunction) (GCallback) get_value, METH_FASTCALL | METH_KEYWORDS,
      "get_value($self, object, key)\n--\n\nReturns whether there is a value, and it or the "
      "default." },
    { "set_value", (PyCFunction) (GCallback) set_value, METH_FASTCALL | METH_KEYWORDS,
      "set_value($self, object, key, value, policy=None)\n--\n\nAttaches value to object." },
  };
  PyObject *get;
  PyObject *set;

  if (!PyArg_ParseTuple (args, "OO", &get, &set))
    return NULL;

  return Py_BuildValue ("(NN)", PyCFunction_New (&shortcuts[0], get),
                        PyCFunction_New (&shortcuts[1], set));
}

PyMODINIT_FUNC
PyInit__gassoc_shortcuts (void)
{
  static PyMethodDef functions[] = {
    { "wrap", wrap, METH_VARARGS, "Returns the shortcuts for get_value and set_value." },
    { NULL, NULL, 0, NULL },
  };
  static PyModuleDef module = { PyModuleDef_HEAD_INIT, .m_name = "_gassoc_shortcuts", .m_size = -1,
                                .m_methods = functions };
  PyObject *pygobject = pygobject_init (3, 42, 0);

  if (pygobject == NULL)
    return NULL;

  Py_DECREF (pygobject);
  python_object_type = g_type_from_name ("PyObject");

  return PyModule_Create (&module);
}
