"""Long work, which a client starts, watches and may cancel."""

from __future__ import annotations

import asyncio
import json
import secrets
from pathlib import Path
from time import monotonic
from typing import Any

from warwright.core.errors import quoted, refuse
from warwright.web import job_tasks
from warwright.web.job_tasks import Inputs, Progress, SoFar
from warwright.web.pool import Errand, Pool
from warwright.web.replies import Reply, StatusError, fault, json_reply

AT_ONCE = 2
MOST_WAITING = 8
MOST_KEPT = 20

_GRACE = 2
_NICENESS = 3
"""Enough for pages to come first, and not so much that a busy computer starves a job."""


class Job:
    def __init__(self, name: str, given: dict[str, Any], page: str | None) -> None:
        self.id = secrets.token_hex(6)
        self.name, self.given = name, given
        self.page = page
        """The address of the page that started it."""
        self.inputs: dict[str, str | None] = {}
        """The version of each thing that its result depends on."""
        self.state = "waiting"
        self.reply: Reply | None = None
        self.unwanted: asyncio.Future[None] = asyncio.Future()
        self.under_way: asyncio.Future[None] = asyncio.Future()
        """Done at its first progress, by when its input has been checked."""
        self.ended: asyncio.Future[None] = asyncio.Future()
        self._so_far: Reply | None = None
        self._message: str | None = None
        self._done, self._total = 0, 0
        self._began = self._latest = 0.0
        self._first = (0.0, 0)

    def begin(self) -> None:
        self.state, self._began = "running", monotonic()

    def hear(self, news: Inputs | Progress | SoFar) -> None:
        if isinstance(news, Inputs):
            self.inputs = news.versions
        elif isinstance(news, SoFar):
            self._so_far = news.reply
        else:
            self._progress(*news)

    def _progress(self, done: int, total: int) -> None:
        self._done, self._total, self._latest = done, total, monotonic()
        if not self.under_way.done():
            self.under_way.set_result(None)
            self._first = (self._latest, done)

    def end(self, reply: Reply | None) -> None:
        """Without a whole result, it keeps the last part that its worker sent."""
        failed = reply is not None and reply.status != 200
        self.state = "cancelled" if self.unwanted.done() else "failed" if failed else "done"
        if reply and self.state == "failed":
            self._message = json.loads(reply.content)["message"]
        if reply and not failed and reply != json_reply(None):
            self._so_far = reply
        self.reply, self._latest = reply, monotonic()
        self.ended.set_result(None)

    def cancel(self) -> None:
        if not self.unwanted.done():
            self.unwanted.set_result(None)
        if self.state == "waiting":
            self.end(None)

    def described(self, *, whole: bool = True) -> dict[str, Any]:
        result = self._so_far if whole and self.ended.done() else None
        now = self._latest if self.ended.done() else monotonic()
        return {
            "id": self.id,
            "name": self.name,
            "page": self.page,
            "state": self.state,
            "stopping": self.unwanted.done() and not self.ended.done(),
            "done": self._done,
            "total": self._total or None,
            "seconds": round(now - self._began, 1) if self._began else 0,
            "seconds_left": self._seconds_left(now),
            "message": self._message,
            "result": json.loads(result.content) if result else None,
        }

    def _seconds_left(self, now: float) -> float | None:
        """By the pace since its first progress, as starting up is not part of that."""
        since, before = self._first
        if self.state != "running" or self._done <= before:
            return None
        each = (self._latest - since) / (self._done - before)
        return round(max(0.0, each * (self._total - self._done) - (now - self._latest)), 1)


class Jobs:
    def __init__(self, folder: Path) -> None:
        self._pool = Pool(folder, AT_ONCE, _GRACE, _NICENESS)
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._running: dict[Job, asyncio.Task[None]] = {}
        self.kept: dict[str, Job] = {}

    @property
    def would_wait(self) -> bool:
        return len(self._running) >= AT_ONCE

    def start(self, name: str, given: dict[str, Any], report: bool, page: str | None) -> Job:
        if len(self._running) >= AT_ONCE + MOST_WAITING:
            cause = f"{MOST_WAITING} jobs are waiting already"
            raise StatusError(429, refuse("", cause, "Cancel one, or wait for one to end."))
        job = Job(name, given, page)
        self.kept[job.id] = job
        errand = Errand(
            job_tasks.run, (name, given, report), job.unwanted, job.hear, interrupt=True
        )
        self._running[job] = asyncio.create_task(self._run(job, errand))
        return job

    def find(self, wanted: str) -> Job:
        if wanted not in self.kept:
            fix = f"Only the last {MOST_KEPT} are kept, until the server stops. Run it again."
            raise StatusError(404, refuse("", f"there is no job {quoted(wanted)}", fix))
        return self.kept[wanted]

    def cancel(self, job: Job) -> None:
        if job.state == "waiting":
            self._running[job].cancel()
            self._retire(job)
        job.cancel()

    async def close(self) -> None:
        """Jobs are asked to stop first, so that they clear up after themselves."""
        tasks = list(self._running.values())
        for job in list(self._running):
            self.cancel(job)
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._pool.close()

    async def _run(self, job: Job, errand: Errand) -> None:
        async with self._turns:
            job.begin()
            try:
                job.end(await self._pool.run(errand))
            except OSError as error:
                job.end(fault(f"no worker could be started: {error.strerror}"))
            self._retire(job)

    def _retire(self, job: Job) -> None:
        """The results that ended longest ago make room."""
        del self._running[job]
        self.kept[job.id] = self.kept.pop(job.id)
        ended = [each for each in self.kept.values() if each not in self._running]
        for old in ended[:-MOST_KEPT]:
            del self.kept[old.id]
