"""Workers on this computer."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import loky  # type: ignore[import-untyped]
import psutil  # type: ignore[import-untyped]

from warwright.workers.tasks import ChunkResult, SharedInput, run_chunk

_MOST_ON_WINDOWS = 60
"""Windows waits on at most 63 things at once, and the executor needs three for itself."""


class Processes:
    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._executor = self._start()
        self._folder = TemporaryDirectory(prefix="warwright-", ignore_cleanup_errors=True)

    def size(self) -> int:
        return self._jobs

    def send(self, shared_input: SharedInput, chunk: bytes) -> Future[ChunkResult]:
        # An executor cannot address one worker, so each fetches the parcel when it first needs it.
        file = Path(self._folder.name, shared_input.key)
        if not file.exists():
            file.write_bytes(shared_input.content)
        future: Future[ChunkResult] = self._executor.submit(
            run_chunk, shared_input.key, chunk, file
        )
        return future

    def recover(self, error: Exception) -> bool:
        if not isinstance(error, BrokenExecutor):
            return False
        self._stop()
        self._executor = self._start()
        return True

    def close(self) -> None:
        self._stop()
        self._folder.cleanup()

    def _start(self) -> Any:
        """Where Python would not fork, its own workers would each run the user's script again."""
        chosen = multiprocessing.get_start_method(allow_none=True)
        forks = (chosen or multiprocessing.get_all_start_methods()[0]) == "fork"
        return loky.ProcessPoolExecutor(
            self._jobs,
            context=multiprocessing.get_context("fork") if forks else None,
            initializer=_start_worker,
            initargs=(os.getpid(),),
            # So that no file in the current folder is imported in place of a library.
            env={"PYTHONSAFEPATH": "1"},
        )

    def _stop(self) -> None:
        self._executor.shutdown(kill_workers=True)


def _start_worker(parent: int) -> None:
    # Ctrl-C reaches every process, and is the first one's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with, args=[parent], daemon=True).start()


def _end_with(parent: int) -> None:
    """Else the workers of a command that was killed would wait for errands for ever."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)
