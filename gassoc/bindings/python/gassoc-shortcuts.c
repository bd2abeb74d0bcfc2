/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Any call through introspection costs more than PyGObject's own get_property(), which is compiled.
 * This module wraps the overrides' get_value() and set_value(), and a key's subscripts, so that
 * ordinary arguments go straight to gassoc. All others go to the general form in Python. */

#include <Python.h>

#include <gassoc/gassoc.h>
#include <gassoc/script/gassoc-exports.h>
#include <pygobject.h>

#define DECLINED 1

PyMODINIT_FUNC PyInit__gassoc_shortcuts (void);

static GType python_object_type;
static GType key_type;
static PyObject *general_mapping;
static PyObject *window_class;
static PyObject *window_name;

static gboolean
parse_owner_and_key (PyObject *wrapper, PyObject *key_wrapper, GObject **owner, GassocKey **key)
{
  if (!PyObject_TypeCheck (wrapper, &PyGObject_Type) || !pyg_boxed_check (key_wrapper, key_type))
    return FALSE;

  *owner = pygobject_get (wrapper);
  *key = pyg_boxed_get (key_wrapper, GassocKey);

  return *owner != NULL && *key != NULL;
}

/* Borrows the text of a string that C can hold, or returns NULL. */
static const char *
parse_text (PyObject *item)
{
  Py_ssize_t length = 0;
  const char *text;

  if (!PyUnicode_CheckExact (item))
    return NULL;

  text = PyUnicode_AsUTF8AndSize (item, &length);
  if (text == NULL)
    PyErr_Clear ();

  return text != NULL && strlen (text) == (gsize) length ? text : NULL;
}

static gboolean
parse_int (PyObject *item, int *number)
{
  int overflow = 1;
  long wide = PyLong_CheckExact (item) ? PyLong_AsLongAndOverflow (item, &overflow) : 0;

  *number = (int) wide;
  return overflow == 0 && *number == wide;
}

/* A value of the key's own type needs no conversion, which would take another reference. */
static void
parse_object (GObject *object, GType type, GValue *value)
{
  if (g_type_is_a (type, G_TYPE_OBJECT) && G_TYPE_CHECK_INSTANCE_TYPE (object, type))
    g_value_init (value, type)->data[0].v_pointer = g_object_ref (object);
  else
    g_value_init_from_instance (value, object);
}

