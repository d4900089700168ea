"""A `cached_property` without the lock that makes Python 3.11's several times slower."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as lazy
else:

    class lazy:
        def __init__(self, make):
            self._make = make
            self._name = make.__name__
            self.__doc__ = make.__doc__

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = self._make(instance)
            setattr(instance, self._name, value)
            return value


__all__ = ["lazy"]
