# SPDX-License-Identifier: LGPL-2.1-or-later

"""The calls that build a category, with Python's types, values and functions."""

from __future__ import annotations

import contextlib
import functools
import threading
from typing import Any, Callable, Iterable, Sequence

from gi.repository import GObject

from ._gassoc_closures import Function, check_callable, wrap
from ._gassoc_construction import is_from_c, unwatch_constructors, watch_constructors
from ._gassoc_keys import get_value
from ._gassoc_values import gtype_of, pack, raw

_STATIC_STRINGS = (GObject.ParamFlags.STATIC_NAME | GObject.ParamFlags.STATIC_NICK
                   | GObject.ParamFlags.STATIC_BLURB)

_Raw = raw.Category


def _canonical(name: str) -> str:
    return name.replace("_", "-")


def _is_widget(gtype: GObject.GType) -> bool:
    with contextlib.suppress(RuntimeError):
        return bool(gtype.is_a(GObject.GType.from_name("GtkWidget")))
    return False


def when_open(method: Function) -> Function:
    """Returns a method of a category that raises if it is too late to add members."""

    def run(self: Any, *args: Any, **kwargs: Any) -> Any:
        raw.internal_check_open(self)
        return method(self, *args, **kwargs)

    run.__name__, run.__doc__ = method.__name__, method.__doc__
    return run


class Notes:
    """What the overrides know of a category's members, and what its uninstall must undo."""

    def __init__(self) -> None:
        self.keys: dict[str, Any] = {}
        self.computed: dict[str, GObject.GType] = {}
        self.signals: dict[str, list[GObject.GType]] = {}  # the return type, then the parameters
        self.is_called_in_constructors = False
        self.undo: list[Callable[[], object]] = []


