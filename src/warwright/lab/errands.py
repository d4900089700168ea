"""A worker's side of a batch: a few tasks at a time, on what it has been sent once."""

from __future__ import annotations

import json
import pickle
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from threading import Lock
from time import perf_counter
from typing import Any, NamedTuple, Protocol, TypeAlias

from warwright.core.errors import InputError

Work: TypeAlias = Callable[[Any, Any], Any]

_MOST_KEPT = 2


class Crew(Protocol):
    """Workers, and the executor that reaches them."""

    executor: Executor

    def size(self) -> int:
        """How many workers there are. It raises InputError if there is no hope of any."""

    def post(self, key: str, parcel: bytes) -> object:
        """What to give an errand, for its worker to fetch the parcel if it has not yet."""

    def recover(self, error: BaseException) -> bool:
        """Whether an error was the loss of workers. If so, the errands may be sent again."""

    def close(self) -> None:
        """Drop all work at once."""


class Done(NamedTuple):
    results: list[str]
    seconds: float
    refusal: InputError | None
    """What stopped the errand after those results."""


def as_text(result: object) -> str:
    """Every result passes through JSON, so that it is the same whichever way it came."""
    return json.dumps(result, separators=(",", ":"))


_SHARED: dict[str, object] = {}
_ONE_AT_A_TIME = Lock()
"""A cluster's worker may have several threads, and the games' caches are made for one."""


def errand(work: Work, key: str, parcel: bytes | Path, tasks: Sequence[object]) -> Done:
    with _ONE_AT_A_TIME:
        if key not in _SHARED:
            if len(_SHARED) == _MOST_KEPT:
                del _SHARED[next(iter(_SHARED))]
            _SHARED[key] = pickle.loads(parcel.read_bytes() if isinstance(parcel, Path) else parcel)
        began, results, refusal = perf_counter(), [], None
        try:
            for task in tasks:
                results.append(as_text(work(_SHARED[key], task)))
        except InputError as error:
            refusal = error
        return Done(results, perf_counter() - began, refusal)
