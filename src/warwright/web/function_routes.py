"""A route for each public function. The long ones are in job_routes.py."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from warwright.web import bodies, calls
from warwright.web.asking import ask, ask_heavy
from warwright.web.bodies import Body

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
    "optimise": (bodies.Optimise, "Start choosing a legal list"),
}


def _add(name: str, kind: type[Body], summary: str) -> None:
    async def route(body: Body, request: Request, report: WithReport = False) -> Response:
        asking = ask if name in QUICK else ask_heavy
        return await asking(request, calls.call, name, body.given(), report)

    route.__annotations__["body"] = kind
    reply = f"The JSON of `warwright.{name}`"
    router.post(f"/{name}", name=name, summary=summary, response_description=reply)(route)


for _name, (_kind, _summary) in (QUICK | HEAVY).items():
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


@router.post("/matrix/duel", summary="The duel behind one cell of a matrix")
async def matrix_duel(body: bodies.MatrixDuel, request: Request) -> Response:
    return await ask_heavy(request, calls.duel, "matrix", body.given())


@router.post("/balance/duel", summary="The duel behind one match-up of a fair price")
async def balance_duel(body: bodies.BalanceDuel, request: Request) -> Response:
    return await ask_heavy(request, calls.duel, "balance", body.given())
