"""A worker's side of a batch: it runs chunks of tasks, on input that it was sent once."""

from __future__ import annotations

import json
import pickle
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from threading import Lock
from time import perf_counter
from typing import Any, NamedTuple, Protocol, TypeAlias

from warwright.core.errors import InputError
from warwright.workers.garbage import collecting_seldom

Work: TypeAlias = Callable[[Any, Any], Any]

_MOST_KEPT = 4


class SharedInput(NamedTuple):
    """What the tasks of a run share, pickled."""

    key: str
    content: bytes


class ChunkResult(NamedTuple):
    results: list[str]
    seconds: float
    refusal: InputError | None
    """What stopped the chunk after those results."""


class Executor(Protocol):
    """Where a batch's chunks are run: on this computer, or on a cluster."""

    def size(self) -> int:
        """How many workers there are. It raises InputError if there is no hope of any."""

    def send(self, shared_input: SharedInput, chunk: bytes) -> Future[ChunkResult]:
        """Start a chunk. `chunk` is the work and its tasks, pickled."""

    def recover(self, error: Exception) -> bool:
        """Whether an error means that a worker left or joined, so chunks may be sent again."""

    def close(self) -> None:
        """Drop all work at once."""


class MissingInputError(Exception):
    """The worker joined after the shared input was sent out."""


def as_text(result: object) -> str:
    """Every result passes through JSON, so that it is the same whichever way it came."""
    return json.dumps(result, separators=(",", ":"))


_RECEIVED: dict[str, bytes] = {}
_UNPICKLED: dict[str, object] = {}
_ONE_AT_A_TIME = Lock()
"""A cluster's worker may have several threads, and the games' caches are made for one."""


def receive(shared_input: SharedInput) -> None:
    _keep(_RECEIVED, shared_input.key, shared_input.content)


def run_chunk(key: str, chunk: bytes, file: Path | None = None) -> ChunkResult:
    """The shared input is in `file`, or else was given to `receive`."""
    with _ONE_AT_A_TIME, collecting_seldom():
        if key not in _UNPICKLED:
            content = file.read_bytes() if file else _RECEIVED.get(key)
            if content is None:
                raise MissingInputError
            _keep(_UNPICKLED, key, pickle.loads(content))
        work, tasks = pickle.loads(chunk)
        began, results, refusal = perf_counter(), [], None
        try:
            for task in tasks:
                results.append(as_text(work(_UNPICKLED[key], task)))
        except InputError as error:
            refusal = error
        return ChunkResult(results, perf_counter() - began, refusal)


def _keep(kept: dict[str, Any], key: str, value: object) -> None:
    kept[key] = value
    if len(kept) > _MOST_KEPT:
        del kept[next(iter(kept))]