class Builder:
    """The base of Gassoc.Category."""

    @functools.cached_property
    def _notes(self) -> Notes:
        return Notes()

    @staticmethod
    def new(name: str, target: Any) -> Any:
        """Makes an empty category. One on a kind of widget has the tree of widgets."""
        category = _Raw.new(name, target)
        if _is_widget(category.get_target()):
            category.use_widget_tree()
        return category

    def install(self) -> bool:
        _Raw.install(self)
        if self._notes.is_called_in_constructors and is_from_c(_Raw.get_target(self).pytype):
            watch_constructors()
            self._notes.undo.append(unwatch_constructors)
        return True

    def uninstall(self) -> bool:
        _Raw.uninstall(self)
        for undo in vars(self).pop("_notes", Notes()).undo:
            undo()
        return True

    def _note(self, key: Any) -> Any:
        if key is not None:
            self._notes.keys[key.get_name()] = key
            # A Python value gives its owner a window at once, and that takes the owner's wrapper.
            if key.get_value_type() == GObject.TYPE_PYOBJECT:
                self._notes.is_called_in_constructors = True
        return key

    def add(self, name: str, type: Any, default_value: Any = None,
            policy: Any = raw.Policy.RETAIN) -> Any:
        return self.add_full(name, None, None, type, None, None, default_value,
                             GObject.ParamFlags.READWRITE, policy)

    def add_full(self, name: str, nick: str | None, blurb: str | None, type: Any, minimum: Any,
                 maximum: Any, default_value: Any, flags: int, policy: Any) -> Any:
        gtype = gtype_of(type)
        values = [pack(gtype, value) for value in (minimum, maximum, default_value)]
        return self._note(raw.internal_add(self, name, nick, blurb, gtype, *values,
                                           GObject.ParamFlags(flags), policy))

    def add_property(self, pspec: GObject.ParamSpec, policy: Any = raw.Policy.RETAIN) -> Any:
        if pspec.flags & _STATIC_STRINGS:
            raise ValueError("A ParamSpec made in Python with static strings points to freed "
                             "memory: leave those flags out, or use add_full()")
        return self._note(_Raw.add_property(self, pspec, policy))

    def add_from_template(self, template_type: Any, name: str,
                          policy: Any = raw.Policy.RETAIN) -> Any:
        return self._note(_Raw.add_from_template(self, template_type, name, policy))

    def add_computed_full(self, name: str, nick: str | None, blurb: str | None, type: Any,
                          minimum: Any, maximum: Any, flags: int, get: Function | None,
                          set: Function | None) -> None:
        gtype = self._notes.computed[_canonical(name)] = gtype_of(type)
        if get is not None:
            check_callable(get)
        _Raw.add_computed_full(self, name, nick, blurb, gtype, pack(gtype, minimum),
                               pack(gtype, maximum), GObject.ParamFlags(flags), get,
                               None if set is None else self._wrap_setter(name, set))

    def add_getter_closure(self, name: str, type: Any, get: Function) -> None:
        check_callable(get)
        gtype = self._notes.computed[_canonical(name)] = gtype_of(type)
        _Raw.add_getter_closure(self, name, gtype, get)

    def _wrap_setter(self, name: str, set: Function) -> Function:
        self._notes.is_called_in_constructors = True
        gtype = self._notes.computed.get(_canonical(name), GObject.TYPE_NONE)
        return wrap(set, param_types=[GObject.TYPE_OBJECT, gtype])

    def add_setter_closure(self, name: str, set: Function) -> None:
        _Raw.add_setter_closure(self, name, self._wrap_setter(name, set))

    add_getter = add_getter_closure
    add_setter = add_setter_closure

    def _find_type(self, name: str) -> tuple[Any, GObject.GType]:
        """Returns a stored property's key and type. If there is none, the install reports it."""
        key = self._notes.keys.get(_canonical(name))
        return key, GObject.TYPE_NONE if key is None else key.get_value_type()

    def on_changed(self, property: str, callback: Function) -> None:
        """Calls callback(object, old, new) for each change of a stored property."""
        gtype = self._find_type(property)[1]
        changed = wrap(callback, param_types=[GObject.TYPE_OBJECT, gtype, gtype])
        self._notes.is_called_in_constructors = True
        raw.internal_add_callback(self, "changed", property, changed)

    def set_coercion(self, property: str, coerce: Function) -> None:
        """Stores coerce(object, value) in place of each value. If it raises, the old one stays."""
        key, gtype = self._find_type(property)
        raw.internal_add_callback(self, "coercion", property, wrap(
            coerce, gtype, [GObject.TYPE_OBJECT, gtype], lambda owner: get_value(owner, key)[1]))

    def on_constructed(self, hook: Function) -> None:
        """Calls hook(object) for each new instance of the target."""
        check_callable(hook)
        self._notes.is_called_in_constructors = True
        raw.internal_add_callback(self, "constructed", None, hook)

    def on_dispose(self, hook: Function) -> None:
        """Calls hook(object) just before each dispose of an instance of the target."""
        check_callable(hook)
        raw.internal_add_callback(self, "dispose", None, hook)

    def set_tree(self, parent_property: str | None, get_parent: Function,
                 list_children: Callable[[Any], Iterable[Any]]) -> None:
        """Says what tree the inherited properties go down."""
        check_callable(get_parent)
        check_callable(list_children)
        thread = threading.local()

        # The collector may run at any point. It must not free a child that C has been given, and
        # it may start another walk, to announce the loss of a value.
        def get_child(parent: GObject.Object, position: int) -> Any:
            listings = vars(thread).setdefault("listings", [])
            if position == 0:
                listings.append(iter(list(list_children(parent))))
            child = next(listings[-1], None)
            if not isinstance(child, GObject.Object):
                listings.pop()
            return child

        raw.internal_set_tree(self, parent_property, get_parent, get_child)

    def add_method_closure(self, selector: Any, method: Function) -> None:
        _Raw.add_method_closure(self, selector, _wrap_method(selector, method))

    def add_class_method_closure(self, selector: Any, method: Function) -> None:
        _Raw.add_class_method_closure(self, selector, _wrap_method(selector, method))

    def add_signal(self, name: str, flags: int, return_type: Any,
                   param_types: Sequence[Any] | None = ()) -> None:
        gtypes = [gtype_of(each) for each in (return_type, *(param_types or ()))]
        self._notes.signals[_canonical(name)] = gtypes
        _Raw.add_signal(self, name, GObject.SignalFlags(flags), gtypes[0], gtypes[1:])

    def _signature_of(self, signal: str) -> list[GObject.GType]:
        return self._notes.signals.get(_canonical(signal), [GObject.TYPE_NONE])

    def set_default_handler(self, name: str, handler: Function) -> None:
        param_types = [GObject.TYPE_OBJECT, *self._signature_of(name)[1:]]
        _Raw.set_default_handler(self, name, wrap(handler, param_types=param_types))

    def set_accumulator_closures(self, name: str, combine: Function,
                                 proceed: Function | None = None) -> None:
        result = self._signature_of(name)[:1]
        _Raw.set_accumulator_closures(
            self, name, wrap(combine, param_types=2 * result),
            None if proceed is None else wrap(proceed, param_types=result))

    def set_accumulator(self, name: str, accumulator: Function, *user_data: Any) -> None:
        """Sets an accumulator of PyGObject's kind, which returns (whether to go on, the result)."""
        verdict = threading.local()

        def combine(total: Any, returned: Any, *hint: Any) -> Any:
            verdict.goes_on = False
            verdict.goes_on, total = accumulator(hint, total, returned, *user_data)
            return total

        self.set_accumulator_closures(name, combine, lambda total: verdict.goes_on)


def _wrap_method(selector: Any, method: Function) -> Function:
    return wrap(method, selector.get_return_type(),
                [GObject.TYPE_NONE, *selector.get_param_types()])
