# SPDX-License-Identifier: LGPL-2.1-or-later

"""Tells the library when Python constructs an object, so that callbacks wait for its wrapper.

Only a class of C's needs that. One that Python defines has its wrapper from the start.
"""

from __future__ import annotations

from typing import Any

from gi.repository import GObject

from ._gassoc_values import raw

_Meta: Any = type(GObject.Object)
_n_watchers = 0


def is_from_c(cls: Any) -> bool:
    return bool(cls is None or cls.__module__.startswith("gi."))


def _construct(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
    if not is_from_c(cls):
        return type.__call__(cls, *args, **kwargs)

    raw.internal_enter_constructor(cls.__gtype__)
    try:
        return type.__call__(cls, *args, **kwargs)
    finally:
        raw.internal_leave_constructor()


def watch_constructors() -> None:
    global _n_watchers
    _n_watchers += 1
    _Meta.__call__ = _construct


def unwatch_constructors() -> None:
    global _n_watchers
    _n_watchers -= 1
    if _n_watchers == 0:
        del _Meta.__call__
