# SPDX-License-Identifier: LGPL-2.1-or-later

"""Gassoc for Python. The modules beside this one, named _gassoc_*, are its parts."""

from __future__ import annotations

from typing import Any, Sequence

from gi.overrides import override  # type: ignore[attr-defined]

from ._gassoc_builder import Builder, when_open
from ._gassoc_category import category, uninstall
from ._gassoc_keys import (KeyBase, get_value, remove_everywhere, scalar_accessors, set_value,
                           type_get_value, type_set_value)
from ._gassoc_methods import invoke_class_method, invoke_method
from ._gassoc_properties import Property, try_set_property
from ._gassoc_values import gtype_of, raw

# These need nothing added, but a name that is not listed here is looked up anew on every use.
Policy = raw.Policy
has = raw.has
remove = raw.remove

__all__ = [
    "Category", "Key", "Policy", "Property", "Selector", "category", "get_value", "has",
    "invoke_class_method", "invoke_method", "remove", "remove_everywhere", "set_value",
    "try_set_property", "type_get_value", "type_set_value", "uninstall",
]

for _type in "boolean", "int", "uint", "int64", "uint64", "float", "double", "enum", "flags":
    for _accessor in scalar_accessors(_type):
        globals()[_accessor.__name__] = _accessor
        __all__.append(_accessor.__name__)


@override
class Key(KeyBase, raw.Key):  # type: ignore[misc]
    """The identity of an association, and a mapping from owners to their values."""

    @staticmethod
    def new(name: str, type: Any) -> Any:
        """Makes a key that differs from every other. The type may be any of Python's."""
        return raw.Key.new(name, gtype_of(type))

    @staticmethod
    def intern(name: str, type: Any) -> Any:
        """Finds the key of this name, which any language may have interned, or makes it."""
        return raw.Key.intern(name, gtype_of(type))


@override
class Selector(raw.Selector):  # type: ignore[misc]
    """The name and the signature of a method."""

    @staticmethod
    def intern(name: str, return_type: Any, param_types: Sequence[Any] | None = ()) -> Any:
        """Finds the selector of this name, or makes it."""
        return raw.Selector.intern(name, gtype_of(return_type),
                                   [gtype_of(each) for each in param_types or ()])


@override
class Category(Builder, raw.Category):  # type: ignore[misc]
    """A set of members to add to an existing type."""


for _name in {*vars(Builder), *(info.get_name() for info in Category.__info__.get_methods())}:
    if _name.startswith(("add", "allow_", "on_", "set_", "use_")):
        setattr(Category, _name, when_open(getattr(Category, _name)))
