"""A batch's workers on this computer."""

from __future__ import annotations

import sys
from concurrent.futures import Future
from pathlib import Path
from tempfile import TemporaryDirectory

from warwright.workers.chunks import ChunkResult, SharedInput, run_chunk
from warwright.workers.pool import Pool, Task, WorkerDiedError

_MOST_ON_WINDOWS = 60
"""About where Python's own pools stop on Windows. More have not been tried there."""


class LocalExecutor:
    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._pool = Pool(self._jobs)
        self._pool.start_all()
        self._folder = TemporaryDirectory(prefix="warwright-", ignore_cleanup_errors=True)

    def size(self) -> int:
        return self._jobs

    def send(self, shared_input: SharedInput, chunk: bytes) -> Future[ChunkResult]:
        # Any worker may get the chunk, so each reads the shared input when it first needs it.
        file = Path(self._folder.name, shared_input.key)
        if not file.exists():
            file.write_bytes(shared_input.content)
        return self._pool.submit(Task(run_chunk, (shared_input.key, chunk, file)))

    def recover(self, error: Exception) -> bool:
        """The pool replaces a dead worker by itself."""
        return isinstance(error, WorkerDiedError)

    def close(self) -> None:
        self._pool.close()
        self._folder.cleanup()
