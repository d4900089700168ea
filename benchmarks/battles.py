"""The speed of whole battles, with ten units a side and the tactician on both."""

import sys
import tempfile
from pathlib import Path

from timing import print_table, process, shown

UNITS = [
    "20 March Swords, with (Margrave)",
    "20 March Spears, with (Lantern Priest)",
    "15 Oathbound Pikes",
    "8 Fenland Bows",
    "6 Banneret Lancers",
    "Wall Scorpion",
    "18 Antler Warriors",
    "12 Briar Runners",
    "3 Moss Trolls",
    "6 Carrion Kites",
]
SAMPLES = {
    "Armies of Arcana": ("Highmarch Muster", "Thornwild Hunt"),
    "Warhammer 6th edition": ("Empire Levy", "Orc Warband"),
    "The Ninth Age": ("Barrow Host", "Sonnstahl Muster"),
    "Age of Sigmar": ("Petrifex Phalanx", "Rebel Host"),
}


def _files(folder, times):
    """An army of so many times the units, and a table as many times as wide."""
    army, table = folder / f"army-{times}.toml", folder / f"table-{times}.toml"
    army.write_text(f'game = "arcana"\nname = "Ten"\nunits = {UNITS * times}\n', encoding="utf-8")
    pieces = f"[random]\nleast = {5 * times}\n"
    table.write_text(f"table = {{ width = {72 * times} }}\n{pieces}", encoding="utf-8")
    return [army, army, "--scenario", table]


def _batch(files, games, jobs):
    flags = [*files, "--games", games, "--jobs", jobs, "--seed", 1]
    ran = process("-m", "warwright", "battle", *map(str, flags))
    if ran.status:
        sys.exit(f"warwright battle ended with status {ran.status}")
    return ran


def by_game():
    rows = []
    for title, armies in SAMPLES.items():
        ran = _batch(armies, 100, 2)
        rows.append(
            (title, " and ".join(armies), f"{6000 / ran.seconds:,.0f}", f"{ran.megabytes:.0f} MB")
        )
    columns = ("Game", "Armies", "Games a minute", "Largest process")
    print_table("100 battles of sample armies, on two processes", columns, *rows)


def run():
    with tempfile.TemporaryDirectory() as folder:
        ten, thirty = (_files(Path(folder), times) for times in (1, 3))
        runs = {
            "1 game": (1, _batch(ten, 1, 1)),
            "40 games, 1 process": (40, _batch(ten, 40, 1)),
            "40 games of 30 units a side, 1 process": (40, _batch(thirty, 40, 1)),
            "1,000 games, 1 process": (1000, _batch(ten, 1000, 1)),
            "1,000 games, 2 processes": (1000, _batch(ten, 1000, 2)),
        }
    print_table(
        "Battles",
        ("Whole command", "Time", "Games a minute", "Largest process"),
        *(
            (
                name,
                shown(ran.seconds),
                f"{games * 60 / ran.seconds:,.0f}",
                f"{ran.megabytes:.0f} MB",
            )
            for name, (games, ran) in runs.items()
        ),
    )
    _, small, large, alone, pair = (ran for _, ran in runs.values())
    print_table(
        "Ratios",
        ("Of", "Measured", "Wanted"),
        ("Two processes against one", f"{alone.seconds / pair.seconds:.2f}", "1.7 or more"),
        ("Time for three times the units", f"{large.seconds / small.seconds:.1f}", "10 or less"),
        ("Memory, 1,000 games against 500", f"{alone.megabytes / pair.megabytes:.2f}", "About 1"),
    )
