"""Copying a battle's state, several times faster than `copy.deepcopy`.

What can change is copied: lists, dicts, sets, tuples, random generators, and dataclasses that are
not frozen. Anything else is shared with the original, as a profile or a prepared army is. So keep
a battle's changing state in those types, and in no other class.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import fields
from operator import is_
from random import Random
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
_Copies: TypeAlias = dict[int, Any]
"""Each copy made so far by the id of its original, so that two references to one stay one."""
_Copier: TypeAlias = Callable[[Any, _Copies], Any]


def copy_state(state: T, **replaced: Any) -> T:
    """A copy of an object and its attributes, except that some are `replaced`."""
    twin = object.__new__(type(state))
    copies = {id(state): twin}
    # A part of the state may point back at the whole, and must then point at the copy.
    _COPIERS[type(state)] = lambda whole, copies: copies[id(whole)]
    for name, value in (vars(state) | replaced).items():
        setattr(twin, name, _copy(value, copies))
    return twin


def _copy(value: Any, copies: _Copies) -> Any:
    copier = _COPIERS[type(value)]
    return copier(value, copies) if copier else value


def _copy_items(items: list[Any] | set[Any], copies: _Copies) -> Any:
    return type(items)([_copy(item, copies) for item in items]) if items else type(items)()


def _copy_dict(mapping: dict[Any, Any], copies: _Copies) -> Any:
    return type(mapping)({_copy(k, copies): _copy(v, copies) for k, v in mapping.items()})


def _copy_tuple(items: tuple[Any, ...], copies: _Copies) -> Any:
    copied = [_copy(item, copies) for item in items]
    # A tuple of shared things is itself shared, since caches may know it by its identity.
    return items if all(map(is_, items, copied)) else tuple.__new__(type(items), copied)


def _dataclass_copier(kind: type) -> _Copier:
    names = [field.name for field in fields(kind)]

    def copy_fields(value: Any, copies: _Copies) -> Any:
        twin: Any = copies.get(id(value))
        if twin is None:
            twin = copies[id(value)] = object.__new__(kind)
            for name in names:
                item = getattr(value, name)
                copier = _COPIERS[type(item)]
                setattr(twin, name, copier(item, copies) if copier else item)
        return twin

    return copy_fields


class _Copiers(dict[type, _Copier | None]):
    """How each type is copied, or None if it is shared."""

    def __missing__(self, kind: type) -> _Copier | None:
        copier: _Copier | None = None
        if issubclass(kind, list | set):
            copier = _copy_items
        elif issubclass(kind, dict):
            copier = _copy_dict
        elif issubclass(kind, tuple):
            copier = _copy_tuple
        elif (options := getattr(kind, "__dataclass_params__", None)) and not options.frozen:
            copier = _dataclass_copier(kind)
        self[kind] = copier
        return copier


_COPIERS = _Copiers({Random: lambda generator, _: copy(generator)})
