# SPDX-License-Identifier: LGPL-2.1-or-later

"""Shows an owner's values to Python's collector, through a window among the owner's attributes.

The library's gassoc-window.c is the other half of this.
"""

from __future__ import annotations

import copy
import ctypes
import gc
import weakref
from typing import Any

from gi.repository import GObject

from ._gassoc_closures import wrap
from ._gassoc_values import raw

WINDOW = "_gassoc_window"

# From Python's stable ABI.
_TP_TRAVERSE = 71
_TPFLAGS_BASETYPE = 1 << 10
_TPFLAGS_HAVE_GC = 1 << 14


class _Slot(ctypes.Structure):
    _fields_ = [("slot", ctypes.c_int), ("function", ctypes.c_void_p)]


class _Spec(ctypes.Structure):
    _fields_ = [("name", ctypes.c_char_p), ("basicsize", ctypes.c_int), ("itemsize", ctypes.c_int),
                ("flags", ctypes.c_uint), ("slots", ctypes.POINTER(_Slot))]


def open_window(owner: GObject.Object) -> None:
    if WINDOW not in vars(owner):
        window = Window()
        # This, unlike a write to vars(), makes PyGObject keep the wrapper while C has the owner.
        GObject.Object.__setattr__(owner, WINDOW, window)
        raw.internal_open_window(id(window), owner)


# Only C can have a traverse function, and the compiled shortcuts may not have been built.
_traverse = raw.internal_attach_python(wrap(copy.copy), open_window)
_spec = _Spec(b"gi.overrides.Gassoc.Traversed", 0, 0, _TPFLAGS_BASETYPE | _TPFLAGS_HAVE_GC,
              (_Slot * 2)(_Slot(_TP_TRAVERSE, _traverse)))
_Traversed: Any = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.POINTER(_Spec))(
    ("PyType_FromSpec", ctypes.pythonapi))(_spec)


class Window(_Traversed):  # type: ignore[misc]
    __slots__ = ("loans", "__weakref__")

    # The argument outlasts the module's own names at exit.
    def __del__(self, close: Any = raw.internal_close_window) -> None:
        close(id(self))


# The windows that hold objects during the collection that is under way.
_borrowers: list[weakref.ref[Window]] = []


def may_refer_back(gtype: GObject.GType) -> bool:
    """Whether the collector needs to see values of a type."""
    return bool(gtype == GObject.TYPE_PYOBJECT
                or gtype.fundamental in (GObject.TYPE_OBJECT, GObject.TYPE_INTERFACE))


def _lend_objects() -> None:
    objects = raw.internal_list_loans()
    for owner, value in zip(objects[::2], objects[1::2]):
        open_window(owner)
        window = vars(owner)[WINDOW]
        if not hasattr(window, "loans"):
            _borrowers.append(weakref.ref(window))
            window.loans = []
        window.loans.append(value)
        raw.internal_lend(owner, value)


def _take_objects_back() -> None:
    raw.internal_end_loans()
    while _borrowers:
        if (window := _borrowers.pop()()) is not None:
            del window.loans


def _on_collection(phase: str, info: dict[str, int]) -> None:
    if phase == "start" and info["generation"] == 2:
        _lend_objects()
    elif phase == "stop" and _borrowers:
        _take_objects_back()


gc.callbacks.append(_on_collection)
