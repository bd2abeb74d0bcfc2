# SPDX-License-Identifier: LGPL-2.1-or-later

"""Makes Python functions safe to run as closures, and their exceptions reach a Python caller."""

from __future__ import annotations

import inspect
import sys
import threading
from typing import Any, Callable, Sequence

from gi.repository import GObject

Function = Callable[..., Any]

_NULLABLE = (GObject.TYPE_NONE, GObject.TYPE_STRING, GObject.TYPE_POINTER, GObject.TYPE_BOXED,
             GObject.TYPE_OBJECT, GObject.TYPE_INTERFACE, GObject.TYPE_VARIANT)


class _Caller(threading.local):
    # A list while the innermost caller of C is call(), which raises what lands in it.
    errors: list[BaseException] | None = None


_caller = _Caller()


def _own(argument: Any) -> Any:
    # PyGObject lends a closure its boxed arguments, so one that the function kept would dangle.
    if isinstance(argument, GObject.GBoxed) and not isinstance(argument, GObject.Value):
        return GObject.Value(argument.__gtype__, argument).get_value()
    return argument


def zero_of(gtype: GObject.GType) -> Any:
    return None if gtype.fundamental in _NULLABLE else 0


def check_callable(function: Any) -> None:
    if not callable(function):
        raise TypeError(f"{function!r} is not callable")
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(f"{function!r} is async, and nothing would await it when C calls")


def wrap(function: Function, return_type: GObject.GType = GObject.TYPE_NONE,
         param_types: Sequence[GObject.GType] = (), recover: Function | None = None) -> Function:
    """Returns function in the form to give to C. A result must fit return_type, if there is one.

    After an exception C gets zero, or what recover makes of the first argument.
    """
    check_callable(function)
    is_checked = return_type not in (GObject.TYPE_NONE, GObject.TYPE_PYOBJECT)
    lent = [i for i, gtype in enumerate(param_types)
            if gtype.fundamental == GObject.TYPE_BOXED and gtype != GObject.TYPE_PYOBJECT]

    def run(*arguments: Any) -> Any:
        errors, _caller.errors = _caller.errors, None
        try:
            if lent:
                arguments = tuple(_own(each) if i in lent else each
                                  for i, each in enumerate(arguments))
            result = function(*arguments)
            if is_checked and (errors is not None or recover is not None):
                GObject.Value(return_type).set_value(result)
            return result
        except BaseException as error:
            if errors is not None:
                errors.append(error)
            elif recover is not None:
                sys.excepthook(type(error), error, error.__traceback__)
            else:
                raise
            return zero_of(return_type) if recover is None else recover(arguments[0])
        finally:
            _caller.errors = errors

    return run


def call(function: Function, *arguments: Any) -> Any:
    """Calls into C, and raises the first exception of the wrapped functions that it ran."""
    errors: list[BaseException] = []
    outer, _caller.errors = _caller.errors, errors
    try:
        return function(*arguments)
    finally:
        _caller.errors = outer
        # This is also the cause of any refusal that came after it.
        if errors:
            raise errors.pop(0)