/* Puts a value of a type that needs no guessing in @value, which only borrows a string or a box. */
static gboolean
parse_value (PyObject *item, GType type, GValue *value)
{
  int overflow = 0;
  const char *text;

  if (type == python_object_type)
    g_value_set_static_boxed (g_value_init (value, python_object_type), item);
  else if (PyBool_Check (item))
    g_value_set_boolean (g_value_init (value, G_TYPE_BOOLEAN), item == Py_True);
  else if (PyLong_CheckExact (item))
    g_value_set_int64 (g_value_init (value, G_TYPE_INT64),
                       PyLong_AsLongLongAndOverflow (item, &overflow));
  else if (PyFloat_CheckExact (item))
    g_value_set_double (g_value_init (value, G_TYPE_DOUBLE), PyFloat_AsDouble (item));
  else if ((text = parse_text (item)) != NULL)
    g_value_set_static_string (g_value_init (value, G_TYPE_STRING), text);
  else if (PyObject_TypeCheck (item, &PyGObject_Type) && pygobject_get (item) != NULL)
    parse_object (pygobject_get (item), type, value);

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

/* Whether a value of @type is read and written with no lock of GLib's. Otherwise gassoc runs without
 * the interpreter's lock, as under introspection: it may wait for a thread that is in a toggle
 * notification, which wants that lock. */
static gboolean
is_plain (GType type)
{
  return type == python_object_type || (type >= G_TYPE_CHAR && type <= G_TYPE_STRING);
}

/* For a key that is not a property's, which refuses no owner. Returns NULL if it cannot tell. */
static PyObject *
read_directly (GObject *owner, GassocKey *key, GType type, gboolean *found)
{
  PyObject *item;
  double real;
  int number;

  /* A Python value cannot be freed while this thread has the interpreter's lock. */
  if (type == python_object_type)
    {
      item = gassoc_get (owner, key);
      *found = item != NULL;
      return Py_NewRef (*found ? item : Py_None);
    }

  if (type == G_TYPE_STRING)
    {
      g_autofree char *text = gassoc_dup (owner, key);

      *found = text != NULL;
      return *found ? PyUnicode_FromString (text) : Py_NewRef (Py_None);
    }

  /* Under a racing write, only a read of both at once tells a stored zero from no value. */
  *found = TRUE;
  if (type == G_TYPE_INT && (number = gassoc_get_int (owner, key)) != 0)
    return PyLong_FromLong (number);
  if (type == G_TYPE_DOUBLE && (real = gassoc_get_double (owner, key)) != 0)
    return PyFloat_FromDouble (real);
  if (type == G_TYPE_BOOLEAN && gassoc_get_boolean (owner, key))
    return Py_NewRef (Py_True);

  return NULL;
}

/* Returns a new reference, or NULL with an exception. */
static PyObject *
read_item (GObject *owner, GassocKey *key, gboolean *found)
{
  GType type = gassoc_key_get_value_type (key);
  GValue value = G_VALUE_INIT;
  GError *error = NULL;
  PyThreadState *thread;
  PyObject *item;

  if (!gassoc_internal_is_property (key) &&
      ((item = read_directly (owner, key, type, found)) != NULL || PyErr_Occurred ()))
    return item;

  thread = is_plain (type) ? NULL : PyEval_SaveThread ();
  *found = gassoc_try_get_value (owner, key, &value, &error);
  if (thread != NULL)
    PyEval_RestoreThread (thread);

  item = pyg_error_check (&error) ? NULL : pyg_value_as_pyobject (&value, TRUE);
  g_value_unset (&value);
  return item;
}

/* As open_window() in _gassoc_collector.py, if the collector has anything to see in @item. */
static gboolean
open_window (PyObject *wrapper, PyObject *item)
{
  PyObject *attributes = ((PyGObject *) wrapper)->inst_dict;
  PyObject *window;
  gboolean is_open;

  if (!PyType_IS_GC (Py_TYPE (item)) ||
      (attributes != NULL && PyDict_Contains (attributes, window_name) == 1))
    return TRUE;

  window = PyObject_CallNoArgs (window_class);
  is_open = window != NULL && PyGObject_Type.tp_setattro (wrapper, window_name, window) == 0;
  if (is_open)
    gassoc_internal_open_window (GPOINTER_TO_SIZE (window), pygobject_get (wrapper));

  Py_XDECREF (window);
  return is_open;
}

/* For a key that is not a property's. Returns FALSE if there is anything to convert or refuse. */
static gboolean
write_directly (GObject *owner, GassocKey *key, GType type, PyObject *item, GassocPolicy policy)
{
  GassocPolicy usual = type == G_TYPE_STRING ? GASSOC_POLICY_COPY : gassoc_key_get_policy (key);
  const char *text;
  int number;

  if (policy != GASSOC_POLICY_RETAIN && policy != usual)
    return FALSE;

  if (type == python_object_type)
    gassoc_take (owner, key, Py_NewRef (item));
  else if (type == G_TYPE_STRING && (text = parse_text (item)) != NULL)
    gassoc_set (owner, key, text, policy);
  else if (type == G_TYPE_INT && parse_int (item, &number))
    gassoc_set_int (owner, key, number);
  else if (type == G_TYPE_DOUBLE && PyFloat_CheckExact (item))
    gassoc_set_double (owner, key, PyFloat_AS_DOUBLE (item));
  else if (type == G_TYPE_BOOLEAN && PyBool_Check (item))
    gassoc_set_boolean (owner, key, item == Py_True);
  else
    return FALSE;

  return TRUE;
}

/* Returns 0, or -1 with an exception, or DECLINED. */
static int
write_item (PyObject *wrapper, PyObject *key_wrapper, PyObject *item, PyObject *policy_item)
{
  GValue value = G_VALUE_INIT;
  GError *error = NULL;
  PyThreadState *thread;
  GassocPolicy policy;
  gboolean keeps_lock;
  GObject *owner;
  GassocKey *key;
  GType type;

  if (item == Py_None || !parse_owner_and_key (wrapper, key_wrapper, &owner, &key) ||
      !parse_policy (policy_item, key, &policy))
    return DECLINED;

  type = gassoc_key_get_value_type (key);
  if ((type == python_object_type ||
       (!is_plain (type) && PyObject_TypeCheck (item, &PyGObject_Type))) &&
      !open_window (wrapper, item))
    return -1;

  keeps_lock = is_plain (type) && !gassoc_internal_is_property (key);

  if (keeps_lock && write_directly (owner, key, type, item, policy))
    return 0;

  /* The general function raises what a copy raises. */
  if ((type == python_object_type && policy != GASSOC_POLICY_RETAIN) ||
      !parse_value (item, type, &value))
    return DECLINED;

  thread = keeps_lock ? NULL : PyEval_SaveThread ();
  gassoc_try_set_value (owner, key, &value, policy, &error);
  if (thread != NULL)
    PyEval_RestoreThread (thread);

  if (G_VALUE_HOLDS_OBJECT (&value))
    g_value_unset (&value);

  return error != NULL && pyg_error_check (&error) ? -1 : 0;
}

static PyObject *
get_value (PyObject *general, PyObject *const *args, Py_ssize_t n_args, PyObject *keywords)
{
  PyObject *pair;
  PyObject *item;
  GObject *owner;
  GassocKey *key;
  gboolean found;

  if (keywords != NULL || n_args != 2 || !parse_owner_and_key (args[0], args[1], &owner, &key))
    return PyObject_Vectorcall (general, args, n_args, keywords);

  item = read_item (owner, key, &found);
  pair = item != NULL ? PyTuple_Pack (2, found ? Py_True : Py_False, item) : NULL;
  Py_XDECREF (item);
  return pair;
}

static PyObject *
set_value (PyObject *general, PyObject *const *args, Py_ssize_t n_args, PyObject *keywords)
{
  int status = DECLINED;

  if (keywords == NULL && (n_args == 3 || n_args == 4))
    status = write_item (args[0], args[1], args[2], n_args == 4 ? args[3] : Py_None);

  if (status == DECLINED)
    return PyObject_Vectorcall (general, args, n_args, keywords);
  return status == 0 ? Py_NewRef (Py_True) : NULL;
}

static PyObject *
get_item (PyObject *self, PyObject *wrapper)
{
  PyObject *item;
  GObject *owner;
  GassocKey *key;
  gboolean found;

  if (parse_owner_and_key (wrapper, self, &owner, &key))
    {
      item = read_item (owner, key, &found);
      if (item == NULL || found)
        return item;
      Py_DECREF (item);
    }

  return PyObject_CallMethod (general_mapping, "__getitem__", "OO", self, wrapper);
}

static int
set_item (PyObject *self, PyObject *wrapper, PyObject *item)
{
  int status = item != NULL ? write_item (wrapper, self, item, Py_None) : DECLINED;
  PyObject *result;

  if (status != DECLINED)
    return status;

  if (item != NULL)
    result = PyObject_CallMethod (general_mapping, "__setitem__", "OOO", self, wrapper, item);
  else
    result = PyObject_CallMethod (general_mapping, "__delitem__", "OO", self, wrapper);

  Py_XDECREF (result);
  return result != NULL ? 0 : -1;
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
  static PyType_Slot slots[] = {
    { Py_mp_subscript, get_item },
    { Py_mp_ass_subscript, set_item },
    { 0, NULL },
  };
  static PyType_Spec spec = { "_gassoc_shortcuts.Mapping",
                              .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, .slots = slots };
  PyObject *get;
  PyObject *set;

  if (!PyArg_ParseTuple (args, "OOOOU", &get, &set, &general_mapping, &window_class, &window_name))
    return NULL;

  Py_INCREF (general_mapping);
  Py_INCREF (window_class);
  Py_INCREF (window_name);

  return Py_BuildValue ("(NNN)", PyCFunction_New (&shortcuts[0], get),
                        PyCFunction_New (&shortcuts[1], set),
                        PyType_FromSpecWithBases (&spec, general_mapping));
}

PyMODINIT_FUNC
PyInit__gassoc_shortcuts (void)
{
  static PyMethodDef functions[] = {
    { "wrap", wrap, METH_VARARGS, "Returns the shortcuts for get_value, set_value and a mapping." },
    { NULL, NULL, 0, NULL },
  };
  static PyModuleDef module = { PyModuleDef_HEAD_INIT, .m_name = "_gassoc_shortcuts", .m_size = -1,
                                .m_methods = functions };
  PyObject *pygobject = pygobject_init (3, 42, 0);

  if (pygobject == NULL)
    return NULL;

  Py_DECREF (pygobject);
  python_object_type = g_type_from_name ("PyObject");
  key_type = GASSOC_TYPE_KEY;

  return PyModule_Create (&module);
}
