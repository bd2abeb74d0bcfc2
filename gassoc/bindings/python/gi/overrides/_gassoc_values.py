# SPDX-License-Identifier: LGPL-2.1-or-later

"""Carries Python's values into GValues, where PyGObject's guess at a type would be wrong."""

from __future__ import annotations

from typing import Any

from gi._gi import _gvalue_set
from gi.repository import GObject

_BUILTIN_TYPES = {
    bool: GObject.TYPE_BOOLEAN,
    int: GObject.TYPE_INT,
    float: GObject.TYPE_DOUBLE,
    str: GObject.TYPE_STRING,
    type(None): GObject.TYPE_NONE,
}


def gtype_of(kind: Any) -> GObject.GType:
    """Returns the GType for a GType, a class or None. Any other Python type is a PyObject."""
    if kind is None:
        return GObject.TYPE_NONE
    if isinstance(kind, (GObject.GType, str)) or hasattr(kind, "__gtype__"):
        return GObject.GType(kind)
    return _BUILTIN_TYPES.get(kind, GObject.TYPE_PYOBJECT)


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


def fetch(function: Any, *arguments: Any) -> tuple[bool, Any]:
    """Calls a fetch function, and returns a value that Python owns even if it is boxed."""
    store = GObject.Value()
    found, value = function(*arguments, store)
    return found, store.get_value() if isinstance(value, GObject.GBoxed) else value
