# SPDX-License-Identifier: LGPL-2.1-or-later

"""The signals of a category's class body, whose default handler a subclass can override."""

from __future__ import annotations

import threading
from typing import Any

from gi.repository import GObject

from ._gassoc_closures import Function, check_callable, zero_of
from ._gassoc_values import evaluate, gtype_of


def no_handler(instance: GObject.Object, *args: Any) -> None:
    """The default handler of a signal that has none, for a subclass to chain up to."""


def add_signal(builder: Any, name: str, signal: GObject.Signal,
               members: dict[str, Any]) -> dict[str, Any]:
    """Adds a signal to a category, and returns its attributes: itself, and its `do_` handler."""
    signal_name = str(signal) or name
    handler_name = "do_" + signal_name.replace("-", "_")
    handler: Function = members.get(handler_name) or signal.func or no_handler
    check_callable(handler)

    return_type, *arg_types = (gtype_of(evaluate(each, getattr(handler, "__globals__", {})))
                               for each in (signal.return_type, *signal.arg_types))
    builder.add_signal(signal_name, signal.flags, return_type, arg_types)
    emission = threading.local()

    def run(instance: GObject.Object, *args: Any) -> Any:
        nearest = getattr(type(instance), handler_name, handler)
        if nearest is not no_handler:
            return nearest(instance, *args)
        emission.had_no_handler = True
        return zero_of(return_type)

    def accumulate(hint: Any, total: Any, returned: Any) -> Any:
        if vars(emission).pop("had_no_handler", False):
            return True, total
        if signal.accumulator is None:
            return True, returned
        return signal.accumulator(hint, total, returned, signal.accu_data)

    builder.set_default_handler(signal_name, run)
    if signal.accumulator is not None or (handler is no_handler
                                          and return_type != GObject.TYPE_NONE):
        builder.set_accumulator(signal_name, accumulate)

    return {name: signal.copy(signal_name), handler_name: handler}
