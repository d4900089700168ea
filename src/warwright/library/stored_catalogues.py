"""The catalogues that `import` stores between commands, and the earlier ones that it sets aside."""

from __future__ import annotations

import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError, refuse
from warwright.core.fields import Fields
from warwright.core.names import fold, listed, slug
from warwright.core.pricing.prices import MOST_POINTS, tidy
from warwright.formats import own
from warwright.formats.files import files_in, inside, is_file, is_folder, read_bytes, write
from warwright.library.designs import design_from, game_of

HOME = "WARWRIGHT_HOME"

_EARLIER = "earlier"
_SET_ASIDE = re.compile(r".+--[0-9a-f]{8}\.json")
_REVISION = re.compile(r", revision (\d{1,9})\b")


class StoredFile(NamedTuple):
    path: Path
    replaces: str
    """What became of an earlier import that differed, and how to have it back."""


def _folder() -> Path:
    """Where imported catalogues are kept."""
    from platformdirs import user_data_path

    return Path(os.environ.get(HOME) or user_data_path("warwright", appauthor=False)) / "catalogues"


def stored() -> list[Army]:
    paths = files_in(_folder(), (".json",)) if is_folder(_folder()) else []
    return list(map(_read, paths))


def _read(path: Path) -> Army:
    try:
        fields = Fields(own.read(path), str(path))
        game, faction = game_of(fields, None), fields.text("faction")
        designs = [design_from(table.record, str(path), game) for table in fields.tables("designs")]
        picks = [Pick.of(replace(design, place=f"{faction}#{design.name}")) for design in designs]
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
        fix = "This file is a kept catalogue: delete it, and import again."
        raise InputError(f"{error} {fix}") from None
    return Army(game, faction, str(path), tuple(picks), "catalogue", faction=faction)


def store(army: Army) -> list[StoredFile]:
    """Store each faction of a catalogue, in place of an earlier import of the same one."""
    factions: dict[str, list[Pick]] = {}
    for pick in army.picks:
        faction = pick.place.removesuffix(f"#{pick.name}").partition("#")[0]
        factions.setdefault(faction, []).append(pick)
    files = []
    for faction, picks in factions.items():
        record = {
            "format": own.FORMAT,
            "game": army.game,
            "faction": faction,
            "designs": [pick.unit.design.record for pick in picks if pick.unit],
            "unusable": [_unusable(pick) for pick in picks if not pick.unit],
        }
        # Two editions of one game have catalogues of the same names.
        edition = slug(army.layout.removeprefix("BattleScribe catalogue for"))[:60]
        name = f"{army.game}--{slug(faction)[:80]}--{edition}.json"
        files.append(_write(name, json.dumps(record, check_circular=False).encode()))
    return files


def earlier_import(source: object) -> Army | None:
    """What `source` holds, if it names a file that a later import set aside."""
    if not isinstance(source, str | os.PathLike) or not is_file(path := Path(source)):
        return None
    if not _SET_ASIDE.fullmatch(path.name) or path.resolve().parent.name != _EARLIER:
        return None
    return replace(_read(path), layout="a catalogue that was imported earlier")


def restore(path: Path) -> StoredFile:
    """Put back an earlier import, and set aside in turn the one that replaced it."""
    return _write(f"{path.stem.rpartition('--')[0]}.json", read_bytes(path))


def _write(name: str, content: bytes) -> StoredFile:
    path = _made(_folder()) / name
    old = read_bytes(path) if is_file(path) else content
    if old == content:
        write(path, content, replace=True)
        return StoredFile(path, "")
    aside = _made(_folder() / _EARLIER) / f"{path.stem}--{crc32(old):08x}.json"
    write(aside, old, replace=True)
    write(path, content, replace=True)
    try:
        change = _change(_read(aside), _read(path))
    except InputError:
        return StoredFile(path, f"An earlier import could not be read. It is set aside as {aside}.")
    return StoredFile(
        path, f'{change} To have the earlier one back, run: warwright import "{aside}"'
    )


def _made(path: Path) -> Path:
    try:
        inside(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        fix = f"Set {HOME} to a folder that you may write to, or use --catalogue."
        raise refuse(str(path), f"cannot be made ({error.strerror})", fix) from None
    return path


def _change(old: Army, new: Army) -> str:
    was, now = _revision(old), _revision(new)
    if was is None or now is None or was == now:
        change = f"{new.name}: this replaces an earlier import, which differs."
    else:
        age = ", which is newer" if was > now else ""
        change = f"{new.name}: revision {now} replaces revision {was}{age}."
    names = {fold(pick.name) for pick in new.picks}
    if gone := [pick.name for pick in old.picks if fold(pick.name) not in names]:
        change += f" These units go, and armies can no longer name them: {listed(gone)}."
    can_fight = {fold(pick.name) for pick in new.picks if pick.unit}
    if idle := [p.name for p in old.picks if p.unit and fold(p.name) in names - can_fight]:
        change += f" These can no longer fight: {listed(idle)}."
    return change


def _revision(army: Army) -> int | None:
    sources = (str(design.record.get("source")) for design in army.designs)
    found = next(filter(None, map(_REVISION.search, sources)), None)
    return int(found[1]) if found else None


def _unusable(pick: Pick) -> dict[str, Any]:
    points = None if pick.points is None else tidy(pick.points)
    return {"name": pick.name, "models": pick.models, "points": points, "why": pick.why}
