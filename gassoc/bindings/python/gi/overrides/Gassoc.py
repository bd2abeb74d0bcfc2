# SPDX-License-Identifier: LGPL-2.1-or-later

"""Gassoc's calls for Python: values get their key's type, and closures their caller's care."""

from __future__ import annotations

import threading
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Sequence

from gi.module import get_introspection_module
from gi.overrides import override  # type: ignore[attr-defined]
from gi.repository import GLib, GObject

from ._gassoc_category import Property, category
from ._gassoc_closures import Function, call, wrap
from ._gassoc_values import fetch, gtype_of, pack

_raw = get_introspection_module("Gassoc")

# These need nothing added, but a name that is not listed here is looked up anew on every use.
Key = _raw.Key
Policy = _raw.Policy
has = _raw.has
remove = _raw.remove

__all__ = [
    "Category", "Key", "Policy", "Property", "category", "get_value", "has", "invoke_class_method",
    "invoke_method", "remove", "set_value", "try_set_property", "type_get_value", "type_set_value",
]

_STATIC_STRINGS = (GObject.ParamFlags.STATIC_NAME | GObject.ParamFlags.STATIC_NICK
                   | GObject.ParamFlags.STATIC_BLURB)


def _check_key(key: object) -> None:
    if not isinstance(key, Key):
        raise TypeError(f"Expected a Gassoc.Key, but got {key!r}")


def get_value(object: GObject.Object, key: Any) -> tuple[bool, Any]:
    """Returns whether object has a value for key, and that value or else the default."""
    _check_key(key)
    if key.get_value_type().fundamental == GObject.TYPE_BOXED:
        return fetch(_raw.fetch_value, object, GObject.TYPE_NONE, key)
    found, value = _raw.get_value(object, key)
    return found, value


def set_value(object: GObject.Object, key: Any, value: Any, policy: Any = None) -> Any:
    """Attaches value to object, by default under the policy that suits the key."""
    _check_key(key)
    gtype = key.get_value_type()
    # Gassoc sees only the wrapper's address, and cannot tell that it is the owner's.
    if value is object and gtype == GObject.TYPE_PYOBJECT:
        raise GLib.Error.new_literal(
            _raw.error_quark(),
            f"Key '{key.get_name()}' refused a call: the owner would retain itself",
            _raw.Error.REFUSED)
    return _raw.set_value(object, key, pack(gtype, value),
                          key.get_policy() if policy is None else policy)


# The module is built where Python's and PyGObject's headers are installed.
if find_spec("_gassoc_shortcuts"):
    get_value, set_value = import_module("_gassoc_shortcuts").wrap(get_value, set_value)


def type_get_value(type: Any, key: Any) -> tuple[bool, Any]:
    """As get_value(), for a type or else its nearest ancestor that has a value."""
    return fetch(_raw.fetch_value, None, type, key)


def type_set_value(type: Any, key: Any, value: Any, policy: Any = None) -> Any:
    """Attaches value to a type and its subtypes."""
    return _raw.type_set_value(type, key, pack(Key.get_value_type(key), value),
                               key.get_policy() if policy is None else policy)


def try_set_property(object: GObject.Object, name: str, value: Any) -> Any:
    """Sets any property, and raises where set_property() would only warn."""
    pspec = object.find_property(name)
    packed = None if pspec is None else pack(pspec.value_type, value)
    return call(_raw.try_set_property, object, name, packed)


def _invoke(instance: Any, gtype: Any, start: Any, selector: Any,
            args: Sequence[Any]) -> tuple[bool, Any]:
    # Gassoc reports a wrong number of arguments.
    types = [*_raw.Selector.get_param_types(selector), *[GObject.TYPE_NONE] * len(args)]
    # An array of GValues has no place for None.
    values = [GObject.Value(GObject.TYPE_POINTER) if arg is None else pack(param_type, arg)
              for param_type, arg in zip(types, args)]
    called, result = call(fetch, _raw.fetch_result, instance, gtype, gtype_of(start), selector,
                          values)
    return called, None if selector.get_return_type() == GObject.TYPE_NONE else result


def invoke_method(object: GObject.Object, from_: Any, selector: Any,
                  args: Sequence[Any] = ()) -> tuple[bool, Any]:
    """Calls the most derived method, or that of the ancestor from_ if that is not None."""
    return _invoke(object, GObject.TYPE_NONE, from_, selector, args)


def invoke_class_method(type: Any, from_: Any, selector: Any,
                        args: Sequence[Any] = ()) -> tuple[bool, Any]:
    """As invoke_method(), for a class method."""
    return _invoke(None, type, from_, selector, args)


@override
class Category(_raw.Category):  # type: ignore[misc, name-defined]
    """A set of members to add to an existing type."""

    def add(self, name: str, type: Any, default_value: Any = None,
            policy: Any = Policy.RETAIN) -> Any:
        return super().add(name, type, pack(gtype_of(type), default_value), policy)

    def add_full(self, name: str, nick: str | None, blurb: str | None, type: Any, minimum: Any,
                 maximum: Any, default_value: Any, flags: int, policy: Any) -> Any:
        values = [pack(gtype_of(type), value) for value in (minimum, maximum, default_value)]
        return super().add_full(name, nick, blurb, type, *values, GObject.ParamFlags(flags), policy)

    def add_property(self, pspec: GObject.ParamSpec, policy: Any = Policy.RETAIN) -> Any:
        if pspec.flags & _STATIC_STRINGS:
            raise ValueError("A ParamSpec made in Python with static strings points to freed "
                             "memory: leave those flags out, or use add_full()")
        return super().add_property(pspec, policy)

    def add_computed_full(self, name: str, nick: str | None, blurb: str | None, type: Any,
                          minimum: Any, maximum: Any, flags: int, get: Function | None,
                          set: Function | None) -> None:
        bounds = [pack(gtype_of(type), value) for value in (minimum, maximum)]
        super().add_computed_full(name, nick, blurb, type, *bounds, GObject.ParamFlags(flags), get,
                                  None if set is None else wrap(set))

    def add_setter_closure(self, name: str, set: Function) -> None:
        super().add_setter_closure(name, wrap(set))

    def add_method_closure(self, selector: Any, method: Function) -> None:
        super().add_method_closure(selector, wrap(method, selector.get_return_type()))

    def add_class_method_closure(self, selector: Any, method: Function) -> None:
        super().add_class_method_closure(selector, wrap(method, selector.get_return_type()))

    def set_default_handler(self, name: str, handler: Function) -> None:
        super().set_default_handler(name, wrap(handler))

    def set_accumulator_closures(self, name: str, combine: Function,
                                 proceed: Function | None = None) -> None:
        super().set_accumulator_closures(name, wrap(combine),
                                         None if proceed is None else wrap(proceed))

    def set_accumulator(self, name: str, accumulator: Function, *user_data: Any) -> None:
        """Sets an accumulator of PyGObject's kind, which returns (whether to go on, the result)."""
        verdict = threading.local()

        def combine(total: Any, returned: Any, *hint: Any) -> Any:
            verdict.goes_on = False
            verdict.goes_on, total = accumulator(hint, total, returned, *user_data)
            return total

        self.set_accumulator_closures(name, combine, lambda total: verdict.goes_on)
