"""The speed of whole battles, with the tactician on both sides."""

import compileall
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import print_table, process, shown

RELEASE = "2dadce9"
ROOT = Path(__file__).resolve().parent.parent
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


def _batch(files, games, jobs, **variables):
    flags = [*files, "--games", games, "--jobs", jobs, "--seed", 1]
    ran = process("-m", "warwright", "battle", *map(str, flags), **variables)
    if ran.status:
        sys.exit(f"warwright battle ended with status {ran.status}")
    return ran


def _a_minute(games, ran):
    return f"{games * 60 / ran.seconds:,.0f}"


def _memory(ran):
    return f"{ran.megabytes:.0f} MB"


def _unpack_release(folder):
    """Returns the folder of its source."""
    archive = folder / "release.zip"
    command = ["git", "-C", ROOT, "archive", "--output", archive, RELEASE, "src"]
    if not shutil.which("git") or subprocess.run(command, check=False).returncode:
        sys.exit(f"Commit {RELEASE} cannot be unpacked. This needs git, and a full clone.")
    shutil.unpack_archive(archive, folder)
    return folder / "src"


def against_the_release(games=1000):
    """On each game's sample armies: the release and today's code take turns, as whole commands."""
    few, speeds, scaling = max(1, games // 10), [], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sources = _unpack_release(folder), ROOT / "src"
        for source in sources:
            compileall.compile_dir(source, quiet=1)
        # Each has an empty library, so that no design of the user's stands in for a sample's.
        release, today = (
            {"PYTHONPATH": str(source), "WARWRIGHT_HOME": str(folder / f"home-{number}")}
            for number, source in enumerate(sources)
        )
        for title, armies in SAMPLES.items():
            then, now = _batch(armies, games, 2, **release), _batch(armies, games, 2, **today)
            alone, short = _batch(armies, games, 1, **today), _batch(armies, few, 1, **today)
            rates = _a_minute(games, then), _a_minute(games, now)
            faster, shared = then.seconds / now.seconds, alone.seconds / now.seconds
            speeds.append((title, " and ".join(armies), *rates, f"{faster:.2f}"))
            memory = _memory(short), _memory(alone)
            scaling.append((title, _a_minute(games, alone), f"{shared:.2f}", *memory))
    print_table(
        f"Games a minute, in {games:,} battles on two processes",
        ("Game", "Armies", f"Commit {RELEASE}", "Today", "Ratio (3 or more)"),
        *speeds,
    )
    columns = "Game", "Games a minute", "Two processes against one (1.7 or more)"
    print_table(
        "The same on one process",
        (*columns, *(f"Memory after {number:,}" for number in (few, games))),
        *scaling,
    )


def run():
    """How the time grows with the size of the armies."""
    with tempfile.TemporaryDirectory() as folder:
        ten, thirty = (_files(Path(folder), times) for times in (1, 3))
        runs = {
            "1 game": (1, _batch(ten, 1, 1)),
            "40 games": (40, _batch(ten, 40, 1)),
            "40 games of 30 units a side": (40, _batch(thirty, 40, 1)),
        }
    print_table(
        "Battles of ten units a side, on one process",
        ("Whole command", "Time", "Games a minute", "Memory"),
        *(
            (name, shown(ran.seconds), _a_minute(games, ran), _memory(ran))
            for name, (games, ran) in runs.items()
        ),
    )
    _, small, large = (ran.seconds for _, ran in runs.values())
    print(f"\nThree times the units take {large / small:.1f} times as long (10 at most).")
