"""The routes of the folder's house files."""

from fastapi import APIRouter, Request, Response

from warwright.web import house_files
from warwright.web.asking import ask, ask_to_write
from warwright.web.bodies import Body, Keys

router = APIRouter()


class House(Body):
    settings: Keys | None = None
    prices: Keys | None = None
    text: str | None = None
    version: str | None = None


@router.get("/house/{game}", summary="A game's settings and prices, and the folder's house file")
async def house(game: str, request: Request) -> Response:
    return await ask(request, house_files.read, game)


@router.put("/house/{game}", summary="Change some settings or prices, or the whole house file")
async def save_house(game: str, body: House, request: Request) -> Response:
    given = body.settings, body.text, body.version, body.prices
    return await ask_to_write(request, house_files.save, game, *given)
