"""The tasks that call the public functions."""

from __future__ import annotations

import email
import email.policy
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

import warwright as ww
from warwright.api.armies.files import FORMATS, exported
from warwright.api.armies.lists import PricedArmy
from warwright.core.errors import quoted, refuse
from warwright.core.fields import Record
from warwright.core.names import listed, slug
from warwright.library.games import (
    all_games,
    defences,
    form_of,
    rules_of,
    sample_armies,
    scenarios_of,
)
from warwright.library.library import Library
from warwright.library.sources.any_file import army_in, catalogues_in
from warwright.web.folder import contents
from warwright.web.replies import JSON, Reply
from warwright.web.tasks.reports import result_json

_FORM = "multipart/form-data"
_MEDIA = {
    "json": JSON,
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html",
    "pdf": "application/pdf",
}


@dataclass(frozen=True)
class Uploaded(ww.Imported):
    """What `import` gives, and a record to save. A catalogue has none."""

    record: Record | None


@dataclass(frozen=True)
class GameSummary:
    id: str
    title: str
    has_flanks: bool
    scenario: str | None
    scenarios: list[str]
    armies: list[str]
    fight: Record | None
    defences: list[str]


@dataclass(frozen=True)
class GameList:
    folder: str
    players: list[str]
    games: list[GameSummary]


def call(function: Callable[..., Any], given: Record, report: bool = False) -> dict[str, Any]:
    arguments = contents.arguments(given)
    units = arguments.pop("units", ())
    return result_json(function.__name__, function(*units, **arguments), report)


def upload(body: bytes, media: str, file: str, game: str | None, report: bool) -> dict[str, Any]:
    library = contents.library(game)
    sent = _form_files(body, media) if media.lower().startswith(_FORM) else [(file, body)]
    files = [(PurePath(name.replace("\0", "")).name[-200:], content) for name, content in sent]
    army: Any
    if len(files) > 1:
        army = catalogues_in(_numbered(files), library)
    else:
        ((name, content),) = files
        stem = PurePath(name).stem or "Pasted list"
        army = army_in(content, name or "the pasted list", stem, library)
    keys = result_json("load", ww.load(army, game=army.game), report)
    record = None if army.kind == "catalogue" else PricedArmy(army, library).record()
    return {**keys, "record": record}


def _form_files(body: bytes, media: str) -> list[tuple[str, bytes]]:
    message = f"Content-Type: {media}\r\n\r\n".encode() + body
    form = email.message_from_bytes(message, policy=email.policy.HTTP)
    parts = [(part.get_filename(""), part.get_payload(decode=True)) for part in form.iter_parts()]
    files = [(name, content) for name, content in parts if isinstance(content, bytes)]
    if form.defects or not files or len(files) < len(parts):
        raise refuse("the request", "is not a whole form of files", "Send each file as one part.")
    return files


def _numbered(files: list[tuple[str, bytes]]) -> Iterable[tuple[str, bytes]]:
    """Files from two folders may have one name, and neither may hide the other."""
    seen: Counter[str] = Counter()
    for name, content in files:
        seen[name] += 1
        yield (name if seen[name] == 1 else f"{seen[name]}/{name}"), content


def priced_army(given: Record) -> PricedArmy:
    arguments = contents.arguments(given)
    library = Library(arguments["game"], arguments["designs"], arguments["catalogues"])
    return PricedArmy(arguments["army"], library, arguments["house"])


def export(given: dict[str, Any]) -> Reply:
    kind = given["format"]
    if kind not in FORMATS:
        raise refuse("", f"there is no format {quoted(kind)}", f"Ask for {listed(FORMATS, 'or')}.")
    priced = priced_army(given)
    content = exported(priced, kind)
    name = re.sub("[^a-z0-9-]", "", slug(priced.army.name))[:60].strip("-") or "army"
    return Reply(
        content.encode(errors="replace") if isinstance(content, str) else content,
        media=_MEDIA.get(kind, "text/plain"),
        download=f"{name}.{kind}",
    )


def games() -> GameList:
    from warwright.tabletop.ai.players import PLAYERS

    each = (
        GameSummary(
            id=game.id,
            title=game.title,
            has_flanks=rules_of(game.id).has_flanks,
            scenario=game.scenario or None,
            scenarios=[scenario["name"] for scenario in scenarios_of(game.id)],
            armies=[a["name"] for a in sample_armies().values() if a["game"] == game.id],
            fight=form_of(game.id).get("fight"),
            defences=[design.name for design in defences(game.id)],
        )
        for game in all_games().values()
    )
    return GameList(Path.cwd().name, list(PLAYERS), list(each))
