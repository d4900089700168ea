"""Workers on a Dask cluster."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from time import monotonic, sleep
from typing import Any

from warwright.core.errors import InputError, quoted, refuse, warn
from warwright.core.names import listed
from warwright.workers.chunks import ChunkResult, MissingInputError, SharedInput, receive, run_chunk
from warwright.workers.fingerprints import release, versions

PATIENCE = 10.0
"""The seconds to wait for a scheduler to answer, or for it to have a worker."""

_SLOW_START = 6
"""A worker gets so many times that to answer, as it may have to load Warwright first."""
_LOGS = ("distributed", "distributed.client")


class ClusterExecutor:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            fix = 'Run pip install ".[cluster]" in Warwright\'s folder.'
            raise refuse("--cluster", "a cluster needs Dask, which is not installed", fix) from None
        self._dask: Any = distributed
        self._place = f"--cluster {quoted(address)}"
        self._delivered = ""
        self._compared = False
        try:
            # Dask would print a table. `_compare_versions` says the same in a line.
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Mismatched versions")
                self._client = self._dask.Client(address, timeout=PATIENCE, set_as_default=False)
        except (OSError, ValueError, TypeError, AssertionError):
            fix = "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
            raise refuse(self._place, "no Dask scheduler answers there", fix) from None
        self._executor = self._client.get_executor(pure=False)
        # Dask logs a traceback for each failure. We recover from it, or give one message.
        self._levels = {log: log.level for log in map(logging.getLogger, _LOGS)}
        for log in self._levels:
            log.setLevel(logging.CRITICAL + 1)

    def size(self) -> int:
        deadline = monotonic() + PATIENCE
        with self._refusing_if_lost():
            # Dask's own timeout covers only the first connection, so each question has one too.
            while not (workers := self._client.nthreads(callback_timeout=PATIENCE)):
                if monotonic() > deadline:
                    fix = "Start some with `dask worker ADDRESS`."
                    raise refuse(self._place, "the cluster has no workers", fix)
                sleep(0.2)
        return len(workers)

    def send(self, shared_input: SharedInput, chunk: bytes) -> Future[ChunkResult]:
        with self._refusing_if_lost():
            if shared_input.key != self._delivered:
                self._deliver(shared_input)
            future: Future[ChunkResult] = self._executor.submit(run_chunk, shared_input.key, chunk)
            return future

    def recover(self, error: Exception) -> bool:
        """Dask itself gives a dead worker's chunks to others, until one has killed several."""
        if isinstance(error, CancelledError):
            raise self._lost() from None
        self._delivered = ""
        return isinstance(error, MissingInputError | self._dask.KilledWorker)

    def close(self) -> None:
        try:
            # With its scheduler gone, Dask may trip over one of its own timeouts as it closes.
            with suppress(OSError, RuntimeError):
                self._client.close(timeout=PATIENCE / 10)
        finally:
            for log, level in self._levels.items():
                log.setLevel(level)

    def _deliver(self, shared_input: SharedInput) -> None:
        """Send the input only to workers of this release, so that no other can run a task."""
        fix = f"Install {release()} on every computer of the cluster, and start it again."
        try:
            self._client.run_on_scheduler(release, callback_timeout=_SLOW_START * PATIENCE)
        except ImportError:
            raise refuse(self._place, "the scheduler has no Warwright", fix) from None
        ready = []
        for worker, theirs in self._on_workers(release, on_error="return").items():
            if theirs == release():
                ready.append(worker)
            elif not isinstance(theirs, OSError):  # One that has just died does not answer.
                has = f"Warwright {theirs}" if isinstance(theirs, str) else "no Warwright"
                raise refuse(self._place, f"the worker at {worker} has {has}", fix)
        if not self._compared:
            self._compare_versions()
        self._on_workers(receive, shared_input, workers=ready, on_error="ignore")
        self._delivered = shared_input.key

    def _compare_versions(self) -> None:
        ours, self._compared = versions(), True
        others = self._on_workers(versions, on_error="ignore").values()
        differences = {
            f"{name} {theirs[name]} (here {version})"
            for theirs in others
            for name, version in ours.items()
            if theirs[name] != version
        }
        if differences:
            warn(
                f"Some of the cluster's workers have {listed(sorted(differences))}, so the results "
                "may differ from this computer's. Install the same versions on every computer."
            )

    def _on_workers(self, *call: object, **how: object) -> dict[str, Any]:
        try:
            return dict(self._client.run(*call, callback_timeout=_SLOW_START * PATIENCE, **how))
        except TimeoutError:
            self.size()  # It may be the scheduler that is silent.
            raise refuse(
                self._place, "a worker does not answer", "Stop it, and try again."
            ) from None

    @contextmanager
    def _refusing_if_lost(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, OSError) or self._client.status != "running":
                raise self._lost() from None
            raise

    def _lost(self) -> InputError:
        fix = "Start it again. With --checkpoint, a run resumes where it stopped."
        return refuse(self._place, "the scheduler has stopped answering", fix)
