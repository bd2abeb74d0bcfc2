# SPDX-License-Identifier: LGPL-2.1-or-later

"""Carries Python's values into GValues, where PyGObject's guess at a type would be wrong."""

from __future__ import annotations

import types
import typing
from typing import Any, NoReturn

from gi._gi import _gvalue_set
from gi.module import get_introspection_module
from gi.repository import GLib, GObject

# The namespace without these overrides.
raw = get_introspection_module("Gassoc")

_BUILTIN_TYPES = {
    bool: GObject.TYPE_BOOLEAN,
    int: GObject.TYPE_INT,
    float: GObject.TYPE_DOUBLE,
    str: GObject.TYPE_STRING,
    type(None): GObject.TYPE_NONE,
}


def refuse(key: Any, cause: str) -> NoReturn:
    raise GLib.Error.new_literal(
        raw.error_quark(), f"Key '{key.get_name()}' refused a call: {cause}", raw.Error.REFUSED)


def gtype_of(kind: Any) -> GObject.GType:
    """Returns the GType for a GType, a class or None. Any other Python type is a PyObject."""
    if kind is None:
        return GObject.TYPE_NONE
    if isinstance(kind, (GObject.GType, str)) or hasattr(kind, "__gtype__"):
        return GObject.GType(kind)
    if not isinstance(kind, type) and type(kind).__module__ not in ("typing", "types",
                                                                    "collections.abc"):
        raise TypeError(f"Expected a type, but got {kind!r}")
    return _BUILTIN_TYPES.get(kind, GObject.TYPE_PYOBJECT)


def evaluate(annotation: Any, scope: dict[str, Any]) -> Any:
    """Returns the type that an annotation names, without an Optional that NULL can stand for."""
    if isinstance(annotation, str):
        annotation = eval(annotation, scope)
    if typing.get_origin(annotation) not in (typing.Union, types.UnionType):
        return annotation
    choices = list(set(typing.get_args(annotation)) - {type(None)})
    return choices[0] if len(choices) == 1 and choices[0] not in (bool, int, float) else object


def convert(gtype: GObject.GType, value: Any) -> GObject.Value:
    """Returns value as PyGObject would give it to a native property."""
    box = GObject.Value(gtype)
    _gvalue_set(box, value)
    return box


def pack(gtype: GObject.GType, value: Any) -> Any:
    """Returns what to pass as a GValue, for gassoc to convert it to gtype or refuse it."""
    if value is None:
        return None
    if gtype == GObject.TYPE_PYOBJECT:
        return convert(gtype, value)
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
