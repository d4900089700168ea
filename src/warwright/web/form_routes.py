"""The routes behind the pages' forms. They serve these pages alone, and are no part of the API."""

from __future__ import annotations

from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from warwright.web import form_calls, storage
from warwright.web.asking import ask
from warwright.web.bodies import Body, Keys, Source

router = APIRouter(include_in_schema=False)


class Start(Body):
    game: str
    like: str | None = None
    blank: bool = False


class Edit(Body):
    path: list[str | int]
    value: Any = None


class Design(Body):
    design: Keys
    edits: list[Edit] = Field(default_factory=list)
    aside: dict[str, Any] = Field(default_factory=dict)


class Suggestions(Body):
    design: Keys
    path: list[str | int]


class Army(Body):
    army: Keys
    edits: list[Edit] = Field(default_factory=list)


class Entry(Body):
    army: Keys
    unit: str


class Enlist(Entry):
    design: Keys | None = None


class Follow(Body):
    army: Keys
    name: str
    file: str


class Link(Body):
    record: Keys
    folder: str
    designs: list[Keys]


class Options(Body):
    unit: str
    game: str | None = None
    designs: list[Source] = Field(default_factory=list)
    purpose: Literal["fight", "shooting", "army"] = "fight"


@router.post("/options")
async def options(body: Options, request: Request) -> Response:
    return await ask(request, form_calls.options, body.given())


@router.post("/design/start")
async def start_design(body: Start, request: Request) -> Response:
    return await ask(request, form_calls.start_design, body.given())


@router.post("/design")
async def design(body: Design, request: Request) -> Response:
    return await ask(request, form_calls.design, body.given())


@router.post("/design/suggestions")
async def suggestions(body: Suggestions, request: Request) -> Response:
    return await ask(request, form_calls.suggestions, body.given())


@router.post("/army/start")
async def start_army(body: Start, request: Request) -> Response:
    return await ask(request, form_calls.start_army, body.given())


@router.post("/army")
async def army(body: Army, request: Request) -> Response:
    return await ask(request, form_calls.army, body.given())


@router.post("/army/options")
async def entry_options(body: Entry, request: Request) -> Response:
    return await ask(request, form_calls.entry_options, body.given())


@router.post("/army/enlist")
async def enlist(body: Enlist, request: Request) -> Response:
    return await ask(request, form_calls.enlist, body.given())


@router.post("/army/follow")
async def follow(body: Follow, request: Request) -> Response:
    return await ask(request, form_calls.follow, body.given())


@router.post("/link")
async def receive(body: Link, request: Request) -> Response:
    return await ask(request, form_calls.receive, body.given())


@router.get("/files/{file}")
async def saved_file(file: str, request: Request) -> Response:
    return await ask(request, form_calls.saved_file, file)


@router.get("/files/{file}/users")
async def users(file: str, request: Request) -> Response:
    return await ask(request, storage.users, file)
