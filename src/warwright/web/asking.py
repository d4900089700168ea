"""How a route has its work done. A task is a plain function, which a worker imports and calls."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fastapi import Request, Response

from warwright.web.jobs import Jobs
from warwright.web.pool import Errand, Pool
from warwright.web.replies import Reply

_WORKERS = 4
_GRACE = 1.5


class Staff:
    """All of one server's other processes."""

    def __init__(self, folder: Path) -> None:
        self.pool = Pool(folder, _WORKERS, _GRACE)
        self.jobs = Jobs(folder)
        self.heavy = asyncio.Semaphore(_WORKERS - 1)
        self.writing = asyncio.Lock()

    async def close(self) -> None:
        await asyncio.gather(self.jobs.close(), self.pool.close())


def staff_of(request: Request) -> Staff:
    staff: Staff = request.app.state.staff
    return staff


def response(reply: Reply) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{reply.download}"'}
    return Response(reply.content, reply.status, saved_as if reply.download else None, reply.media)


async def hang_up(request: Request) -> None:
    """Returns when the client stops waiting."""
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def ask(request: Request, task: Callable[..., Any], *arguments: Any) -> Response:
    """For a task that changes nothing, and so may be dropped if the client hangs up."""
    gone = asyncio.create_task(hang_up(request))
    try:
        return response(await staff_of(request).pool.run(Errand(task, arguments, gone)))
    finally:
        gone.cancel()


async def ask_heavy(request: Request, task: Callable[..., Any], *arguments: Any) -> Response:
    """For one that may take seconds. These never have every worker."""
    async with staff_of(request).heavy:
        return await ask(request, task, *arguments)


async def ask_to_write(request: Request, task: Callable[..., Any], *arguments: Any) -> Response:
    """For one that changes the folder. These take turns, and always finish."""
    async with staff_of(request).writing:
        return response(await staff_of(request).pool.run(Errand(task, arguments)))
