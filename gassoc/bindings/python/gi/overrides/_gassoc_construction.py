# SPDX-License-Identifier: LGPL-2.1-or-later

"""Keeps callbacks from seeing an object before Python's constructor has its wrapper ready.

While `Gtk.Button(...)` runs, PyGObject gives a callback a second wrapper of the new object. Its
attributes would be lost, and would keep the object alive for good. So such a call waits until the
constructor is done. A class that Python defines has its wrapper from the start.
"""

from __future__ import annotations

import threading
from typing import Any

from gi.repository import GObject

from ._gassoc_closures import Function

_Meta: Any = type(GObject.Object)


class _Constructor(threading.local):
    # The class that this thread is making an instance of, and the calls that wait for it.
    innermost: tuple[type, list[tuple[Function, GObject.Value, tuple[Any, ...]]]] | None = None


_constructor = _Constructor()
_n_watchers = 0


def _construct(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
    outer = _constructor.innermost
    waiting: list[Any] = []
    _constructor.innermost = (cls, waiting)
    try:
        instance = type.__call__(cls, *args, **kwargs)
    finally:
        _constructor.innermost = outer
    for function, held, arguments in waiting:
        function(held.get_object(), *arguments)
    return instance


def is_from_c(cls: Any) -> bool:
    return bool(cls is None or cls.__module__.startswith("gi."))


def watch_constructors() -> None:
    global _n_watchers
    _n_watchers += 1
    _Meta.__call__ = _construct


def unwatch_constructors() -> None:
    global _n_watchers
    _n_watchers -= 1
    if _n_watchers == 0:
        del _Meta.__call__


def once_wrapped(function: Function) -> Function:
    """Returns a callback that waits if it has to. Its first argument is the object."""

    def run(instance: GObject.Object, *arguments: Any) -> None:
        innermost = _constructor.innermost
        if innermost is not None and innermost[0] is type(instance) and is_from_c(innermost[0]):
            innermost[1].append((function, GObject.Value(GObject.TYPE_OBJECT, instance), arguments))
        else:
            function(instance, *arguments)

    return run
