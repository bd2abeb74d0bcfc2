# SPDX-License-Identifier: LGPL-2.1-or-later

"""The properties of a category's class body, and the attributes that they become."""

from __future__ import annotations

import functools
from typing import Any, Callable, Hashable, Iterable

from gi.repository import GLib, GObject

from ._gassoc_closures import Function, call, check_callable
from ._gassoc_keys import get_value, set_value
from ._gassoc_values import convert, gtype_of, pack, raw

_Flags = GObject.ParamFlags


class Property(GObject.Property):  # type: ignore[misc]
    """A GObject.Property of any Python type, which can say what only a category's property does."""

    def __init__(self, getter: Function | None = None, setter: Function | None = None,
                 type: Any = object, default: Any = None, *args: Any, policy: Any = None,
                 depends_on: Iterable[str] | str = (), default_factory: Function | None = None,
                 changed: Function | None = None, coerce: Function | None = None,
                 inherited: bool = False, listed: bool = False, **kwargs: Any) -> None:
        gtype = gtype_of(object if type is None else type)
        is_python = gtype == GObject.TYPE_PYOBJECT
        if is_python and not isinstance(default, Hashable):
            raise TypeError(f"Every owner would share the default {default!r}: use default_factory")
        if default_factory is not None and (default is not None or inherited):
            raise TypeError("A property with a default_factory has no default, and cannot inherit")
        if gtype == GObject.TYPE_BOOLEAN and default is None:
            default = False

        # PyGObject refuses a default for a Python object.
        super().__init__(getter, setter, type if hasattr(type, "__gtype__") else gtype,
                         None if is_python else default, *args, **kwargs)
        if is_python:
            self.default = default
        self.policy = policy
        self.depends_on = [depends_on] if isinstance(depends_on, str) else list(depends_on)
        self.default_factory = default_factory
        self.changed = changed
        self.coerce = coerce
        self.inherited = inherited
        self.listed = listed


def try_set_property(object: GObject.Object, name: str, value: Any) -> Any:
    """Sets any property, and raises where set_property() would only warn."""
    pspec = object.find_property(name)
    packed = None if pspec is None else pack(pspec.value_type, value)
    return call(raw.try_set_property, object, name, packed)


def _convert_or_raise(refusal: GLib.Error, gtype: GObject.GType, value: Any) -> Any:
    """Returns what a native property would make of a value that gassoc has refused."""
    if refusal.matches(raw.error_quark(), raw.Error.REFUSED) and value is not None:
        try:
            converted = convert(gtype, value).get_value()
        except (TypeError, ValueError, OverflowError):
            raise refusal from None
        if type(converted) is not type(value):
            return converted
    raise refusal


def _set_with_callbacks(instance: GObject.Object, key: Any, value: Any) -> None:
    had_value, before = get_value(instance, key)
    try:
        call(set_value, instance, key, value)
    except BaseException:
        # A coercion that raises has stored what a read gave, which must not end inheritance.
        if not had_value and get_value(instance, key) == (True, before):
            raw.remove(instance, key)
        raise


def _attribute(prop: Any, get: Function, set: Function, reset: Function) -> property:
    is_writable = prop.flags & _Flags.WRITABLE
    return property(get if prop.flags & _Flags.READABLE else None, set if is_writable else None,
                    reset if is_writable else None, prop.blurb)


def _add_stored(builder: Any, name: str, prop: Any) -> property:
    policy = getattr(prop, "policy", None)
    key = builder.add_full(name, prop.nick or None, prop.blurb or None, prop.type, prop.minimum,
                           prop.maximum, prop.default, prop.flags,
                           raw.Policy.RETAIN if policy is None else policy)
    write: Function = set_value

    for option, add in ("changed", builder.on_changed), ("coerce", builder.set_coercion):
        if getattr(prop, option, None) is not None:
            add(name, getattr(prop, option))
            write = _set_with_callbacks

    def get(instance: GObject.Object) -> Any:
        return get_value(instance, key)[1]

    def set(instance: GObject.Object, value: Any) -> None:
        try:
            write(instance, key, value)
        except GLib.Error as refusal:
            write(instance, key, _convert_or_raise(refusal, prop.type, value))

    return _attribute(prop, get, set, lambda instance: call(raw.remove, instance, key))


def _add_computed(builder: Any, name: str, prop: Any, get: Function | None,
                  set: Function | None) -> Function:
    """Returns the attribute's setter."""
    flags = int(prop.flags)
    if get is None:
        flags &= ~int(_Flags.READABLE)
    if set is None:
        flags &= ~int(_Flags.WRITABLE)
    builder.add_computed_full(name, prop.nick or None, prop.blurb or None, prop.type, prop.minimum,
                              prop.maximum, flags, get, set)

    def set_and_notify(instance: GObject.Object, value: Any) -> None:
        try:
            try_set_property(instance, name, value)
        except GLib.Error as refusal:
            try_set_property(instance, name, _convert_or_raise(refusal, prop.type, value))

    return set_and_notify


def _add_made(builder: Any, name: str, prop: Property, factory: Callable[[], Any]) -> property:
    """A stored property has one default for all, so this is a computed one over a private key."""
    check_callable(factory)
    key = raw.Key.new(name, prop.type)
    builder._notes.undo.append(functools.partial(raw.remove_everywhere, key))

    def get(instance: GObject.Object) -> Any:
        return key.ensure(instance, factory)

    def store(instance: GObject.Object, value: Any) -> None:
        old = get(instance) if prop.changed else None
        coerced = prop.coerce(instance, value) if prop.coerce else value
        set_value(instance, key, coerced, prop.policy)
        if prop.changed:
            prop.changed(instance, old, get(instance))

    def reset(instance: GObject.Object) -> None:
        if instance in key:
            old = key.pop(instance)
            if prop.changed:
                prop.changed(instance, old, get(instance))
            instance.notify(name)

    set = _add_computed(builder, name, prop, get, store if prop.flags & _Flags.WRITABLE else None)
    return _attribute(prop, get, set, reset)


def add_property(builder: Any, name: str, prop: GObject.Property) -> property:
    """Adds a property to a category, and returns the attribute for the target's class."""
    # A Property fills in the functions that it was not given with methods of its own.
    get, set = (None if getattr(function, "__self__", None) is prop else function
                for function in (prop.fget, prop.fset))

    if get is not None or set is not None:
        for option in "policy", "default_factory", "changed", "coerce":
            if getattr(prop, option, None) is not None:
                raise TypeError(f"The property '{name}' is computed, so it cannot have a {option}")
        set_and_notify = _add_computed(builder, name, prop, get, set)
        attribute = property(get, None if set is None else set_and_notify, doc=prop.blurb)
    elif getattr(prop, "default_factory", None) is not None:
        attribute = _add_made(builder, name, prop, prop.default_factory)
    else:
        attribute = _add_stored(builder, name, prop)

    if getattr(prop, "inherited", False):
        builder.set_inherited(name)
    if getattr(prop, "listed", False):
        builder.set_listed(name)
    for source in getattr(prop, "depends_on", ()):
        builder.add_dependency(name, source)
    return attribute
