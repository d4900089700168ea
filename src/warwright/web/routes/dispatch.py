"""How a route has its task run by a worker, and answers with the reply."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fastapi import Request, Response

from warwright.web.jobs import JobQueue
from warwright.web.replies import Reply
from warwright.web.tasks.running import TaskPool
from warwright.workers.pool import Task

_WORKERS = 4
_GRACE = 1.5


class Workers:
    """All of one server's other processes."""

    def __init__(self, folder: Path) -> None:
        self.pool = TaskPool(folder, _WORKERS, _GRACE)
        self.jobs = JobQueue(folder)
        self.heavy = asyncio.Semaphore(_WORKERS - 1)
        self.writing = asyncio.Lock()

    async def close(self) -> None:
        await asyncio.gather(self.jobs.close(), self.pool.close())


def workers_of(request: Request) -> Workers:
    workers: Workers = request.app.state.workers
    return workers


def response(reply: Reply) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{reply.download}"'}
    return Response(reply.content, reply.status, saved_as if reply.download else None, reply.media)


async def disconnection(request: Request) -> None:
    """Returns when the client stops waiting."""
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def run(request: Request, function: Callable[..., Any], *arguments: Any) -> Response:
    """For a task that changes nothing, and so may be dropped if the client disconnects."""
    task = Task(function, arguments)
    disconnected = asyncio.create_task(disconnection(request))
    disconnected.add_done_callback(lambda _: task.cancelled.set())
    try:
        return response(await workers_of(request).pool.run(task))
    finally:
        disconnected.cancel()


async def run_heavy(request: Request, function: Callable[..., Any], *arguments: Any) -> Response:
    """For a task that may take seconds. One worker is always left free for the others."""
    async with workers_of(request).heavy:
        return await run(request, function, *arguments)


async def run_write(request: Request, function: Callable[..., Any], *arguments: Any) -> Response:
    """For a task that changes the folder. These take turns, and always finish."""
    async with workers_of(request).writing:
        return response(await workers_of(request).pool.run(Task(function, arguments)))
