"""The routes that start, follow and stop long work, and those that go with a batch of battles."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field, create_model

from warwright.web import battle_tasks, bodies, job_tasks
from warwright.web.asking import ask, ask_heavy, hang_up, response, staff_of
from warwright.web.bodies import Body
from warwright.web.function_routes import LONG, WithReport
from warwright.web.replies import json_reply

router = APIRouter()

Page = Annotated[
    str | None, Field(pattern="^#/", description="The workbench's page that shows this job.")
]

_SECONDS_TO_START = 10


class BattleArmy(bodies.Ruled):
    army: bodies.Source


class Game(bodies.Game):
    partial: bool = False


async def _start(request: Request, name: str, given: dict[str, Any], report: bool) -> Response:
    """It answers once the input has been checked, so that it is refused as it is elsewhere."""
    jobs, page = staff_of(request).jobs, given.pop("page")
    if queued := jobs.would_wait:
        checked = await ask_heavy(request, job_tasks.check, name, given)
        if checked.status_code != 200 or await request.is_disconnected():
            return checked
    job = jobs.start(name, given, report, page)
    if not queued:
        gone = asyncio.create_task(hang_up(request))
        signs = [job.under_way, job.ended, gone]
        await asyncio.wait(signs, timeout=_SECONDS_TO_START, return_when=asyncio.FIRST_COMPLETED)
        # A page finds its job again, but any other client would never learn the id.
        if gone.done() and not page:
            jobs.cancel(job)
        gone.cancel()
    if job.reply and job.state == "failed" and not job.under_way.done():
        jobs.kept.pop(job.id, None)
        return response(job.reply)
    return response(json_reply(job.described(), 202))


def _add(name: str, kind: type[Body], summary: str) -> None:
    async def route(body: Body, request: Request, report: WithReport = False) -> Response:
        return await _start(request, name, body.given(), report)

    route.__annotations__["body"] = create_model(kind.__name__, __base__=kind, page=(Page, None))
    router.post(
        f"/{name}", name=name, summary=summary, status_code=202, response_description="A job"
    )(route)


for _name, (_kind, _summary) in LONG.items():
    _add(_name, _kind, _summary)


@router.post("/battle/army", summary="How much of an army a battle would play")
async def battle_army(body: BattleArmy, request: Request) -> Response:
    return await ask(request, battle_tasks.readiness, body.given())


@router.post("/battle/game", summary="The event log of any one game of a batch")
async def one_game(body: Game, request: Request, report: WithReport = False) -> Response:
    return await ask_heavy(request, battle_tasks.one_game, body.given(), report)


@router.get("/jobs", summary="The jobs, without their results")
async def jobs(request: Request) -> Response:
    kept = staff_of(request).jobs.kept.values()
    return response(json_reply({"jobs": [job.described(whole=False) for job in kept]}))


@router.get("/jobs/{id}", summary="A job's progress, or its result")
async def job(id: str, request: Request) -> Response:
    return response(json_reply(staff_of(request).jobs.find(id).described()))


@router.get("/jobs/{id}/changes", summary="Which of a job's inputs have changed since it began")
async def changes(id: str, request: Request) -> Response:
    job = staff_of(request).jobs.find(id)
    return await ask(request, job_tasks.changes, job.name, job.given, job.inputs)


@router.post("/jobs/{id}/cancel", summary="Stop a job, and get as much as it has done")
async def cancel(id: str, request: Request) -> Response:
    job = staff_of(request).jobs.find(id)
    staff_of(request).jobs.cancel(job)
    await asyncio.wait([job.ended])
    return response(json_reply(job.described()))
