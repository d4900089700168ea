"""Catalogues as designs, and reading those that are kept between commands."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from warwright.core.armies.imported import Catalogue, Entry
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError, quoted, refuse
from warwright.core.fields import Fields
from warwright.core.names import listed
from warwright.core.pricing.prices import MOST_POINTS
from warwright.core.units.designs import Design, Unit
from warwright.formats import own
from warwright.formats.files import files_in, is_folder
from warwright.library.games import all_games, book_of, game_of_system, lists_of
from warwright.library.shelf import design_from, game_of
from warwright.protocol import Origin

HOME = "WARWRIGHT_HOME"


def converted(entry: Entry, origin: Origin, game: str, place: str, source: str) -> Design | None:
    """An entry's design, or None if it is no unit. It raises InputError if it cannot fight."""
    record = lists_of(game).design(entry, origin, book_of(game))
    if record is None:
        return None
    # A game may add to the source, to say how it converted the entry.
    told = "; ".join(filter(None, (source, record.get("source"))))
    keys = {"name": entry.name, "faction": origin.faction, **record, "source": told}
    return design_from(keys, place, game)


def from_catalogues(catalogues: Sequence[Catalogue], place: str, game: str | None) -> Army:
    if not catalogues:
        raise refuse(
            place, "offers no units", "Import an army's catalogue, with this file beside it."
        )
    games = {_game_of(catalogue, game) for catalogue in catalogues}
    if len(games) > 1:
        raise refuse(
            place, f"holds catalogues of {listed(sorted(games))}", "Import one game at a time."
        )
    (game,) = games
    picks: list[Pick] = []
    known: dict[int, Pick | None] = {}
    for catalogue in catalogues:
        for entry in catalogue.entries:
            # An ally that several catalogues offer is converted once, for the first.
            if id(entry) not in known:
                known[id(entry)] = _pick(entry, catalogue, game)
                picks += filter(None, [known[id(entry)]])
    warnings = tuple(dict.fromkeys(w for catalogue in catalogues for w in catalogue.warnings))
    name = catalogues[0].name if len(catalogues) == 1 else f"{len(catalogues)} catalogues"
    layout = f"BattleScribe catalogue for {catalogues[0].system}"
    faction = name if len(catalogues) == 1 else ""
    return Army(game, name, place, tuple(picks), "catalogue", layout, faction, warnings=warnings)


def _game_of(catalogue: Catalogue, game: str | None) -> str:
    known = game_of_system(catalogue.system)
    if known or game:
        return known.id if known else str(game)
    if not catalogue.system:
        fix = "Put its game system file (.gst) in the same folder, or add --game."
        raise refuse(catalogue.place, "does not tell which game it is for", fix)
    titles = listed([each.title for each in all_games().values()])
    fix = f"Warwright plays {titles}: if it is one of those, add --game."
    raise refuse(catalogue.place, f"is for {quoted(catalogue.system)}", fix)


def _pick(entry: Entry, catalogue: Catalogue, game: str) -> Pick | None:
    place = f"{catalogue.name}#{entry.name}"
    source = f"community catalogue {catalogue.name}, revision {catalogue.revision}"
    try:
        design = converted(
            entry, Origin(catalogue.name, catalogue.system, False), game, place, source
        )
    except InputError as error:
        models, points = lists_of(game).size_and_price(entry) or (None, None)
        why = f"{entry.name} cannot fight: {error}"
        return Pick(entry.name, place, why=why, models=models, points=points)
    return Pick(design.name, place, Unit(design, design.name)) if design else None


def folder() -> Path:
    """Where imported catalogues are kept."""
    from platformdirs import user_data_path

    return Path(os.environ.get(HOME) or user_data_path("warwright", appauthor=False)) / "catalogues"


def kept() -> list[Army]:
    paths = files_in(folder(), (".json",)) if is_folder(folder()) else []
    return list(map(read_kept, paths))


def read_kept(path: Path) -> Army:
    try:
        fields = Fields(own.read(path), str(path))
        game, faction = game_of(fields, None), fields.text("faction")
        designs = [design_from(table.record, str(path), game) for table in fields.tables("designs")]
        picks = [
            Pick(d.name, at, Unit(replace(d, place=at), d.name))
            for d in designs
            if (at := f"{faction}#{d.name}")
        ]
        picks += [
            Pick(
                table.text("name"),
                f"{faction}#{table.text('name')}",
                why=table.text("why"),
                models=table.whole("models", 0, 10**6, None),
                points=table.number("points", -MOST_POINTS, MOST_POINTS, None),
            )
            for table in fields.tables("unusable")
        ]
    except InputError as error:
        raise InputError(
            f"{error} This file is a kept catalogue: delete it, and import again."
        ) from None
    return Army(game, faction, str(path), tuple(picks), "catalogue", faction=faction)
