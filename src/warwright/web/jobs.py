"""Long work, which a client starts, watches and may cancel."""

from __future__ import annotations

import asyncio
import json
import secrets
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any, Literal, TypeAlias

import warwright as ww
from warwright.core.errors import quoted, refuse
from warwright.web.replies import Reply, StatusError, json_reply
from warwright.web.tasks.jobs import InputVersions, PartialResult, Progress, run_job
from warwright.web.tasks.running import TaskPool
from warwright.workers.pool import Task

AT_ONCE = 2
MOST_WAITING = 8
MOST_KEPT = 20

_GRACE = 2
_NICENESS = 3
"""Enough for pages to come first, and not so much that a busy computer starves a job."""

JobState: TypeAlias = Literal["waiting", "running", "done", "cancelled", "failed"]


@dataclass(frozen=True)
class JobStatus:
    id: str
    name: str
    page: str | None
    state: JobState
    stopping: bool
    done: int
    total: int | None
    seconds: float
    seconds_left: float | None
    message: str | None
    result: ww.Battle | ww.Matrix | ww.Balance | ww.Exploits | ww.Optimised | None


@dataclass(frozen=True)
class JobList:
    jobs: list[JobStatus]


class Job:
    def __init__(self, name: str, given: dict[str, Any], report: bool, page: str | None) -> None:
        self.id = secrets.token_hex(6)
        self.name, self.given = name, given
        self.page = page
        """The address of the page that started it."""
        self.inputs: dict[str, str | None] = {}
        """The version of each thing that its result depends on."""
        self.state: JobState = "waiting"
        self.reply: Reply | None = None
        self.task = Task(run_job, (name, given, report), self._pass_to_loop, interrupt=True)
        self.under_way: asyncio.Future[None] = asyncio.Future()
        """Done when it first reports progress, by when its input has been checked."""
        self.ended: asyncio.Future[None] = asyncio.Future()
        self._result: Reply | None = None
        self._message: str | None = None
        self._done, self._total = 0, 0
        self._began = self._updated = 0.0
        self._first_progress = (0.0, 0)

    def begin(self) -> None:
        self.state, self._began = "running", monotonic()

    def _pass_to_loop(self, message: InputVersions | Progress | PartialResult) -> None:
        self.ended.get_loop().call_soon_threadsafe(self._on_message, message)

    def _on_message(self, message: InputVersions | Progress | PartialResult) -> None:
        if isinstance(message, InputVersions):
            self.inputs = message.versions
        elif isinstance(message, PartialResult):
            self._result = message.reply
        else:
            self._done, self._total, self._updated = message.done, message.total, monotonic()
            if not self.under_way.done():
                self.under_way.set_result(None)
                self._first_progress = (self._updated, message.done)

    def end(self, reply: Reply | None) -> None:
        """If the reply has no result, the job keeps the last partial one that its worker sent."""
        failed = reply is not None and reply.status != 200
        self.state = "cancelled" if self.task.cancelled.is_set() else "failed" if failed else "done"
        if reply and self.state == "failed":
            self._message = json.loads(reply.content)["message"]
        if reply and not failed and reply != json_reply(None):
            self._result = reply
        self.reply, self._updated = reply, monotonic()
        self.ended.set_result(None)

    def status(self, *, with_result: bool = True) -> JobStatus:
        result = self._result if with_result and self.ended.done() else None
        now = self._updated if self.ended.done() else monotonic()
        return JobStatus(
            id=self.id,
            name=self.name,
            page=self.page,
            state=self.state,
            stopping=self.task.cancelled.is_set() and not self.ended.done(),
            done=self._done,
            total=self._total or None,
            seconds=round(now - self._began, 1) if self._began else 0,
            seconds_left=self._seconds_left(now),
            message=self._message,
            result=json.loads(result.content) if result else None,
        )

    def _seconds_left(self, now: float) -> float | None:
        """Going by the pace since it first reported progress, which leaves out starting up."""
        since, before = self._first_progress
        if self.state != "running" or self._done <= before:
            return None
        each = (self._updated - since) / (self._done - before)
        return round(max(0.0, each * (self._total - self._done) - (now - self._updated)), 1)


class JobQueue:
    def __init__(self, folder: Path) -> None:
        self._pool = TaskPool(folder, AT_ONCE, _GRACE, _NICENESS)
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._unfinished: dict[Job, asyncio.Task[None]] = {}
        self.kept: dict[str, Job] = {}

    @property
    def would_wait(self) -> bool:
        return len(self._unfinished) >= AT_ONCE

    def start(self, name: str, given: dict[str, Any], report: bool, page: str | None) -> Job:
        if len(self._unfinished) >= AT_ONCE + MOST_WAITING:
            cause = f"{MOST_WAITING} jobs are waiting already"
            raise StatusError(429, refuse("", cause, "Cancel one, or wait for one to end."))
        job = Job(name, given, report, page)
        self.kept[job.id] = job
        self._unfinished[job] = asyncio.create_task(self._run(job))
        return job

    def find(self, wanted: str) -> Job:
        if wanted not in self.kept:
            fix = f"Only the last {MOST_KEPT} are kept, until the server stops. Run it again."
            raise StatusError(404, refuse("", f"there is no job {quoted(wanted)}", fix))
        return self.kept[wanted]

    def cancel(self, job: Job) -> None:
        job.task.cancelled.set()
        if job.state == "waiting":
            self._unfinished[job].cancel()
            self._end(job, None)

    async def close(self) -> None:
        """Jobs are asked to stop first, so that they clear up after themselves."""
        tasks = list(self._unfinished.values())
        for job in list(self._unfinished):
            self.cancel(job)
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._pool.close()

    async def _run(self, job: Job) -> None:
        async with self._turns:
            job.begin()
            self._end(job, await self._pool.run(job.task))

    def _end(self, job: Job, reply: Reply | None) -> None:
        """The jobs that ended longest ago are forgotten, to make room for this one."""
        job.end(reply)
        del self._unfinished[job]
        self.kept[job.id] = self.kept.pop(job.id)
        ended = [each for each in self.kept.values() if each not in self._unfinished]
        for old in ended[:-MOST_KEPT]:
            del self.kept[old.id]
