"""The routes that start, follow and stop long work, and those that go with a batch of battles."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

import warwright as ww
from warwright.views.as_json import to_json
from warwright.web.jobs import Job, JobList
from warwright.web.replies import json_reply
from warwright.web.routes.bodies import Body, Source, body_for
from warwright.web.routes.dispatch import disconnection, response, run, run_heavy, workers_of
from warwright.web.routes.functions import WithReport
from warwright.web.tasks import battles as battle_tasks
from warwright.web.tasks import jobs as job_tasks

router = APIRouter()

Page = Annotated[
    str | None, Field(pattern="^#/", description="The workbench's page that shows this job.")
]
ArmyRequest: Any = body_for(ww.check, title="BattleArmy", without=["limit"])
GameRequest: Any = body_for(
    ww.battle, title="BattleGame", without=["games"], seed=(int, ...), number=(int, ...)
)

_SECONDS_TO_START = 10


def _status(job: Job, code: int = 200) -> Response:
    return response(json_reply(vars(job.status()), code))


async def _start(request: Request, name: str, given: dict[str, Any], report: bool) -> Response:
    """Answer only once the input has been checked, so that bad input is refused as elsewhere."""
    jobs, page = workers_of(request).jobs, given.pop("page")
    if queued := jobs.would_wait:
        checked = await run_heavy(request, job_tasks.check, name, given)
        if checked.status_code != 200 or await request.is_disconnected():
            return checked
    job = jobs.start(name, given, report, page)
    if not queued:
        disconnected = asyncio.create_task(disconnection(request))
        events = [job.under_way, job.ended, disconnected]
        await asyncio.wait(events, timeout=_SECONDS_TO_START, return_when=asyncio.FIRST_COMPLETED)
        # A page finds its job again, but any other client would never learn the id.
        if disconnected.done() and not page:
            jobs.cancel(job)
        disconnected.cancel()
    if job.reply and job.state == "failed" and not job.under_way.done():
        jobs.kept.pop(job.id, None)
        return response(job.reply)
    return _status(job, 202)


def _add(function: Callable[..., Any], summary: str, **overrides: Any) -> None:
    name = function.__name__

    async def route(body: Body, request: Request, report: WithReport = False) -> Response:
        return await _start(request, name, body.model_dump(), report)

    route.__annotations__["body"] = body_for(function, page=(Page, None), **overrides)
    router.post(
        f"/{name}", name=name, summary=summary, status_code=202, response_description="A job"
    )(route)


_add(ww.battle, "Start a batch of battles")
_add(ww.matrix, "Start every unit's duels with every other", units=(list[Source], []))
_add(ww.balance, "Start finding fair prices")
_add(ww.exploits, "Start a search for mispriced designs")
_add(ww.optimise, "Start choosing a legal list")


@router.post("/battle/army", summary="How much of an army a battle would play")
async def battle_army(body: ArmyRequest, request: Request) -> Response:
    return await run(request, battle_tasks.readiness, body.model_dump())


@router.post("/battle/game", summary="The event log of any one game of a batch")
async def one_game(body: GameRequest, request: Request, report: WithReport = False) -> Response:
    return await run_heavy(request, battle_tasks.one_game, body.model_dump(), report)


@router.get("/jobs", summary="The jobs, without their results")
async def jobs(request: Request) -> Response:
    kept = workers_of(request).jobs.kept.values()
    return response(json_reply(to_json(JobList([job.status(with_result=False) for job in kept]))))


@router.get("/jobs/{id}", summary="A job's progress, or its result")
async def job(id: str, request: Request) -> Response:
    return _status(workers_of(request).jobs.find(id))


@router.get("/jobs/{id}/changes", summary="Which of a job's inputs have changed since it began")
async def changes(id: str, request: Request) -> Response:
    job = workers_of(request).jobs.find(id)
    return await run(request, job_tasks.changes, job.name, job.given, job.inputs)


@router.post("/jobs/{id}/cancel", summary="Stop a job, and get as much as it has done")
async def cancel(id: str, request: Request) -> Response:
    job = workers_of(request).jobs.find(id)
    workers_of(request).jobs.cancel(job)
    await asyncio.wait([job.ended])
    return _status(job)
