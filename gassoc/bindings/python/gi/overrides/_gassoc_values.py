# SPDX-License-Identifier: LGPL-2.1-or-later

"""Carries Python's values into GValues, where PyGObject's guess at a type would be wrong."""

from __future__ import annotations

from typing import Any

from gi._gi import _gvalue_set
from gi.repository import Gassoc, GLib, GObject

_BUILTIN_TYPES = {
    bool: GObject.TYPE_BOOLEAN,
    int: GObject.TYPE_INT,
    float: GObject.TYPE_DOUBLE,
    str: GObject.TYPE_STRING,
    type(None): GObject.TYPE_NONE,
}

_DIRECT_CALLS: dict[GObject.GType, tuple[Any, Any, Any]] = {
    GObject.TYPE_BOOLEAN: (bool, Gassoc.get_boolean, Gassoc.set_boolean),
    GObject.TYPE_DOUBLE: (float, Gassoc.get_double, Gassoc.set_double),
    GObject.TYPE_INT: (int, Gassoc.get_int, Gassoc.set_int),
    GObject.TYPE_INT64: (int, Gassoc.get_int64, Gassoc.set_int64),
    GObject.TYPE_STRING: (None, Gassoc.dup_string, None),
    GObject.TYPE_UINT: (int, Gassoc.get_uint, Gassoc.set_uint),
}

# Making a GObject.Value costs more than a whole set, so those for Python objects are used again.
_spare_boxes: list[GObject.Value] = []


def gtype_of(kind: Any) -> GObject.GType:
    """Returns the GType for a GType, a class or None. Any other Python type is a PyObject."""
    if kind is None:
        return GObject.TYPE_NONE
    if isinstance(kind, (GObject.GType, str)) or hasattr(kind, "__gtype__"):
        return GObject.GType(kind)
    return _BUILTIN_TYPES.get(kind, GObject.TYPE_PYOBJECT)


def direct_calls(gtype: GObject.GType) -> tuple[Any, Any, Any]:
    """Returns the Python type that the setter takes, the getter and the setter; each may be None.

    They need no GValue and cost half as much, but only log a refusal: use them where none can come.
    """
    return _DIRECT_CALLS.get(gtype, (None, None, None))


def pack(gtype: GObject.GType, value: Any) -> Any:
    """Returns what to pass as a GValue, for gassoc to convert it to gtype or refuse it."""
    if value is None:
        return None
    if gtype == GObject.TYPE_PYOBJECT:
        box = GObject.Value(gtype)
        _gvalue_set(box, value)
        return box
    if isinstance(value, GObject.ParamSpec):
        raise TypeError("PyGObject cannot put a ParamSpec in a GValue")
    if isinstance(value, bool) or hasattr(type(value), "__gtype__"):
        return value
    if gtype.fundamental == GObject.TYPE_BOXED or gtype == GObject.TYPE_GTYPE:
        return GObject.Value(gtype, value)
    if isinstance(value, int):
        if -2**63 <= value < 2**64:
            return GObject.Value(GObject.TYPE_INT64 if value < 0 else GObject.TYPE_UINT64, value)
        # Beyond 64 bits. Just below -2**63 a float would round to a number that fits an int64.
        return min(float(value), -2.0**63 - 2048) if value < 0 else float(value)
    if isinstance(value, float):
        return float(value)
    return GObject.Value(GObject.TYPE_STRING, value) if isinstance(value, str) else value


def set_python_object(set_value: Any, owner: Any, key: Any, value: Any, policy: Any) -> Any:
    """Calls set_value with any Python object but None, which a PyObject key then holds as it is."""
    # Gassoc sees only the wrapper's address, and cannot tell that it is the owner's.
    if value is owner:
        raise GLib.Error.new_literal(
            Gassoc.error_quark(),
            f"Key '{key.get_name()}' refused a call: the owner would retain itself",
            Gassoc.Error.REFUSED)

    try:
        box = _spare_boxes.pop()
    except IndexError:
        box = GObject.Value(GObject.TYPE_PYOBJECT)
    _gvalue_set(box, value)
    try:
        return set_value(owner, key, box, policy)
    finally:
        _gvalue_set(box, None)
        _spare_boxes.append(box)


def fetch(function: Any, *arguments: Any) -> tuple[bool, Any]:
    """Calls a fetch function, and returns a value that Python owns even if it is boxed."""
    store = GObject.Value()
    found, value = function(*arguments, store)
    return found, store.get_value() if isinstance(value, GObject.GBoxed) else value
