"""Workers on this computer."""

from __future__ import annotations

import os
import signal
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from multiprocessing import parent_process
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from warwright.lab.errands import Done, Parcel, errand


class Processes:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._executor = self._start()
        self._folder = TemporaryDirectory(prefix="warwright-", ignore_cleanup_errors=True)

    def size(self) -> int:
        return self._jobs

    def send(self, parcel: Parcel, orders: bytes) -> Future[Done]:
        # An executor cannot address one worker, so each fetches the parcel when it first needs it.
        file = Path(self._folder.name, parcel.key)
        if not file.exists():
            file.write_bytes(parcel.content)
        return self._executor.submit(errand, parcel.key, orders, file)

    def recover(self, error: Exception) -> bool:
        if not isinstance(error, BrokenExecutor):
            return False
        self._stop()
        self._executor = self._start()
        return True

    def close(self) -> None:
        self._stop()
        self._folder.cleanup()

    def _start(self) -> Executor:
        return ProcessPoolExecutor(self._jobs, initializer=_start_worker)

    def _stop(self) -> None:
        # Shutting down waits for the errands in hand, and `kill_workers` only comes in Python 3.14.
        for process in list((vars(self._executor)["_processes"] or {}).values()):
            process.kill()
        self._executor.shutdown()


def _start_worker() -> None:
    # Ctrl-C reaches every process, and is the first one's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Else the workers of a command that was killed would wait for errands for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
