# SPDX-License-Identifier: LGPL-2.1-or-later

"""The decorator that turns a class body into a category, and its members into attributes."""

from __future__ import annotations

import functools
import inspect
import sys
import typing
from typing import Any, Callable, Mapping, NamedTuple, TypeVar

from gi.repository import Gassoc, GObject

from ._gassoc_closures import Function
from ._gassoc_methods import Method
from ._gassoc_properties import Property, add_property
from ._gassoc_signals import add_signal, no_handler
from ._gassoc_values import evaluate

Body = TypeVar("Body", bound=type)

# What Python puts in any class.
_BOOKKEEPING = {
    "__annotate__", "__annotate_func__", "__annotations__", "__annotations_cache__", "__dict__",
    "__doc__", "__firstlineno__", "__module__", "__static_attributes__", "__weakref__",
}
_HOOKS = {"do_constructed": "on_constructed", "do_dispose": "on_dispose"}


class _Installed(NamedTuple):
    body: type
    category: Any
    install_again: Callable[[], object]


# By the body's module and name, and the target.
_installed: dict[tuple[str, str, type], _Installed] = {}

# The attributes that stand for members. Gassoc itself judges clashes among those.
_member_attributes: set[tuple[type, str]] = set()


def _list_members(body: type) -> dict[str, Any]:
    """Returns what a body defines, in which a field with an annotation is a property."""
    members = {name: member for name, member in vars(body).items() if name not in _BOOKKEEPING}
    scope = getattr(sys.modules.get(body.__module__), "__dict__", {})

    for name, annotation in inspect.get_annotations(body).items():
        default = members.get(name)
        if name.startswith("_") or name.isupper() or hasattr(default, "__get__"):
            continue
        kind = evaluate(annotation, scope)
        if (typing.get_origin(kind) or kind) not in (typing.ClassVar, typing.Final):
            prop = Property(type=kind, default=default)
            # PyGObject takes None to mean the empty string.
            if kind is str and name in members:
                prop.default = default
            members[name] = prop
    return members


def _add_member(builder: Any, name: str, member: Any) -> Any:
    """Returns the attribute for the target's class, which is member itself if that is plain."""
    if isinstance(member, GObject.Property):
        return add_property(builder, name, member)
    if name in ("__gproperties__", "__gsignals__", "__gtype_name__", "__slots__"):
        raise TypeError(f"A category cannot have {name}")
    if name.startswith("_"):
        return member
    if isinstance(member, classmethod):
        return Method(builder, name, member.__func__, is_class_method=True)
    if inspect.isfunction(member):
        return Method(builder, name, member, is_class_method=False)
    if hasattr(member, "__get__"):
        raise TypeError(f"'{name}' is a {type(member).__name__}, which a category cannot have")
    return member


def _add_members(builder: Any, target: type, members: dict[str, Any]) -> dict[str, Any]:
    """Returns the attributes for the target's class."""
    attributes: dict[str, Any] = {}

    for name, member in members.items():
        if isinstance(member, GObject.Signal):
            attributes.update(add_signal(builder, name, member, members))

    for name, member in members.items():
        # A setter under a name of its own is its property once more.
        is_setter = isinstance(member, GObject.Property) and any(
            members.get(earlier) is member for earlier in attributes)
        if name in _HOOKS:
            getattr(builder, _HOOKS[name])(member)
        elif name not in attributes and not is_setter:
            attributes[name] = _add_member(builder, name, member)

    # A target that Python defines may have a signal's handler itself.
    return {name: attribute for name, attribute in attributes.items()
            if attribute is not no_handler or not hasattr(target, name)}


def _check_unused(target: type, name: str, is_plain: bool) -> None:
    for base in target.__mro__:
        if name in vars(base) and (is_plain or (base, name) not in _member_attributes):
            raise TypeError(f"'{name}' would hide the attribute that {base.__name__} has already")


def _take_back(target: type, attributes: dict[str, Any]) -> None:
    for name, attribute in attributes.items():
        _member_attributes.discard((target, name))
        if name in vars(target) and vars(target)[name] is attribute:
            delattr(target, name)


def _install(builder: Any, target: type, body: type) -> None:
    members = _list_members(body)
    attributes = _add_members(builder, target, members)
    plain = {name for name, attribute in attributes.items()
             if attribute is members.get(name) and not name.startswith("do_")}
    for name in attributes:
        _check_unused(target, name, name in plain)

    builder.install()
    builder._notes.undo.append(functools.partial(_take_back, target, attributes))
    for name, attribute in attributes.items():
        setattr(target, name, attribute)
    _member_attributes.update((target, name) for name in attributes.keys() - plain)


def category(name: str, target: Any, *, bare_names: bool = False,
             adapters: Mapping[Any, Function] | None = None,
             tree: tuple[str | None, Function, Function] | None = None) -> Callable[[Body], Body]:
    """Installs the members of a class body on target, and gives its Python class their attributes.

    adapters maps interfaces to functions that make an implementor for an instance. tree is the
    arguments of Category.set_tree(). If anything is wrong, nothing is installed. A body of the same
    module and name on the same target is replaced.
    """
    if not isinstance(target, type) or not hasattr(target, "__gtype__"):
        raise TypeError(f"A category's target is a GObject class or interface, not {target!r}")

    def install(body: Body) -> Body:
        if body.__bases__ != (object,):
            raise TypeError(f"{body.__name__} only lists a category's members, so it has no bases")

        builder = Gassoc.Category.new(name, target)
        if bare_names:
            builder.allow_bare_names()
        if tree is not None:
            builder.set_tree(*tree)
        for iface, factory in (adapters or {}).items():
            builder.add_adapter(iface, factory)

        identity = (body.__module__, body.__qualname__, target)
        replaced = _installed.get(identity)
        if replaced is not None:
            replaced.category.uninstall()
        try:
            _install(builder, target, body)
        except BaseException:
            if replaced is not None:
                replaced.install_again()
            raise

        _installed[identity] = _Installed(body, builder, functools.partial(install, body))
        builder._notes.undo.append(functools.partial(_installed.pop, identity))
        return body

    return install


def uninstall(body: type) -> None:
    """Takes away the category that Gassoc.category made of a class body, and its attributes."""
    categories = [each.category for each in _installed.values() if each.body is body]
    if not categories:
        raise ValueError(f"{body!r} is not a class that Gassoc.category has installed, or it has "
                         "been uninstalled or replaced since")
    for each in categories:
        each.uninstall()
