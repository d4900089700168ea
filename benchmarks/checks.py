"""Checking a whole list by its catalogue, beside a whole `warwright fight` process.

    python benchmarks/checks.py [--verdicts]

WARWRIGHT_SAMPLES names a folder that has a folder for each game, with folders of catalogues and of
players' lists. --verdicts counts the verdicts on those lists, with and without the catalogues.
"""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from timing import print_table, process, race, shown

import warwright as ww
from warwright.core.units.lines import without_marks
from warwright.library.library import Library

FIGHT = ("-m", "warwright", "fight", "5 Barrow Knights", "20 Skeletons", "--game", "t9a")
POINTS = 2000
LAPS = 5


def against_a_fight() -> None:
    samples = os.environ.get("WARWRIGHT_SAMPLES")
    if not samples:
        print("\nSet WARWRIGHT_SAMPLES to a folder of catalogue folders to time `check`.")
        return
    rows = []
    for folder in sorted({path.parent for path in Path(samples).rglob("*.gst")}):
        with tempfile.TemporaryDirectory() as home:
            os.environ["WARWRIGHT_HOME"] = home
            army = _army_file(folder, Path(home, "army.json"))
            checks, wholes, fights = [], [], []
            for _ in range(LAPS):
                checks.append(race({"check": partial(ww.check, army)}, 1)["check"])
                wholes.append(process("-m", "warwright", "check", str(army)).seconds)
                fights.append(process(*FIGHT))
        check, fight = min(checks, key=lambda each: each.seconds), min(fights)
        assert fight.status == 0
        assert any(text.startswith("catalogue:") for text in check.answer.assumptions)
        ratios = (f"{seconds / fight.seconds:.2f}" for seconds in (check.seconds, min(wholes)))
        times = shown(fight.seconds), shown(check.seconds)
        rows.append((str(folder.relative_to(samples)), len(check.answer.units), *times, *ratios))
    heading = ("Set", "Entries", "Fight process", "Check", "Ratio", "As a process")
    print_table(f"Checking {POINTS:,} points", heading, *(tuple(map(str, row)) for row in rows))


def _army_file(folder: Path, path: Path) -> Path:
    """Different units of the set's largest catalogue, which is kept with all the others."""
    loaded = ww.load(folder)
    game, prices = loaded.game, {unit.name: unit.points for unit in loaded.units}
    catalogues = Library(game).catalogues_by_name(game)
    faction = max(catalogues, key=lambda name: len(catalogues[name]))
    lines, total = [], 0.0
    for pick in catalogues[faction]:
        if (points := prices.get(pick.name)) and total + points <= POINTS:
            # An option makes it index the unit's entries by name, which is most of the work.
            option = ", general" if pick.unit and (pick.unit.design.models or 1) == 1 else ""
            lines.append(f"{faction}#{without_marks(pick.name)}{option}")
            total += points
    path.write_text(json.dumps({"game": game, "faction": faction, "limit": POINTS, "units": lines}))
    return path


def verdicts() -> None:
    rows = []
    for game in ("aos3", "t9a", "whfb6"):
        folder = Path(os.environ["WARWRIGHT_SAMPLES"], game)
        catalogues = sorted({path.parent for path in folder.glob("*/*.gst")})
        lists = [path for path in folder.glob("*/*") if path.parent not in catalogues]
        with tempfile.TemporaryDirectory() as home:
            os.environ["WARWRIGHT_HOME"] = home
            for kept, imports in (("no", []), ("yes", catalogues)):
                for each in imports:
                    ww.load(each)
                counts = Counter(ww.check(path).legal for path in lists)
                rows.append((game, kept, *(str(counts[each]) for each in (True, None, False))))
    print_table("Verdicts", ("Game", "Catalogues", "Legal", "Unchecked", "Illegal"), *rows)


if __name__ == "__main__":
    verdicts() if "--verdicts" in sys.argv else against_a_fight()
