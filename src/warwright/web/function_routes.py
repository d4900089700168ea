"""A route for each public function. A long one starts a job."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from warwright.web import bodies, calls
from warwright.web.asking import ask, ask_heavy, hang_up, response, staff_of
from warwright.web.bodies import Body
from warwright.web.replies import json_reply

router = APIRouter()

WithReport = Annotated[bool, Query(description="Add `report`: the result in words and tables.")]

QUICK: dict[str, tuple[type[Body], str]] = {
    "units": (bodies.Units, "List the units in the folder and the library"),
    "show": (bodies.Show, "A unit's card, and its design as a file"),
    "cost": (bodies.Cost, "Price units line by line"),
    "chance": (bodies.Chance, "The chance of a charge, a spell or a morale test"),
    "rules": (bodies.Rules, "A game's rules, and their authority"),
    "check": (bodies.Check, "Whether a list is legal"),
}
HEAVY: dict[str, tuple[type[Body], str]] = {
    "odds": (bodies.Odds, "What one round of attacks does"),
    "fight": (bodies.Fight, "The exact odds of a fight"),
    "load": (bodies.Load, "Read a list, a catalogue or a sheet that is in the folder"),
    "replay": (bodies.Replay, "Open a battle's log that is in the folder"),
}
LONG: dict[str, tuple[type[Body], str]] = {
    "battle": (bodies.Battle, "Start a batch of battles"),
    "matrix": (bodies.Matrix, "Start every unit's duels with every other"),
    "balance": (bodies.Balance, "Start finding fair prices"),
    "exploits": (bodies.Exploits, "Start a search for mispriced designs"),
    "optimise": (bodies.Optimise, "Start finding the best legal list"),
}

_SECONDS_TO_START = 10


async def _start(request: Request, name: str, body: Body, report: bool) -> Response:
    """It answers once the job is under way, so that bad input is refused as it is elsewhere."""
    jobs = staff_of(request).jobs
    queued = jobs.would_wait
    job = jobs.start(name, calls.call_long, (name, body.given(), report))
    if not queued:
        gone = asyncio.create_task(hang_up(request))
        signs = [job.under_way, job.ended, gone]
        await asyncio.wait(signs, timeout=_SECONDS_TO_START, return_when=asyncio.FIRST_COMPLETED)
        if gone.done():
            jobs.cancel(job)
        gone.cancel()
    if job.reply and job.state == "failed":
        jobs.kept.pop(job.id, None)
        return response(job.reply)
    return response(json_reply(job.described(), 202))


def _add(name: str, kind: type[Body], summary: str) -> None:
    async def route(body: Body, request: Request, report: WithReport = False) -> Response:
        if name in LONG:
            return await _start(request, name, body, report)
        asking = ask if name in QUICK else ask_heavy
        return await asking(request, calls.call, name, body.given(), report)

    route.__annotations__["body"] = kind
    reply = "A job" if name in LONG else f"The JSON of `warwright.{name}`"
    status = 202 if name in LONG else 200
    router.post(
        f"/{name}", name=name, summary=summary, status_code=status, response_description=reply
    )(route)


for _name, (_kind, _summary) in (QUICK | HEAVY | LONG).items():
    _add(_name, _kind, _summary)


@router.get("/games", summary="The games, with their scenarios and sample armies")
async def games(request: Request) -> Response:
    return await ask(request, calls.games)


@router.post("/export", summary="An army to download", response_class=Response)
async def export(body: bodies.Export, request: Request) -> Response:
    return await ask_heavy(request, calls.export, body.given())


@router.post(
    "/upload",
    summary="Read a list, a catalogue or a sheet that is sent as the body",
    openapi_extra={"requestBody": {"required": True, "content": {"*/*": {}}}},
)
async def upload(
    request: Request, name: str = "", game: str | None = None, report: WithReport = False
) -> Response:
    return await ask_heavy(request, calls.upload, await request.body(), name, game, report)


@router.post("/battle/game", summary="The event log of any one game of a batch")
async def one_game(body: bodies.Game, request: Request, report: WithReport = False) -> Response:
    return await ask_heavy(request, calls.one_game, body.given(), report)


@router.get("/jobs", summary="The jobs, without their results")
async def jobs(request: Request) -> Response:
    kept = staff_of(request).jobs.kept.values()
    return response(json_reply({"jobs": [job.described(whole=False) for job in kept]}))


@router.get("/jobs/{id}", summary="A job's progress, or its result")
async def job(id: str, request: Request) -> Response:
    return response(json_reply(staff_of(request).jobs.find(id).described()))


@router.post("/jobs/{id}/cancel", summary="Stop a job, and get as much as it has done")
async def cancel(id: str, request: Request) -> Response:
    job = staff_of(request).jobs.find(id)
    staff_of(request).jobs.cancel(job)
    await asyncio.wait([job.ended])
    return response(json_reply(job.described()))
