"""What runs in each process of a `Pool`: one task at a time, until the pool has gone."""

from __future__ import annotations

import _thread
import gc
import multiprocessing
import os
import pickle
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import Any, NamedTuple

INTERRUPT = b"interrupt"
"""The pool sends either this, or a pickled function and its arguments."""

_pipes: list[Connection] = []
_interrupted = Event()
_sending = Lock()
"""Holds an interrupt back, as half a message would leave the pool waiting for the rest."""


class Outcome(NamedTuple):
    """The last message of a task."""

    value: Any = None
    error: Exception | None = None

    def result(self) -> Any:
        if self.error:
            raise self.error
        return self.value


def main(
    pipe: Connection, pools_end: Connection | None, setup: Callable[[], object] | None
) -> None:
    signal.signal(signal.SIGINT, _raise_if_interrupted)
    if pools_end:
        pools_end.close()  # A fork inherits it, and would then never see the pipe close.
    multiprocessing.current_process().daemon = False  # So that a task may have a pool of its own.
    _pipes[:] = [pipe]
    if setup:
        setup()
    # What is loaded by now stays. Searching it for garbage would also copy a fork's shared memory.
    gc.freeze()
    tasks: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[pipe, tasks], daemon=True).start()
    while True:
        with suppress(KeyboardInterrupt):  # It may come just after the task has ended.
            send(_run(tasks.get()))


def send(message: object) -> None:
    """From within a task, give a message to its `on_message`."""
    try:
        with _sending:
            _pipes[0].send(message)
    except OSError:
        os._exit(0)


def _run(task: bytes) -> Outcome:
    try:
        function, arguments = pickle.loads(task)
        return Outcome(function(*arguments))
    except KeyboardInterrupt:
        return Outcome()
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return Outcome(error=error)


def _listen(pipe: Connection, tasks: SimpleQueue[bytes]) -> None:
    with suppress(EOFError, OSError):
        while True:
            if (message := pipe.recv_bytes()) == INTERRUPT:
                with _sending:
                    _interrupted.set()
                    _thread.interrupt_main()
            else:
                tasks.put(message)
    # The pool's process has ended, perhaps by a kill. Any workers of this one follow suit.
    os._exit(0)


def _raise_if_interrupted(*_: object) -> None:
    """The terminal's Ctrl-C reaches every process, and is for the pool's process to deal with."""
    if _interrupted.is_set():
        _interrupted.clear()
        raise KeyboardInterrupt
