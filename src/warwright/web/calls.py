"""The tasks that call the public functions."""

from __future__ import annotations

import re
from pathlib import Path, PurePath
from typing import Any

import warwright as ww
from warwright.api.armies.files import FORMATS, exported
from warwright.api.armies.lists import PricedArmy, army_of
from warwright.core.errors import quoted, refuse
from warwright.core.names import listed, slug
from warwright.library.armies import army_in
from warwright.library.army_files import army_record
from warwright.library.games import (
    all_games,
    defences,
    form_of,
    rules_of,
    sample_armies,
    scenarios_of,
)
from warwright.library.resolve import Library
from warwright.web import folder
from warwright.web.replies import JSON, Reply
from warwright.web.reports import told

_MEDIA = {
    "json": JSON,
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html",
    "pdf": "application/pdf",
}


def call(name: str, given: dict[str, Any], report: bool) -> dict[str, Any]:
    arguments = folder.arguments(given)
    several = arguments.pop("units", ())
    return told(name, getattr(ww, name)(*several, **arguments), report)


def duel(name: str, given: dict[str, Any]) -> dict[str, Any]:
    from warwright.api.lab.duels import balance_duel, matrix_duel

    arguments = folder.arguments(given)
    find = matrix_duel if name == "matrix" else balance_duel
    return told(name, find(*arguments.pop("units"), **arguments), with_report=False)


def upload(content: bytes, file: str, game: str | None, report: bool) -> dict[str, Any]:
    library = folder.library(game)
    name = PurePath(file.replace("\0", "")).name[-200:]
    army: Any = army_in(
        content, name or "the pasted list", PurePath(name).stem or "Pasted list", library
    )
    keys = told("load", ww.load(army, game=army.game), report)
    return {**keys, "record": None if army.kind == "catalogue" else army_record(army, library)}


def export(given: dict[str, Any]) -> Reply:
    kind = given["format"]
    if kind not in FORMATS:
        raise refuse("", f"there is no format {quoted(kind)}", f"Ask for {listed(FORMATS, 'or')}.")
    arguments = folder.arguments(given)
    library = Library(arguments["game"], arguments["designs"], arguments["catalogues"])
    priced = PricedArmy(army_of(arguments["army"], library), library, arguments["house"])
    content = exported(priced, kind, library)
    name = re.sub("[^a-z0-9-]", "", slug(priced.army.name))[:60].strip("-") or "army"
    return Reply(
        content.encode(errors="replace") if isinstance(content, str) else content,
        media=_MEDIA.get(kind, "text/plain"),
        download=f"{name}.{kind}",
    )


def games() -> dict[str, Any]:
    from warwright.tabletop.ai.players import PLAYERS

    each = (
        {
            "id": game.id,
            "title": game.title,
            "has_flanks": rules_of(game.id).has_flanks,
            "scenario": game.scenario or None,
            "scenarios": [scenario["name"] for scenario in scenarios_of(game.id)],
            "armies": [a["name"] for a in sample_armies().values() if a["game"] == game.id],
            "fight": form_of(game.id).get("fight"),
            "defences": [design.name for design in defences(game.id)],
        }
        for game in all_games().values()
    )
    return {"folder": Path.cwd().name, "players": list(PLAYERS), "games": list(each)}
