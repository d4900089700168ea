"""Importing catalogues beside parsing them, and pricing a sheet ten times as long.

`python benchmarks/imports.py FOLDER` times only the catalogues, and needs no other package.
"""

from __future__ import annotations

import csv
import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import process_time

from lxml import etree
from timing import print_table, race, shown

import warwright as ww

ROOT = Path(__file__).parent.parent
LIMIT = 20
"""How many times as long as parsing its XML an import may take."""


def catalogues(samples: str | None = None) -> None:
    """Times each folder of catalogues under `samples`, or else under WARWRIGHT_SAMPLES."""
    samples = samples or os.environ.get("WARWRIGHT_SAMPLES")
    if not samples:
        print("\nSet WARWRIGHT_SAMPLES to a folder of catalogue folders to time their import.")
        return
    rows = []
    for folder in sorted({path.parent for path in Path(samples).rglob("*.gst")}):
        files = [path for path in folder.iterdir() if path.suffix in (".cat", ".gst")]
        with tempfile.TemporaryDirectory() as home:
            rivals = {"lxml": partial(_parse, files), "ours": partial(_import, folder, home)}
            # On a busy machine the shorter rival can slip in between other processes, and the
            # longer cannot. So they are compared by processor time.
            lxml, ours = race(rivals, 10, process_time).values()
        megabytes = f"{sum(path.stat().st_size for path in files) / 1e6:.1f} MB"
        ratio = ours.seconds / lxml.seconds
        times = shown(lxml.seconds), shown(ours.seconds), f"{ratio:.1f}"
        verdict = "yes" if ratio <= LIMIT else "no"
        rows.append((str(folder.relative_to(samples)), megabytes, ours.answer, *times, verdict))
    heading = ("Set", "Size", "Units", "lxml", "Import", "Ratio", f"At most {LIMIT}")
    print_table("Importing catalogues", heading, *rows)


def _import(folder: Path, homes: str) -> str:
    """A first import, which has all of its files to write."""
    os.environ["WARWRIGHT_HOME"] = tempfile.mkdtemp(dir=homes)
    return str(len(ww.load(folder).units))


def _parse(files: list[Path]) -> int:
    return len([etree.fromstring(path.read_bytes()) for path in files])


def _sheet(path: Path, designs: int) -> Path:
    """The Arcana template's rows over and over, each with a name and a Move of its own."""
    with (ROOT / "examples/arcana-sheet.csv").open(encoding="utf-8-sig") as file:
        template = list(csv.DictReader(file))
    name, move = (next(key for key in template[0] if key.lower() == k) for k in ("name", "move"))
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(template[0]))
        writer.writeheader()
        for n in range(designs):
            writer.writerow(template[n % len(template)] | {name: f"Unit {n}", move: 3 + n % 17})
    return path


def sheets() -> None:
    with tempfile.TemporaryDirectory() as folder:
        price = partial(ww.cost, output=Path(folder, "priced.xlsx"), replace=True)
        sizes = {n: partial(price, _sheet(Path(folder, f"{n}.csv"), n)) for n in (1000, 10_000)}
        small, large = race(sizes, 2).values()
    assert (len(small.answer.units), len(large.answer.units)) == (1000, 10_000)
    row = shown(small.seconds), shown(large.seconds), f"{large.seconds / small.seconds:.1f}"
    print_table("Pricing a sheet into a workbook", ("1,000 designs", "10,000", "Ratio"), row)


if __name__ == "__main__":
    catalogues(*sys.argv[1:2])
