"""A cache that lives and dies with its object."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def cached_method(method: F) -> F:
    """Keep a method's results in its object's dict `_results`. Arguments go by position.

    `functools.cache` round a bound method would make a reference cycle. A battle makes and drops
    thousands of such objects, and they would all have to wait for the garbage collector.
    """

    @wraps(method)
    def cached(self: Any, *arguments: object) -> Any:
        key = method, arguments
        if (result := self._results.get(key)) is None:
            result = self._results[key] = method(self, *arguments)
        return result

    return cast(F, cached)
