# SPDX-License-Identifier: LGPL-2.1-or-later

"""The decorator that turns a class body into a category, and its members into attributes."""

from __future__ import annotations

import functools
import inspect
import types
import typing
from typing import Any, Callable, Iterable, Mapping, TypeVar

from gi.repository import Gassoc, GObject

from ._gassoc_closures import Function
from ._gassoc_values import gtype_of

Body = TypeVar("Body", bound=type)

# The attributes that categories have given to classes. Gassoc itself judges clashes among those.
_given: set[tuple[type, str]] = set()


class Property(GObject.Property):  # type: ignore[misc]
    """A GObject.Property with a policy if it is stored, or with dependencies if it is computed."""

    def __init__(self, *args: Any, policy: Any = None, depends_on: Iterable[str] | str = (),
                 **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.policy = policy
        self.depends_on = [depends_on] if isinstance(depends_on, str) else list(depends_on)


def _add_stored(builder: Any, name: str, prop: GObject.Property) -> property:
    policy = getattr(prop, "policy", None)
    policy = Gassoc.Policy.RETAIN if policy is None else policy
    key = builder.add_full(name, prop.nick or None, prop.blurb or None, prop.type, prop.minimum,
                           prop.maximum, prop.default, prop.flags, policy)
    get_value, set_value = Gassoc.get_value, Gassoc.set_value

    def get(instance: GObject.Object) -> Any:
        return get_value(instance, key)[1]

    def set(instance: GObject.Object, value: Any) -> None:
        set_value(instance, key, value)

    def reset(instance: GObject.Object) -> None:
        Gassoc.remove(instance, key)

    is_writable = prop.flags & GObject.ParamFlags.WRITABLE
    return property(get if prop.flags & GObject.ParamFlags.READABLE else None,
                    set if is_writable else None, reset if is_writable else None, prop.blurb)


def _add_computed(builder: Any, name: str, prop: GObject.Property, get: Function | None,
                  set: Function | None) -> property:
    if getattr(prop, "policy", None) is not None:
        raise TypeError(f"The property '{name}' is computed, so it cannot have a policy")

    flags = int(prop.flags)
    if get is None:
        flags &= ~int(GObject.ParamFlags.READABLE)
    if set is None:
        flags &= ~int(GObject.ParamFlags.WRITABLE)
    builder.add_computed_full(name, prop.nick or None, prop.blurb or None, prop.type, prop.minimum,
                              prop.maximum, flags, get, set)

    def set_and_notify(instance: GObject.Object, value: Any) -> None:
        Gassoc.try_set_property(instance, name, value)

    return property(get, None if set is None else set_and_notify, doc=prop.blurb)


def _add_property(builder: Any, name: str, prop: GObject.Property) -> property:
    # A Property fills in the functions that it was not given with methods of its own.
    get, set = (None if getattr(function, "__self__", None) is prop else function
                for function in (prop.fget, prop.fset))
    if get is None and set is None:
        attribute = _add_stored(builder, name, prop)
    else:
        attribute = _add_computed(builder, name, prop, get, set)

    for source in getattr(prop, "depends_on", ()):
        builder.add_dependency(name, source)
    return attribute


def _gtype_of_annotation(annotation: Any, function: Function | None) -> GObject.GType:
    if isinstance(annotation, str):
        annotation = eval(annotation, getattr(function, "__globals__", {}))
    if typing.get_origin(annotation) in (typing.Union, types.UnionType):
        choices = list(set(typing.get_args(annotation)) - {type(None)})
        # A number has no NULL to stand for None.
        is_nullable = len(choices) == 1 and choices[0] not in (bool, int, float)
        annotation = choices[0] if is_nullable else object
    return gtype_of(annotation)


def _add_signal(builder: Any, name: str, signal: GObject.Signal) -> GObject.Signal:
    name = str(signal) or name
    return_type, *arg_types = (_gtype_of_annotation(annotation, signal.func)
                               for annotation in (signal.return_type, *signal.arg_types))
    builder.add_signal(name, GObject.SignalFlags(signal.flags), return_type, arg_types)
    if signal.func is not None:
        builder.set_default_handler(name, signal.func)
    if signal.accumulator is not None:
        builder.set_accumulator(name, signal.accumulator, signal.accu_data)
    return signal.copy(name)


def _selector_for(name: str, function: Function) -> Any:
    """Returns the selector that the annotations spell out, or with none, the one of that name."""
    signature = inspect.signature(function)
    parameters = list(signature.parameters.values())
    if not parameters or any(parameter.kind > parameter.POSITIONAL_OR_KEYWORD
                             for parameter in parameters):
        raise TypeError(f"The method '{name}' must take its receiver, then a fixed list of "
                        "positional parameters")

    known = None if function.__annotations__ else Gassoc.selector_find(name)
    if known is not None and len(known.get_param_types()) == len(parameters) - 1:
        return known

    annotations = [signature.return_annotation, *(each.annotation for each in parameters[1:])]
    return_type, *param_types = (_gtype_of_annotation(each, function) for each in annotations)
    return Gassoc.Selector.intern(name, return_type, param_types)


class _Method:
    """The attribute that dispatches to the most derived method, whichever language defined it."""

    def __init__(self, builder: Any, name: str, function: Function, is_class_method: bool) -> None:
        self._name = name
        self._target = builder.get_target()
        self._selector = _selector_for(name, function)
        self._signature = inspect.signature(function)
        self._is_class_method = is_class_method
        self.__doc__ = function.__doc__

        if is_class_method:
            builder.add_class_method_closure(
                self._selector, lambda gtype, *args: function(gtype.pytype or gtype, *args))
        else:
            builder.add_method_closure(self._selector, function)

    def _invoke(self, start: Any, /, *args: Any, **kwargs: Any) -> Any:
        bound = self._signature.bind(*args, **kwargs)
        bound.apply_defaults()
        invoke = Gassoc.invoke_class_method if self._is_class_method else Gassoc.invoke_method
        return invoke(bound.args[0], start, self._selector, bound.args[1:])[1]

    def __get__(self, instance: GObject.Object | None, owner: Any) -> Function:
        if instance is None and not self._is_class_method:
            return functools.partial(self._invoke, owner)

        # Only super() reaches an attribute that the class hides, and that is chaining up.
        nearest = next(vars(base)[self._name] for base in owner.__mro__ if self._name in vars(base))
        return functools.partial(self._invoke, None if nearest is self else self._target,
                                 owner if self._is_class_method else instance)


def _add_member(builder: Any, name: str, member: Any) -> Any:
    """Returns the attribute for the target's class, or None for what is not a member."""
    if isinstance(member, GObject.Property):
        return _add_property(builder, name, member)
    if isinstance(member, GObject.Signal):
        return _add_signal(builder, name, member)
    if name.startswith("_"):
        return None
    if isinstance(member, classmethod):
        return _Method(builder, name, member.__func__, is_class_method=True)
    if inspect.isfunction(member):
        return _Method(builder, name, member, is_class_method=False)
    if hasattr(member, "__get__"):
        raise TypeError(f"'{name}' is a {type(member).__name__}, which a category cannot have")
    return None


def _check_unused(target: type, name: str) -> None:
    for base in target.__mro__:
        if name in vars(base) and (base, name) not in _given:
            raise TypeError(f"'{name}' would hide the attribute that {base.__name__} has already")


def category(name: str, target: Any, *, bare_names: bool = False,
             adapters: Mapping[Any, Function] | None = None) -> Callable[[Body], Body]:
    """Installs the properties, signals and public methods of a class body on target.

    Each also becomes an attribute of target's Python class. adapters maps interfaces to functions
    that make an implementor for an instance. If anything is wrong, nothing is installed.
    """
    if not isinstance(target, type) or not hasattr(target, "__gtype__"):
        raise TypeError(f"A category's target is a GObject class or interface, not {target!r}")

    def install(body: Body) -> Body:
        if body.__bases__ != (object,):
            raise TypeError(f"{body.__name__} only lists a category's members, so it has no bases")

        builder = Gassoc.Category.new(name, target)
        if bare_names:
            builder.allow_bare_names()
        for iface, factory in (adapters or {}).items():
            builder.add_adapter(iface, factory)

        attributes: dict[str, Any] = {}
        for member_name, member in vars(body).items():
            # A setter under a name of its own is its property once more.
            if isinstance(member, GObject.Property) and any(
                    vars(body)[earlier] is member for earlier in attributes):
                continue
            attribute = _add_member(builder, member_name, member)
            if attribute is not None:
                _check_unused(target, member_name)
                attributes[member_name] = attribute

        builder.install()
        for member_name, attribute in attributes.items():
            setattr(target, member_name, attribute)
            _given.add((target, member_name))
        return body

    return install
