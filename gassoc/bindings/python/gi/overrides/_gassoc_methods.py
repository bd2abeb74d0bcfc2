# SPDX-License-Identifier: LGPL-2.1-or-later

"""Calling methods, and the attribute that a category's function becomes."""

from __future__ import annotations

import functools
import inspect
import threading
import types
from typing import Any, Sequence

from gi.repository import GLib, GObject

from ._gassoc_closures import Function, call, check_callable
from ._gassoc_values import evaluate, fetch, gtype_of, pack, raw


class _Chain(threading.local):
    # The selector of the innermost call from Python, if that named the ancestor to start at.
    selector: Any = None


_chain = _Chain()


def _invoke(instance: Any, gtype: Any, start: Any, selector: Any,
            args: Sequence[Any]) -> tuple[bool, Any]:
    # Gassoc reports a wrong number of arguments.
    gtypes = [*raw.Selector.get_param_types(selector), *[GObject.TYPE_NONE] * len(args)]
    # An array of GValues has no place for None.
    values = [GObject.Value(GObject.TYPE_POINTER) if arg is None else pack(param_type, arg)
              for param_type, arg in zip(gtypes, args)]
    start = gtype_of(start)

    outer, _chain.selector = _chain.selector, None if start == GObject.TYPE_NONE else selector
    try:
        called, result = call(fetch, raw.fetch_result, instance, gtype, start, selector, values)
    finally:
        _chain.selector = outer
    return called, None if selector.get_return_type() == GObject.TYPE_NONE else result


def invoke_method(object: GObject.Object, from_: Any, selector: Any,
                  args: Sequence[Any] = ()) -> tuple[bool, Any]:
    """Calls the most derived method, or that of the ancestor from_ if that is not None."""
    return _invoke(object, GObject.TYPE_NONE, from_, selector, args)


def invoke_class_method(type: Any, from_: Any, selector: Any,
                        args: Sequence[Any] = ()) -> tuple[bool, Any]:
    """As invoke_method(), for a class method."""
    return _invoke(None, type, from_, selector, args)


def _selector_for(name: str, function: Function) -> Any:
    """Returns the selector that the annotations spell out, or with none, the one of that name."""
    signature = inspect.signature(function)
    parameters = list(signature.parameters.values())
    if not parameters or any(parameter.kind > parameter.POSITIONAL_OR_KEYWORD
                             for parameter in parameters):
        raise TypeError(f"The method '{name}' must take its receiver, then a fixed list of "
                        "positional parameters")

    annotations = [signature.return_annotation, *(each.annotation for each in parameters[1:])]
    return_type, *param_types = (gtype_of(evaluate(each, function.__globals__))
                                 for each in annotations)
    try:
        # This replaces a selector that only failed or uninstalled categories have used.
        return raw.Selector.intern(name, return_type, param_types)
    except GLib.Error:
        known = None if function.__annotations__ else raw.selector_find(name)
        if known is None or len(known.get_param_types()) != len(param_types):
            raise
        return known


class Method:
    """The attribute that dispatches to the most derived method, whichever language defined it."""

    def __init__(self, builder: Any, name: str, function: Function, is_class_method: bool) -> None:
        check_callable(function)
        self._name = name
        self._function = function
        self._target = builder.get_target()
        self._signature = inspect.signature(function)
        self._is_class_method = is_class_method
        self._entries: dict[Any, Function] = {}
        self._selector = _selector_for(name, function)
        self.__doc__ = function.__doc__

        if is_class_method:
            builder.add_class_method_closure(
                self._selector, lambda gtype, *args: self._run(gtype.pytype or gtype, *args))
        else:
            builder.add_method_closure(self._selector, self._run)

    def _find_nearest(self, cls: Any) -> Any:
        return next((vars(base)[self._name] for base in getattr(cls, "__mro__", ())
                     if self._name in vars(base)), self)

    def _run(self, receiver: Any, *args: Any) -> Any:
        """What gassoc calls. It knows nothing of a subclass's own function of the same name."""
        chained, _chain.selector = _chain.selector, None
        try:
            nearest = self._find_nearest(receiver if self._is_class_method else type(receiver))
            if isinstance(nearest, Method) or chained == self._selector:
                return self._function(receiver, *args)
            return getattr(receiver, self._name)(*args)
        finally:
            _chain.selector = chained

    def _entry(self, start: Any) -> Function:
        """Returns the function that calls the method of the type start, or the most derived."""
        if start not in self._entries:
            invoke = invoke_class_method if self._is_class_method else invoke_method

            @functools.wraps(self._function)
            def entry(*args: Any, **kwargs: Any) -> Any:
                bound = self._signature.bind(*args, **kwargs)
                bound.apply_defaults()
                return invoke(bound.args[0], start, self._selector, bound.args[1:])[1]

            self._entries[start] = entry
        return self._entries[start]

    def __get__(self, instance: GObject.Object | None, owner: Any) -> Function:
        # Only super() reaches an attribute that the class hides, and that is chaining up.
        is_hidden = self._find_nearest(owner) is not self
        if instance is None and not self._is_class_method:
            return self._entry(self._target if is_hidden else owner)
        return types.MethodType(self._entry(self._target if is_hidden else None),
                                owner if self._is_class_method else instance)
