"""The pool of worker processes on this computer. Batches and the workbench's server both use it.

A `ProcessPoolExecutor` would not do for the server, which has to hear from a running task, and to
stop it without harming the others. So each running task has a thread here, which talks to one
worker process through a pipe.
"""

from __future__ import annotations

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from math import inf
from queue import Empty, LifoQueue
from threading import Event, Lock
from time import monotonic
from typing import Any

import psutil  # type: ignore[import-untyped]
from loky.backend import get_context  # type: ignore[import-untyped]

from warwright.workers import worker as worker_side

_POLL_SECONDS = 0.05
_PATIENCE = 0.3
"""The seconds to wait for a busy worker. Starting another takes about as long."""
_STARTING = Lock()


class WorkerDiedError(Exception):
    pass


@dataclass(frozen=True)
class Task:
    function: Callable[..., Any]
    arguments: Sequence[Any]
    on_message: Callable[[Any], object] = lambda message: None
    """Is called, in one of the pool's threads, with whatever the task gives to `worker.send`."""
    interrupt: bool = False
    """Whether cancelling raises KeyboardInterrupt in the task. If not, it may still finish."""
    cancelled: Event = field(default_factory=Event)


class Pool:
    """Up to `size` workers, started as they are needed. Each calls `setup` first.

    A cancelled task has `grace` seconds to end. Then its worker is killed, and its result is None.
    """

    def __init__(
        self, size: int, setup: Callable[[], object] | None = None, grace: float = 0
    ) -> None:
        self._size, self._setup, self._grace = size, setup, grace
        self._threads = ThreadPoolExecutor(size)
        self._workers: set[_Worker] = set()
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._closed = False

    def start_all(self) -> None:
        """Before any task is submitted. With no threads yet, it is safe to fork, which is quick."""
        chosen = multiprocessing.get_start_method(allow_none=True)
        if chosen in (None, "loky"):  # In a worker, that only tells how it was started itself.
            chosen = multiprocessing.get_all_start_methods()[0]
        for _ in range(self._size):
            self._idle.put(self._start(fork=chosen == "fork"))

    def submit(self, task: Task) -> Future[Any]:
        return self._threads.submit(self._run, task)

    def close(self) -> None:
        """Drop all work at once."""
        self._closed = True
        self._threads.shutdown(cancel_futures=True)
        while self._workers:
            self._workers.pop().kill()

    def _run(self, task: Task) -> Any:
        if task.cancelled.is_set():
            return None
        worker, reusable = self._free_worker(), False
        try:
            outcome = self._outcome(worker, task)
            # A task that was interrupted may have left a cache half filled.
            reusable = outcome is not None and not (task.interrupt and task.cancelled.is_set())
        except (EOFError, OSError):
            raise WorkerDiedError from None
        finally:
            if reusable:
                self._idle.put(worker)
            else:
                self._discard(worker)
        return outcome.result() if outcome else None

    def _outcome(self, worker: _Worker, task: Task) -> worker_side.Outcome | None:
        """None if the task did not end in time."""
        worker.pipe.send((task.function, task.arguments))
        deadline = inf
        while not self._closed and monotonic() < deadline:
            if worker.pipe.poll(_POLL_SECONDS):
                message = worker.pipe.recv()
                if isinstance(message, worker_side.Outcome):
                    return message
                task.on_message(message)
            if task.cancelled.is_set() and deadline == inf:
                deadline = monotonic() + self._grace
                if task.interrupt:
                    worker.pipe.send_bytes(worker_side.INTERRUPT)
        return None

    def _free_worker(self) -> _Worker:
        """The one that was used last, as its caches are the fullest."""
        with suppress(Empty):
            while self._workers:
                worker = self._idle.get(timeout=_PATIENCE)
                if worker.process.is_alive():
                    return worker
                self._discard(worker)
        return self._start(fork=False)

    def _start(self, *, fork: bool) -> _Worker:
        worker = _Worker(self._setup, fork)
        self._workers.add(worker)
        return worker

    def _discard(self, worker: _Worker) -> None:
        self._workers.remove(worker)
        worker.kill()


class _Worker:
    def __init__(self, setup: Callable[[], object] | None, fork: bool) -> None:
        # Unlike Python's own "spawn", loky does not run the user's script again in each worker.
        context = multiprocessing.get_context("fork") if fork else get_context("loky")
        self.pipe, its_end = multiprocessing.Pipe()
        arguments = its_end, self.pipe if fork else None, setup
        self.process = context.Process(target=worker_side.main, args=arguments, daemon=True)
        with its_end, nullcontext() if fork else _safe_path():
            self.process.start()

    def kill(self) -> None:
        """With the workers of any batch that it was running."""
        if self.process.is_alive():
            with suppress(psutil.NoSuchProcess):
                root = psutil.Process(self.process.pid)
                for process in (root, *root.children(recursive=True)):
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
        self.process.join()
        self.pipe.close()


@contextmanager
def _safe_path() -> Iterator[None]:
    """So that a new Python imports no file of the current folder in place of a library.

    loky's own `env` would not reach the helper processes that it starts.
    """
    with _STARTING:
        before = os.environ.get("PYTHONSAFEPATH")
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            yield
        finally:
            if before is None:
                del os.environ["PYTHONSAFEPATH"]
            else:
                os.environ["PYTHONSAFEPATH"] = before
