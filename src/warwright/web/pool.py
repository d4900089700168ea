"""The server's side of its workers."""

from __future__ import annotations

import asyncio
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from warwright.web.replies import Reply, fault, json_reply
from warwright.web.worker import HEAD, packed

_START = "import sys, warwright.web.worker as worker; worker.main(*sys.argv[1:])"
_PATIENCE = 0.3
"""The seconds to wait for a busy worker. Starting another takes about as long."""


class Errand(NamedTuple):
    task: Callable[..., Any]
    arguments: Sequence[Any]
    unwanted: asyncio.Future[Any] | None = None
    """Done once nobody waits for the reply. Without it, the task always runs to its end."""
    hear: Callable[[Any], object] = lambda news: None
    """Is given whatever the task sends before its reply."""
    interrupt: bool = False
    """Whether to stop an unwanted task at once. Otherwise it may use its grace to finish."""


class Pool:
    """Up to `size` workers, started as needed. An unwanted task has `grace` seconds to end."""

    def __init__(self, folder: Path, size: int, grace: float, niceness: int = 0) -> None:
        # With -P, no file in the user's folder can be imported in place of one of ours.
        self._command = [sys.executable, "-P", "-c", _START, str(folder), str(niceness)]
        self._grace = grace
        self._places = asyncio.Semaphore(size)
        self._all: set[Process] = set()
        self._idle: asyncio.LifoQueue[Process] = asyncio.LifoQueue()

    async def run(self, errand: Errand) -> Reply:
        """The task's reply, which is null if it had to be stopped."""
        unwanted = errand.unwanted or asyncio.Future()
        async with self._places:
            if unwanted.done():
                return json_reply(None)
            worker = await self._free_worker()
            reply, is_fit = asyncio.create_task(_exchange(worker, errand)), False
            try:
                await asyncio.wait([reply, unwanted], return_when=asyncio.FIRST_COMPLETED)
                interrupted = errand.interrupt and not reply.done()
                if interrupted:
                    _tell(worker, None)
                await asyncio.wait([reply], timeout=self._grace)
                if not reply.done():
                    return json_reply(None)
                # A task that was cut short may have left a cache half filled.
                is_fit = reply.result() is not None and not interrupted
                return reply.result() or fault("a worker died, perhaps for want of memory")
            finally:
                if is_fit:
                    self._idle.put_nowait(worker)
                else:
                    reply.cancel()
                    await self._dismiss(worker)

    async def close(self) -> None:
        await asyncio.gather(*map(self._dismiss, self._all))

    async def _free_worker(self) -> Process:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                while self._all:
                    worker = await self._idle.get()
                    if worker.returncode is None:
                        return worker
                    self._all.remove(worker)
        # Each leads a group, so that the processes of a batch can be ended with it.
        worker = await asyncio.create_subprocess_exec(
            *self._command, stdin=PIPE, stdout=PIPE, process_group=0
        )
        self._all.add(worker)
        return worker

    async def _dismiss(self, worker: Process) -> None:
        self._all.discard(worker)
        assert worker.stdin
        worker.stdin.close()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(worker.pid, signal.SIGKILL)
        await worker.wait()


def _tell(worker: Process, message: object) -> None:
    assert worker.stdin
    worker.stdin.write(packed(message))


async def _exchange(worker: Process, errand: Errand) -> Reply | None:
    assert worker.stdout
    _tell(worker, (errand.task, errand.arguments))
    with suppress(asyncio.IncompleteReadError, OSError):
        while True:
            size = int.from_bytes(await worker.stdout.readexactly(HEAD))
            message = pickle.loads(await worker.stdout.readexactly(size))
            if isinstance(message, Reply):
                return message
            errand.hear(message)
    return None
