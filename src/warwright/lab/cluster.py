"""Workers on a Dask cluster."""

from __future__ import annotations

from concurrent.futures import Executor
from time import monotonic, sleep
from typing import Any

from warwright.core.errors import quoted, refuse

PATIENCE = 10.0
"""The seconds to wait for a scheduler to answer, or for it to have a worker."""


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            fix = 'Install it with `pip install "warwright[cluster]"`.'
            raise refuse("--cluster", "a cluster needs Dask, which is not installed", fix) from None
        self._place = f"--cluster {quoted(address)}"
        try:
            self._client: Any = Client(address, timeout=PATIENCE, set_as_default=False)
        except (OSError, ValueError, TypeError):
            fix = "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
            raise refuse(self._place, "no Dask scheduler answers there", fix) from None
        self.executor: Executor = self._client.get_executor(pure=False)

    def size(self) -> int:
        deadline = monotonic() + PATIENCE
        while not (workers := self._client.nthreads()):
            if monotonic() > deadline:
                fix = "Start some with `dask worker ADDRESS`."
                raise refuse(self._place, "the cluster has no workers", fix)
            sleep(0.2)
        return len(workers)

    def post(self, key: str, parcel: bytes) -> object:
        return self._client.submit(bytes, parcel, key=f"warwright-{key}")

    def recover(self, error: BaseException) -> bool:
        return False

    def close(self) -> None:
        self._client.close()
