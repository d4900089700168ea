"""Opening any file as an army or a collection of designs."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from warwright.core.armies.imported import Roster
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import quoted, refuse, too_big, warn
from warwright.core.names import did_you_mean, fold, listed, spelling
from warwright.core.units.designs import Design
from warwright.formats import own
from warwright.formats.files import LARGEST_FILE, exists, inside
from warwright.formats.opening import (
    Catalogues,
    ForumText,
    Keys,
    Opened,
    open_bytes,
    open_path,
    open_paths,
    open_together,
)
from warwright.library.designs import design_from, is_collection
from warwright.library.games import all_games, lists_of, rules_of, sample_armies
from warwright.library.lookup.lines import LineResolver
from warwright.library.sources.sheets import is_column

STANDARD_INPUT = "-"


def open_army(source: str | Path, library: LineResolver) -> Army:
    """`source` is a path, - for standard input, or the name of a sample army."""
    if source == STANDARD_INPUT:
        content = sys.stdin.buffer.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise too_big("standard input", f"is past the limit of {LARGEST_FILE // 1000:,} kB")
        return army_in(content, "standard input", "Pasted list", library)
    path = library.folder / source
    if exists(path):
        army = _army(open_path(path, is_column), str(path), path.stem, path, library)
    else:
        inside(source)
        path = _sample(str(source))
        sample = sample_armies()[path]
        place = f"the sample army {sample['name']}"
        army = _army(Keys(sample), place, path.stem, path, library.without_own())
    if library.game not in (None, army.game):
        raise refuse(str(source), f"is for {army.game}, and the game is {library.game}")
    return army


def army_in(content: bytes, place: str, name: str, library: LineResolver) -> Army:
    """An army that was piped in or uploaded, and so has no folder of its own."""
    return _army(open_bytes(content, place, is_column), place, name, None, library)


def open_catalogues(paths: Sequence[Path], library: LineResolver) -> Army:
    """Several files as one set of catalogues, so that each finds its libraries among the others."""
    return _together(open_paths(paths), library)


def catalogues_in(files: Iterable[tuple[str, bytes]], library: LineResolver) -> Army:
    """The same for files that were uploaded, each after its name."""
    return _together(open_together(files), library)


def _together(opened: Catalogues, library: LineResolver) -> Army:
    army = _army(opened, "this set of files", "", None, library)
    if library.game not in (None, army.game):
        raise refuse(army.place, f"is for {army.game}, and the game is {library.game}")
    fix = "A list or a sheet is imported by itself."
    left_out = (f"{place}: is not a catalogue, and was not read. {fix}" for place in opened.others)
    return replace(army, warnings=(*left_out, *army.warnings))


def _sample(name: str) -> Path:
    samples = sample_armies()
    for path, record in samples.items():
        if fold(name) in (fold(record["name"]), fold(f"{record['game']} {record['name']}")):
            return path
    names = [record["name"] for record in samples.values()]
    fix = did_you_mean(name, names, f"Check the path. The sample armies are {listed(names)}.")
    raise refuse("", f"there is no file or sample army {quoted(name)}", fix)


def _army(opened: Opened, place: str, name: str, path: Path | None, library: LineResolver) -> Army:
    # Each reader is imported only when it is needed, because most files hold one design.
    if isinstance(opened, Keys):
        record = _foreign(opened.record, place) or own.checked(opened.record, place)
        if not is_collection(record):
            design = design_from(record, place, library.game, name)
            pick = Pick.of(design)
            return Army(design.game, design.name, place, (pick,), "designs", "unit file")
        from warwright.library.sources.army_files import read_army

        return read_army(record, place, path, library)
    if isinstance(opened, ForumText):
        from warwright.library.sources.forum import from_forum_text

        return from_forum_text(opened.text, place, path, library)
    if isinstance(opened, Roster):
        from warwright.library.sources.rosters import from_roster

        return from_roster(opened, place, name, library)
    if isinstance(opened, Catalogues):
        from warwright.library.sources.catalogues import from_catalogues

        return from_catalogues(opened, place, library.game)
    from warwright.library.sources.sheets import from_sheets

    return from_sheets(opened.sheets, place, name, library.game)


def _foreign(record: Any, place: str) -> dict[str, Any] | None:
    """A design from a JSON file that some game knows as another tool's."""
    keys = set(map(spelling, record)) if isinstance(record, dict) else set()
    if not keys or keys & {"game", "stats", "designs"}:
        return None
    for game in all_games():
        if rules_of(game).lists and (found := lists_of(game).foreign(record, place)):
            return {"game": game, **found}
    return None


def designs_in(path: Path, library: LineResolver) -> list[Design]:
    """The designs that a file holds, for --from. An army's lines are not read."""
    opened = open_path(path, is_column)
    record = opened.record if isinstance(opened, Keys) else None
    if isinstance(record, dict) and is_collection(record):
        from warwright.library.sources.army_files import inline_designs

        return inline_designs(own.checked(record, str(path)), str(path), library.game)
    army = _army(opened, str(path), path.stem, path, library)
    if army.rows:
        for warning in (*army.warnings, *(f"{p.place}: {p.why}" for p in army.picks if p.why)):
            warn(warning)
    return [design for design in army.designs if not design.id]
