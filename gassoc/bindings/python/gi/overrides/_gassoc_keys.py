# SPDX-License-Identifier: LGPL-2.1-or-later

"""Reading and writing associations: by the plain calls, and through a key as a mapping."""

from __future__ import annotations

import types
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Callable

from gi.repository import GObject

from ._gassoc_closures import Function, call
from ._gassoc_collector import WINDOW, Window, may_refer_back, open_window
from ._gassoc_values import fetch, pack, raw, refuse

_MISSING = object()


def _check_key(key: object) -> None:
    if not isinstance(key, raw.Key):
        raise TypeError(f"Expected a Gassoc.Key, but got {key!r}")


def _check_owner(owner: object) -> None:
    if not isinstance(owner, GObject.Object):
        raise TypeError(f"Expected a GObject.Object as the owner, but got {owner!r}")


def get_value(object: GObject.Object, key: Any) -> tuple[bool, Any]:
    """Returns whether object has a value for key, and that value or else the default."""
    _check_key(key)
    _check_owner(object)
    return fetch(raw.fetch_value, object, GObject.TYPE_NONE, key)


def set_value(object: GObject.Object, key: Any, value: Any, policy: Any = None) -> Any:
    """Attaches value to object, by default under the policy that suits the key."""
    _check_key(key)
    _check_owner(object)
    gtype = key.get_value_type()
    if value is not None and may_refer_back(gtype):
        open_window(object)
    return call(raw.set_value, object, key, pack(gtype, value),
                key.get_policy() if policy is None else policy)


def type_get_value(type: Any, key: Any) -> tuple[bool, Any]:
    """As get_value(), for a type or else its nearest ancestor that has a value."""
    return fetch(raw.fetch_value, None, type, key)


def type_set_value(type: Any, key: Any, value: Any, policy: Any = None) -> Any:
    """Attaches value to a type and its subtypes."""
    _check_key(key)
    return call(raw.type_set_value, type, key, pack(key.get_value_type(), value),
                key.get_policy() if policy is None else policy)


def remove_everywhere(key: Any) -> None:
    """Removes the value of a key that is not a property's from every object and type."""
    if raw.internal_is_property(key):
        refuse(key, "it is a property's; uninstall its category instead")
    raw.remove_everywhere(key)


def scalar_accessors(name: str) -> tuple[Function, Function]:
    """Returns the getter and the setter for a fundamental type, such as `int`."""
    fundamental = getattr(GObject, f"TYPE_{name.upper()}")

    def check(key: Any) -> None:
        _check_key(key)
        if key.get_value_type().fundamental != fundamental:
            refuse(key, f"its type is {key.get_value_type().name}, but the accessor is for the "
                   f"type {fundamental.name}")

    def get(object: GObject.Object, key: Any) -> Any:
        check(key)
        return get_value(object, key)[1]

    def set(object: GObject.Object, key: Any, value: Any) -> None:
        check(key)
        set_value(object, key, bool(value) if name == "boolean" else value)

    get.__name__ = get.__qualname__ = f"get_{name}"
    set.__name__ = set.__qualname__ = f"set_{name}"
    return get, set


class Mapping:
    """What makes a key a mapping from owners to their own values."""

    __slots__ = ()
    __iter__ = None

    def __class_getitem__(cls, item: Any) -> Any:
        return types.GenericAlias(cls, item)

    def __getitem__(self, owner: GObject.Object) -> Any:
        found, value = get_value(owner, self)
        if not found:
            raise KeyError(owner)
        return value

    def __setitem__(self, owner: GObject.Object, value: Any) -> None:
        set_value(owner, self, value)

    def __delitem__(self, owner: GObject.Object) -> None:
        if not raw.remove(owner, self):
            raise KeyError(owner)

    def __contains__(self, owner: GObject.Object) -> bool:
        return get_value(owner, self)[0]

    def get(self, owner: GObject.Object, default: Any = None) -> Any:
        """Returns the owner's value, or default if it has none."""
        found, value = get_value(owner, self)
        return value if found else default

    def pop(self, owner: GObject.Object, default: Any = _MISSING) -> Any:
        """Removes and returns the owner's value. If it has none, as dict.pop()."""
        found, value = get_value(owner, self)
        if found and raw.remove(owner, self):
            return value
        if default is _MISSING:
            raise KeyError(owner)
        return default

    def ensure(self, owner: GObject.Object, factory: Callable[[], Any]) -> Any:
        """Returns the owner's value. If it has none, it first gets what factory() makes."""
        found, value = get_value(owner, self)
        if found:
            return value
        value = factory()
        # The factory, or another thread meanwhile, may have stored one.
        if owner not in self:
            set_value(owner, self, value)
        return get_value(owner, self)[1]


KeyBase: Any = Mapping

# The module is built where Python's and PyGObject's headers are installed.
if find_spec("_gassoc_shortcuts"):
    get_value, set_value, KeyBase = import_module("_gassoc_shortcuts").wrap(
        get_value, set_value, Mapping, Window, WINDOW)
