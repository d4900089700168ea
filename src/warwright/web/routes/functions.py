"""A route for each public function that is quick enough to wait for. The others start jobs."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

import warwright as ww
from warwright.api.lab import duels
from warwright.web.routes.bodies import Body, Source, body_for
from warwright.web.routes.dispatch import run, run_heavy, run_write
from warwright.web.tasks import functions as tasks

router = APIRouter()

WithReport = Annotated[bool, Query(description="Add `report`: the result in words and tables.")]

ExportRequest: Any = body_for(ww.export, format=(str, ...))
MatrixDuelRequest: Any = body_for(duels.matrix_duel, units=(list[Source], []))
BalanceDuelRequest: Any = body_for(duels.balance_duel)


def _add(function: Callable[..., Any], summary: str, *, heavy: bool = False) -> None:
    async def route(body: Body, request: Request, report: WithReport = False) -> Response:
        dispatch = run_heavy if heavy else run
        return await dispatch(request, tasks.call, function, body.model_dump(), report)

    route.__annotations__["body"] = body_for(function)
    name = function.__name__
    reply = f"The JSON of `warwright.{name}`"
    router.post(f"/{name}", name=name, summary=summary, response_description=reply)(route)


_add(ww.units, "List the units in the folder and the library")
_add(ww.show, "A unit's card, and its design as a file")
_add(ww.cost, "Price units line by line")
_add(ww.chance, "The chance of a charge, a spell or a morale test")
_add(ww.rules, "A game's rules, and their authority")
_add(ww.check, "Whether a list is legal")
_add(ww.odds, "What one round of attacks does", heavy=True)
_add(ww.fight, "The exact odds of a fight", heavy=True)
_add(ww.load, "Read a list, a catalogue or a sheet that is in the folder", heavy=True)
_add(ww.replay, "Open a battle's log that is in the folder", heavy=True)


@router.get("/games", summary="The games, with their scenarios and sample armies")
async def games(request: Request) -> Response:
    return await run(request, tasks.games)


@router.post("/export", summary="An army to download", response_class=Response)
async def export(body: ExportRequest, request: Request) -> Response:
    return await run_heavy(request, tasks.export, body.model_dump())


@router.post(
    "/upload",
    summary="Read a list or a sheet that is sent as the body, or catalogues, which may be a form",
    openapi_extra={"requestBody": {"required": True, "content": {"*/*": {}}}},
)
async def upload(
    request: Request, name: str = "", game: str | None = None, report: WithReport = False
) -> Response:
    body, media = await request.body(), request.headers.get("content-type", "")
    return await run_heavy(request, tasks.upload, body, media, name, game, report)


@router.get("/catalogues", summary="The catalogues that are kept in the folder")
async def catalogues(request: Request) -> Response:
    return await run(request, ww.catalogues)


@router.delete("/catalogues/{name:path}", summary="Remove a catalogue. `load` brings it back")
async def remove_catalogue(name: str, request: Request) -> Response:
    return await run_write(request, ww.remove_catalogue, name)


@router.post("/matrix/duel", summary="The duel behind one cell of a matrix")
async def matrix_duel(body: MatrixDuelRequest, request: Request) -> Response:
    return await run_heavy(request, tasks.call, duels.matrix_duel, body.model_dump())


@router.post("/balance/duel", summary="The duel behind one match-up of a fair price")
async def balance_duel(body: BalanceDuelRequest, request: Request) -> Response:
    return await run_heavy(request, tasks.call, duels.balance_duel, body.model_dump())
